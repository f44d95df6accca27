#pragma once

#include "model/systems/planner.h"
#include "model/traffic/key_catalog.h"

#include <optional>
#include <vector>

namespace hotlab {

/// What the fluid engine has at one time, from which the events engine can go on. The settings that the planner and the
/// keys point to are gone, so both need new ones.
struct Handover {
    /// A group's entries in the cache.
    struct Entries {
        double presentShare = 0;
        std::optional<double> expiresS = {}; // for a key whose stampedes are tracked
        double emptiedAtS = 0;
    };

    double timeS = 0;
    Planner planner;
    KeyCatalog keys;
    std::vector<double> backlogsS = {};         // of each shard
    std::vector<PerOp<double>> bankShares = {}; // that are left of each whole tier's
    std::vector<Entries> cache = {};            // of each group
};

} // namespace hotlab
