#pragma once

#include "model/fluid/limits/pools.h"
#include "model/fluid/limits/queues.h"
#include "model/fluid/limits/token_buckets.h"
#include "model/fluid/store/copies.h"
#include "model/fluid/store/failure_shares.h"
#include "model/fluid/store/retries.h"
#include "model/run/handover.h"

#include <variant>

namespace hotlab::fluid {

class DemandMap;

/// What a leg to one place can expect.
struct PlaceOutcome {
    PerOp<double> fails{}; // after its last attempt
    double steadyS = 0;    // the part of a read's time that its other legs there share: backlog and retries
    double queueS = 0;     // the part that is chance
    bool troubled = false;
};

/// One tier as the application meets it: copies, capacity and the client's retries.
class Store { // NOLINT(bugprone-exception-escape): its variant always holds a value
public:
    Store() = default;
    Store(TierIndex tier, std::size_t standIns) : tierIndex_(tier), standIns_(standIns) {}

    /// Backlogs, banks and waiting retries carry over from the last plan.
    void configure(PlanPtr plan);
    /// Makes room for the places that names have newly landed on, and lets go of those that are neither marked nor
    /// waiting for a retry.
    void followPlaces(std::vector<bool> marked);

    /// Takes the first attempts on each place. Returns whether any shard answers otherwise than in the last step.
    bool step(const DemandMap& demand, Span step);
    /// At the loads that a sample admitted.
    void skip(const Tally& sample, Span skipped, double swingS);
    void shareBudgetWith(Retries::BudgetUse elsewhere) { retries_.shareBudgetWith(elsewhere); }
    /// Only token buckets take work in the background, or are held back by it.
    TokenBuckets& buckets() { return std::get<TokenBuckets>(capacity_); }

    const Plan& plan() const { return *plan_; }
    const Tier& tier() const { return plan_->tiers[tierIndex_]; }
    TierIndex tierIndex() const { return tierIndex_; }
    const Layout& layout() const { return *tier().layout; }
    const std::shared_ptr<Places>& places() const { return places_; }
    const Retries& retries() const { return retries_; }
    /// How many services it takes to answer so many legs that come to a shard together.
    double inTurn(double legs) const { return std::max(1.0, legs / atOnce_); }

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    TierUsage usage() const;
    Stocks stocks() const;
    void handOver(Handover& handover) const;
    /// How long it could go on before a bank is empty.
    double steadyForS() const;
    std::span<const ShardAnswer> answers() const { return answers_; }
    std::span<const PlaceOutcome> outcomes() const { return outcomes_; }
    LockWait lockWaitAt(int place, std::optional<std::size_t> hotKey) const {
        return std::get<Pools>(capacity_).lockWaitAt(place, hotKey);
    }
    const SharedFate& fateOf(Op op) const { return fates_[fateIndex(op)]; }
    bool anyFails() const { return anyFails_; }
    bool anyTroubled() const { return anyTroubled_; }
    /// The places that are troubled or where anything fails.
    std::span<const int> unwell() const { return unwell_; }
    /// The mean wait by chance at the others.
    double wellQueueS() const { return wellQueueS_; }

private:
    /// Where one limit counts both directions, they share the reads' fate.
    Op fateIndex(Op op) const { return tier().limitOn(op).counts(Read) ? Read : Write; }
    void movePlaces();
    PlaceOutcome outcomeAt(int place) const;
    void findPlaceFailures();
    void findLaneFailures(std::span<double> firstFails, std::span<double> retryFails) const;
    void findUnwell();
    void recordLoad(std::size_t queue, double stepS, Sums<OfShard>& sums) const;
    double meanRetryS(double attemptFails) const;

    TierIndex tierIndex_ = Table;
    std::size_t standIns_ = Places::usualStandIns;
    PlanPtr plan_;
    std::variant<Queues, Pools, TokenBuckets> capacity_;
    std::shared_ptr<Places> places_;
    Retries retries_;
    double atOnce_ = 1;

    std::vector<Demand> demands_;
    std::vector<ShardAnswer> answers_;
    std::vector<ShardAnswer> answersBefore_;
    FailureShares failures_;
    PerOp<SharedFate> fates_;
    FailureShares failuresInUse_; // the shards', that the next two are from
    PlaceFailures firstFails_;
    PlaceFailures aloneFails_; // of the requests that come without other legs
    std::vector<PlaceOutcome> outcomes_;
    std::vector<int> unwell_;
    double wellQueueS_ = 0;
    bool anyFails_ = false;
    bool anyTroubled_ = false;
};

} // namespace hotlab::fluid
