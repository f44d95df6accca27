#include "app/window/file_actions.h"

#include "app/window/dialog_parts.h"
#include "app/window/habits.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "views/style/widgets.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace hotlab {
namespace {

constexpr const char* scenarioFilter = "Scenarios (*.json);;All files (*)";

QString fileNameOf(const Document* document) {
    return QFileInfo(document->source()).fileName();
}

QString baseNameOf(const Document* document) {
    return QFileInfo(document->source()).completeBaseName();
}

QString copyNameOf(const Document* document) {
    return baseNameOf(document) + "-copy.json";
}

QString reloadedMessage(const Document* document) {
    return fileNameOf(document) + " was changed outside this window, and has been reloaded. Undo goes back.";
}

} // namespace

FileActions::FileActions(Lab* lab, QWidget* window) : QObject(window), lab_(lab), window_(window) {
    connect(lab, &Lab::fileStateChanged, this, [this] {
        if (!lab_->document()->isModified())
            reportedChange_.reset();
    });
}

QString FileActions::folder() const {
    return lab_->document()->hasFile() ? QFileInfo(lab_->document()->source()).path() : QString();
}

void FileActions::open() {
    chooseFileToOpen(window_, {"Open a scenario", scenarioFilter, folder()},
                     [this](const QString& path) { openFile(path); });
}

bool FileActions::openFile(const QString& path) {
    constexpr const char* failure = "The scenario was not opened.";
    const QString whole = sourceNameOf(path);
    // A bad file is reported before the question; a good one is read again after it, since Save may have replaced it.
    return attempt(window_, failure, [&] { loadScenario(whole); }) && leaveFor([this, whole] {
               return attempt(window_, failure, [&] {
                   lab_->open(loadScenario(whole), whole);
                   rememberFile(whole);
               });
           });
}

bool FileActions::openPreset(const QString& name) {
    return leaveFor([this, name] {
        return attempt(window_, "The preset was not opened.", [&] { lab_->open(loadPreset(name), name); });
    });
}

void FileActions::openScenario(const Scenario& scenario, const QString& name, const std::function<void()>& then) {
    askToLeave({[=, this] {
        lab_->open(scenario, name);
        then();
    }});
}

/// Returns what `opening` does, or false if that has to wait for an answer.
bool FileActions::leaveFor(const std::function<bool()>& opening) {
    if (!hasUnsavedEdits())
        return opening();
    askToLeave({opening});
    return false;
}

/// A working copy is never offered the name of the document's file.
QString FileActions::nameToOffer(const Document* document) const {
    const bool isNewCopy = document == lab_->copy() && !document->hasFile();
    return isNewCopy ? copyNameOf(document) : baseNameOf(document) + ".json";
}

void FileActions::exportFile(const Export& what, const PathUse& writer) {
    const auto writeTo = [this, what, writer](const QString& path) {
        if (lab_->document()->hasFile() && isSameFile(path, lab_->document()->source()))
            warn(window_, "Nothing was exported.\n\n" + path + " is the open scenario's file. Choose another name.");
        else
            attempt(window_, what.failure, [&] { writer(path); });
    };
    chooseFileToSave(window_, {what.title, what.filter, folder()}, baseNameOf(lab_->shown()) + what.ending, writeTo);
}

void FileActions::save() {
    Document* own = lab_->document();
    const bool pageIsUntouched = lab_->showsCopy() && !lab_->copy()->isModified() && !lab_->copy()->hasFile();
    const auto sayWhatWasSaved = [this, own] {
        emit lab_->noted("Your own scenario is saved in " + fileNameOf(own) + ". Export writes the lesson's page.");
    };
    if (pageIsUntouched && (own->hasFile() || own->isModified()))
        saveToOwnFile(own, {sayWhatWasSaved});
    else
        saveToOwnFile(lab_->shown(), {});
}

void FileActions::saveAs() {
    saveToChosenFile(lab_->shown(), nameToOffer(lab_->shown()), {});
}

void FileActions::saveToOwnFile(Document* document, const Next& next) {
    if (!document->hasFile()) {
        saveToChosenFile(document, nameToOffer(document), next);
        return;
    }
    const SavedScenario file = readSavedScenario(document->source());
    const OutsideChange change = document->reconcileWith(file);
    if (change == OutsideChange::Conflict || change == OutsideChange::Unreadable) {
        settleConflict(document, file, next);
    } else if (change == OutsideChange::Reloaded) {
        emit lab_->noted(reloadedMessage(document));
        next.done();
    } else {
        write(document, document->source(), next);
    }
}

