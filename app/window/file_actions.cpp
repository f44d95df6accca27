#include "app/window/file_actions.h"

#include "app/window/habits.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/new_dialog.h"
#include "model/systems/system.h"
#include "views/style/widgets.h"

#include <QFileDialog>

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

bool FileActions::attempt(const QString& failure, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        warn(window_, failure + "\n\n" + QString::fromUtf8(error.what()));
        return false;
    }
}

QString FileActions::folder() const {
    return lab_->document()->hasFile() ? QFileInfo(lab_->document()->source()).path() : QString();
}

bool FileActions::open() {
    const QString path = QFileDialog::getOpenFileName(window_, "Open a scenario", folder(), scenarioFilter);
    return !path.isEmpty() && openFile(path);
}

bool FileActions::openFile(const QString& path) {
    const QString whole = QFileInfo(path).absoluteFilePath();
    const auto read = [&](const auto& use) {
        return attempt("The scenario was not opened.", [&] { use(loadScenario(whole)); });
    };
    // A bad file is reported before the question; a good one is read again after it, since Save may have replaced it.
    return read([](const Scenario&) {}) && mayLeave() && read([&](const Scenario& scenario) {
               lab_->open(scenario, whole);
               rememberFile(whole);
           });
}

bool FileActions::openPreset(const QString& name) {
    return mayLeave() && attempt("The preset was not opened.", [&] { lab_->open(loadPreset(name), name); });
}

bool FileActions::openNew() {
    NewDialog dialog(window_);
    // Backing out of the question about unsaved edits returns to the dialog, with its values.
    while (dialog.exec() == QDialog::Accepted)
        if (mayLeave()) {
            const Scenario& made = dialog.scenario();
            lab_->open(made, "new-" + qt(std::get<std::string>(fieldAt("/cluster/kind").get(made.start))));
            if (made != templateOf(made.start.cluster.kind))
                lab_->document()->markUnsaved(std::nullopt);
            return true;
        }
    return false;
}

QString FileActions::chooseFile(const QString& title, const QString& filter, const QString& name) {
    QFileDialog dialog(window_, title, folder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(name).suffix());
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

/// A working copy is never offered the name of the document's file.
QString FileActions::nameToOffer(const Document* document) const {
    const bool isNewCopy = document == lab_->copy() && !document->hasFile();
    return isNewCopy ? copyNameOf(document) : baseNameOf(document) + ".json";
}

QString FileActions::askForPath(const QString& title, const QString& filter, const QString& suffix,
                                const QString& part) {
    QString path = chooseFile(title, filter, baseNameOf(lab_->shown()) + part + "." + suffix);
    if (!lab_->document()->hasFile() || !isSameFile(path, lab_->document()->source()))
        return path;
    warn(window_, "Nothing was exported.\n\n" + path + " is the open scenario's file. Choose another name.");
    return {};
}

bool FileActions::mayReplace(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths)
        names.push_back(QFileInfo(path).fileName());
    return paths.isEmpty() ||
           ask(window_, "Replace these files in " + QFileInfo(paths.front()).path() + "?\n\n" + names.join(", "),
               {{QMessageBox::Cancel}, {QMessageBox::Yes, "Replace"}}) == QMessageBox::Yes;
}

bool FileActions::save() {
    Document* own = lab_->document();
    const bool pageIsUntouched = lab_->showsCopy() && !lab_->copy()->isModified() && !lab_->copy()->hasFile();
    if (!pageIsUntouched || !(own->hasFile() || own->isModified()))
        return saveToOwnFile(lab_->shown());
    if (!saveToOwnFile(own))
        return false;
    emit lab_->noted("Your own scenario is saved in " + fileNameOf(own) + ". Export writes the lesson's page.");
    return true;
}

bool FileActions::saveAs() {
    return saveToChosenFile(lab_->shown(), nameToOffer(lab_->shown()));
}

bool FileActions::saveToOwnFile(Document* document) {
    if (!document->hasFile())
        return saveToChosenFile(document, nameToOffer(document));
    const SavedScenario file = readSavedScenario(document->source());
    const OutsideChange change = document->reconcileWith(file);
    if (change == OutsideChange::Conflict || change == OutsideChange::Unreadable)
        return settleConflict(document, file);
    if (change != OutsideChange::Reloaded)
        return write(document, document->source());
    emit lab_->noted(reloadedMessage(document));
    return true;
}

bool FileActions::saveToChosenFile(Document* document, const QString& offeredName) {
    const QString path = chooseFile("Save the scenario", scenarioFilter, offeredName);
    if (path.isEmpty() || !write(document, path))
        return false;
    rememberFile(path);
    return true;
}

bool FileActions::write(Document* document, const QString& path) {
    return attempt("The scenario was not saved.", [&] { document->saveAs(path); });
}

/// Returns whether the document's scenario was saved.
bool FileActions::settleConflict(Document* document, const SavedScenario& file) {
    reportedChange_ = file;
    std::vector<Reply> replies{
        {QMessageBox::Save, "Save mine as…"}, {QMessageBox::Yes, "Replace the file"}, {QMessageBox::Cancel}};
    if (file.scenario)
        replies.push_back({QMessageBox::Open, "Load the file"});
    const QString trouble = file.scenario ? "you have unsaved edits here.\n\nIf you load the file, Undo brings your "
                                            "edits back. If you replace it, the outside change is lost."
                                          : "cannot be read now.\n\n" + file.problem;
    const QMessageBox::StandardButton answer =
        ask(window_, fileNameOf(document) + " was changed outside this window, and " + trouble, replies);
    if (answer == QMessageBox::Open && file.scenario)
        document->reload(*file.scenario);
    return (answer == QMessageBox::Save && saveToChosenFile(document, copyNameOf(document))) ||
           (answer == QMessageBox::Yes && write(document, document->source()));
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
        settleConflict(document, file);
}

bool FileActions::exportScenario() {
    const QString path = chooseFile("Export the scenario", scenarioFilter, nameToOffer(lab_->shown()));
    return !path.isEmpty() && attempt("The scenario was not exported.", [&] { saveScenario(path, lab_->scenario()); });
}

bool FileActions::mayLeave() {
    ValueField::enterTypedText();
    return mayDropEdits(lab_->copy(), "Save the settings that you tried here to a separate file first?") &&
           mayDropEdits(lab_->document(), "Save your edits to " + fileNameOf(lab_->document()) + " first?");
}

bool FileActions::mayDropEdits(Document* document, const QString& question) {
    if (!document->isModified())
        return true;
    const QMessageBox::StandardButton answer =
        ask(window_, question, {{QMessageBox::Save}, {QMessageBox::Discard}, {QMessageBox::Cancel}});
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveToOwnFile(document));
}

} // namespace hotlab
