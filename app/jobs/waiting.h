#pragma once

#include <QDeadlineTimer>
#include <functional>

namespace hotlab {

/// Handles events until `isBusy` is false and no layout or queued call, such as a replot, is pending. Whatever ends the
/// wait must come as an event, unless the deadline does. It is for `hotlab render`, tests and benchmarks: the window
/// never waits.
void waitWhile(const std::function<bool()>& isBusy, QDeadlineTimer deadline = QDeadlineTimer::Forever);

} // namespace hotlab