void FileActions::saveToChosenFile(Document* document, const QString& offeredName, const Next& next) {
    const auto saveTo = [this, document, next](const QString& path) {
        const auto written = [path, next] {
            rememberFile(path);
            next.done();
        };
        write(document, path, {written, next.notDone});
    };
    chooseFileToSave(window_, {"Save the scenario", scenarioFilter, folder()}, offeredName, saveTo, next.notDone);
}

void FileActions::write(Document* document, const QString& path, const Next& next) {
    const auto writeIt = [&] { document->saveAs(path); };
    if (attempt(window_, "The scenario was not saved.", writeIt, next.notDone))
        next.done();
}

/// It is done if the document's scenario was saved.
void FileActions::settleConflict(Document* document, const SavedScenario& file, const Next& next) {
    reportedChange_ = file;
    std::vector<Reply> replies{
        {QMessageBox::Save, "Save mine as…"}, {QMessageBox::Yes, "Replace the file"}, {QMessageBox::Cancel}};
    if (file.scenario)
        replies.push_back({QMessageBox::Open, "Load the file"});
    const QString trouble = file.scenario ? "you have unsaved edits here.\n\nIf you load the file, Undo brings your "
                                            "edits back. If you replace it, the outside change is lost."
                                          : "cannot be read now.\n\n" + file.problem;
    const auto obey = [this, document, file, next](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Open && file.scenario)
            document->reload(*file.scenario);
        if (answer == QMessageBox::Save)
            saveToChosenFile(document, copyNameOf(document), next);
        else if (answer == QMessageBox::Yes)
            write(document, document->source(), next);
        else
            next.notDone();
    };
    ask(window_, fileNameOf(document) + " was changed outside this window, and " + trouble, replies, obey);
}

void FileActions::followOutsideChange() {
    Document* document = lab_->document();
    if (!document->hasFile())
        return;
    const SavedScenario file = readSavedScenario(document->source());
    const OutsideChange change = document->reconcileWith(file);
    if (change == OutsideChange::Reloaded)
        emit lab_->noted(reloadedMessage(document));
    else if (change == OutsideChange::None)
        reportedChange_.reset();
    else if (std::exchange(reportedChange_, file) == file)
        return;
    else if (change == OutsideChange::Removed)
        emit lab_->noted(fileNameOf(document) + " was deleted or moved. Save writes it again.");
    else if (change == OutsideChange::Unreadable)
        emit lab_->noted("The file was changed outside this window, and cannot be reloaded. " + file.problem);
    else
        settleConflict(document, file, {});
}

void FileActions::exportScenario() {
    chooseFileToSave(window_, {"Export the scenario", scenarioFilter, folder()}, nameToOffer(lab_->shown()),
                     [this](const QString& path) {
                         attempt(window_, "The scenario was not exported.",
                                 [&] { saveScenario(path, lab_->scenario()); });
                     });
}

/// Text that is still being typed into a field counts, so this enters it.
bool FileActions::hasUnsavedEdits() const {
    ValueField::enterTypedText();
    return lab_->copy()->isModified() || lab_->document()->isModified();
}

bool FileActions::mayClose() {
    if (closesWithConsent_ || !hasUnsavedEdits())
        return true;
    // A second request to close, as when the desktop logs out, must not ask over a question that is still open.
    if (frontmostOver(window_) == window_)
        askToLeave({[this] {
            const QScopedValueRollback consent(closesWithConsent_, true);
            window_->close();
        }});
    return false;
}

void FileActions::askToLeave(const Next& next) {
    ValueField::enterTypedText();
    const auto askAboutDocument = [this, next] {
        askToDropEdits(lab_->document(), "Save your edits to " + fileNameOf(lab_->document()) + " first?", next);
    };
    askToDropEdits(lab_->copy(), "Save the settings that you tried here to a separate file first?",
                   {askAboutDocument, next.notDone});
}

void FileActions::askToDropEdits(Document* document, const QString& question, const Next& next) {
    if (!document->isModified()) {
        next.done();
        return;
    }
    const auto obey = [this, document, next](QMessageBox::StandardButton answer) {
        if (answer == QMessageBox::Save)
            saveToOwnFile(document, next);
        else if (answer == QMessageBox::Discard)
            next.done();
        else
            next.notDone();
    };
    ask(window_, question, {{QMessageBox::Save}, {QMessageBox::Discard}, {QMessageBox::Cancel}}, obey);
}

} // namespace hotlab
