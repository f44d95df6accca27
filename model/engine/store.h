#pragma once

#include "model/capacity/heat_timers.h"
#include "model/capacity/replication.h"
#include "model/engine/retries.h"

namespace hotlab {

/// What a leg to one place can expect.
struct PlaceOutcome {
    PerOp<double> fails{}; // after its last attempt
    double steadyS = 0;    // the part of a read's time that its other legs there share: backlog and retries
    double queueS = 0;     // the part that is chance
    bool troubled = false;
};

/// The cluster as the application meets it: placement, copies, capacity and the client's retries.
class Store {
public:
    Store(const Settings& settings, Checkpoint checkpoint);

    /// The settings must stay in place until the next call.
    void configure(const Settings& settings, double timeS);
    /// Takes the shards that the capacity has come to want. Returns whether the layout changed.
    bool grow(double timeS);
    /// Makes room for the places that names have newly landed on, and lets go of those that are neither marked nor
    /// waiting for a retry.
    void followPlaces(std::vector<bool> marked);
    void step(std::span<const Demand> places, bool demandChanged, double fromS, double toS);
    void skip(std::span<const PerOp<double>> admittedLoads, double fromS, double lengthS, double swingS);

    std::vector<int> takeShardsDueToSplit() { return timers_.takeDue(splitAfterS_); }
    /// Returns whether the layout changed.
    bool split(std::vector<HotShard> hot);
    double splitDueInS(double heldAtLeastS) const { return timers_.dueInS(splitAfterS_, heldAtLeastS); }
    void reconsiderSplits() { timers_.reconsider(); }

    const PlacementPtr& placement() const { return placement_; }
    const LayoutPtr& layout() const { return layout_; }
    const std::shared_ptr<Places>& places() const { return places_; }
    const Capacity& capacity() const { return *capacity_; }
    const Replication& replication() const { return replication_; }
    const Retries& retries() const { return retries_; }
    double baseLatencyS() const { return settings_->cluster.baseLatencyMs / 1e3; }

    // Of the last step.
    std::span<const Demand> shardDemands() const { return demands_; }
    std::span<const ShardAnswer> answers() const { return answers_; }
    std::span<const PlaceOutcome> outcomes() const { return outcomes_; }
    const ClusterFigures& figures() const { return *figures_; }
    /// Whether the same demand would get the same answers, for ever.
    bool atRest() const { return atRest_; }
    bool anyFails() const { return anyFails_; }
    /// The places that are troubled or where anything fails.
    std::span<const int> unwell() const { return unwell_; }
    /// The mean wait by chance at the others.
    double wellQueueS() const { return wellQueueS_; }
    /// The version at which any shard's wait last moved, and one shard's.
    std::uint64_t waitsVersion() const { return waitsVersion_; }
    std::uint64_t versionOf(int shard) const { return shardVersions_[shard]; }
    bool anyTroubled() const { return anyTroubled_; }
    /// Rises whenever an outcome has moved by enough to matter.
    std::uint64_t version() const { return version_; }

private:
    void setLayout(PlacementPtr placement, const std::vector<int>& dedicated);
    void attempt(std::span<const Demand> places, double fromS, double toS);
    bool takeAnswers();
    PlaceOutcome outcomeAt(int place) const;
    void updateOutcomes(bool moved);
    double meanRetryS(double attemptFails) const;

    const Settings* settings_;
    Checkpoint checkpoint_;
    Cluster configuredFor_;
    std::unique_ptr<Capacity> capacity_;
    PlacementPtr placement_;
    LayoutPtr layout_;
    std::shared_ptr<Places> places_;
    Replication replication_;
    Retries retries_;
    HeatTimers timers_;
    double splitAfterS_ = 0;
    int shardsWanted_ = 0;
    std::vector<Demand> demands_;
    std::vector<ShardAnswer> answers_;
    std::vector<ShardAnswer> answersOfOutcomes_;
    std::vector<PerOp<double>> failed_; // the answers' shares
    std::vector<PerOp<double>> alone_;  // those for a request that arrives on its own
    std::vector<PlaceOutcome> outcomes_;
    std::vector<ShardAnswer> answersOfWaits_;
    std::vector<std::uint64_t> shardVersions_;
    std::uint64_t waitsVersion_ = 0;
    std::vector<int> unwell_;
    double wellQueueS_ = 0;
    const ClusterFigures* figures_ = nullptr;
    bool atRest_ = false;
    bool placesAreNew_ = false;
    bool anyFails_ = false;
    bool anyTroubled_ = false;
    std::uint64_t version_ = 0;
};

} // namespace hotlab
