#pragma once

#include "model/base/checkpoint.h"
#include "model/import/measurement.h"

#include <QStringList>

namespace hotlab {

/// Files, which may be compressed with gzip, or text that was pasted. The path `-` is standard input. Reading throws
/// InputError, which names the file.
struct ImportInput {
    QStringList paths;
    QString text = {};

    /// Without folders.
    QString name() const;
    /// See readMeasurements. The share that has been read stays 0 for a pipe.
    std::vector<Measurement> read(ReadOptions options, ReadSpec& spec, const Checkpoint& checkpoint = {}) const;
    /// Of the first file.
    ClusterFacts cluster() const;

    bool operator==(const ImportInput&) const = default;
};

} // namespace hotlab
