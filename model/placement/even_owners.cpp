#include "model/placement/even_owners.h"

namespace hotlab {

std::vector<int> rebalanced(std::vector<int> owners, int shards) {
    const auto units = static_cast<int>(owners.size());
    std::vector<int> room(shards);
    for (int shard = 0; shard < shards; ++shard)
        room[shard] = units / shards + (shard < units % shards ? 1 : 0);
    // Each shard keeps its highest units, as redis-cli moves a node's lowest slots first.
    for (std::size_t unit = owners.size(); unit-- > 0;) {
        int& owner = owners[unit];
        if (owner < shards && room[owner] > 0)
            --room[owner];
        else
            owner = -1;
    }
    int taker = 0;
    for (int& owner : owners) {
        if (owner >= 0)
            continue;
        while (room[taker] == 0)
            ++taker;
        owner = taker;
        --room[taker];
    }
    return owners;
}

std::vector<double> sharesOfOwners(const std::vector<int>& owners, int shards) {
    std::vector<double> shares(shards);
    for (const int owner : owners)
        shares[owner] += 1.0 / static_cast<double>(owners.size());
    return shares;
}

std::vector<Arc> arcsOfOwners(const std::vector<int>& owners) {
    std::vector<Arc> arcs;
    const auto units = static_cast<double>(owners.size());
    double done = 0;
    for (const int owner : owners) {
        if (arcs.empty() || arcs.back().shard != owner)
            arcs.push_back({done / units, 0, owner});
        arcs.back().to = ++done / units;
    }
    return arcs;
}

} // namespace hotlab
