#include "views/controls/sidebar.h"

#include "model/scenario/edits.h"
#include "views/controls/main_controls.h"
#include "views/controls/more_settings.h"
#include "views/style/cards.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QEvent>

namespace hotlab {

Sidebar::Sidebar(Intents* intents)
    : intents_(intents), scroll_(newScrollArea(new QWidget)), main_(new MainControls(intents)),
      moreButton_(newButton("more", "More settings", "link")), drawer_(newDrawer()) {
    identify(this, "sidebar", "Settings");
    setLook(this, "card");
    setRoomy(false);

    auto* controls = new QVBoxLayout(scroll_->widget());
    controls->setContentsMargins(7, 7, 7, 2);
    controls->setSpacing(0);
    controls->addWidget(main_);
    controls->addSpacing(3);
    controls->addWidget(moreButton_);
    controls->addStretch(1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 1, 1, 1);
    column->addWidget(scroll_);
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

void Sidebar::setRoomy(bool roomy) {
    setFixedWidth(roomy ? 284 : 256);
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
    if (event->type() == QEvent::Resize)
        main_->spreadOver(height());
    return QWidget::event(event);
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
