#pragma once

#include "model/fluid/chance_refusals.h"
#include "model/fluid/index_partitions.h"
#include "model/fluid/index_queries.h"

namespace hotlab::fluid {

/// No queue: a request takes its units from every limit above it, or is refused at once and takes none.
class TokenBuckets {
public:
    void configure(const PlanPtr& plan);
    /// For the next step: of the first attempts on each shard.
    void setLargeRequests(std::span<const PerOp<SizeMoments>> large) { large_.assign(large.begin(), large.end()); }
    void tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers);
    void commit();
    void skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS);

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(Usage& usage) const;
    Stocks stocks() const;
    double tableBankShare(Op op) const { return ways_[op].tableBank.shareLeft(ways_[op].tableAllowance); }
    /// The share that the limit on the whole table refused.
    double readsRefusedAbove() const { return 1 - ways_[Read].passedAbove; }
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
        double takenButForIndex = 0;

        double consumedPerS() const { return allTakenPerS - refusedByChancePerS; }
    };

    void admit(Op op, std::span<const Demand> shards, const IndexPartitions::Room& index,
               std::span<ShardAnswer> answers);
    void refuseByChance(Op op, std::span<const Demand> shards, std::span<ShardAnswer> answers);
    static void spend(Way& way, double forS, double swingS);

    PlanPtr plan_;
    RetrySchedule retries_;
    std::vector<PerOp<SizeMoments>> large_;
    PerOp<Way> ways_;
    IndexPartitions index_;
    IndexQueries queries_;
    double indexShare_ = 0; // the index's units for one of the table's
    Span step_;
    double stepS_ = 1;
    double servedPerS_ = 0;
    std::vector<Refusals> refusedPerS_;
};

} // namespace hotlab::fluid
