#include "views/panels/transport.h"

#include "views/panels/scrubber.h"
#include "views/plots/time_axis.h"
#include "views/style/widgets.h"

#include <QBoxLayout>

namespace hotlab {
namespace {

constexpr std::array<double, 6> speedFactors{0.25, 0.5, 1, 2, 4, 10};

} // namespace

Transport::Transport(Intents* intents)
    : play_(newButton("play", "", "link")), scrubber_(new Scrubber(intents)), time_(new PlainLabel(TextRole::Small)),
      speed_(new ChoiceBox) {
    setLook(this, "card");
    play_->setFixedSize(32, 26);
    time_->setObjectName("time");
    time_->setFixedWidth(54);
    time_->setAlignment(Qt::AlignCenter);
    identify(speed_, "speed", "Speed");
    setLook(speed_, "link");
    speed_->setToolTip("Speed, as a multiple of real time");
    speed_->setFixedWidth(plotRightPx - 64);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(plotLeftPx - 42, 4, 2, 4);
    row->setSpacing(0);
    row->addWidget(play_);
    row->addSpacing(4);
    row->addWidget(scrubber_, 1);
    row->addSpacing(2);
    row->addWidget(time_);
    row->addWidget(speed_);
    connect(play_, &QPushButton::clicked, intents, &Intents::togglePlaying);
    connect(speed_, &QComboBox::activated, this, [this, intents](int index) {
        emit intents->setSpeed(usualSpeed_ * speedFactors.at(static_cast<std::size_t>(index)));
    });
}

void Transport::showScenario(const Scenario& scenario) {
    scrubber_->showScenario(scenario);
}

void Transport::showPlayhead(double timeS) {
    scrubber_->showPlayhead(timeS);
    time_->setText(qt(formatDuration(timeS)));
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
