#pragma once

#include "model/run/failure_meter.h"
#include "model/run/rate_watch.h"
#include "model/run/second_meter.h"
#include "model/traffic/key_catalog.h"

namespace hotlab {

/// Divides what an engine's steps added up to among the run's frames. Steps do not depend on frames: a long one fills
/// many, so neither the length of a run nor the number of its frames can move a figure.
class Recorder {
public:
    /// Gives the snapshot for a time within the stretch that is being added.
    using SnapshotAt = std::function<Snapshot(double)>;

    Recorder(Run& run, std::vector<double> frameEndsS, double startS = 0);

    bool isDone() const { return run_->frames.size() == endsS_.size(); }
    double frameEndS() const { return endsS_[run_->frames.size()]; }
    double runEndS() const { return endsS_.back(); }

    /// The tally's rates hold from the end of the last stretch until `toS`. Without `wasSteppedThrough` they are a
    /// sample's, and its worst second stands too.
    void add(const Tally& counted, const PlanPtr& plan, double toS, bool wasSteppedThrough,
             const SnapshotAt& snapshotAt);

private:
    void read(const Tally& tally, const Plan& plan);
    void addToFrame(const Tally& tally, const PlanPtr& plan, double forS, bool wasSteppedThrough);
    void addPlanTime(const Tally& tally, const PlanPtr& plan, double forS);
    void watch(const Tally& tally, const Plan& plan, Span span, bool wasSteppedThrough, const SnapshotAt& snapshotAt);
    void endFrame(Snapshot snapshot, bool repeatsTheLast);
    void takeSums(Frame& frame);
    std::vector<ShardFrame> shardFramesOf(TierIndex tier);

    Run* run_;
    std::vector<double> endsS_;
    double frameStartS_ = 0;
    double nowS_ = 0;
    Tally tally_;
    std::vector<double> inUseS_; // of each shard, in this frame
    Readings readings_;
    std::vector<SecondMeter> meters_; // for each list of readings
    FailureMeter failures_;
    std::optional<RateWatch> rates_;
    // Of this frame so far.
    std::vector<NameContents> fullestNames_;

    PlanPtr unavailable_;
    double refusedAsUnavailable_ = 0;
};

/// All that a snapshot holds but its stocks and its stampedes, which only the engine knows.
Snapshot snapshotOf(const KeyCatalog& keys, double timeS);

} // namespace hotlab
