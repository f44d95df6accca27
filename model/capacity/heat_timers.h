#pragma once

#include "model/scenario/timeline.h"
#include "model/traffic/bucket.h"

#include <algorithm>

namespace hotlab {

/// How long each shard has been at its limit without a break, which is what leads to a split.
class HeatTimers {
public:
    void resize(std::size_t shards) { heldS_.resize(shards); }
    void pass(std::size_t shard, bool atLimit, double forS) { heldS_[shard] = atLimit ? heldS_[shard] + forS : 0; }
    /// Across skipped time, only a shard that the sample kept at its limit gets hotter.
    void skip(std::size_t shard, double admittedLoad, double forS) { heldS_[shard] += admittedLoad > 0.98 ? forS : 0; }

    /// The shards whose time is up. Their timers start again.
    std::vector<int> takeDue(double splitAfterS) {
        std::vector<int> due;
        for (int shard = 0; splitAfterS > 0 && shard < std::ssize(heldS_); ++shard)
            if (heldS_[shard] >= splitAfterS - instantS) {
                due.push_back(shard);
                heldS_[shard] = 0;
            }
        return due;
    }
    /// Until the next is due, of those that have been held for longer than `atLeastS`.
    double dueInS(double splitAfterS, double atLeastS = 0) const {
        const double longestS = heldS_.empty() ? 0 : std::ranges::max(heldS_);
        return splitAfterS > 0 && longestS > atLeastS ? std::max(splitAfterS - longestS, 1e-3) : never;
    }
    /// No split can help these, so they stay out of it until they cool or their keys change.
    void giveUp(std::span<const int> shards) {
        for (const int shard : shards)
            heldS_[shard] = -never;
    }
    void reconsider() {
        for (double& heldS : heldS_)
            heldS = std::max(heldS, 0.0);
    }

private:
    std::vector<double> heldS_;
};

} // namespace hotlab
