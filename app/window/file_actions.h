#pragma once

#include "app/files/files.h"

#include <QObject>
#include <functional>

namespace hotlab {

class Document;
class Lab;

/// Opening and saving, with their questions and their error messages. Each returns whether it was done.
class FileActions : public QObject {
public:
    FileActions(Lab* lab, QWidget* window);

    bool open();
    /// A file that cannot be read leaves the open scenario as it is.
    bool openFile(const QString& path);
    bool openPreset(const QString& name);
    /// Asks for a system and its few deciding values.
    bool openNew();
    /// Saves what the user last edited. It asks for a name where that has no file yet, as a lesson's copy never has at
    /// first, and asks before it replaces an edit that was made outside.
    bool save();
    /// Saves what is shown.
    bool saveAs();
    /// Writes what is shown; the document keeps its own file.
    bool exportScenario();
    /// Asks what to do with unsaved edits, if there are any.
    bool mayLeave();
    /// The same, for a window that is asked to close.
    bool mayClose() { return mayLeave(); }
    /// Looks at the document's file, and reloads, tells or asks if it has changed. The user hears of each change only
    /// once.
    void followOutsideChange();

    /// For an export that is no scenario, so the document's file is refused. Empty if the user cancels. The name
    /// offered is the scenario's, then `part`.
    QString askForPath(const QString& title, const QString& filter, const QString& suffix, const QString& part = {});
    /// Asks, unless there are none.
    bool mayReplace(const QStringList& paths);
    /// Shows the message of whatever `action` throws.
    bool attempt(const QString& failure, const std::function<void()>& action);

private:
    QString folder() const;
    QString chooseFile(const QString& title, const QString& filter, const QString& name);
    QString nameToOffer(const Document* document) const;
    bool saveToOwnFile(Document* document);
    bool saveToChosenFile(Document* document, const QString& offeredName);
    bool write(Document* document, const QString& path);
    bool settleConflict(Document* document, const SavedScenario& file);
    bool mayDropEdits(Document* document, const QString& question);

    Lab* lab_;
    QWidget* window_;
    std::optional<SavedScenario> reportedChange_; // the outside change that the user already knows of
};

} // namespace hotlab
