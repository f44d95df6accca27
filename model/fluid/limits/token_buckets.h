#pragma once

#include "model/fluid/limits/capacity.h"
#include "model/fluid/limits/chance_refusals.h"
#include "model/fluid/limits/unit_bank.h"
#include "model/plan/controller.h"
#include "model/run/run.h"
#include "model/run/tally.h"

namespace hotlab::fluid {

class DemandMap;

/// The write units a second that a tier can take in the background during a step, and the limit that sets them.
struct Room {
    TierIndex tier = Table;
    double unitsPerS = never;
    const Resource* limit = nullptr;
};

/// The units a second that one tier's writes leave for another.
struct WorkLeft {
    double wantedPerS = 0; // if no tier had held them back
    double firstPerS = 0;  // that, without retries
    double takenPerS = 0;
};

/// No queue: a request takes its units from every limit above it, or is refused at once and takes none.
class TokenBuckets {
public:
    void configure(const PlanPtr& plan, TierIndex tier);
    /// For work in the background that falls on the shards by these shares. Once one shard has used up its slack, all
    /// of that work is held back.
    Room roomFor(std::span<const double> shares, double stepS) const;
    /// For the next step: the tiers that its writes also charge, given the first attempts on each shard.
    void setRooms(std::span<const Room> rooms, const DemandMap& demand);
    /// For the next step: its writes are another tier's work in the background, of which that lets this share through.
    void setWritesPassed(double share) { writesPassed_ = share; }
    /// For the next step: of the first attempts on each shard.
    void setLargeRequests(std::span<const PerOp<SizeMoments>> large) { large_.assign(large.begin(), large.end()); }
    void tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers);
    void commit();
    void skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS);

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(TierUsage& usage) const;
    WorkLeft workLeftFor(TierIndex tier) const;
    Stocks stocks() const;
    double tableBankShare(Op op) const { return ways_[op].tableBank.shareLeft(ways_[op].tableAllowance); }
    /// The share that the limit on the whole table refused.
    PerOp<double> refusedAbove() const { return {1 - ways_[Read].passedAbove, 1 - ways_[Write].passedAbove}; }
    /// How long the last step could go on before a bank is empty.
    double steadyForS() const;

private:
    /// One resource, with a bank for each shard.
    struct ShardBuckets {
        const Resource* resource = nullptr;
        Allowance allowance;
        std::vector<UnitBank> banks;
    };

    /// The limits on reads, or those on writes. Rates are in units a second.
    struct Way {
        std::vector<ShardBuckets> ofShards; // the first is a shard's own ceiling
        const Resource* tableLimit = nullptr;
        Allowance tableAllowance;
        UnitBank tableBank;
        std::vector<double> mostPerS;  // that each shard can take in this step
        std::vector<double> takenPerS; // by each shard
        double passedAbove = 1;        // the share that the limits above the shards let through
        double askedPerS = 0;
        double retriedPerS = 0;
        double allTakenPerS = 0;
        double refusedByChancePerS = 0; // of that, which is an average and so leaves no mark on a bank
        double takenButForOthers = 0;   // if the tiers that it also charges had had room

        double consumedPerS() const { return allTakenPerS - refusedByChancePerS; }
    };

    /// Another tier that the writes charge.
    struct Charged {
        Room room;
        std::vector<double> ofAUnit; // its units for one of each shard's, when that last had any writes
        double share = 0;            // and for one of all the shards'
    };

    const Tier& tier() const { return plan_->tiers[tierIndex_]; }
    /// In this tier's own units.
    Room tightestRoom(std::span<const Demand> shards);
    void admit(Op op, std::span<const Demand> shards, const Room& room, std::span<ShardAnswer> answers);
    void refuseByChance(Op op, std::span<const Demand> shards, std::span<ShardAnswer> answers);
    static void spend(Way& way, double forS, double swingS);

    PlanPtr plan_;
    TierIndex tierIndex_ = Table;
    RetrySchedule retries_;
    std::vector<PerOp<SizeMoments>> large_;
    PerOp<Way> ways_;
    std::vector<Charged> charged_; // by tier
    std::optional<double> writesPassed_;
    double stepS_ = 1;
    double servedPerS_ = 0;
    std::vector<Refusals> refusedPerS_;
};

} // namespace hotlab::fluid
