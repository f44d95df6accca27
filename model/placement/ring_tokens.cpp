#include "model/placement/ring_tokens.h"

#include "model/base/limits.h"
#include "model/placement/hashes.h"

#include <algorithm>
#include <array>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <optional>
#include <span>
#include <utility>

namespace hotlab {
namespace {

/// Like Cassandra's allocator, puts each token where it best evens out what the nodes own, copies included. Cassandra
/// tries the middle of every range; this tries a sample of the ranges, each at its best point.
class TokenAllocator {
public:
    TokenAllocator(const RingPlan& plan, int nodes)
        : plan_(plan), random_(static_cast<std::uint64_t>(plan.seed)), owned_(nodes), held_(nodes),
          nextSurveyAt_(std::max(256, 16 * plan.vnodes)), seen_(nodes) {}

    std::vector<RingToken> allocate(const Checkpoint& checkpoint) {
        for (int node = 0; node < std::ssize(owned_); ++node) {
            checkpoint.pass(node / static_cast<double>(owned_.size()));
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
    /// A range that reaches a new token, whose node takes the place of the range's last copy.
    struct Loss {
        std::size_t shift; // the last copy's
        double share;      // of the ring; negative for the range that is cut, where it depends on the cut
    };
    /// The last walk in which a node was among the copies, was passed, or lost a range.
    struct Seen {
        int copy = 0;
        int passed = 0;
        int lost = 0;
        std::size_t shift = 0;
    };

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
        const Cut cut = ownsAll ? Cut{longestRange()} : bestCut(node, takeOverlongRange());
        if (ownsAll)
            owned_[node] = 1;
        else
            for (const Shift& shift : bestShifts_)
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

    /// A sample of a large ring misses its few long ranges, whose nodes would end up with half as much again as the
    /// rest.
    std::optional<int> takeOverlongRange() {
        if (links_.size() >= nextSurveyAt_) {
            nextSurveyAt_ += nextSurveyAt_ / 8;
            overlong_.clear();
            for (int end = 0; end < std::ssize(links_); ++end)
                if (partOfRing(lengthOf(end)) * static_cast<double>(links_.size()) > 3)
                    overlong_.push_back(end);
            std::ranges::sort(overlong_, {}, [this](int end) { return std::pair{lengthOf(end), end}; });
        }
        if (overlong_.empty() || links_.size() % 4 != 0)
            return std::nullopt;
        const int end = overlong_.back();
        overlong_.pop_back();
        return end;
    }

    Cut bestCut(int node, std::optional<int> onlyRange) {
        const auto ranges = static_cast<int>(links_.size());
        // Fewer tries on a large ring keep the largest within seconds.
        const int tries = onlyRange ? 1 : std::min(ranges, std::clamp(524288 / ranges, 2, 64));
        const double fairShare = static_cast<double>(plan_.copies) / (ranges + 1);
        Cut best;
        double lowest = std::numeric_limits<double>::infinity();
        for (int i = 0; i < tries; ++i) {
            Cut cut{onlyRange ? *onlyRange : tries == ranges ? i : likelyRange(node, i), 0};
            findLosses(cut.end, node);
            // What the node owns is linear in the part that it takes, so it takes what brings it to its share.
            const double length = partOfRing(lengthOf(cut.end));
            const double lacking = fairShare * held_[node] - owned_[node] - shiftsOf(cut).front().share;
            cut.part = onlyRange ? 0.5 : std::clamp(lacking / length, 0.15, 0.85);
            // Long ranges left uncut could later be moved only whole, so cutting one counts as a gain too.
            double imbalance = -length * length * cut.part * (1 - cut.part) / plan_.vnodes;
            for (const Shift& shift : shiftsOf(cut)) {
                const double excess = owned_[shift.node] - fairShare * held_[shift.node];
                imbalance += shift.share * (2 * excess + shift.share) / held_[shift.node];
            }
            if (imbalance < lowest && lengthOf(cut.end) > 16) {
                lowest = imbalance;
                best = cut;
                bestShifts_ = shifts_;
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

    /// Walks back from a range over those that would reach a token in it.
    void findLosses(int end, int node) {
        const int walk = ++walks_;
        shifts_.assign(1, {node, 0});
        losses_.clear();
        std::array<int, limits::replicas> room{};
        const std::span<int> copies = std::span(room).first(plan_.copies);
        const auto last = std::prev(copies.end());
        auto found = copies.begin();
        for (int at = end; found != copies.end(); at = links_[at].next)
            if (std::exchange(seen_[links_[at].node].copy, walk) != walk)
                *found++ = links_[at].node;
        int passed = 0;
        double share = -1;
        for (int at = links_[end].previous;; at = links_[at].previous) {
            if (seen_[node].copy != walk)
                addLoss(*last, share);
            const int earlier = links_[at].node;
            passed += std::exchange(seen_[earlier].passed, walk) != walk ? 1 : 0;
            if (earlier == node || passed == plan_.copies)
                break;
            // It becomes the first copy, and pushes out the last unless it was one already.
            const auto out = seen_[earlier].copy == walk ? std::find(copies.begin(), last, earlier) : last;
            seen_[*out].copy = 0;
            std::shift_right(copies.begin(), out + 1, 1);
            seen_[copies.front() = earlier].copy = walk;
            share = partOfRing(lengthOf(at));
        }
    }

    void addLoss(int node, double share) {
        Seen& seen = seen_[node];
        if (std::exchange(seen.lost, walks_) != walks_) {
            seen.shift = shifts_.size();
            shifts_.push_back({node, 0});
        }
        losses_.push_back({seen.shift, share});
    }

    /// How ownership moves with a cut in the range of the last walk, the node's own gain first.
    const std::vector<Shift>& shiftsOf(const Cut& cut) {
        for (Shift& shift : shifts_)
            shift.share = 0;
        for (const Loss& loss : losses_) {
            const double share = loss.share < 0 ? partOfRing(lengthOf(cut.end)) * cut.part : loss.share;
            shifts_.front().share += share;
            shifts_[loss.shift].share -= share;
        }
        return shifts_;
    }

    RingPlan plan_;
    boost::random::mt19937_64 random_;
    std::vector<Link> links_;
    std::vector<double> owned_;
    std::vector<int> held_;
    std::vector<int> fullest_;
    std::vector<int> overlong_; // the longest last
    std::size_t nextSurveyAt_;  // tokens; a ring of up to 16 nodes needs none
    std::vector<Seen> seen_;
    int walks_ = 0;
    std::vector<Loss> losses_;
    std::vector<Shift> shifts_;
    std::vector<Shift> bestShifts_;
};

} // namespace

std::vector<RingToken> ringTokens(const RingPlan& plan, int nodes, const Checkpoint& checkpoint) {
    return TokenAllocator(plan, nodes).allocate(checkpoint);
}

} // namespace hotlab
