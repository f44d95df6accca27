#include "app/window/playback.h"

#include "views/drawing.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
Playback::Playback() {
    timer_.setInterval(16);
    timer_.setTimerType(Qt::PreciseTimer);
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
    if (runningThrough_)
        setPlaying(false);
    timeS_ = std::clamp(timeS, 0.0, durationS_);
    emit moved(false);
}

void Playback::setPlaying(bool playing) {
    runningThrough_.reset();
    playing_ = playing;
    updateTimer();
    emit stateChanged();
}

void Playback::setSpeed(double speed) {
    factor_ = speed / usualSpeed_;
    emit stateChanged();
}

void Playback::runThrough(Span part) {
    seek(part.fromS);
    setPlaying(true);
    runningThrough_ = part;
}

void Playback::playInLoop(Span part, double fromS) {
    seek(fromS);
    loop_ = part;
    leadInS_ = part.fromS - fromS;
    setPlaying(true);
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
    constexpr double runThroughS = 4;
    const double passedS = static_cast<double>(clock_.restart()) / 1000;
    if (runningThrough_) {
        timeS_ += runningThrough_->lengthS() * passedS / runThroughS;
        if (timeS_ >= runningThrough_->toS) {
            seek(runningThrough_->toS);
            return;
        }
    } else {
        const Span loop = loop_ && timeS_ <= loop_->toS && loop_->toS <= durationS_ ? *loop_ : Span{0, durationS_};
        timeS_ += std::max(speed(), timeS_ < loop.fromS ? leadInS_ / runThroughS : 0) * passedS;
        if (timeS_ >= loop.toS)
            timeS_ = loop.fromS + std::fmod(timeS_ - loop.fromS, loop.lengthS());
    }
    emit moved(true);
}

} // namespace hotlab
