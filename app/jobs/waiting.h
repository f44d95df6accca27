#pragma once

#include "model/base/checkpoint.h"

#include <QDeadlineTimer>
#include <QString>
#include <functional>

class QWidget;

namespace hotlab {

/// Handles events until `isBusy` is false and no layout or queued call, such as a replot, is pending. Whatever ends the
/// wait must come as an event, unless the deadline does.
void waitWhile(const std::function<bool()>& isBusy, QDeadlineTimer deadline = QDeadlineTimer::Forever);

/// Whether the share that some work passes to its checkpoint is a share of all that work.
enum class Progress : std::uint8_t { Known, Unknown };

/// Does the work on another thread, behind a modal dialog with a Cancel button. Returns once the work has ended: false
/// if the user cancelled it. Throws std::runtime_error if the work fails.
bool runWithProgressDialog(QWidget* window, const QString& label, Progress progress,
                           const std::function<void(const Checkpoint&)>& work);

} // namespace hotlab
