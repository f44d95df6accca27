#pragma once

#include "app/recovery/autosave.h"

namespace hotlab {

class FileActions;
class Lab;
class Toolbar;

/// Keeps recovery copies of a window's unsaved edits in a folder, and offers those that an earlier Hotlab left there:
/// once as the window opens, and from the menu.
class Recovery : public QObject {
public:
    Recovery(Lab* lab, FileActions* files, Toolbar* toolbar, const QString& folder);

    /// The window closes, and its edits are saved or dropped by the user's choice.
    void discardOwnCopies();

private:
    /// Returns whether there was anything to offer.
    bool offer();
    void recover(const RecoveryFile& file);

    Lab* lab_;
    FileActions* files_;
    QWidget* window_;
    QString folder_;
    Autosave ofDocument_;
    Autosave ofCopy_;
};

} // namespace hotlab
