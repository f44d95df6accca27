#include "model/fluid/store/copies.h"

#include "model/base/chance.h"

#include <algorithm>
#include <utility>

namespace hotlab::fluid {

SiblingRequests siblingsAtAShard(const Tier& tier, double names) {
    if (tier.layout->copies() > 1)
        return {(names - 1) * tier.copies.needed / tier.layout->shardsInUse(), 0};
    return {0, 1.0 / tier.copies.readReplicas};
}

void spreadOverCopies(const Tier& tier, const Places& places, std::span<const Demand> demands,
                      std::span<Demand> shards) {
    const PerOp<double> shares{tier.shareOfACopy(Read), tier.shareOfACopy(Write)};
    if (tier.layout->copies() == 1 && shares[Read] == 1) {
        std::ranges::copy(demands, shards.begin());
        return;
    }
    std::ranges::fill(shards, Demand{});
    for (int place = 0; place < std::ssize(demands); ++place)
        for (const int shard : places.shardsOf(place))
            shards[shard].add(demands[place]);
    for (Demand& shard : shards)
        shard.add(std::exchange(shard, {}), shares);
}

void restateByFullest(const Tier& tier, std::span<Demand> shards, std::span<Dimension> dimensions) {
    PerOp<double> workOfAByte{};
    for (const Op op : bothOps)
        workOfAByte[op] = tier.bytesPerS(op) == never ? 0 : tier.limitPerS(op) / tier.bytesPerS(op);
    std::vector<double> excess(shards.size());
    for (std::size_t shard = 0; shard < shards.size(); ++shard)
        for (const Op op : bothOps)
            if (workOfAByte[op] > 0)
                excess[tier.leaders.of(shard)] += shards[shard].bytes[op] * workOfAByte[op] - shards[shard].work[op];
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        Demand& demand = shards[shard];
        dimensions[shard] = excess[tier.leaders.of(shard)] > 0 ? Dimension::Bytes : Dimension::Work;
        for (const Op op : bothOps)
            if (dimensions[shard] == Dimension::Bytes && workOfAByte[op] > 0 && demand.work[op] > 0)
                demand.scaleWork(op, demand.bytes[op] * workOfAByte[op] / demand.work[op]);
    }
}

void PlaceFailures::update(const Tier& tier, const Places& places, std::span<const double> correlations,
                           std::span<const PerOp<double>> ofShards) {
    if (tier.layout->copies() < tier.copies.needed) {
        ofPlaces_.assign(places.count(), {1, 1});
    } else if (tier.layout->copies() == 1) {
        ofPlaces_.assign(ofShards.begin(), ofShards.end());
    } else if (std::ranges::all_of(ofShards, [](const PerOp<double>& failed) { return failed == PerOp<double>{}; })) {
        ofPlaces_.assign(places.count(), {});
    } else {
        thresholds_.clear();
        for (const PerOp<double>& failed : ofShards) {
            const Threshold ofReads(1 - failed[Read]);
            thresholds_.push_back({ofReads, failed[Write] == failed[Read] ? ofReads : Threshold(1 - failed[Write])});
        }
        ofPlaces_.resize(places.count());
        for (int place = 0; place < places.count(); ++place)
            ofPlaces_[place] =
                ofCopies(tier.copies.needed, places.shardsOf(place), correlations.empty() ? 0 : correlations[place]);
    }
}

PerOp<double> PlaceFailures::ofCopies(int needed, std::span<const int> shards, double correlation) const {
    PerOp<double> failed{};
    // NOLINTBEGIN(*-member-init): clearing them would take as long as the rest
    std::array<double, limits::replicas> chances;
    std::array<CommonChance::AtEach, limits::replicas> ofEachCopy;
    CommonChance::AtEach ofTheQuorum;
    // NOLINTEND(*-member-init)
    const std::span<const double> ofAllCopies(chances.data(), shards.size());
    bool hasThoseOfReads = false;
    for (const Op op : bothOps) {
        bool anyFails = false;
        for (std::size_t copy = 0; copy < shards.size(); ++copy) {
            chances[copy] = thresholds_[shards[copy]][op].chance;
            anyFails = anyFails || chances[copy] < 1;
        }
        if (!anyFails)
            continue;
        if (correlation == 0 || (op == Read && needed == 1)) {
            failed[op] = std::max(0.0, 1 - quorumChance(op, needed, ofAllCopies));
            continue;
        }
        const CommonChance common(correlation, static_cast<double>(shards.size()));
        for (std::size_t copy = 0; copy < shards.size(); ++copy)
            if (const PerOp<Threshold>& its = thresholds_[shards[copy]];
                !hasThoseOfReads || its[Write].chance != its[Read].chance)
                ofEachCopy[copy] = common.passes(its[op]);
        hasThoseOfReads = true;
        for (std::size_t point = 0; point < common.points(); ++point) {
            for (std::size_t copy = 0; copy < shards.size(); ++copy)
                chances[copy] = ofEachCopy[copy][point];
            ofTheQuorum[point] = quorumChance(op, needed, ofAllCopies);
        }
        failed[op] = 1 - common.meanOf(ofTheQuorum);
    }
    return failed;
}

} // namespace hotlab::fluid
