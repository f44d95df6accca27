#pragma once

#include "model/import/measurement.h"

#include <QString>

namespace hotlab {

/// Is told the share read so far, which stays 0 for a pipe. Returning false cancels.
using ReadProgress = std::function<bool(double share)>;

/// Nothing if it was cancelled. Throws InputError, without the file's name.
std::optional<Measurement> readMeasurementFile(const QString& path, const ReadProgress& progress);
std::optional<Measurement> readMeasurementText(const QString& text, const ReadProgress& progress);

} // namespace hotlab
