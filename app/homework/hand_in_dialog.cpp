#include "app/files/files.h"
#include "app/homework/workbook.h"
#include "app/lessons/lesson_controller.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_dialogs.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/lesson/hand_in.h"
#include "model/lesson/homework.h"
#include "model/scenario/value_json.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"

#include <QAction>
#include <QDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QListWidget>
#include <set>

namespace hotlab {
namespace {

/// "B", or "8, 20 ms, solved".
QString summaryOf(const Work& work) {
    QStringList parts;
    if (work.answer)
        parts.push_back(qt(answerLetter(*work.answer)));
    if (work.set.is_null())
        return parts.join("");
    for (const Assignment& value : assignmentsFromJson(work.set, "set"))
        parts.push_back(qt(fieldAt(value.pointer).setting->format(value.value)));
    return parts.join(", ") + (keptAttemptMeetsGoals(work) ? ", solved" : "");
}

/// "A live poll: 1 of 2 answered (page 1: B; page 4: not answered)"
QString progressIn(const SharedLesson& lesson) {
    int answered = 0;
    QStringList pages;
    for (const LessonWalk& walk : pagesThatAsk(lesson)) {
        const LessonStep& page = walk.page();
        const Work work = keptWorkOn(walk);
        const bool isDone = (!page.question || work.answer) && (page.goals.empty() || !work.set.is_null());

        answered += isDone ? 1 : 0;
        pages.push_back(QString("page %1: ").arg(walk.index() + 1) + (isDone ? summaryOf(work) : "not answered"));
    }
    return qt(lesson->origin.start.name) +
           QString(": %1 of %2 answered (%3)").arg(answered).arg(pages.size()).arg(pages.join("; "));
}

/// Asks a student for their name, and which lessons' answers to hand in.
class HandInDialog : public QDialog {
public:
    /// The result of the button that forgets the answers.
    static constexpr int forgetAsked = 2;

    /// `open` is the lesson of the scenario that is shown, and may be null.
    HandInDialog(std::vector<Work> work, const SharedLesson& open, QWidget* window);

    HandIn handIn() const;

private:
    void listLessons(const SharedLesson& open);

    std::vector<Work> work_;
    QLineEdit* student_;
    QListWidget* lessons_;
};

HandInDialog::HandInDialog(std::vector<Work> work, const SharedLesson& open, QWidget* window)
    : QDialog(window), work_(std::move(work)), student_(new QLineEdit(qt(keptStudentName()))),
      lessons_(new QListWidget) {
    dressDialog(this, "handInDialog", "Hand in");
    identify(student_, "student", "Your name");
    student_->setMaxLength(limits::studentNameBytes / 4); // the most that UTF-8 takes for a letter
    identify(lessons_, "handInLessons", "The lessons to hand in");
    lessons_->setWordWrap(true);
    listLessons(open);

    QPushButton* forget = newDialogButton("forgetAnswers", "Forget my answers…", "link", [this] { done(forgetAsked); });
    QPushButton* save = newDialogButton("saveHandIn", "Save the file…", "primary", [this] { accept(); });
    save->setDefault(true);
    QLabel* advice = newProse(
        "advice", "Your first answer to a question counts. This saves one small file, which you send to your teacher.",
        fontOf(TextRole::Body), "muted");
    setLayout(newColumn({newProse("nameLabel", "Your name, as your teacher knows it", fontOf(TextRole::Title)),
                         student_,
                         newProse("lessonsLabel", "Your answers in", fontOf(TextRole::Title)),
                         {lessons_, 1},
                         advice,
                         newRow({forget, SpareSpace{}, newRejectButton(this, "Cancel"), save})}));
    resizeWithinWindow(this, {520, 320});

    const auto enable = [this, save] {
        const HandIn chosen = handIn();
        save->setEnabled(!chosen.student.empty() && !chosen.work.empty());
    };
    enable();
    connect(student_, &QLineEdit::textChanged, this, enable);
    connect(lessons_, &QListWidget::itemChanged, this, enable);
    student_->setFocus();
}

/// Homework that is open is handed in alone, unless the student says otherwise.
void HandInDialog::listLessons(const SharedLesson& open) {
    std::set<std::string> names;
    std::ranges::transform(work_, std::inserter(names, names.end()), &Work::lesson);
    const bool isAlone = open && open->isForStudents && names.contains(nameInHandIn(*open));
    for (const std::string& name : names) {
        const bool isOpen = open && nameInHandIn(*open) == name;
        QString text = qt(name) + QString(": %1 answered").arg(std::ranges::count(work_, name, &Work::lesson));
        if (isOpen || presetNames().contains(qt(name)))
            text = progressIn(isOpen ? open : loadPreset(qt(name)).lesson);
        auto* item = new QListWidgetItem(text);
        item->setData(Qt::UserRole, qt(name));
        item->setCheckState(isOpen || !isAlone ? Qt::Checked : Qt::Unchecked);
        lessons_->insertItem(isOpen ? 0 : lessons_->count(), item);
    }
}

HandIn HandInDialog::handIn() const {
    HandIn chosen{student_->text().trimmed().toStdString(), {}};
    for (int row = 0; row < lessons_->count(); ++row)
        if (const QListWidgetItem* item = lessons_->item(row); item->checkState() == Qt::Checked)
            std::ranges::copy_if(work_, std::back_inserter(chosen.work), [&](const Work& work) {
                return qt(work.lesson) == item->data(Qt::UserRole).toString();
            });
    return chosen;
}

/// The file has the student's name, so that a class's files can share a folder.
void saveHandIn(MainWindow* window, const HandIn& handIn) {
    keepStudentName(handIn.student);
    const QString offered = "hand-in-" + fileNamePartOf(handIn.student) + ".json";
    chooseFileToSave(window, {"Hand in", "Hand-ins (*.json)"}, offered, [=](const QString& path) {
        if (attempt(window, "Your answers were not saved.",
                    [&] { saveFile(path, QByteArray::fromStdString(writeHandIn(handIn))); }))
            emit window->lab()->noted("Your answers are in " + QFileInfo(path).fileName() +
                                      ". Send that file to your teacher.");
    });
}

void askToForget(MainWindow* window) {
    confirm(window,
            "Forget your name, and your answers in every lesson?\n\nFiles that you have handed in stay as they are.",
            {{QMessageBox::Cancel}, {QMessageBox::Discard, "Forget them"}}, [window] {
                forgetKeptWork();
                window->lessons()->startAgain();
            });
}

void openHandIn(MainWindow* window) {
    window->lessons()->keepAttemptNow();
    std::vector<Work> work = allKeptWork();
    if (work.empty()) {
        emit window->lab()->noted("There is nothing to hand in yet. Answer a lesson's question, or try a challenge.");
        return;
    }
    auto* dialog = new HandInDialog(std::move(work), window->lab()->scenario().lesson, window);
    openDialog(dialog, [=](int result) {
        if (result == QDialog::Accepted)
            saveHandIn(window, dialog->handIn());
        else if (result == HandInDialog::forgetAsked)
            askToForget(window);
    });
}

} // namespace

void addHandInTool(MainWindow* window) {
    QAction* action = newAction("handIn", "Hand in your answers…", {}, window, [window] { openHandIn(window); });
    window->toolbar()->addToMenu(action);
    QObject::connect(window->lessons(), &LessonController::handInAsked, action, &QAction::trigger);
}

} // namespace hotlab
