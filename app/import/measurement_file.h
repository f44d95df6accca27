#pragma once

#include "model/base/checkpoint.h"
#include "model/import/measurement.h"

#include <QString>

namespace hotlab {

/// A file, or text that was pasted. Reading throws InputError, without the name.
struct ImportInput {
    static ImportInput ofFile(const QString& path);
    static ImportInput ofText(const QString& text) { return {"pasted text", {}, text}; }

    /// The share that has been read stays 0 for a pipe.
    Measurement measurement(const ColumnChoices& choices, const Checkpoint& checkpoint) const;
    std::optional<TableColumns> columns(const ColumnChoices& choices) const;
    ClusterFacts cluster() const;

    QString name; // without its folder
    QString path;
    QString text;
};

} // namespace hotlab
