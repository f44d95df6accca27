#pragma once

#include "model/base/checkpoint.h"
#include "model/import/measurement.h"

#include <QString>

namespace hotlab {

/// Throws InputError, without the file's name. The share that has been read stays 0 for a pipe.
Measurement readMeasurementFile(const QString& path, const Checkpoint& checkpoint);
Measurement readMeasurementText(const QString& text, const Checkpoint& checkpoint);

} // namespace hotlab
