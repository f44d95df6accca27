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

double failedShareAt(const Tier& tier, Op op, std::span<const int> shards, std::span<const PerOp<double>> failed,
                     const SharedFate& fate) {
    if (std::ssize(shards) < tier.copies.needed)
        return 1;
    if (shards.size() == 1)
        return failed[shards.front()][op];
    if (std::ranges::all_of(shards, [&](int shard) { return failed[shard][op] == 0; }))
        return 0;
    boost::container::static_vector<double, limits::replicas> chances;
    for (const int shard : shards)
        chances.push_back(1 - failed[shard][op]);
    const auto enoughAnswer = [&] { return quorumChance(op, tier.copies.needed, {chances.data(), chances.size()}); };
    const double correlation = op == Read && tier.copies.needed == 1 ? 0 : fate.among(shards);
    if (correlation == 0)
        return std::max(0.0, 1 - enoughAnswer());

    boost::container::static_vector<CommonChance::AtEach, limits::replicas> ofCopies;
    for (const double chance : chances)
        ofCopies.push_back(CommonChance(correlation).passes(chance));
    CommonChance::AtEach passes;
    for (std::size_t point = 0; point < CommonChance::points; ++point) {
        std::ranges::transform(ofCopies, chances.begin(),
                               [point](const CommonChance::AtEach& copy) { return copy[point]; });
        passes[point] = enoughAnswer();
    }
    return 1 - CommonChance::meanOf(passes);
}

} // namespace hotlab::fluid
