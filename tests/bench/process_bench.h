#pragma once

#include <QString>

namespace hotlab {

/// Start-up, memory, idling and the heaviest scenarios, each in a process of its own.
void benchProcesses();

/// That process: opens the window on a file or preset, and prints its figures once the first picture is drawn.
void reportFirstPicture(const QString& source);

} // namespace hotlab
