#pragma once

#include "model/results/inspect.h"
#include "model/run/run.h"

namespace hotlab {

/// A frame, with the settings and names of a time within it.
struct Instant {
    Instant(const Run& run, double atS);
    Naming namingOf(const Source& source, bool salted, std::optional<std::size_t> group = {}) const;

    const Frame* frame;
    double timeS;
    Settings settings;
    KeyGrouping grouping;
};

Landing landingOf(const Layout& layout, const std::string& name);

struct StoredName {
    const std::string& name;
    std::optional<std::size_t> hotKey;
    int place;
    PerOp<double> load; // on each shard of the place, on average over the frame
};

/// Visits the stored names of the hot keys and of the few hundred busiest background keys. By
/// `Dimension::LockTime`, their loads are those on their locks.
void forEachStoredName(const Run& run, double timeS, const std::function<void(const StoredName&)>& visit,
                       Dimension dimension = Dimension::Work);

} // namespace hotlab
