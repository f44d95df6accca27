#include "app/window/file_actions.h"

#include "app/files/files.h"
#include "app/window/habits.h"
#include "app/window/lab.h"

#include <QFileDialog>
#include <QMessageBox>

namespace hotlab {
namespace {

constexpr const char* scenarioFilter = "Scenarios (*.json);;All files (*)";

int showPlainMessage(QWidget* window, QMessageBox::Icon icon, const QString& text,
                     QMessageBox::StandardButtons buttons) {
    QMessageBox box(icon, "Hotlab", text, buttons, window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

FileActions::FileActions(Lab* lab, QWidget* window) : QObject(window), lab_(lab), window_(window) {}

/// Files are known by their whole path, and presets by their name.
bool FileActions::hasFile() const {
    return QFileInfo(lab_->document()->source()).isAbsolute();
}

bool FileActions::attempt(const QString& failure, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        showPlainMessage(window_, QMessageBox::Warning, failure + "\n\n" + QString::fromUtf8(error.what()),
                         QMessageBox::Ok);
        return false;
    }
}

bool FileActions::open() {
    const QString folder = hasFile() ? QFileInfo(lab_->document()->source()).path() : QString();
    const QString path = QFileDialog::getOpenFileName(window_, "Open a scenario", folder, scenarioFilter);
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

QString FileActions::askForPath(const QString& title, const QString& filter, const QString& suffix,
                                const QString& part) {
    const QFileInfo source(lab_->document()->source());
    QFileDialog dialog(window_, title, hasFile() ? source.path() : QString(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(source.completeBaseName() + part + "." + suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

bool FileActions::confirm(const QString& question) {
    return showPlainMessage(window_, QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::Cancel) ==
           QMessageBox::Yes;
}

bool FileActions::save() {
    Document* document = lab_->document();
    return hasFile() ? attempt("The scenario was not saved.", [&] { document->saveAs(document->source()); }) : saveAs();
}

bool FileActions::saveAs() {
    const QString path = askForPath("Save the scenario", scenarioFilter, "json");
    return !path.isEmpty() && attempt("The scenario was not saved.", [&] {
        lab_->document()->saveAs(path);
        rememberFile(path);
    });
}

bool FileActions::exportScenario() {
    const QString path = askForPath("Export the scenario", scenarioFilter, "json");
    return !path.isEmpty() && attempt("The scenario was not exported.", [&] { saveScenario(path, lab_->scenario()); });
}

bool FileActions::mayLeave() {
    if (!lab_->document()->isModified())
        return true;
    const int answer = showPlainMessage(window_, QMessageBox::Question, "Save your edits to this scenario first?",
                                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace hotlab
