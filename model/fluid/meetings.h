#pragma once

#include "model/fluid/flows/caches.h"

#include <set>

namespace hotlab::fluid {

/// The bursts of keys whose cycles differ a little drift into step, and that may be a run's only outage. This keeps a
/// skip from passing the first such meeting of any two keys.
class Meetings {
public:
    /// The bursts of a turn that is about to be worked through.
    void watch(std::span<const Burst> bursts);
    /// How much time may be skipped: until two that have yet to meet touch, and from there in a few strides until one
    /// covers the other.
    double roomS(std::span<const Burst> bursts) const;
    /// A meeting at other rates says nothing of these.
    void forget() { met_.clear(); }

private:
    std::set<std::pair<std::size_t, std::size_t>> met_; // of groups
};

} // namespace hotlab::fluid
