#include "views/panels/transport.h"

#include "model/wording/judgement_words.h"
#include "views/panels/scrubber.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

constexpr std::array<double, 6> speedFactors{0.25, 0.5, 1, 2, 4, 10};

} // namespace

Transport::Transport(Intents* intents)
    : intents_(intents), play_(newButton("play", "", "link")), scrubber_(new Scrubber(intents)),
      time_(newPlainLabel("time", "", TextRole::Body)), speed_(new ChoiceBox) {
    setLook(this, "card");
    play_->setFixedSize(32, 26);
    time_->setToolTip("The time since the run began");
    time_->setAlignment(Qt::AlignCenter);
    identify(speed_, "speed", "Speed");
    setLook(speed_, "link");
    speed_->setToolTip("Speed, as a multiple of real time");
    speed_->setFixedWidth(64);

    setLayout(newRow({play_, FixedSpace{4}, {scrubber_, 1}, FixedSpace{2}, time_, speed_},
                     {.margins = {8, 3, 4, 3}, .spacing = 0}));
    connect(play_, &QPushButton::clicked, intents, &Intents::togglePlaying);
    connect(speed_, &QComboBox::activated, this, [this, intents](int index) {
        emit intents->setSpeed(usualSpeed_ * speedFactors.at(static_cast<std::size_t>(index)));
    });
}

void Transport::addEditModes() {
    modes_ = new ChoiceBox;
    identify(modes_, "editMode", "When edits apply");
    setLook(modes_, "link");
    modes_->setItems({"Edits: whole run", "Edits: from now on"});
    modes_->setFixedWidth(widthOf(modes_->itemText(1), TextRole::Body) + 26);
    modes_->setToolTip(plainTip(
        "Whole run: an edit replaces the value in effect at the playhead, as if it had been set that way all along.\n\n"
        "From now on: an edit takes effect at the playhead, like a fix that is deployed during the incident."));
    layout()->addWidget(modes_);
    connect(modes_, &QComboBox::activated, this,
            [this](int mode) { emit intents_->setEditMode(static_cast<EditMode>(mode)); });
}

void Transport::showEditMode(EditMode mode) {
    modes_->setCurrentIndex(static_cast<int>(mode));
}

void Transport::showScenario(const Scenario& scenario) {
    time_->setFixedWidth(scenario.start.durationS > 3600 ? 124 : 62);
    scrubber_->showScenario(scenario);
}

void Transport::showPlayhead(double timeS) {
    scrubber_->showPlayhead(timeS);
    // The plus sign keeps an hour from reading as the time of day.
    time_->setText(qt(timeS < 3600 ? formatDuration(timeS) : "+" + clockText(timeS)));
}

void Transport::showPlayback(bool playing, double speed, double usualSpeed) {
    play_->setText(playing ? "❚❚" : "▶");
    play_->setAccessibleName(playing ? "Pause" : "Play");
    play_->setToolTip(play_->accessibleName() + " (Space)");
    usualSpeed_ = usualSpeed;
    QStringList speeds;
    for (const double factor : speedFactors)
        speeds.push_back(qt(formatQuantity(usualSpeed * factor, Unit::None)) + "×");
    speed_->setItems(speeds);
    speed_->setCurrentText(qt(formatQuantity(speed, Unit::None)) + "×");
}

} // namespace hotlab
