#pragma once

#include "model/placement/arc.h"
#include "model/results/simulate.h"

namespace hotlab {

/// Stands among a shard's names for all the retries that it gets.
constexpr std::string_view retriesRow = "(retries)";

struct NameLoad {
    std::string name; // as stored, with its bucket and salt
    double load = 0;  // share of the shard's limit
    std::optional<std::size_t> hotKey;
};

struct ShardContents {
    double load = 0;
    std::vector<NameLoad> names;            // the busiest first
    double otherLoad = 0;                   // the keys not listed
    double otherKeys = 0;                   // about how many
    std::optional<std::size_t> dedicatedTo; // the hot key that has this shard to itself
    double writeShare = 0;                  // of the load
    bool areOfLocks = false;
};

ShardContents keysOnShard(const Run& run, double timeS, int shard, std::size_t mostNames);

/// Where one stored name lands.
struct Landing {
    std::string name;
    std::string hash;        // in decimal: a token, a slot or a hash; empty where keys are sorted
    double position = 0;     // on the arcs' scale; negative on a dedicated shard, and where there are no arcs
    std::vector<int> shards; // the primary first
    std::vector<double> copyPositions = {}; // of the other copies, on the arcs' scale
};

/// Who owns which keys at one time, and where a key's writes go.
struct KeyMap {
    std::vector<Arc> arcs;       // in order; empty where a modulo picks the shard
    std::vector<double> loads;   // of each shard; negative where it does not exist at that time
    std::vector<Landing> names;  // the key's salts in the current bucket: the first 256
    std::vector<Arc> moved = {}; // the parts of the ring that changed hands at the latest resize
    bool isSorted = false;       // the arcs are ranges of sorted keys, which do not wrap around
};

/// The key is a hot key's name, a background key's, or any other, which counts as one unsalted background key.
KeyMap keyMapAt(const Run& run, double timeS, const std::string& key);

/// Where names land at the start of a run, exactly as given: with no salt or bucket added.
std::vector<Landing> placeNames(const Scenario& scenario, const std::vector<std::string>& names);

} // namespace hotlab
