#pragma once

#include <QDeadlineTimer>
#include <functional>

namespace hotlab {

/// Handles events for as long as `isBusy` says so, and then all those that are still queued: layouts, replots and
/// paints. Whatever ends the wait must come as an event, unless the deadline does.
void waitWhile(const std::function<bool()>& isBusy, QDeadlineTimer deadline = QDeadlineTimer::Forever);

} // namespace hotlab
