#include "views/controls/sidebar.h"

#include "model/scenario/edits.h"
#include "views/controls/main_controls.h"
#include "views/controls/more_settings.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QEvent>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace hotlab {

Sidebar::Sidebar(Intents* intents)
    : intents_(intents), scroll_(new QScrollArea), main_(new MainControls(intents)),
      moreButton_(newButton("more", "More settings", "link")), modes_(new QButtonGroup(this)) {
    identify(this, "sidebar", "Settings");
    setLook(this, "card");
    setFixedWidth(306);

    auto* content = new QWidget;
    auto* controls = new QVBoxLayout(content);
    controls->setContentsMargins(13, 7, 11, 0);
    controls->setSpacing(0);
    controls->addWidget(main_);
    controls->addWidget(moreButton_);
    controls->addStretch();
    scroll_->setWidget(content);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll_->installEventFilter(this);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 1, 1, 7);
    column->setSpacing(3);
    column->addWidget(scroll_, 1);
    column->addWidget(newRule());
    column->addLayout(newEditModes());
    connect(moreButton_, &QPushButton::clicked, this, [this] { setMoreOpen(more_ == nullptr || more_->isHidden()); });
    setMoreOpen(false);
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
        "What if? An edit replaces the value that holds at the playhead.");
    add(EditMode::FromNowOn, "fromNowOn", "from now on",
        "The fix goes out during the incident: an edit adds a change at the playhead.");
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
    moreButton_->setText(open ? "▾  More settings" : "▸  More settings");
    if (open && !more_) {
        more_ = new MoreSettings(intents_);
        auto* controls = qobject_cast<QBoxLayout*>(scroll_->widget()->layout());
        controls->insertWidget(controls->indexOf(moreButton_) + 1, more_);
    }
    if (more_)
        more_->setVisible(open);
    if (!open)
        return;
    showAgain();
    // The scroll bar's range grows only once the layouts have run.
    QTimer::singleShot(30, this, [this] { scroll_->verticalScrollBar()->setValue(moreButton_->y() - 6); });
}

bool Sidebar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize)
        shareHeight();
    return QWidget::eventFilter(watched, event);
}

/// The main controls spread over the room that is in sight, whether or not more follow below.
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
    hotKey_ = focus.hotKey;
    showAgain();
}

void Sidebar::showAgain() {
    main_->showSettings(settings_, hotKey_);
    if (more_ && !more_->isHidden())
        more_->showScenario(scenario_, settings_, hotKey_);
}

void Sidebar::showMoment(const Moment& moment) {
    main_->showMoment(moment);
}

} // namespace hotlab
