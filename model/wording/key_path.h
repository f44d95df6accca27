#pragma once

#include "model/base/operation.h"
#include "model/results/inspect.h"

namespace hotlab {

/// One stop on a key's way, with the requests that leave it. These are first attempts, whether or not they succeed.
struct PathStop {
    std::string label;
    std::string detail;
    PerOp<double> perS{};
    bool idle = false; // it changes nothing under these settings
};

/// The way of one key's requests from the application to the shards.
struct KeyPath {
    std::string key;
    Kind kind = {};
    std::string summary;
    std::vector<PathStop> stages;
    /// The stored names, the most written first, with one stop for each of `map.names`: at most a few hundred.
    std::vector<PathStop> names;
    std::string namesTitle;
    KeyMap map;
    /// For each of `map.names`, where its other copies stand on the ring.
    std::vector<std::vector<double>> copyPositions;
};

/// For any key, over the few frames up to a time. One that nothing asks for has rates of 0, and its places all the
/// same.
KeyPath pathOf(const Run& run, double timeS, const std::string& key);

} // namespace hotlab
