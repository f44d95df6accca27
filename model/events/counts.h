#pragma once

#include "model/events/request.h"
#include "model/run/tally.h"
#include "model/traffic/key_catalog.h"

namespace hotlab::events {

/// Counts what becomes of the application's requests. A request counts as asked when it arrives, and as failed or
/// answered when that is certain, so nothing that happens later can alter a frame.
class Counts {
public:
    explicit Counts(const Scenario& scenario);

    /// Since the last handover.
    Tally& tally() { return tally_; }
    Sums<OfTraffic>& of(Key key) { return tally_.traffic[trafficOf(key)].sums; }
    Sums<OfGroup>& flowOf(Key key) { return tally_.flows[key.group]; }

    void noteAnswer(Key key, Op op, bool ok, double latencyS);
    void noteGather(Key key, double legs) { gathered_[key.group] += legs; }
    void noteReach(Key key, int shard) {
        if (key.rank == 0)
            reached_[key.group][static_cast<std::size_t>(shard)] = true;
    }
    void resize(const Plan& plan);

    /// Completes the tally for the time since the last handover. Latencies and the shards that were reached take
    /// room, so they go in only at the end of a frame.
    void complete(const KeyCatalog& keys, double seconds, Distributions* atFrameEnd);

private:
    struct Bin {
        double count = 0;
        double sumS = 0;
    };

    std::size_t trafficOf(Key key) const { return key.rank == 0 ? key.group : reached_.size() + key.family; }

    Tally tally_;
    std::vector<double> gathered_;                            // the legs of each group's reads of the store
    std::vector<std::vector<bool>> reached_;                  // by each hot key, of each shard
    std::vector<double> instant_;                             // answers that took no time, by traffic and operation
    std::vector<std::vector<Bin>> latencies_;                 // likewise; empty until there is one
    std::vector<std::pair<std::size_t, std::size_t>> filled_; // the lanes and bins that hold any
};

} // namespace hotlab::events
