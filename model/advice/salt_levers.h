#pragma once

#include "model/advice/trials.h"

namespace hotlab {

/// The load on a shard, or on its lock, of each of a family's busiest background keys' writes, by rank. It ends where
/// they are too light to be worth a fix. The probes are of the scenario as it is.
std::vector<double> backgroundWriteLoads(std::span<const Probe> probes, std::size_t family);

/// What else can be done for a family.
struct OtherRemedies {
    bool buckets = false;
    double longestFlushS = 0;
};

/// The ways to salt a family's keys, to keep copies of them, or to stop.
std::vector<Lever> saltLevers(const Trials& trials, std::span<const Probe> probes, std::size_t family,
                              OtherRemedies others, const Bounds& bounds);

/// A key that takes less of a shard than this is never the one to fix.
constexpr double lightLoad = 0.2;

} // namespace hotlab
