#pragma once

#include "app/files/files.h"
#include "app/window/file_dialogs.h"

#include <QObject>

namespace hotlab {

class Document;
class Lab;

/// Opening and saving, with their questions and their error messages. Whatever has to ask returns at once, and goes on
/// when the user has answered.
class FileActions : public QObject {
public:
    /// What follows a step that the user may cancel, or that may fail. No dialog of that step is open by then.
    struct Next {
        std::function<void()> done = [] {};
        std::function<void()> notDone = [] {};
    };

    FileActions(Lab* lab, QWidget* window);

    void open();
    /// These two return whether the scenario is open already, with nothing to ask or to warn of. A file that cannot be
    /// read leaves the open scenario as it is.
    bool openFile(const QString& path);
    bool openPreset(const QString& name);
    /// One that has no file. Calls `then` once it is open.
    void openScenario(const Scenario& scenario, const QString& name, const std::function<void()>& then);
    /// Saves what the user last edited. It asks for a name where that has no file yet, as a lesson's copy never has at
    /// first, and asks before it replaces an edit that was made outside.
    void save();
    /// Saves what is shown.
    void saveAs();
    /// Writes what is shown; the document keeps its own file.
    void exportScenario();
    /// Asks what to do with unsaved edits, if there are any. It is done once they are saved or given up.
    void askToLeave(const Next& next);
    /// Whether the window may close now. If not, asks about the unsaved edits, and closes it once they are settled.
    bool mayClose();
    /// Looks at the document's file, and reloads, tells or asks if it has changed. The user hears of each change only
    /// once.
    void followOutsideChange();

    struct Export {
        QString title;
        QString filter;
        QString ending;  // follows the scenario's name in the name that is offered, as in "-sweep.png"
        QString failure; // what the warning starts with, if `writer` throws
    };
    /// Asks for a path, and has `writer` write there. What it writes is no scenario, so the document's file is refused.
    void exportFile(const Export& what, const PathUse& writer);

private:
    QString folder() const;
    QString nameToOffer(const Document* document) const;
    bool hasUnsavedEdits() const;
    bool leaveFor(const std::function<bool()>& opening);
    void saveToOwnFile(Document* document, const Next& next);
    void saveToChosenFile(Document* document, const QString& offeredName, const Next& next);
    void write(Document* document, const QString& path, const Next& next);
    void settleConflict(Document* document, const SavedScenario& file, const Next& next);
    void askToDropEdits(Document* document, const QString& question, const Next& next);

    Lab* lab_;
    QWidget* window_;
    std::optional<SavedScenario> reportedChange_; // the outside change that the user already knows of
    bool closesWithConsent_ = false;
};

} // namespace hotlab
