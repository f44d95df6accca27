#pragma once

#include "app/jobs/background.h"

class QDialog;
class QWidget;

namespace hotlab {

/// Whether the share that some work passes to its checkpoint is a share of all that work.
enum class Progress : std::uint8_t { Known, Unknown };

struct LongTask {
    QString label;   // "Working out the report…"
    QString failure; // what the warning starts with, if the work or its delivery throws
    Progress progress = Progress::Unknown;
};

/// Starts the work on another thread, behind a dialog with a Cancel button, and returns that dialog. The delivery is
/// made once the dialog has closed, unless the user cancelled. Cancelled work may outlive the window, so it must own
/// all that it reads.
QDialog* runWithProgressDialog(QWidget* window, const LongTask& task,
                               std::function<Background::Delivery(const Checkpoint&)> work);

} // namespace hotlab
