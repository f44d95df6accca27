#include "app/homework/hand_in_dialog.h"

#include "app/files/files.h"
#include "app/homework/workbook.h"
#include "app/window/dialog_parts.h"
#include "model/lesson/homework.h"
#include "model/scenario/value_json.h"
#include "views/lessons/page_text.h"
#include "views/style/prose.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <set>

namespace hotlab {
namespace {

/// "B", or "8, 20 ms, solved".
QString summaryOf(const Work& work) {
    QStringList parts;
    if (work.answer)
        parts.push_back(answerLetter(*work.answer));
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

} // namespace

HandInDialog::HandInDialog(std::vector<Work> work, const SharedLesson& open, QWidget* window)
    : QDialog(window), work_(std::move(work)), student_(new QLineEdit(qt(keptStudentName()))),
      lessons_(new QListWidget) {
    identify(this, "handInDialog", "Hand in");
    setWindowTitle(accessibleName());
    setLook(this, "page");
    identify(student_, "student", "Your name");
    student_->setMaxLength(limits::studentNameBytes / 4); // the most that UTF-8 takes for a letter
    identify(lessons_, "handInLessons", "The lessons to hand in");
    lessons_->setWordWrap(true);
    listLessons(open);

    QPushButton* forget = newDialogButton("forgetAnswers", "Forget my answers…", "link");
    QPushButton* cancel = newDialogButton("cancel", "Cancel");
    QPushButton* save = newDialogButton("saveHandIn", "Save the file…", "primary");
    save->setDefault(true);
    auto* foot = new QHBoxLayout;
    foot->addWidget(forget);
    foot->addStretch();
    foot->addWidget(cancel);
    foot->addWidget(save);
    auto* column = new QVBoxLayout(this);
    column->addWidget(newProse("nameLabel", "Your name, as your teacher knows it", fontOf(TextRole::Title)));
    column->addWidget(student_);
    column->addWidget(newProse("lessonsLabel", "Your answers in", fontOf(TextRole::Title)));
    column->addWidget(lessons_, 1);
    column->addWidget(newProse(
        "advice", "Your first answer to a question counts. This saves one small file, which you send to your teacher.",
        fontOf(TextRole::Body), "muted"));
    column->addLayout(foot);
    resizeWithinWindow(this, {520, 320});

    const auto enable = [this, save] {
        const HandIn chosen = handIn();
        save->setEnabled(!chosen.student.empty() && !chosen.work.empty());
    };
    enable();
    connect(student_, &QLineEdit::textChanged, this, enable);
    connect(lessons_, &QListWidget::itemChanged, this, enable);
    connect(save, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(forget, &QPushButton::clicked, this, [this] { done(forgetAsked); });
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

} // namespace hotlab
