#include "model/fluid/token_buckets.h"

#include <numeric>

namespace hotlab::fluid {
namespace {

/// The share of requests that a limit on the sum lets through to the shards, some of which are at their own.
double passedShare(Op op, std::span<const Demand> shards, std::span<const double> mostOfEach, double mostOfAll) {
    // Newton's method from below on a concave, piecewise linear sum. Each round passes at least one bend.
    constexpr int mostRounds = 64;
    double share = 0;
    for (int round = 0; round < mostRounds; ++round) {
        double taken = 0;
        double slope = 0;
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            const double work = shards[shard].work[op];
            taken += std::min(share * work, mostOfEach[shard]);
            slope += share * work < mostOfEach[shard] ? work : 0;
        }
        if (slope == 0 || mostOfAll - taken < 1e-9 * mostOfAll)
            break;
        share += (mostOfAll - taken) / slope;
    }
    return std::min(share, 1.0);
}

} // namespace

void TokenBuckets::configure(const PlanPtr& plan) {
    plan_ = plan;
    retries_ = scheduleOf(*plan);
    const Tier& table = plan->table();
    const auto shards = static_cast<std::size_t>(table.layout->shardCount());
    for (const Op op : bothOps) {
        Way& way = ways_[op];
        std::size_t count = 0;
        for (const Resource& resource : table.resources) {
            if (!resource.counts(op) || resource.scope == Scope::Table || resource.dimension != Dimension::Work)
                continue;
            way.ofShards.resize(std::max(way.ofShards.size(), count + 1));
            ShardBuckets& buckets = way.ofShards[count++];
            buckets.resource = &resource;
            buckets.allowance = {table, resource};
            buckets.banks.resize(shards);
        }
        way.ofShards.resize(count);
        way.tableLimit = table.tableLimitOn(op);
        way.tableAllowance = way.tableLimit ? Allowance(table, *way.tableLimit) : Allowance();
        way.takenPerS.resize(shards);
    }
    index_.configure(plan->index());
    queries_.configure(plan->index());
}

void TokenBuckets::tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers) {
    step_ = step;
    stepS_ = step.lengthS();
    servedPerS_ = 0;
    refusedPerS_.clear();
    std::ranges::fill(answers, ShardAnswer{});
    admit(Read, shards, {}, answers);
    double work = 0;
    double indexWork = 0;
    for (const Demand& shard : shards) {
        // What a shard's own limit refuses never reaches the index.
        const double passing = std::min(1.0, plan_->table().limitPerS(Write) / shard.work[Write]);
        work += shard.work[Write] * passing;
        indexWork += shard.indexWork[Write] * passing;
    }
    indexShare_ = work > 0 ? indexWork / work : 0;
    IndexPartitions::Room room = index_.roomIn(step);
    room.unitsPerS = indexShare_ > 0 ? room.unitsPerS / indexShare_ : never;
    admit(Write, shards, room, answers);
}

