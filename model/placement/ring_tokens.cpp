#include "model/placement/ring_tokens.h"

#include "model/placement/hashes.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace hotlab {
namespace {

/// Like Cassandra's allocator, puts each token where it best evens out what the nodes own, copies included. Cassandra
/// tries the middle of every range; this tries a sample of the ranges, each at its best point.
class TokenAllocator {
public:
    TokenAllocator(const RingPlan& plan, int nodes)
        : plan_(plan), random_(static_cast<std::uint64_t>(plan.seed)), owned_(nodes), held_(nodes) {}

    std::vector<RingToken> allocate() {
        for (int node = 0; node < std::ssize(owned_); ++node) {
            fullest_.push_back(node);
            std::ranges::stable_sort(fullest_, std::greater<>(), [this](int other) { return owned_[other]; });
            for (int vnode = 0; vnode < plan_.vnodes; ++vnode)
                add(node);
        }
        std::vector<RingToken> tokens;
        tokens.reserve(links_.size());
        for (const Link& link : links_)
            tokens.push_back({link.offset, link.node});
        std::ranges::sort(tokens, {}, &RingToken::offset);
        return tokens;
    }

private:
    struct Link {
        std::uint64_t offset;
        int node, previous, next;
    };
    struct Cut {
        int end = 0; // of the range
        double part = 0.5;
    };
    struct Shift {
        int node;
        double share;
    };
    using Nodes = boost::container::static_vector<int, 17>;

    void add(int node) {
        ++held_[node];
        if (plan_.tokens == Tokens::Random) {
            links_.push_back({random_(), node, 0, 0});
            return;
        }
        if (links_.empty()) {
            links_.push_back({random_(), node, 0, 0});
            owned_[0] = 1;
            return;
        }
        // Until there are more nodes than copies, each node owns everything.
        const bool ownsAll = node < plan_.copies;
        const Cut cut = ownsAll ? Cut{longestRange()} : bestCut(node);
        if (ownsAll)
            owned_[node] = 1;
        else
            for (const Shift& shift : shiftsOf(cut, node))
                owned_[shift.node] += shift.share;
        const int start = links_[cut.end].previous;
        const auto added = static_cast<int>(links_.size());
        const auto length = static_cast<std::uint64_t>(static_cast<double>(lengthOf(cut.end)) * cut.part);
        links_.push_back({links_[start].offset + length, node, start, cut.end});
        links_[start].next = links_[cut.end].previous = added;
    }

    int longestRange() const {
        int longest = 0;
        for (int end = 0; end < std::ssize(links_); ++end)
            longest = lengthOf(end) > lengthOf(longest) ? end : longest;
        return longest;
    }

    Cut bestCut(int node) {
        const auto ranges = static_cast<int>(links_.size());
        // Fewer tries on a large ring keep the largest within seconds.
        const int tries = std::min(ranges, std::clamp(524288 / ranges, 4, 64));
        const double fairShare = static_cast<double>(plan_.copies) / (ranges + 1);
        Cut best;
        double lowest = std::numeric_limits<double>::infinity();
        for (int i = 0; i < tries; ++i) {
            Cut cut{tries == ranges ? i : likelyRange(node, i), 0};
            // What the node owns is linear in the part that it takes, so it takes what brings it to its share.
            const double length = partOfRing(lengthOf(cut.end));
            const double lacking = fairShare * held_[node] - owned_[node] - shiftsOf(cut, node).front().share;
            cut.part = std::clamp(lacking / length, 0.15, 0.85);
            // Long ranges left uncut could later be moved only whole, so cutting one counts as a gain too.
            double imbalance = -length * length * cut.part * (1 - cut.part) / plan_.vnodes;
            for (const Shift& shift : shiftsOf(cut, node)) {
                const double excess = owned_[shift.node] - fairShare * held_[shift.node];
                imbalance += shift.share * (2 * excess + shift.share) / held_[shift.node];
            }
            if (imbalance < lowest && lengthOf(cut.end) > 16) {
                lowest = imbalance;
                best = cut;
            }
        }
        return best;
    }

    /// Most tries are a range that is held by one of the nodes that owned the most when this one began to join.
    int likelyRange(int node, int attempt) {
        const auto below = [this](int count) { return boost::random::uniform_int_distribution(0, count - 1)(random_); };
        if (attempt % 4 == 3)
            return below(static_cast<int>(links_.size()));
        const int full = fullest_[below(std::min(node, plan_.vnodes))];
        int end = full * plan_.vnodes + below(plan_.vnodes);
        for (int copy = below(plan_.copies); copy > 0; --copy)
            end = links_[end].previous;
        return end;
    }

    std::uint64_t lengthOf(int end) const { return links_[end].offset - links_[links_[end].previous].offset - 1; }

    /// How ownership moves with a new token, the node's own gain first: for each range that now reaches the token, the
    /// node takes the place of that range's last copy.
    const std::vector<Shift>& shiftsOf(const Cut& cut, int node) {
        const int end = cut.end;
        shifts_.assign(1, {node, 0});
        Nodes copies;
        int at = end;
        while (std::ssize(copies) < plan_.copies) {
            if (std::ranges::count(copies, links_[at].node) == 0)
                copies.push_back(links_[at].node);
            at = links_[at].next;
        }
        Nodes passed;
        at = end;
        double share = partOfRing(lengthOf(end)) * cut.part;
        while (true) {
            if (std::ranges::count(copies, node) == 0)
                replaceLastCopy(copies, share);
            at = links_[at].previous;
            const int earlier = links_[at].node;
            if (std::ranges::count(passed, earlier) == 0)
                passed.push_back(earlier);
            if (earlier == node || std::ssize(passed) == plan_.copies)
                break;
            copies.erase(std::remove(copies.begin(), copies.end(), earlier), copies.end());
            copies.insert(copies.begin(), earlier);
            copies.resize(std::min<std::size_t>(copies.size(), plan_.copies));
            share = partOfRing(lengthOf(at));
        }
        return shifts_;
    }

    void replaceLastCopy(const Nodes& copies, double share) {
        shifts_.front().share += share;
        const auto known = std::ranges::find(shifts_, copies.back(), &Shift::node);
        if (known == shifts_.end())
            shifts_.push_back({copies.back(), -share});
        else
            known->share -= share;
    }

    RingPlan plan_;
    boost::random::mt19937_64 random_;
    std::vector<Link> links_;
    std::vector<double> owned_;
    std::vector<int> held_;
    std::vector<int> fullest_;
    std::vector<Shift> shifts_;
};

} // namespace

std::vector<RingToken> ringTokens(const RingPlan& plan, int nodes) {
    return TokenAllocator(plan, nodes).allocate();
}

} // namespace hotlab
