#include "app/lessons/editor/lesson_editor.h"

#include "app/lessons/editor/page_form.h"
#include "app/lessons/editor/page_list.h"
#include "app/lessons/editor/page_preview.h"
#include "app/window/dialog_parts.h"
#include "app/window/main_window.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "app/window/tools.h"
#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/lesson/authoring.h"
#include "model/lesson/evidence.h"
#include "model/lesson/lesson_check.h"
#include "model/scenario/edits.h"
#include "views/pictures/picture_tabs.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QScrollArea>
#include <QTimer>
#include <numeric>

namespace hotlab {
namespace {

Lesson lessonToEdit(const Scenario& scenario) {
    Lesson blank;
    blank.origin = scenario;
    return scenario.lesson ? *scenario.lesson : blank;
}

std::vector<std::size_t> stepNumbersOf(const Lesson& lesson) {
    std::vector<std::size_t> numbers(lesson.steps.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

/// What is wrong with the lesson as a whole, or else with the open page's challenge; empty if nothing is.
std::string faultOf(const LessonWalk& walk, const Checkpoint& checkpoint) {
    try {
        checkLesson(*walk.lesson());
    } catch (const InputError& error) {
        return error.what();
    }
    return faultOfChallenge(walk, checkpoint);
}

} // namespace

LessonEditor::LessonEditor(Lab* lab, QWidget* window)
    : QDialog(window), lab_(lab), lesson_(lessonToEdit(lab->scenario())),
      takeawayNames_(lesson_.origin.start, figuresIn(lesson_.takeaway)), preview_(new PagePreview),
      beforeAnswer_(newCheckBox("beforeAnswer", "Before the answer")), pages_(new PageList), scroll_(newScrollArea()),
      takeaway_(new QLineEdit), takeawayStep_(new ChoiceBox), problem_(newParagraph("lessonProblem")) {
    dressDialog(this, "lessonEditor", "Write a lesson");
    problem_->setMargin(4);
    QLayout* body = newRow({{newPreviewColumn(), 1}, {scroll_, 1}}, {.spacing = 12});
    QPushButton* keeps = newDialogButton("keepLesson", "Keep", "primary", [this] { keep(); });
    setLayout(
        newColumn({{body, 1}, newTakeawayRow(), newRow({{problem_, 1}, newRejectButton(this, "Cancel"), keeps})}));
    resizeWithinWindow(this, {1500, 760});

    connect(&runs_, &Background::failed, this, [this](const QString& cause) { showProblem(cause.toStdString()); });
    connect(this, &QDialog::finished, this, [this] { lab_->document()->setLessonDraft({}); });
}

QLayout* LessonEditor::newPreviewColumn() {
    QCheckBox* large = newCheckBox("largePreview", "Large preview");
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    connect(large, &QCheckBox::toggled, pages_, &QWidget::setHidden);
    connect(large, &QCheckBox::toggled, scroll_, &QWidget::setHidden);
    connect(beforeAnswer_, &QCheckBox::toggled, this, &LessonEditor::showPreview);
    connect(pages_, &PageList::moved, this, &LessonEditor::movePage);
    connect(pages_, &PageList::removed, this, &LessonEditor::askToRemovePage);
    connect(pages_, &PageList::chosen, this, [this](std::size_t page) {
        if (takeForm())
            showPage(page);
        else
            QTimer::singleShot(0, this, &LessonEditor::listPages); // back to the page that cannot be read
    });
    return newColumn({{preview_, 2}, newRow({large, beforeAnswer_, SpareSpace{}}), {pages_, 1}});
}

QLayout* LessonEditor::newTakeawayRow() {
    identify(takeaway_, "takeaway", "Takeaway");
    takeaway_->setFont(fontOf(TextRole::Body));
    takeaway_->setPlaceholderText("What to remember, on a last page of its own");
    takeaway_->setText(qt(takeawayNames_.withNames(lesson_.takeaway)));
    takeaway_->setCursorPosition(0);
    identify(takeawayStep_, "takeawayStep", "The picture beside the takeaway");

    connect(takeaway_, &QLineEdit::textEdited, this, &LessonEditor::noteEdit);
    connect(takeawayStep_, &QComboBox::activated, this, [this](int item) {
        lesson_.takeawayStep = item > 0 ? std::optional<std::size_t>(item - 1) : std::nullopt;
        noteEdit();
    });
    // The preview shows the page that is being written.
    connect(qApp, &QApplication::focusChanged, &pause_, [this](const QWidget* /*left*/, const QWidget* entered) {
        const bool isTakeaway = entered == takeaway_ || entered == takeawayStep_;
        if ((isTakeaway || scroll_->isAncestorOf(entered)) &&
            std::exchange(previewsTakeaway_, isTakeaway) != isTakeaway)
            pause_.start();
    });
    return newRow({newFieldLabel("Takeaway"), {takeaway_, 5}, {takeawayStep_, 2}});
}

void LessonEditor::addState(const QString& picture) {
    const Playback* playback = lab_->playback();
    const bool isPaused = !playback->isPlaying() && playback->timeS() > 0;
    addPage(picture, isPaused ? roundedTime(playback->timeS(), lab_->scenario().start.durationS) : 0);
}

/// With a `toS` of 0, the page is about the whole run.
void LessonEditor::addPage(const QString& picture, double toS) {
    actions_.push_back(QJsonObject{{"added", picture}, {"to_s", toS}});
    const Scenario& scenario = lab_->scenario();
    LessonStep page;
    page.picture = picture.toStdString();
    if (toS > 0)
        page.toS = toS;
    if (scenario.lesson)
        lesson_.steps.push_back(stepShowing(scenario, lesson_.origin, page));
    else
        lesson_.opening = page;
    showPage(lesson_.steps.size());
    form_->findChild<QWidget*>("pageTitle")->setFocus();
}

void LessonEditor::noteEdit() {
    edited_ = true;
    lab_->document()->setLessonDraft(
        {{"actions", actions_},
         {"takeaway", takeaway_->text()},
         {"takeaway_step", lesson_.takeawayStep ? static_cast<int>(*lesson_.takeawayStep) : -1}});
    runs_.cancel();
    pause_.start();
}

void LessonEditor::resume(const QJsonObject& draft) {
    showPage(0);
    const QJsonArray actions = draft["actions"].toArray();
    for (const auto& entry : actions) {
        const QJsonObject action = entry.toObject();
        const auto index = static_cast<std::size_t>(action["page"].toInteger());
        if (action.contains("added")) {
            addPage(action["added"].toString(), action["to_s"].toDouble());
        } else if (index <= lesson_.steps.size()) {
            showPage(index);
            if (action.contains("typed")) {
                form_->restore(action["typed"].toObject());
                emit form_->edited();
                takeForm();
            } else if (action.contains("moved")) {
                movePage(action["moved"].toInt());
            } else {
                removePage();
            }
        }
    }
    takeaway_->setText(draft["takeaway"].toString());
    if (draft.contains("takeaway_step")) {
        const auto step = static_cast<std::size_t>(draft["takeaway_step"].toInteger());
        lesson_.takeawayStep = step <= lesson_.steps.size() ? std::optional(step) : std::nullopt;
    }
    noteEdit();
    check();
}

void LessonEditor::showPage(std::size_t index) {
    index_ = index;
    LessonStep page = pageAt(index);
    if (index == 0)
        page.title = lesson_.origin.start.name;
    form_ = new PageForm(page, scenarioOfStep(lesson_, index).start, pageNames(), index);
    retire(scroll_->takeWidget());
    scroll_->setWidget(form_);
    formEdited_ = false;
    previewsTakeaway_ = false;
    connect(form_, &PageForm::edited, this, [this] {
        if (std::exchange(formEdited_, true))
            actions_.removeLast(); // this form's earlier state
        actions_.push_back(QJsonObject{{"page", static_cast<int>(index_)}, {"typed", form_->typed()}});
        noteEdit();
    });
    orderTabs({this});
    check();
}

QStringList LessonEditor::pageNames() const {
    QStringList names{"1.  " + qt(lesson_.origin.start.name)};
    for (const LessonStep& step : lesson_.steps)
        names.push_back(QString("%1.  ").arg(pageOfStep(lesson_, static_cast<std::size_t>(names.size())) + 1) +
                        qt(step.title));
    return names;
}

void LessonEditor::listPages() {
    QStringList names = pageNames();
    QStringList pictures{"with no picture"};
    for (const QString& name : names)
        pictures.push_back("beside " + name);
    takeawayStep_->setItems(pictures);
    takeawayStep_->setCurrentIndex(lesson_.takeawayStep ? static_cast<int>(*lesson_.takeawayStep) + 1 : 0);
    for (qsizetype step = 1; step < names.size(); ++step)
        if (!pageAt(static_cast<std::size_t>(step)).inClass)
            names[step] += "  (not in class)";
    pages_->showPages(names, index_);
}

void LessonEditor::showProblem(const std::string& message) {
    problem_->setText(qt(FigureNames(scenarioOfStep(lesson_, index_).start).inTeachersWords(message, lesson_)));
    setLook(problem_, message.empty() ? "" : "tinted");
}

/// False, with the reason shown, if a field cannot be read.
bool LessonEditor::takeForm() {
    try {
        if (formEdited_) {
            pageAt(index_) = form_->page();
            if (index_ == 0)
                lesson_.origin.start.name = std::exchange(lesson_.opening.title, {});
        }
        std::string takeaway = takeawayNames_.withPointers(takeaway_->text().trimmed().toStdString());
        checkFiguresIn(takeaway, lesson_.origin.start);
        lesson_.takeaway = std::move(takeaway);
    } catch (const InputError& error) {
        showProblem(error.what());
        return false;
    }
    return true;
}

void LessonEditor::movePage(int places) {
    const std::size_t to = index_ + static_cast<std::size_t>(places);
    if (index_ == 0 || to == 0 || to > lesson_.steps.size() || !takeForm())
        return;
    std::vector<std::size_t> order = stepNumbersOf(lesson_);
    std::swap(order[index_ - 1], order[to - 1]);
    lesson_ = withStepsInOrder(lesson_, order);
    actions_.push_back(QJsonObject{{"page", static_cast<int>(index_)}, {"moved", places}});
    noteEdit();
    showPage(to);
}

void LessonEditor::askToRemovePage() {
    confirm(this, QString("Remove page %1, with what is written on it?").arg(pageOfStep(lesson_, index_) + 1),
            {{QMessageBox::Cancel}, {QMessageBox::Yes, "Remove"}}, [this] { removePage(); });
}

void LessonEditor::removePage() {
    if (index_ == 0)
        return;
    std::vector<std::size_t> order = stepNumbersOf(lesson_);
    std::erase(order, index_);
    lesson_ = withStepsInOrder(lesson_, order);
    actions_.push_back(QJsonObject{{"page", static_cast<int>(index_)}, {"removed", true}});
    noteEdit();
    showPage(index_ - 1);
}

Scenario LessonEditor::written() const {
    Scenario scenario = lab_->scenario();
    if (!scenario.lesson || scenario.start.name == scenario.lesson->origin.start.name)
        scenario.start.name = lesson_.origin.start.name;
    scenario.lesson = {std::make_shared<const Lesson>(lesson_)};
    return readScenario(writeScenario(scenario));
}

/// Runs the page, for its preview and to try its challenge.
void LessonEditor::check() {
    pause_.stop();
    runs_.cancel();
    const bool isRead = takeForm();
    listPages();
    if (!isRead)
        return;
    LessonWalk walk({std::make_shared<const Lesson>(lesson_)});
    const std::size_t page = pageOfStep(lesson_, index_);
    walk.goTo(previewsTakeaway_ ? takeawayPageOf(lesson_).value_or(page) : page);
    std::vector<DrawingPtr> known;
    if (finished_)
        known = {finished_->drawing, finished_->evidence.backdrop.ghost};
    runs_.start([this, walk, known](const Checkpoint& checkpoint) -> Background::Delivery {
        return [this, walk, finished = finishPage(walk, known, checkpoint), fault = faultOf(walk, checkpoint)] {
            asked_ = walk;
            finished_ = finished;
            showPreview();
            showProblem(fault);
        };
    });
}

void LessonEditor::showPreview() {
    if (!finished_ || !asked_)
        return;
    beforeAnswer_->setEnabled(asked_->awaitsAnswer());
    preview_->showPage(*finished_, beforeAnswer_->isChecked() ? &*asked_ : nullptr);
}

void LessonEditor::keep() {
    pause_.stop();
    runs_.cancel();
    if (!takeForm())
        return;
    try {
        lab_->document()->edit(written(), "Write the lesson");
        accept();
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

void LessonEditor::reject() {
    if (!edited_) {
        QDialog::reject();
        return;
    }
    confirm(this, "Drop what you have written here?", {{QMessageBox::Cancel, "Go on writing"}, {QMessageBox::Discard}},
            [this] { done(Rejected); });
}

void addLessonEditor(MainWindow* window) {
    Lab* lab = window->lab();
    const auto opening = [=](const std::function<void(LessonEditor*)>& prepare) {
        return [=] {
            auto* editor = new LessonEditor(lab, window);
            prepare(editor);
            openDialog(editor);
        };
    };
    const auto addState = opening([window](LessonEditor* editor) {
        const QString chosen = window->pictures()->chosen();
        editor->addState(chosen == qt(pictures::plots) ? qt(pictures::heatmap) : chosen);
    });
    const auto showFirstPage = opening([](LessonEditor* editor) { editor->showPage(0); });
    // It is given a copy, since resuming rewrites the draft.
    const auto resume =
        opening([lab](LessonEditor* editor) { editor->resume(QJsonObject(lab->document()->lessonDraft())); });
    Toolbar* toolbar = window->toolbar();
    QAction* add = newAction("addPage", "Add this state as a page of the lesson…", Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                             toolbar, addState);
    QAction* edit = newAction("editLesson", "Edit the lesson…", {}, toolbar, showFirstPage);
    toolbar->addToMenu(add);
    toolbar->addToMenu(edit);
    QObject::connect(lab, &Lab::lessonDraftRecovered, toolbar, resume, Qt::QueuedConnection);
    // They change the user's own scenario, which a lesson's copy hides.
    QObject::connect(lab, &Lab::scenarioChanged, toolbar, [=] {
        add->setEnabled(!lab->showsCopy());
        edit->setEnabled(!lab->showsCopy() && lab->scenario().lesson);
    });
}

} // namespace hotlab