void TokenBuckets::admit(Op op, std::span<const Demand> shards, const IndexPartitions::Room& index,
                         std::span<ShardAnswer> answers) {
    Way& way = ways_[op];
    way.mostPerS.assign(shards.size(), never);
    for (const ShardBuckets& buckets : way.ofShards)
        for (std::size_t shard = 0; shard < shards.size(); ++shard)
            way.mostPerS[shard] =
                std::min(way.mostPerS[shard], buckets.banks[shard].mostPerS(buckets.allowance, stepS_));
    way.askedPerS = way.retriedPerS = 0;
    double underOwnLimits = 0;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        way.askedPerS += shards[shard].work[op];
        way.retriedPerS += shards[shard].retriedWork[op];
        underOwnLimits += std::min(shards[shard].work[op], way.mostPerS[shard]);
    }
    const double tableMost = way.tableBank.mostPerS(way.tableAllowance, stepS_);
    const double most = std::min(tableMost, index.unitsPerS);
    const double passed = underOwnLimits > most ? passedShare(op, shards, way.mostPerS, most) : 1;
    way.passedAbove = passed;
    way.takenButForIndex = std::min(underOwnLimits, tableMost);

    const double limitPerS = plan_->table().limitPerS(op);
    const double ceilingPerS = way.ofShards.empty() ? never : way.ofShards.front().allowance.perS;
    double refusedByShards = 0;
    double refusedAbove = 0;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        const double work = shards[shard].work[op];
        const double requests = shards[shard].requests[op];
        way.takenPerS[shard] = std::min(passed * work, way.mostPerS[shard]);
        const double failed = work > 0 ? 1 - way.takenPerS[shard] / work : 0;
        // What a limit above refuses takes nothing from the shard's own.
        const double byItself = passed * work > 0 ? std::max(0.0, 1 - way.mostPerS[shard] / (passed * work)) : 0;
        refusedByShards += requests * byItself;
        refusedAbove += requests * (failed - byItself);
        servedPerS_ += requests * (1 - failed);
        answers[shard].failed[op] = failed;
        answers[shard].load[op] = work / limitPerS;
        answers[shard].atLimit |= way.takenPerS[shard] >= bindingShare * ceilingPerS;
    }
    const auto refuse = [&](TierIndex tier, const Resource& limit, double perS) {
        refusedPerS_.push_back({limit.refusal, tier, limit.scope, perS, op});
    };
    refuse(Table, plan_->table().limitOn(op), refusedByShards);
    if (passed < 1 && index.unitsPerS < tableMost)
        refuse(Index, *index.limit, refusedAbove);
    else if (passed < 1)
        refuse(Table, *way.tableLimit, refusedAbove);
    refuseByChance(op, shards, answers);
}

void TokenBuckets::refuseByChance(Op op, std::span<const Demand> shards, std::span<ShardAnswer> answers) {
    Way& way = ways_[op];
    way.refusedByChancePerS = 0;
    if (large_.empty() || way.ofShards.empty())
        return;
    const Tier& table = plan_->table();
    const auto refuse = [&](std::size_t shard, const ChanceRefusals& chance, const Resource& limit) {
        double& failed = answers[shard].failed[op];
        const double more = (1 - failed) * chance.share();
        if (more <= 0)
            return;
        double& again = answers[shard].failsAgain[op];
        again = (again * failed + chance.refusedAgain(retries_) * more) / (failed + more);
        failed += more;
        servedPerS_ -= shards[shard].requests[op] * more;
        way.refusedByChancePerS += shards[shard].work[op] * more;
        refusedPerS_.push_back({limit.refusal, Table, limit.scope, shards[shard].requests[op] * more, op});
    };
    const bool byBytes = table.bytesPerS(op) != never;
    const Resource& own = byBytes ? *table.limitBy(Dimension::Bytes) : *way.ofShards.front().resource;
    SizeMoments ofTable;
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        const Demand& demand = shards[shard];
        if (demand.work[op] <= demand.retriedWork[op])
            continue;
        // A retry comes only after a refusal, so it starts no spell of its own.
        const double first = way.passedAbove * (1 - demand.retriedWork[op] / demand.work[op]);
        const double load = first * (byBytes ? demand.bytes[op] : demand.work[op]) / own.perS;
        refuse(shard, {load, large_[shard][op].inSecondsOf(own.perS, way.passedAbove), own.burstS}, own);
        ofTable = {ofTable.squares + large_[shard][op].squares, ofTable.cubes + large_[shard][op].cubes};
    }
    if (way.tableLimit == nullptr)
        return;
    const double perS = way.tableAllowance.perS;
    const ChanceRefusals above((way.askedPerS - way.retriedPerS) / perS, ofTable.inSecondsOf(perS, 1),
                               way.tableLimit->burstS);
    for (std::size_t shard = 0; shard < shards.size(); ++shard)
        refuse(shard, above, *way.tableLimit);
}

