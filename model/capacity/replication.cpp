#include "model/capacity/replication.h"

#include <algorithm>

namespace hotlab {

Replication::Replication(const Cluster& cluster, const Layout& layout) : layout_(&layout) {
    static const KindSet replicated = fieldAt("/cluster/replicas").setting->kinds;
    static const KindSet onRing = fieldAt("/cluster/consistency").setting->kinds;
    const int copies = layout.copies();
    if (cluster.consistency != Consistency::One)
        needed_ = cluster.consistency == Consistency::All ? copies : copies / 2 + 1;
    if (replicated.has(cluster.kind) && !onRing.has(cluster.kind))
        hiddenCopies_ = cluster.replicas;
    readShare_ = static_cast<double>(needed_) / copies / hiddenCopies_;
}

void Replication::toShards(const Places& places, std::span<const Demand> demands, std::span<Demand> shards) const {
    if (layout_->copies() == 1 && readShare_ == 1) {
        std::ranges::copy(demands, shards.begin());
        return;
    }
    std::ranges::fill(shards, Demand{});
    for (int place = 0; place < std::ssize(demands); ++place)
        for (const int shard : places.shardsOf(place))
            for (const Op op : bothOps)
                shards[shard].add(op, demands[place], shareOf(op));
}

double Replication::failedShareOfCopies(Op op, std::span<const int> shards,
                                        std::span<const PerOp<double>> failed) const {
    if (std::ranges::all_of(shards, [&](int shard) { return failed[shard][op] == 0; }))
        return 0;
    std::array<double, limits::replicas> chances{};
    std::ranges::transform(shards, chances.begin(), [&](int shard) { return 1 - failed[shard][op]; });
    return std::max(0.0, 1 - quorumChance(op, needed_, std::span(chances).first(shards.size())));
}

double quorumChance(Op op, int needed, std::span<const double> chances) {
    // ways[k]: for a write, the chance that exactly k answer, or at the top at least k; for a read, the sum over sets
    // of k that all do. A write's sure answers are counted off first.
    const std::ptrdiff_t top = needed - (op == Write ? std::ranges::count(chances, 1.0) : 0);
    if (top <= 0)
        return 1;
    std::array<double, limits::replicas + 1> ways{1};
    for (const double chance : chances) {
        if (op == Write && chance == 1)
            continue;
        const double without = op == Write ? 1 - chance : 1;
        ways[top] += ways[top - 1] * chance;
        for (std::ptrdiff_t k = top - 1; k > 0; --k)
            ways[k] = ways[k] * without + ways[k - 1] * chance;
        ways[0] *= without;
    }
    if (op == Write)
        return ways[top];
    double sets = 1;
    for (int k = 0; k < needed; ++k)
        sets = sets * (static_cast<double>(chances.size()) - k) / (k + 1);
    return ways[needed] / sets;
}

} // namespace hotlab
