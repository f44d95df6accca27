#include "views/lessons/lesson_panel.h"

#include "model/scenario/edits.h"
#include "model/systems/system.h"
#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// Controls that take more of the panel's height than this would leave the text no room, so they scroll with it.
constexpr double maxPinnedShare = 0.45;

} // namespace

PageControls::PageControls(const std::vector<Field>& fields, Intents* intents, bool captions) : captions_(captions) {
    identify(this, "pageControls", "This step's controls");
    setLook(this, "lit");
    setLayout(newColumn({}, {.margins = {9, 6, 9, 6}, .spacing = captions ? 4 : 2}));
    for (const Field& field : fields) {
        // A slider's caption keeps its room, or the slider would move under a drag.
        const bool previewed =
            isMitigationSlider(field.setting->pointer) || field.setting->pointer == Vocabulary().sizePointer;
        const int captionLines = field.setting->pointer.ends_with("/salt/n") ? 3 : 2;
        controls_.push_back(
            new SettingControl(field, intents, captions && field.setting->isNumber() ? captionLines : 0, previewed));
        layout()->addWidget(controls_.back());
    }
}

void PageControls::showScenario(const Scenario& scenario, double timeS) {
    idle_ = IdleSettings(scenario);
    const Settings settings = governingSettings(scenario, timeS);
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    for (SettingControl* control : controls_) {
        const Field& field = control->field();
        control->setEnabled(field.existsIn(settings));
        if (!field.existsIn(settings))
            continue;
        control->showValue(settings);
        constexpr std::size_t longestLabelWithKey = 17;
        const std::string owner = field.ownerIn(settings);
        if (!owner.empty() && !field.setting->pointer.ends_with("hot_keys/*/key") &&
            (hotKeyCount(settings) > 1 || field.setting->label.size() <= longestLabelWithKey))
            control->setLabel(qt(field.setting->label) + ", " + qt(shortKey(owner)));
        else if (field.setting->pointer == words.sizePointer)
            control->setLabel(qt(capitalized(words.shards)));
    }
}

void PageControls::showMoment(const Moment& moment) {
    for (SettingControl* control : controls_)
        if (const Field& field = control->field(); captions_ && field.setting->isNumber() &&
                                                   field.existsIn(moment.settings) &&
                                                   field.setting->appliesTo(moment.settings))
            control->showCaption(qt(captionOf(field, moment, idle_)));
}

LessonPanel::LessonPanel(Intents* intents, bool brief)
    : intents_(intents), brief_(brief), position_(newSectionHeading("")), scroll_(newScrollArea()),
      span_(newProse("span", "", fontOf(TextRole::Body), "muted")),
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

    QLayout* head = newRow({{position_, 1}, sidebar_, close});
    QLayout* foot = newRow({back_, SpareSpace{}, restore_, solve_, SpareSpace{}, next_}, {.spacing = 4});
    column_ = newColumn({head, {scroll_, 1}, span_, foot}, {.margins = {13, 7, 11, 9}, .spacing = 6});
    setLayout(column_);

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
    span_->setVisible(walk.visibility() == Visibility::Everything);
    text_ = new PageText(walk, brief_);
    connect(text_, &PageText::answered, this, &LessonPanel::answered);
    showBody(text_, walk.visibility() == Visibility::Everything ? controlsOf(page) : std::vector<Field>());
    restorable_ = open;
    sidebar_->setVisible(!brief_ && walk.visibility() == Visibility::Everything && page.goals.empty());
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
    scroll_->setWidget(newPanel(newColumn({words, controls_, {SpareSpace{}, 1}}, {.margins = {}})));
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
