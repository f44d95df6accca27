#include "model/plan/sharing.h"

#include <algorithm>
#include <numeric>

namespace hotlab {

Leaders::Leaders(const Sharing& sharing, const Layout& layout) {
    const int shards = layout.placement().shardCount();
    if (sharing.servers == 0 || sharing.servers >= shards)
        return;
    leaders_.resize(layout.shardCount());
    std::iota(leaders_.begin(), leaders_.end(), 0);
    if (std::ssize(sharing.listed) == shards) {
        for (int shard = 0; shard < shards; ++shard)
            leaders_[layout.shardFor(shard)] = layout.shardFor(
                static_cast<int>(std::ranges::find(sharing.listed, sharing.listed[shard]) - sharing.listed.begin()));
        return;
    }
    // In runs, the first servers take one shard more than the others.
    const int run = shards / sharing.servers;
    const int inLongerRuns = shards % sharing.servers * (run + 1);
    for (int shard = 0; shard < shards; ++shard) {
        const int intoItsRun = shard < inLongerRuns ? shard % (run + 1) : (shard - inLongerRuns) % run;
        leaders_[layout.shardFor(shard)] =
            layout.shardFor(sharing.dealtInTurn ? shard % sharing.servers : shard - intoItsRun);
    }
}

int Leaders::serversOf(const Layout& layout) const {
    int servers = layout.shardsInUse();
    for (std::size_t shard = 0; shard < leaders_.size(); ++shard)
        servers -= leaders_[shard] == shard ? 0 : 1;
    return servers;
}

std::vector<double> Leaders::takeOver(const Leaders& before, std::span<const double> amounts,
                                      std::span<const double> weights) const {
    std::vector<double> ofServers(amounts.size());
    for (std::size_t shard = 0; shard < amounts.size(); ++shard)
        ofServers[before.of(shard)] += weights[shard];
    std::vector<double> moved(amounts.size());
    for (std::size_t shard = 0; shard < amounts.size(); ++shard) {
        const std::size_t was = before.of(shard);
        moved[of(shard)] += ofServers[was] > 0 ? amounts[was] * weights[shard] / ofServers[was] : amounts[shard];
    }
    return moved;
}

} // namespace hotlab
