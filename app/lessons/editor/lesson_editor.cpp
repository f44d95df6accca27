#include "app/lessons/editor/lesson_editor.h"

#include "app/lessons/editor/page_form.h"
#include "app/window/dialog_parts.h"
#include "app/window/lab.h"
#include "app/window/messages.h"
#include "app/window/toolbar.h"
#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/lesson/authoring.h"
#include "model/lesson/evidence.h"
#include "model/lesson/steps.h"
#include "model/scenario/edits.h"
#include "views/pictures/picture_tabs.h"
#include "views/style/cards.h"
#include "views/style/prose.h"
#include "views/style/tab_order.h"
#include "views/style/widgets.h"

#include <QAction>
#include <QHBoxLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollArea>

namespace hotlab {
namespace {

constexpr int pauseBeforeCheckMs = 250;

/// The file's reader counts steps, and a teacher sees pages.
QString inTeachersWords(const InputError& error) {
    static const QRegularExpression place(R"(^(?:step (\d+), /lesson/steps/\d+|/lesson)/([a-z_]+)\S*: )");
    QString message = qt(error.what());
    const QRegularExpressionMatch match = place.match(message);
    if (!match.hasMatch())
        return message;
    const QString field = match.captured(2) == "story" ? "text" : match.captured(2);
    return message.replace(0, match.capturedLength(),
                           QString("Page %1, %2: ").arg(match.captured(1).toInt() + 1).arg(field));
}

} // namespace

LessonEditor::LessonEditor(Lab* lab, QWidget* window)
    : QDialog(window), lab_(lab), pages_(new QListWidget), scroll_(newScrollArea()), takeaway_(new QLineEdit),
      problem_(newParagraph("lessonProblem", "hot")) {
    identify(this, "lessonEditor", "Write a lesson");
    setWindowTitle(accessibleName());
    setLook(this, "page");
    const Scenario& scenario = lab->scenario();
    lesson_.origin = scenario;
    if (scenario.lesson)
        lesson_ = *scenario.lesson;

    identify(takeaway_, "takeaway", "Takeaway");
    takeaway_->setFont(fontOf(TextRole::Body));
    takeaway_->setPlaceholderText("The takeaway: what to remember, on a last page of its own");
    takeaway_->setText(qt(lesson_.takeaway));
    takeaway_->setCursorPosition(0);
    QPushButton* cancel = newDialogButton("cancel", "Cancel");
    QPushButton* keeps = newDialogButton("keepLesson", "Keep", "primary");
    auto* foot = new QHBoxLayout;
    foot->addWidget(problem_, 1);
    foot->addWidget(cancel);
    foot->addWidget(keeps);
    auto* body = new QHBoxLayout;
    body->addLayout(newPageList());
    body->addWidget(scroll_, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(body, 1);
    column->addWidget(takeaway_);
    column->addLayout(foot);
    resize(QSize(1040, 610).boundedTo(window->size() - QSize(40, 40)));

    pause_.setSingleShot(true);
    pause_.setInterval(pauseBeforeCheckMs);
    connect(&pause_, &QTimer::timeout, this, &LessonEditor::check);
    connect(&runs_, &Background::failed, problem_, &QLabel::setText);
    connect(takeaway_, &QLineEdit::textEdited, this, &LessonEditor::noteEdit);
    connect(this, &QDialog::finished, this, [this] { lab_->document()->setLessonDraft({}); });
    connect(cancel, &QPushButton::clicked, this, &LessonEditor::reject);
    connect(keeps, &QPushButton::clicked, this, &LessonEditor::keep);
}

QLayout* LessonEditor::newPageList() {
    identify(pages_, "lessonPages", "Pages");
    pages_->setFont(fontOf(TextRole::Body));
    pages_->setFixedWidth(210);
    pages_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* remove = newDialogButton("removePage", "Remove this page");
    connect(remove, &QPushButton::clicked, this, &LessonEditor::removePage);
    connect(pages_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (takeForm())
            showPage(static_cast<std::size_t>(row));
        else
            QTimer::singleShot(0, this, &LessonEditor::listPages); // back to the page that cannot be read
    });
    auto* column = new QVBoxLayout;
    column->addWidget(pages_, 1);
    column->addWidget(remove);
    return column;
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
    LessonStep page = scenario.lesson ? stepShowing(scenario, lesson_.origin) : LessonStep();
    page.picture = picture.toStdString();
    if (toS > 0)
        page.toS = toS;
    if (scenario.lesson)
        lesson_.steps.push_back(page);
    else
        lesson_.opening = page;
    showPage(lesson_.steps.size());
    form_->findChild<QWidget*>("pageTitle")->setFocus();
}

void LessonEditor::noteEdit() {
    edited_ = true;
    lab_->document()->setLessonDraft({{"actions", actions_}, {"takeaway", takeaway_->text()}});
}

void LessonEditor::resume(const QJsonObject& draft) {
    takeaway_->setText(draft["takeaway"].toString());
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
            } else if (index > 0) {
                removePage();
            }
        }
    }
    noteEdit();
    check();
}

Scenario LessonEditor::scenarioOn(std::size_t index) const {
    Scenario scenario = afterStep(lesson_.origin, lesson_.opening, lesson_.origin);
    for (const LessonStep& step : std::span(lesson_.steps).first(index))
        scenario = afterStep(std::move(scenario), step, lesson_.origin);
    return scenario;
}

