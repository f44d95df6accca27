#include "app/homework/homework_actions.h"

#include "app/files/files.h"
#include "app/homework/hand_in_dialog.h"
#include "app/homework/mark_files.h"
#include "app/homework/marks_dialog.h"
#include "app/homework/workbook.h"
#include "app/jobs/progress_dialog.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "model/lesson/homework.h"
#include "views/style/widgets.h"

#include <QFileInfo>

namespace hotlab {
namespace {

void exportForStudents(Lab* lab, FileActions* files, QWidget* window) {
    files->askForPath("Export the lesson for students", "Scenarios (*.json)", "-for-students.json",
                      [window, copy = copyForStudents(lab->scenario())](const QString& path) {
                          attempt(window, "The lesson was not exported.", [&] { saveScenario(path, copy); });
                      });
}

/// The file has the student's name, so that a class's files can share a folder.
void saveHandIn(const HandIn& handIn, Lab* lab, QWidget* window) {

    keepStudentName(handIn.student);
    const QString offered = "hand-in-" + fileNamePartOf(handIn.student) + ".json";
    chooseFileToSave(window, {"Hand in", "Hand-ins (*.json)"}, offered, [=](const QString& path) {
        if (attempt(window, "Your answers were not saved.",
                    [&] { saveFile(path, QByteArray::fromStdString(writeHandIn(handIn))); }))
            emit lab->noted("Your answers are in " + QFileInfo(path).fileName() + ". Send that file to your teacher.");
    });
}

void askToForget(QWidget* window, LessonController* lessons) {
    ask(window,
        "Forget your name, and your answers in every lesson?\n\nFiles that you have handed in stay as they are.",
        {{QMessageBox::Cancel}, {QMessageBox::Discard, "Forget them"}}, [lessons](QMessageBox::StandardButton answer) {
            if (answer != QMessageBox::Discard)
                return;
            forgetKeptWork();
            lessons->startAgain();
        });
}

void handIn(Lab* lab, LessonController* lessons, QWidget* window) {
    lessons->keepAttemptNow();
    std::vector<Work> work = allKeptWork();
    if (work.empty()) {
        emit lab->noted("There is nothing to hand in yet. Answer a lesson's question, or try a challenge.");
        return;
    }
    auto* dialog = new HandInDialog(std::move(work), lab->scenario().lesson, window);
    openDialog(dialog, [=](int result) {
        if (result == QDialog::Accepted)
            saveHandIn(dialog->handIn(), lab, window);
        else if (result == HandInDialog::forgetAsked)
            askToForget(window, lessons);
    });
}

void showMarks(const std::vector<Mark>& marks, FileActions* files, QWidget* window) {
    const auto exportAsked = [=] {
        files->askForPath("Export the marks", "Tables (*.csv)", "-marks.csv", [=](const QString& path) {
            attempt(window, "The marks were not exported.", [&] { saveFile(path, marksCsv(marks)); });
        });
    };
    openDialog(newMarksDialog(marks, exportAsked, window));
}

} // namespace

/// A preset that happens to be open was not set, so nobody fails for leaving it out.
void markInWindow(const QStringList& paths, Lab* lab, FileActions* files, QWidget* window) {
    std::vector<SharedLesson> set;
    if (const SharedLesson& own = lab->document()->scenario().lesson; own && presetWith(*own).isEmpty())
        set.push_back(own);
    runWithProgressDialog(window, {"Running each answer again…", "Nothing was marked.", Progress::Known},
                          [=](const Checkpoint& checkpoint) {
                              return
                                  [=, marks = markFiles(paths, set, checkpoint)] { showMarks(marks, files, window); };
                          });
}

void addHomeworkActions(Lab* lab, FileActions* files, Toolbar* toolbar, LessonController* lessons) {
    const auto add = [toolbar](const char* name, const char* text, const std::function<void(QWidget*)>& act) {
        QAction* action = newAction(name, text, {}, toolbar);
        QObject::connect(action, &QAction::triggered, toolbar, [=] { act(toolbar->window()); });
        return action;
    };
    QAction* handing = add("handIn", "Hand in your answers…", [=](QWidget* window) { handIn(lab, lessons, window); });
    toolbar->addToMenu(handing);
    QObject::connect(lessons, &LessonController::handInAsked, handing, &QAction::trigger);
    toolbar->addToMenu(add("mark", "Mark homework…", [=](QWidget* window) {
        chooseFilesToOpen(window, {"The hand-ins to mark", "Hand-ins (*.json);;All files (*)"},
                          [=](const QStringList& paths) { markInWindow(paths, lab, files, window); });
    }));
    toolbar->addLessonExport(add("exportForStudents", "The lesson without its answers, as JSON…",
                                 [=](QWidget* window) { exportForStudents(lab, files, window); }));
}

} // namespace hotlab
