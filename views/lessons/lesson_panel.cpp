#include "views/lessons/lesson_panel.h"

#include "views/style/cards.h"
#include "views/style/prose.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

/// Controls that take more of the panel's height than this would leave the text no room, so they scroll with it.
constexpr double maxPinnedShare = 0.45;

} // namespace

LessonPanel::LessonPanel(Intents* intents, bool brief)
    : intents_(intents), brief_(brief), column_(new QVBoxLayout(this)), position_(newSectionHeading("")),
      scroll_(newScrollArea()), span_(newProse("span", "", fontOf(TextRole::Body), "muted")),
      sidebar_(newButton("lessonSidebar", "All settings", "link")),
      restore_(newButton("lessonRestore", "Reset", "link")), solve_(newButton("lessonSolve", "Solution", "link")),
      back_(newButton("lessonBack", "Back")), next_(newButton("lessonNext", "Next", "primary")) {
    identify(this, "lessonPanel", "Lesson");
    setLook(this, "card");
    position_->setObjectName("position");
    scroll_->setObjectName("lessonScroll");
    scroll_->setFocusPolicy(Qt::TabFocus);
    sidebar_->setCheckable(true);
    sidebar_->setToolTip("Show every control and every plot beside the lesson");
    restore_->setToolTip("Go back to this page's own settings");
    solve_->setToolTip("Set the controls to one solution");
    back_->setToolTip("Page Up");
    next_->setToolTip("Page Down");
    QPushButton* close = newButton("lessonClose", brief ? "Leave (Esc)" : "Close", "link");

    auto* head = new QHBoxLayout;
    head->addWidget(position_, 1);
    head->addWidget(sidebar_);
    head->addWidget(close);
    auto* foot = new QHBoxLayout;
    foot->setSpacing(4);
    foot->addWidget(back_);
    foot->addStretch();
    foot->addWidget(restore_);
    foot->addWidget(solve_);
    foot->addStretch();
    foot->addWidget(next_);
    column_->setContentsMargins(13, 7, 11, 9);
    column_->setSpacing(6);
    column_->addLayout(head);
    column_->addWidget(scroll_, 1);
    column_->addWidget(span_);
    column_->addLayout(foot);

    connect(close, &QPushButton::clicked, this, &LessonPanel::leave);
    connect(sidebar_, &QPushButton::clicked, this, &LessonPanel::openSidebar);
    connect(restore_, &QPushButton::clicked, this, &LessonPanel::restore);
    connect(solve_, &QPushButton::clicked, this, &LessonPanel::solve);
    connect(back_, &QPushButton::clicked, this, &LessonPanel::back);
    connect(next_, &QPushButton::clicked, this, &LessonPanel::next);
}

void LessonPanel::showPage(const LessonWalk& walk, const Surroundings& around) {
    const LessonStep& page = walk.page();
    const bool open = !walk.awaitsAnswer();
    const char* challenge = around.wasSolved ? "✓ SOLVED," : "CHALLENGE,";
    position_->setText(QString("%1 %2 OF %3")
                           .arg(page.isChallenge() ? challenge : "PAGE")
                           .arg(walk.place() + 1)
                           .arg(walk.route().size()));
    span_->setText(unbroken(qt(walk.spanNote())));
    span_->setVisible(walk.sight() == Sight::Everything);
    text_ = new PageText(walk, brief_);
    connect(text_, &PageText::answered, this, &LessonPanel::answered);
    showBody(text_, walk.sight() == Sight::Everything ? controlsOf(page) : std::vector<Field>());
    restorable_ = open;
    sidebar_->setVisible(!brief_ && walk.sight() == Sight::Everything && page.goals.empty());
    solve_->setVisible(open && !page.solution.empty());
    back_->show();
    back_->setEnabled(walk.index() > 0 || around.followsAnother);
    next_->show();
    next_->setEnabled(open || brief_);
    next_->setText(!open && brief_ ? "Reveal" : "Next");
    if (open && walk.atEnd())
        next_->setText(around.onward);
    next_->setAccessibleName(next_->text());
}

void LessonPanel::showOnlyControls(const QString& title, const std::vector<Field>& fields) {
    position_->clear();
    span_->hide();
    text_ = nullptr;
    showBody(newProse("title", title, fontOf(TextRole::Brand)), fields);
    restorable_ = false;
    for (QPushButton* button : {sidebar_, solve_, back_, next_})
        button->hide();
}

void LessonPanel::showBody(QWidget* words, const std::vector<Field>& fields) {
    retire(controls_);
    retire(scroll_->takeWidget());
    controls_ = new PageControls(fields, intents_, !brief_);
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    column->addWidget(words);
    column->addWidget(controls_);
    column->addStretch(1);
    scroll_->setWidget(body);
    controls_->setVisible(!fields.empty());
    placeControls();
}

void LessonPanel::placeControls() {
    if (controls_ == nullptr || controls_->isHidden())
        return;
    const bool pinned = controls_->sizeHint().height() <= maxPinnedShare * height();
    if (pinned == (controls_->parentWidget() == this))
        return;
    if (pinned)
        column_->insertWidget(column_->indexOf(span_) + 1, controls_);
    else
        qobject_cast<QBoxLayout*>(scroll_->widget()->layout())->insertWidget(1, controls_);
    controls_->show();
}

void LessonPanel::resizeEvent(QResizeEvent* /*event*/) {
    placeControls();
}

int LessonPanel::widthIn(int roomPx, bool alone) const {
    constexpr int alonePx = 760;
    constexpr int widestPx = 372;
    if (alone)
        return alonePx;
    return brief_ ? narrowestPx : std::clamp(roomPx * 3 / 10, narrowestPx, widestPx);
}

void LessonPanel::showScenario(const Scenario& scenario, double timeS, bool edited) {
    controls_->showScenario(scenario, timeS);
    restore_->setVisible(edited && restorable_);
}

void LessonPanel::showSidebarOpen(bool open) {
    sidebar_->setChecked(open);
}

} // namespace hotlab