void LessonEditor::showPage(std::size_t index) {
    index_ = index;
    LessonStep page = pageAt(index);
    if (index == 0)
        page.title = lesson_.origin.start.name;
    form_ = new PageForm(page, scenarioOn(index).start, index == 0);
    retire(scroll_->takeWidget());
    scroll_->setWidget(form_);
    formEdited_ = false;
    connect(form_, &PageForm::edited, this, [this] {
        if (std::exchange(formEdited_, true))
            actions_.removeLast(); // this form's earlier state
        actions_.push_back(QJsonObject{{"page", static_cast<int>(index_)}, {"typed", form_->typed()}});
        noteEdit();
        runs_.cancel();
        pause_.start();
    });
    findChild<QPushButton*>("removePage")->setEnabled(index > 0);
    orderTabs({this});
    check();
}

void LessonEditor::listPages() {
    const QSignalBlocker quiet(pages_);
    for (std::size_t index = 0; index <= lesson_.steps.size(); ++index) {
        if (pages_->count() == static_cast<int>(index))
            pages_->addItem("");
        pages_->item(static_cast<int>(index))
            ->setText(QString("%1.  ").arg(index + 1) +
                      qt(index == 0 ? lesson_.origin.start.name : pageAt(index).title));
    }
    delete pages_->takeItem(static_cast<int>(lesson_.steps.size()) + 1);
    pages_->setCurrentRow(static_cast<int>(index_));
}

/// False, with the reason shown, if a field cannot be read.
bool LessonEditor::takeForm() {
    lesson_.takeaway = takeaway_->text().trimmed().toStdString();
    if (!formEdited_)
        return true;
    try {
        pageAt(index_) = form_->page();
    } catch (const InputError& error) {
        problem_->setText(qt(error.what()));
        return false;
    }
    if (index_ == 0)
        lesson_.origin.start.name = std::exchange(lesson_.opening.title, {});
    return true;
}

/// The page after it may build on it, and is first made to stand alone.
void LessonEditor::removePage() {
    if (index_ < lesson_.steps.size()) {
        const LessonStep alone = stepShowing(scenarioOn(index_ + 1), lesson_.origin);
        LessonStep& next = pageAt(index_ + 1);
        if (next.controls.empty())
            std::ranges::transform(controlsOf(next), std::back_inserter(next.controls), &Field::pointer);
        std::tie(next.reset, next.scenario, next.changes, next.set) =
            std::tie(alone.reset, alone.scenario, alone.changes, alone.set);
    }
    if (lesson_.takeawayStep && *lesson_.takeawayStep >= index_)
        lesson_.takeawayStep =
            *lesson_.takeawayStep == index_ ? std::nullopt : std::optional(*lesson_.takeawayStep - 1);
    lesson_.steps.erase(lesson_.steps.begin() + static_cast<std::ptrdiff_t>(index_) - 1);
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

/// Runs the page, for its tiles' figures and to try its challenge.
void LessonEditor::check() {
    runs_.cancel();
    const bool isRead = takeForm();
    listPages();
    if (!isRead)
        return;
    problem_->clear();
    Lesson alone;
    alone.origin = scenarioOn(index_);
    alone.opening = pageAt(index_);
    std::tie(alone.opening.scenario, alone.opening.changes, alone.opening.set) =
        std::tuple(std::nullopt, std::nullopt, std::vector<Assignment>());
    runs_.start([this, walk = LessonWalk({std::make_shared<const Lesson>(std::move(alone))})](
                    const Checkpoint& checkpoint) -> Background::Delivery {
        auto figures = std::make_shared<const Figures>(
            reportOn(*simulate(walk.scenario(), {.checkpoint = checkpoint}), walk.span()));
        return [this, figures = std::move(figures), fault = faultOfChallenge(walk, checkpoint)] {
            form_->showFigures(*figures);
            if (!fault.empty())
                problem_->setText(qt(fault));
        };
    });
}

void LessonEditor::keep() {
    pause_.stop();
    if (!takeForm())
        return;
    try {
        lab_->document()->edit(written(), "Write the lesson");
        accept();
    } catch (const InputError& error) {
        problem_->setText(inTeachersWords(error));
    }
}

void LessonEditor::reject() {
    if (!edited_ || ask(this, "Drop what you have written here?",
                        {{QMessageBox::Cancel, "Go on writing"}, {QMessageBox::Discard}}) == QMessageBox::Discard)
        QDialog::reject();
}

void addLessonEditor(Lab* lab, Toolbar* toolbar, const PictureTabs* tabs) {
    QAction* add =
        newAction("addPage", "Add this state as a page of the lesson…", Qt::CTRL | Qt::SHIFT | Qt::Key_A, toolbar);
    QAction* edit = newAction("editLesson", "Edit the lesson…", {}, toolbar);
    for (QAction* action : {add, edit}) {
        toolbar->addToMenu(action);
        QObject::connect(action, &QAction::triggered, toolbar, [=] {
            LessonEditor editor(lab, toolbar->window());
            if (action == add)
                editor.addState(tabs->chosen() == qt(pictures::plots) ? qt(pictures::heatmap) : tabs->chosen());
            else
                editor.showPage(0);
            editor.exec();
        });
    }
    const auto resume = [=] {
        LessonEditor editor(lab, toolbar->window());
        editor.resume(QJsonObject(lab->document()->lessonDraft())); // a copy, since resuming rewrites the draft
        editor.exec();
    };
    QObject::connect(lab, &Lab::lessonDraftRecovered, toolbar, resume, Qt::QueuedConnection);
    // They change the user's own scenario, which a lesson's copy hides.
    const auto enable = [=] {
        add->setEnabled(!lab->showsCopy());
        edit->setEnabled(!lab->showsCopy() && lab->scenario().lesson);
    };
    QObject::connect(lab, &Lab::scenarioChanged, toolbar, enable);
}

} // namespace hotlab
