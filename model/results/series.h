#pragma once

#include "model/base/operation.h"
#include "model/results/simulate.h"

namespace hotlab {

/// Load by shard and frame, as a share of the limit.
struct Heat {
    std::size_t rows = 0;
    std::vector<float> loads; // frame by frame, `rows` each; negative where the shard does not exist at that time

    float at(std::size_t frame, std::size_t row) const { return loads[frame * rows + row]; }
};

struct IndexRow {
    TierIndex tier = Table;
    std::size_t partition = 0;
};

/// A stretch in which one stored name keeps a shard over its limit.
struct HotSpell {
    Span span;
    int shard = 0;
    std::string name;
    double load = 0; // the shard's, at its worst
};

/// Shards joined or left.
struct Resize {
    double atS = 0;
    int shardsBefore = 0;
    int shardsAfter = 0;
    double movedShare = 0;
};

/// A whole run for drawing. Each list has one value for each frame, unless it says otherwise.
struct Series {
    std::vector<double> timeS; // the middle of the frame; frames are equally long
    Heat shards;               // a frame longer than a second shows its worst second
    Heat indexPartitions;      // of one index after another; no rows without one
    std::vector<IndexRow> indexRows;
    std::vector<HotSpell> hotSpells;
    std::vector<Resize> resizes;

    PerOp<std::vector<double>> askedPerS;
    PerOp<std::vector<double>> sentPerS;
    PerOp<std::vector<double>> failedShare;
    std::vector<PerOp<std::vector<double>>> hotKeySentPerS; // of each hot key: its first attempts, every leg
    std::vector<double> hotKeysFailedShare;                 // reads and writes together
    std::vector<double> backgroundFailedShare;
    std::vector<double> allFailedShare;
    std::vector<double> measuredFailedShare; // empty unless the scenario has measured failures
    std::vector<double> backlog;
    std::vector<double> hitShare;
    std::vector<double> unflushedWrites;
    std::vector<double> lostWrites;     // so far, of those that had been acknowledged
    std::vector<double> repeatedWrites; // so far, that a retry applied again
    std::vector<double> refusedPerS;    // by a cap or a block
    std::vector<double> retryAmplification;
    std::vector<double> tombstones;     // the most under one name
    std::vector<double> largestNameMb;  // of a hot key's log or collection
    std::vector<double> tableLoad;      // empty where only the shards have limits
    std::vector<double> burstBankShare; // empty without a bank
    // For a table that is provisioned at some time, or else empty. On demand, its capacity is 0 here.
    PerOp<std::vector<double>> capacityUnits;
    PerOp<std::vector<double>> askedUnits;
};

/// With noise, a fluid run's rates and loads vary as counted requests would.
Series seriesOf(const Run& run, bool withNoise = true);

/// What the run report's figures are made of, where a Series has only a share or a worst second. Each list has one
/// value for each frame. Where reads and writes have separate limits, a load is of whichever is greater over the whole
/// run.
struct FrameMeans {
    PerOp<std::vector<double>> failedPerS;
    std::vector<double> hotKeysAskedPerS; // reads and writes together
    std::vector<double> hotKeysFailedPerS;
    std::vector<double> backgroundAskedPerS;
    std::vector<double> backgroundFailedPerS;
    std::vector<double> hitsPerS;
    std::vector<double> firstAttemptsPerS;
    std::vector<double> retriesPerS;
    std::vector<double> hotKeysLargestNameMb;
    std::vector<double> tableLoad; // empty where only the shards have limits
    Heat shards;                   // over the part of the frame in which each is in use
    Heat indexPartitions;          // 0 while one does not exist
};

FrameMeans frameMeansOf(const Run& run);

/// Whether a frame has a latency to show. A time of 0 may mean that nothing succeeded, or that a cache answered.
bool anySucceed(const Series& series, Op op, std::size_t frame);

/// Percentiles cost more than the rest, so each point covers a few frames.
struct LatencySeries {
    std::vector<double> timeS;
    std::vector<double> p50Ms; // 0 where nothing succeeded
    std::vector<double> p99Ms;
};

LatencySeries latencyOf(const Run& run, Op op, const Checkpoint& checkpoint = {});

} // namespace hotlab
