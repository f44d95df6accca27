#pragma once

#include "model/engine/run.h"
#include "model/engine/second_meter.h"
#include "model/engine/store.h"

#include <boost/random/taus88.hpp>

namespace hotlab {

/// Adds up what the shards did in each step, and turns the sums into frames.
class Recorder {
public:
    Recorder(std::int64_t seed, std::size_t hotKeys, std::size_t groups);

    Tally& tally() { return tally_; }
    void beginFrame(Span span) { span_ = span; }
    /// Begins a frame with the last one's sums and peaks.
    void repeatFrame(Span span, const Frame& last);
    const Tally& lastTally() const { return last_; }
    void recordShards(const Store& store, double stepS);
    Frame endFrame(Standing standing, const Replication& replication);

private:
    void meter(const Store& store, double stepS);
    float chanceOf(std::size_t shard, double expected);

    std::int64_t seed_;
    Span span_;
    Tally tally_;
    Tally last_;
    SecondMeter shardMeter_;
    SecondMeter indexMeter_;
    SecondMeter gaugeMeter_;
    std::vector<double> loads_;
    std::vector<boost::random::taus88> streams_; // one for each shard, so that a change leaves the others' noise alone
};

} // namespace hotlab
