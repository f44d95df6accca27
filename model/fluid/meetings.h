#pragma once

#include "model/fluid/flows/caches.h"

#include <array>
#include <map>
#include <set>

namespace hotlab::fluid {

/// The bursts of keys whose cycles differ a little, or have jitter, drift into step, and that may be a run's only
/// outage. This keeps a skip from passing the first meeting of two or three keys, and from forcing one that would never
/// happen: a burst that starts in another's queue is slowed, which can hold the two apart for good.
class Meetings {
public:
    /// All the bursts, before a turn of the keys with this TTL is worked through.
    void watch(std::span<const Burst> bursts, double turnTtlS);
    /// The same bursts, of which any that another holds off has that one's cycle.
    std::vector<Burst> withHolds(std::vector<Burst> bursts) const;
    /// How much time may be skipped: until two that have yet to meet are near, and from there in short strides.
    double roomS(std::span<const Burst> bursts, double turnTtlS) const;
    /// A meeting at other rates says nothing of these.
    void forget() { *this = {}; }

private:
    struct Pair {
        bool hasMet = false;
        bool hasParted = false; // since then, for they may also stay together
        bool wasClosing = false;
        int rebounds = 0; // how often they have closed in and been turned back

        /// A third key that passes by can turn them back once or twice.
        bool isHeld() const { return rebounds >= 4; }
    };
    Pair stateOf(const Burst& one, const Burst& other) const;

    std::map<std::pair<std::size_t, std::size_t>, Pair> pairs_; // by their groups, the lower first
    std::set<std::array<std::size_t, 3>> metTrios_;
    std::map<double, int> turnsByTtl_; // how many were watched
};

} // namespace hotlab::fluid
