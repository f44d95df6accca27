#include "model/placement/hashes.h"
#include "model/placement/placements.h"
#include "model/placement/ring_tokens.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <mutex>
#include <unordered_map>

namespace hotlab {
namespace {

/// A node owns the range that ends at its token, and copies go to the next distinct nodes.
class TokenRing final : public Placement {
public:
    TokenRing(const RingPlan& plan, int nodes, int copies)
        : plan_(plan), nodes_(nodes), copies_(copies), tokens_(ringTokens(plan, nodes)) {
        std::unordered_map<std::vector<int>, int, boost::hash<std::vector<int>>> places;
        const auto placeFor = [&](std::vector<int> set) {
            std::ranges::sort(set);
            const auto [place, isNew] = places.try_emplace(set, static_cast<int>(places.size()));
            if (isNew) {
                placeNodes_.insert(placeNodes_.end(), set.begin(), set.end());
                shares_.push_back(0);
            }
            return place->second;
        };
        for (int node = 0; node < nodes && copies == 1; ++node)
            placeFor({node});
        std::uint64_t previous = tokens_.back().offset;
        for (std::size_t range = 0; range < tokens_.size(); ++range) {
            placeOfRange_.push_back(placeFor(nodesOf(range)));
            shares_[placeOfRange_.back()] += partOfRing(tokens_[range].offset - previous - 1);
            previous = tokens_[range].offset;
        }
    }

    /// A slider's drag asks for the same ring many times a second.
    static PlacementPtr made(const RingPlan& plan, const Cluster& cluster) {
        static std::mutex mutex;
        static std::shared_ptr<const TokenRing> last;
        const std::scoped_lock lock(mutex);
        if (!last || last->plan_ != plan || !last->fits(cluster))
            last = std::make_shared<TokenRing>(plan, cluster.shards, std::min(cluster.replicas, cluster.shards));
        return last;
    }

    int shardCount() const override { return nodes_; }
    int placeCount() const override { return static_cast<int>(shares_.size()); }
    int copies() const override { return copies_; }
    int shardOf(int place, int copy) const override { return placeNodes_[place * copies_ + copy]; }
    int placeOf(std::string_view name) const override { return placeOfRange_[rangeOf(name)]; }
    std::vector<int> shardsOf(std::string_view name) const override { return nodesOf(rangeOf(name)); }
    std::vector<double> shares() const override { return shares_; }
    std::string hashOf(std::string_view name) const override { return std::to_string(murmur3Token(name)); }
    double positionOf(std::string_view name) const override { return partOfRing(tokenOffset(name)); }

    std::vector<Arc> arcs() const override {
        std::vector<Arc> arcs;
        arcs.reserve(tokens_.size() + 1);
        for (const RingToken& token : tokens_)
            arcs.push_back({arcs.empty() ? 0 : arcs.back().to, partOfRing(token.offset), token.node});
        arcs.push_back({arcs.back().to, 1, tokens_.front().node});
        return arcs;
    }

    PlacementPtr changedTo(const Cluster& cluster) const override {
        return fits(cluster) ? nullptr : made(plan_, cluster);
    }

private:
    bool fits(const Cluster& cluster) const {
        return cluster.shards == nodes_ && std::min(cluster.replicas, cluster.shards) == copies_;
    }

    std::size_t rangeOf(std::string_view name) const {
        const auto end = std::ranges::lower_bound(tokens_, tokenOffset(name), {}, &RingToken::offset);
        return end == tokens_.end() ? 0 : end - tokens_.begin();
    }

    std::vector<int> nodesOf(std::size_t range) const {
        std::vector<int> nodes;
        nodes.reserve(copies_);
        for (; std::ssize(nodes) < copies_; range = (range + 1) % tokens_.size())
            if (std::ranges::count(nodes, tokens_[range].node) == 0)
                nodes.push_back(tokens_[range].node);
        return nodes;
    }

    RingPlan plan_;
    int nodes_;
    int copies_;
    std::vector<RingToken> tokens_;
    std::vector<int> placeOfRange_;
    std::vector<int> placeNodes_;
    std::vector<double> shares_;
};

} // namespace

PlacementPtr tokenRing(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    return TokenRing::made({settings.seed, cluster.vnodes, cluster.tokens, cluster.replicas}, cluster);
}

} // namespace hotlab
