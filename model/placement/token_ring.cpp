#include "model/placement/hashes.h"
#include "model/placement/listed_owners.h"
#include "model/placement/placements.h"
#include "model/placement/ring_tokens.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hotlab {
namespace {

/// The tokens of at least this many nodes. A run with many resizes keeps every ring, so rings up to a power of two
/// share them.
SharedTokens tokensFor(const RingPlan& plan, int nodes, const KnownRings& known, const Checkpoint& checkpoint) {
    const auto most = static_cast<int>(std::bit_ceil(static_cast<unsigned>(nodes)));
    return known.tokensOf(plan, most, [&] { return ringTokens(plan, most, checkpoint); });
}

/// Nodes past those listed join with random tokens.
SharedTokens realTokens(RingPlan plan, const Cluster& cluster, const Checkpoint& checkpoint) {
    std::vector<RingToken> tokens = listedTokens(cluster.ringTokens);
    const int listed = std::ranges::max(tokens, {}, &RingToken::node).node + 1;
    plan.tokens = Tokens::Random;
    for (const RingToken& token : ringTokens(plan, cluster.shards, checkpoint))
        if (token.node >= listed)
            tokens.push_back(token);
    std::ranges::stable_sort(tokens, {}, &RingToken::offset);
    return std::make_shared<const std::vector<RingToken>>(std::move(tokens));
}

/// A node owns the range that ends at its token, and copies go to the next distinct nodes. With copies, a place is a
/// range, under its token's index.
class TokenRing final : public Placement {
public:
    TokenRing(const RingPlan& plan, const Cluster& cluster, const KnownRings& known, const Checkpoint& checkpoint)
        : plan_(plan), known_(known), nodes_(cluster.shards), copies_(std::min(cluster.replicas, cluster.shards)),
          tokens_(cluster.ringTokens.empty() ? tokensFor(plan, nodes_, known, checkpoint)
                                             : realTokens(plan, cluster, checkpoint)) {}

    int shardCount() const override { return nodes_; }
    int copies() const override { return copies_; }
    std::string hashOf(std::string_view name) const override { return std::to_string(murmur3Token(name)); }
    double positionOf(std::string_view name) const override { return partOfRing(tokenOffset(name)); }

    Copies copiesOf(int place) const override {
        if (copies_ == 1)
            return {place};
        Copies nodes;
        for (std::size_t range = place; std::ssize(nodes) < copies_; range = rangeFrom(range + 1))
            if (const int node = (*tokens_)[range].node; std::ranges::count(nodes, node) == 0)
                nodes.push_back(node);
        return nodes;
    }

    int placeOf(std::string_view name) const override {
        // A search without branches: hashes are random, so a processor would guess half of them wrong.
        const std::uint64_t offset = tokenOffset(name);
        std::size_t first = 0;
        for (std::size_t count = tokens_->size(); count > 1; count -= count / 2)
            first += static_cast<std::size_t>((*tokens_)[first + count / 2 - 1].offset < offset) * (count / 2);
        return placeOfRange(rangeFrom(first + static_cast<std::size_t>((*tokens_)[first].offset < offset)));
    }

    std::vector<double> shares() const override {
        std::vector<double> shares(copies_ == 1 ? nodes_ : tokens_->size());
        const auto joined = [this](const RingToken& token) { return hasJoined(token); };
        std::uint64_t previous = std::find_if(tokens_->rbegin(), tokens_->rend(), joined)->offset;
        for (std::size_t range = 0; range < tokens_->size(); ++range)
            if (const RingToken& token = (*tokens_)[range]; hasJoined(token))
                shares[placeOfRange(range)] += partOfRing(token.offset - std::exchange(previous, token.offset) - 1);
        return shares;
    }

    std::vector<Arc> arcs() const override {
        std::vector<Arc> arcs;
        arcs.reserve(static_cast<std::size_t>(nodes_) * plan_.vnodes + 1);
        for (const RingToken& token : *tokens_)
            if (hasJoined(token))
                arcs.push_back({arcs.empty() ? 0 : arcs.back().to, partOfRing(token.offset), token.node});
        arcs.push_back({arcs.back().to, 1, arcs.front().shard});
        return arcs;
    }

    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& checkpoint) const override {
        if (cluster.shards == nodes_ && std::min(cluster.replicas, cluster.shards) == copies_)
            return {};
        return std::make_shared<TokenRing>(plan_, cluster, known_, checkpoint);
    }

private:
    bool hasJoined(const RingToken& token) const { return token.node < nodes_; }
    int placeOfRange(std::size_t range) const {
        return copies_ == 1 ? (*tokens_)[range].node : static_cast<int>(range);
    }

    /// The first token of this ring from an index on, clockwise.
    std::size_t rangeFrom(std::size_t index) const {
        while (index == tokens_->size() || !hasJoined((*tokens_)[index]))
            index = index == tokens_->size() ? 0 : index + 1;
        return index;
    }

    RingPlan plan_;
    KnownRings known_;
    int nodes_;
    int copies_;
    SharedTokens tokens_;
};

} // namespace

PlacementPtr tokenRing(const Settings& settings, const Checkpoint& checkpoint) {
    const Cluster& cluster = settings.cluster;
    return std::make_shared<TokenRing>(RingPlan{settings.seed, cluster.vnodes, cluster.tokens, cluster.replicas},
                                       cluster, settings.rings, checkpoint);
}

} // namespace hotlab
