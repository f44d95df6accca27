#include "app/window/playback.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

double usualSpeedFor(double durationS) {
    if (durationS >= 5 && durationS <= 120)
        return 1;
    const double exact = durationS / (durationS < 5 ? 5 : 60);
    const double decade = std::pow(10, std::floor(std::log10(exact)));
    return std::round(exact / decade) * decade;
}

} // namespace

Playback::Playback() {
    timer_.setInterval(33);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
}

void Playback::setDuration(double durationS) {
    if (std::exchange(durationS_, durationS) == durationS)
        return;
    usualSpeed_ = usualSpeedFor(durationS);
    emit stateChanged();
    seek(timeS_);
}

void Playback::seek(double timeS) {
    timeS_ = std::clamp(timeS, 0.0, durationS_);
    emit moved(false);
}

void Playback::setPlaying(bool playing) {
    playing_ = playing;
    updateTimer();
    emit stateChanged();
}

void Playback::setSpeed(double speed) {
    factor_ = speed / usualSpeed_;
    emit stateChanged();
}

void Playback::hold(bool held) {
    held_ = held;
    updateTimer();
}

void Playback::updateTimer() {
    clock_.start();
    if (playing_ && !held_)
        timer_.start();
    else
        timer_.stop();
}

void Playback::tick() {
    timeS_ = std::fmod(timeS_ + speed() * static_cast<double>(clock_.restart()) / 1000, durationS_);
    emit moved(true);
}

} // namespace hotlab
