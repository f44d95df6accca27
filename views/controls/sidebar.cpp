#include "views/controls/sidebar.h"

#include "model/scenario/edits.h"
#include "views/controls/main_controls.h"
#include "views/controls/more_settings.h"
#include "views/style/cards.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>

namespace hotlab {

Sidebar::Sidebar(Intents* intents)
    : intents_(intents), scroll_(newScrollArea(new QWidget)), main_(new MainControls(intents)),
      moreButton_(newButton("more", "More settings", "link")), drawer_(newDrawer()), modes_(new QButtonGroup(this)) {
    identify(this, "sidebar", "Settings");
    setLook(this, "card");
    setFixedWidth(306);

    auto* controls = new QVBoxLayout(scroll_->widget());
    controls->setContentsMargins(13, 7, 11, 0);
    controls->setSpacing(0);
    controls->addWidget(main_);
    controls->addWidget(moreButton_);
    controls->addStretch();
    scroll_->installEventFilter(this);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 1, 1, 7);
    column->setSpacing(3);
    column->addWidget(scroll_, 1);
    column->addWidget(newRule());
    column->addLayout(newEditModes());
    connect(moreButton_, &QPushButton::clicked, this, [this] { setMoreOpen(!moreOpen_); });
    setMoreOpen(false);
}

QWidget* Sidebar::newDrawer() {
    auto* drawer = new QWidget(this);
    identify(drawer, "moreDrawer", "More settings");
    setLook(drawer, "card");
    drawer->setFixedWidth(300);
    QPushButton* close = newButton("closeMore", "Close", "link");
    connect(close, &QPushButton::clicked, this, [this] { setMoreOpen(false); });
    auto* column = new QVBoxLayout(drawer);
    column->setContentsMargins(12, 6, 1, 6);
    column->setSpacing(0);
    column->addLayout(newTitleRow(drawer->accessibleName(), close));
    return drawer;
}

QLayout* Sidebar::newEditModes() {
    auto* heading = new PlainLabel(TextRole::Small, "muted");
    heading->setText("Edits apply");
    auto* row = new QHBoxLayout;
    const auto add = [&](EditMode mode, const char* name, const char* text, const char* help) {
        QPushButton* button = newButton(name, text);
        button->setCheckable(true);
        button->setToolTip(plainTip(help));
        modes_->addButton(button, static_cast<int>(mode));
        row->addWidget(button);
    };
    add(EditMode::WholeRun, "wholeRun", "to the whole run",
        "An edit replaces the value in effect at the playhead, as if it had been set that way all along.");
    add(EditMode::FromNowOn, "fromNowOn", "from now on",
        "An edit takes effect at the playhead, like a fix that is deployed during the incident.");
    connect(modes_, &QButtonGroup::idToggled, this, [this](int mode, bool on) {
        if (on)
            emit intents_->setEditMode(static_cast<EditMode>(mode));
    });
    auto* column = new QVBoxLayout;
    column->setContentsMargins(13, 0, 11, 0);
    column->setSpacing(3);
    column->addWidget(heading);
    column->addLayout(row);
    return column;
}

void Sidebar::showEditMode(EditMode mode) {
    modes_->button(static_cast<int>(mode))->setChecked(true);
}

void Sidebar::setMoreOpen(bool open) {
    moreOpen_ = open;
    moreButton_->setText(open ? "◂  More settings" : "▸  More settings");
    if (open && !more_) {
        more_ = new MoreSettings(intents_);
        qobject_cast<QBoxLayout*>(drawer_->layout())->addWidget(newScrollArea(more_), 1);
    }
    if (open)
        showAgain();
    drawer_->setVisible(open && !isHidden());
}

/// The drawer comes and goes with the sidebar, so a lesson that hides the settings hides them all.
bool Sidebar::event(QEvent* event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        drawer_->setVisible(moreOpen_ && !isHidden());
    return QWidget::event(event);
}

bool Sidebar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize)
        shareHeight();
    return QWidget::eventFilter(watched, event);
}

/// The main controls spread over the room that is in sight.
void Sidebar::shareHeight() {
    const int least = main_->layout()->minimumSize().height();
    main_->setFixedHeight(std::clamp(scroll_->height() - moreButton_->sizeHint().height() - 9, least, least + 200));
}

void Sidebar::startWith(const Scenario& scenario) {
    main_->startWith(scenario);
}

void Sidebar::showScenario(const Scenario& scenario, const Focus& focus) {
    scenario_ = scenario;
    settings_ = governingSettings(scenario, focus.timeS);
    idle_ = IdleSettings(scenario);
    followed_ = clamped(focus.at, scenario.start);
    showAgain();
}

void Sidebar::showAgain() {
    main_->showSettings(settings_, followed_);
    if (moreOpen_)
        more_->showScenario(scenario_, settings_, idle_, followed_);
}

void Sidebar::showMoment(const Moment& moment) {
    main_->showMoment(moment, idle_);
}

} // namespace hotlab
