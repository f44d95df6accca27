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
    /// Each stays locked for as long as a question holds it.
    using Copies = std::vector<std::shared_ptr<const RecoveryFile>>;

    /// Returns whether there was anything to offer.
    bool offer();
    void offerInTurn(const Copies& copies);
    void recover(const std::shared_ptr<const RecoveryFile>& file, const std::function<void()>& afterFailure);

    Lab* lab_;
    FileActions* files_;
    QWidget* window_;
    QString folder_;
    Autosave ofDocument_;
    Autosave ofCopy_;
};

} // namespace hotlab