void TokenBuckets::spend(Way& way, double forS, double swingS) {
    for (ShardBuckets& buckets : way.ofShards)
        for (std::size_t shard = 0; shard < buckets.banks.size(); ++shard)
            buckets.banks[shard].spend(buckets.allowance, way.takenPerS[shard], forS, swingS);
    way.allTakenPerS = std::reduce(way.takenPerS.begin(), way.takenPerS.end());
    way.tableBank.spend(way.tableAllowance, way.allTakenPerS, forS, swingS);
}

void TokenBuckets::commit() {
    for (Way& way : ways_)
        spend(way, stepS_, 0);
    index_.write(ways_[Write].consumedPerS() * indexShare_, stepS_);
    queries_.step(step_);
}

void TokenBuckets::skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS) {
    for (const Op op : bothOps) {
        if (ways_[op].ofShards.empty())
            continue;
        const double limitPerS = plan_->table().limitPerS(op);
        for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
            ways_[op].takenPerS[shard] = admittedLoads[shard][op] * limitPerS;
        spend(ways_[op], skipped.lengthS(), swingS);
    }
    index_.skip(ways_[Write].allTakenPerS * indexShare_, skipped);
    queries_.skip(skipped);
}

void TokenBuckets::record(Tally& tally, double stepS) const {
    tally.cluster[OfCluster::Served] += servedPerS_ * stepS;
    for (const Op op : bothOps) {
        const Way& way = ways_[op];
        tally.cluster(OfCluster::Units, op) += way.consumedPerS() * stepS;
        tally.tableLimits[op][OfLimit::Load] += way.askedPerS / way.tableAllowance.perS * stepS;
        tally.tableLimits[op][OfLimit::RetriedLoad] += way.retriedPerS / way.tableAllowance.perS * stepS;
    }
    const Way& writes = ways_[Write];
    queries_.record(tally, stepS);
    index_.record(writes.takenButForIndex * indexShare_,
                  indexShare_ * std::min(writes.takenButForIndex, writes.askedPerS - writes.retriedPerS), tally, stepS);
    for (Refusals refusals : refusedPerS_) {
        refusals.count *= stepS;
        tally.noteRefusals(refusals);
    }
}

void TokenBuckets::noteUsage(Usage& usage) const {
    for (const Op op : bothOps) {
        const Way& way = ways_[op];
        usage.tiers[Table].consumedPerS[op] = way.consumedPerS();
        for (const double perS : way.takenPerS)
            usage.tiers[Table].sustainedPerS[op] +=
                std::min(perS, way.ofShards.empty() ? never : way.ofShards.front().allowance.perS);
    }
    index_.noteUsage(usage.tiers[Index]);
    queries_.noteUsage(usage.tiers[Index]);
}

Stocks TokenBuckets::stocks() const {
    double share = std::min(index_.bankShare(), queries_.bankShare());
    for (const Way& way : ways_) {
        share = std::min(share, way.tableBank.shareLeft(way.tableAllowance));
        for (const ShardBuckets& buckets : way.ofShards)
            for (std::size_t shard = 0; buckets.resource->scope == Scope::EqualShare && shard < buckets.banks.size();
                 ++shard)
                share = std::min(share, buckets.banks[shard].shareLeft(buckets.allowance));
    }
    return {.bankShare = share};
}

double TokenBuckets::steadyForS() const {
    double soonestS = std::min(index_.steadyForS(), queries_.steadyForS());
    for (const Way& way : ways_) {
        soonestS = std::min(soonestS, way.tableBank.lastsS(way.tableAllowance, way.allTakenPerS));
        for (const ShardBuckets& buckets : way.ofShards)
            for (std::size_t shard = 0; shard < buckets.banks.size(); ++shard)
                soonestS = std::min(soonestS, buckets.banks[shard].lastsS(buckets.allowance, way.takenPerS[shard]));
    }
    return soonestS;
}

} // namespace hotlab::fluid
