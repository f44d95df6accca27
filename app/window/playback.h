#pragma once

#include "model/base/time.h"

#include <QElapsedTimer>
#include <QTimer>
#include <optional>

namespace hotlab {

/// The playhead. It loops, and has no timer running while it stands still.
class Playback : public QObject {
    Q_OBJECT
public:
    Playback();

    double timeS() const { return timeS_; }
    bool isPlaying() const { return playing_; }
    bool isHeld() const { return held_; }
    /// Multiples of real time. The usual one is 1, or what plays a long run in about a minute.
    double speed() const { return usualSpeed_ * factor_; }
    double usualSpeed() const { return usualSpeed_; }

    void setDuration(double durationS);
    void seek(double timeS);
    void setPlaying(bool playing);
    void setSpeed(double speed);
    /// Plays this part in a few seconds, and stops at its end. A seek or a pause ends that early.
    void runThrough(Span part);
    /// Plays from this time, hurries on to the part within a few seconds, and then repeats it.
    void playInLoop(Span part, double fromS);
    /// Goes back to repeating the whole run.
    void endLoop() { loop_.reset(); }
    /// Stands still during a drag, and goes on afterwards if it was playing.
    void hold(bool held);

signals:
    void moved(bool byItself);
    void stateChanged();

private:
    void tick();
    void updateTimer();

    QTimer timer_;
    QElapsedTimer clock_;
    double timeS_ = 0;
    double durationS_ = 0;
    double usualSpeed_ = 1;
    double factor_ = 1;
    std::optional<Span> runningThrough_;
    std::optional<Span> loop_;
    double leadInS_ = 0; // how much of the run is played before the loop
    bool playing_ = false;
    bool held_ = false;
};

} // namespace hotlab
