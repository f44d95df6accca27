#pragma once

#include "model/engine/noise.h"
#include "model/engine/run.h"
#include "model/engine/second_meter.h"
#include "model/engine/store.h"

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

    Noise noise_;
    Span span_;
    Tally tally_;
    Tally last_;
    SecondMeter shardMeter_;
    SecondMeter indexMeter_;
    SecondMeter gaugeMeter_;
    std::vector<double> loads_;
};

} // namespace hotlab
