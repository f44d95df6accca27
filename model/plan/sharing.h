#pragma once

#include "model/placement/layout.h"

namespace hotlab {

/// Several shards on one server, as a consumer reads several partitions.
struct Sharing {
    int servers = 0; // 0 gives each shard its own
    bool dealtInTurn = false;
    std::vector<double> listed = {}; // each shard's server, where no rule gives it

    bool operator==(const Sharing&) const = default;
};

/// Maps each shard to its leader: the first shard on the same server, which stands for that server. Empty if no server
/// is shared.
class Leaders {
public:
    Leaders() = default;
    /// Dedicated shards have servers of their own.
    Leaders(const Sharing& sharing, const Layout& layout);

    bool any() const { return !leaders_.empty(); }
    std::size_t of(std::size_t shard) const { return shard < leaders_.size() ? leaders_[shard] : shard; }
    /// Of the shards that are in use.
    int serversOf(const Layout& layout) const;
    /// Moves amounts that are kept for each server, such as backlogs, from the leaders `before` to these. Each shard
    /// takes along a part of its old server's amount, in proportion to its weight.
    std::vector<double> takeOver(const Leaders& before, std::span<const double> amounts,
                                 std::span<const double> weights) const;

    bool operator==(const Leaders&) const = default;

private:
    std::vector<std::size_t> leaders_;
};

} // namespace hotlab
