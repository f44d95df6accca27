#pragma once

#include <QTimer>
#include <chrono>
#include <functional>

namespace hotlab {

/// For work that is left until the edits pause. Each start() puts it off again.
class PauseTimer : public QTimer {
public:
    PauseTimer(std::chrono::milliseconds pause, const std::function<void()>& work) {
        setSingleShot(true);
        setInterval(pause);
        callOnTimeout(this, work);
    }
};

/// A write waits for the disk, which would hold up a drag.
constexpr std::chrono::milliseconds pauseBeforeWriting(300);

} // namespace hotlab
