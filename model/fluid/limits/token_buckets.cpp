#include "model/fluid/limits/token_buckets.h"

#include "model/fluid/store/demand_map.h"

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

void TokenBuckets::configure(const PlanPtr& plan, TierIndex tier) {
    plan_ = plan;
    tierIndex_ = tier;
    charged_.resize(plan->tiers.size());
    retries_ = scheduleOf(*plan);
    const Tier& table = plan->tiers[tier];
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
}

Room TokenBuckets::roomFor(std::span<const double> shares, double stepS) const {
    const Way& way = ways_[Write];
    Room room{tierIndex_, way.tableBank.mostPerS(way.tableAllowance, stepS), way.tableLimit};
    for (const ShardBuckets& buckets : way.ofShards)
        for (std::size_t shard = 0; shard < shares.size(); ++shard)
            if (const double most = buckets.banks[shard].mostPerS(buckets.allowance, stepS);
                most < room.unitsPerS * shares[shard])
                room = {tierIndex_, most / shares[shard], buckets.resource};
    return room;
}

void TokenBuckets::setRooms(std::span<const Room> rooms, const DemandMap& demand) {
    for (Charged& other : charged_)
        other.room = {};
    for (const Room& room : rooms) {
        Charged& other = charged_[room.tier];
        const std::span<const double> left = demand.workLeftFor(room.tier);
        other.room = room;
        other.ofAUnit.resize(demand.places().size());
        for (std::size_t shard = 0; shard < left.size(); ++shard)
            if (const double work = demand.places()[shard].work[Write]; work > 0)
                other.ofAUnit[shard] = left[shard] / work;
    }
}

Room TokenBuckets::tightestRoom(std::span<const Demand> shards) {
    Room tightest;
    for (Charged& other : charged_) {
        if (other.room.limit == nullptr)
            continue;
        const double limitPerS = tier().limitPerS(Write);
        double work = 0;
        double left = 0;
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            // What a shard's own limit refuses never reaches another tier.
            const double passing = std::min(shards[shard].work[Write], limitPerS);
            work += passing;
            left += passing * other.ofAUnit[shard];
        }
        other.share = work > 0 ? left / work : 0;
        if (other.room.unitsPerS < tightest.unitsPerS * other.share)
            tightest = {other.room.tier, other.room.unitsPerS / other.share, other.room.limit};
    }
    return tightest;
}

WorkLeft TokenBuckets::workLeftFor(TierIndex tier) const {
    const Way& writes = ways_[Write];
    const double share = charged_[tier].share;
    return {writes.takenButForOthers * share,
            std::min(writes.takenButForOthers, writes.askedPerS - writes.retriedPerS) * share,
            writes.consumedPerS() * share};
}

void TokenBuckets::tryStep(std::span<const Demand> shards, Span step, std::span<ShardAnswer> answers) {
    stepS_ = step.lengthS();
    servedPerS_ = 0;
    refusedPerS_.clear();
    std::ranges::fill(answers, ShardAnswer{});
    admit(Read, shards, {}, answers);
    admit(Write, shards, tightestRoom(shards), answers);
}

void TokenBuckets::admit(Op op, std::span<const Demand> shards, const Room& room, std::span<ShardAnswer> answers) {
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
    const double most = std::min(tableMost, room.unitsPerS);
    double passed = underOwnLimits > most ? passedShare(op, shards, way.mostPerS, most) : 1;
    if (op == Write && writesPassed_)
        passed = *writesPassed_;
    way.passedAbove = passed;
    way.takenButForOthers = std::min(underOwnLimits, tableMost);

    const double limitPerS = tier().limitPerS(op);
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
    const auto refuse = [&](TierIndex by, const Resource& limit, double perS) {
        refusedPerS_.push_back({limit.refusal, by, limit.scope, perS, op});
    };
    refuse(tierIndex_, tier().limitOn(op), refusedByShards);
    if (passed < 1 && room.unitsPerS < tableMost)
        refuse(room.tier, *room.limit, refusedAbove);
    else if (passed < 1)
        refuse(tierIndex_, *way.tableLimit, refusedAbove);
    refuseByChance(op, shards, answers);
}

void TokenBuckets::refuseByChance(Op op, std::span<const Demand> shards, std::span<ShardAnswer> answers) {
    Way& way = ways_[op];
    way.refusedByChancePerS = 0;
    if (large_.empty() || way.ofShards.empty())
        return;
    const Tier& table = tier();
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
        refusedPerS_.push_back({limit.refusal, tierIndex_, limit.scope, shards[shard].requests[op] * more, op});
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
}

void TokenBuckets::skip(std::span<const PerOp<double>> admittedLoads, Span skipped, double swingS) {
    for (const Op op : bothOps) {
        if (ways_[op].ofShards.empty())
            continue;
        const double limitPerS = tier().limitPerS(op);
        for (std::size_t shard = 0; shard < admittedLoads.size(); ++shard)
            ways_[op].takenPerS[shard] = admittedLoads[shard][op] * limitPerS;
        spend(ways_[op], skipped.lengthS(), swingS);
    }
}

void TokenBuckets::record(Tally& tally, double stepS) const {
    tally.cluster[OfCluster::Served] += servedPerS_ * stepS;
    for (const Op op : bothOps) {
        const Way& way = ways_[op];
        tally.tiers[tierIndex_].units[op] += way.consumedPerS() * stepS;
        tally.tiers[tierIndex_].whole[op][OfLimit::Load] += way.askedPerS / way.tableAllowance.perS * stepS;
        tally.tiers[tierIndex_].whole[op][OfLimit::RetriedLoad] += way.retriedPerS / way.tableAllowance.perS * stepS;
    }
    for (Refusals refusals : refusedPerS_) {
        refusals.count *= stepS;
        tally.noteRefusals(refusals);
    }
}

void TokenBuckets::noteUsage(TierUsage& usage) const {
    for (const Op op : bothOps) {
        const Way& way = ways_[op];
        usage.consumedPerS[op] = way.consumedPerS();
        for (const double perS : way.takenPerS)
            usage.sustainedPerS[op] +=
                std::min(perS, way.ofShards.empty() ? never : way.ofShards.front().allowance.perS);
    }
}

Stocks TokenBuckets::stocks() const {
    double share = 1;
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
    double soonestS = never;
    for (const Way& way : ways_) {
        soonestS = std::min(soonestS, way.tableBank.lastsS(way.tableAllowance, way.allTakenPerS));
        for (const ShardBuckets& buckets : way.ofShards)
            for (std::size_t shard = 0; shard < buckets.banks.size(); ++shard)
                soonestS = std::min(soonestS, buckets.banks[shard].lastsS(buckets.allowance, way.takenPerS[shard]));
    }
    return soonestS;
}

} // namespace hotlab::fluid
