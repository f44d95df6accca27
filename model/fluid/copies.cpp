#include "model/fluid/copies.h"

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

double PlaceCopies::failedShare(Op op, std::span<const PerOp<double>> failed) {
    if (std::ssize(shards_) < needed_)
        return 1;
    if (shards_.size() == 1)
        return failed[shards_.front()][op];
    if (std::ranges::all_of(shards_, [&](int shard) { return failed[shard][op] == 0; }))
        return 0;
    PerCopy<double> chances;
    for (const int shard : shards_)
        chances.push_back(1 - failed[shard][op]);
    if (!correlation_)
        correlation_ = fate_->among(shards_);
    if (*correlation_ == 0 || (op == Read && needed_ == 1))
        return std::max(0.0, 1 - quorumChance(op, needed_, {chances.data(), chances.size()}));
    return 1 - passingTogether(op, chances);
}

double PlaceCopies::passingTogether(Op op, PerCopy<double> chances) {
    lastChances_.resize(chances.size(), -1);
    lastPasses_.resize(chances.size());
    for (std::size_t copy = 0; copy < chances.size(); ++copy)
        if (std::exchange(lastChances_[copy], chances[copy]) != chances[copy])
            lastPasses_[copy] = CommonChance(correlation_.value_or(0)).passes(chances[copy]);
    CommonChance::AtEach passes;
    for (std::size_t point = 0; point < CommonChance::points; ++point) {
        std::ranges::transform(lastPasses_, chances.begin(),
                               [point](const CommonChance::AtEach& copy) { return copy[point]; });
        passes[point] = quorumChance(op, needed_, {chances.data(), chances.size()});
    }
    return CommonChance::meanOf(passes);
}

} // namespace hotlab::fluid
