#pragma once

#include "model/engine/health.h"
#include "model/engine/simulate.h"
#include "model/engine/tally.h"
#include "model/traffic/growth.h"

namespace hotlab {

struct ShardFrame {
    PerOp<float> load{};
    PerOp<float> retriedLoad{};
    PerOp<float> chance{1, 1}; // a Poisson count over its mean: it decorates what is reported, and decides nothing
    float peak = 0;
    float requests = 0;
    float failed = 0;
};

/// Levels that are judged second by second, as the shards' loads are.
enum Gauge : std::size_t { MeanLoad, TableReadLoad, TableWriteLoad, IndexWriteLoad, GaugeCount };

/// How things stand at the end of a frame.
struct Standing {
    LayoutPtr layout;
    Service service;
    std::vector<NameContents> fullestNames; // of each hot key
    std::vector<Salts> salts;               // of each hot key
    double waiting = 0;
    double queueing = 0;
    double lagS = 0;
    double bankShare = 0;
    double burstCycleS = 0;
    double stalenessS = 0;
    bool keepsOrder = true;
};

struct Frame {
    Span span;
    Tally tally; // without its shards, which are below
    std::vector<ShardFrame> shards;
    std::vector<float> indexPeaks;
    std::vector<float> gaugePeaks;
    PerOp<double> sentByChance{}; // requests above or below the expected count
    Standing standing;

    double lengthS() const { return span.toS - span.fromS; }
};

struct ResizeRecord {
    double atS = 0;
    PlacementPtr before;
    PlacementPtr after;
};

struct Run {
    Scenario scenario;
    std::vector<Frame> frames;
    std::vector<ResizeRecord> resizes;
    LatencyLaws laws;

    /// The frame that holds a time, or the nearest.
    const Frame& frameAt(double timeS) const;
    std::span<const Frame> framesIn(Span span) const;
};

} // namespace hotlab
