#pragma once

#include "model/placement/layout.h"

#include <utility>

namespace hotlab {

/// The places that a run steps through, under numbers of their own. Without copies they are the layout's shards, and
/// on a small ring its distinct sets of copies. A large ring has too many: there the traffic that is spread goes to
/// stand-in sets, and a real set has a number only while a hashed name lands on it.
class Places {
public:
    /// With this many stand-ins, the share of them that fails is within 0.005 of the share of the real sets.
    static constexpr std::size_t usualStandIns = 8192;

    /// Without copies a shard may have several pools, each a queue of its own: all the first pools, then all the
    /// second. Each node's load is exact with any number of stand-ins.
    explicit Places(LayoutPtr layout, std::size_t poolsOfAShard = 1, std::size_t standIns = usualStandIns);

    const Layout& layout() const { return *layout_; }
    int count() const { return static_cast<int>(shards_.size() / copies_); }
    /// The shards, times their pools.
    std::size_t queues() const { return copies_ == 1 ? shards_.size() : layout_->shardCount(); }
    /// In rising order.
    std::span<const int> shardsOf(int place) const { return std::span(shards_).subspan(place * copies_, copies_); }

    /// The number of one of the layout's places, which may be new.
    int numberOf(int layoutPlace) {
        if (copies_ == 1)
            return layoutPlace;
        return numbers_[layoutPlace] < 0 ? add(layoutPlace) : numbers_[layoutPlace];
    }
    /// Each place's share of very many names.
    std::vector<PlaceShare> ofManyNames() const;
    /// And of the traffic to the background keys from this rank on.
    std::vector<PlaceShare> ofTail(const Workload& workload, int firstRank) const;

    /// Whether a number has been given out since the last call.
    bool takeNew() { return std::exchange(anyNew_, false); }
    /// Frees the numbers that were given out and are not marked.
    void keepOnly(const std::vector<bool>& marked);

private:
    void joinEqualSets(std::span<const PlaceShare> ranges);
    void drawStandIns(std::size_t standIns);
    int add(int layoutPlace);

    LayoutPtr layout_;
    std::size_t copies_;
    std::vector<int> shards_;
    std::vector<PlaceShare> spread_; // on a ring with copies: its first places
    std::vector<int> numbers_;       // by the layout's place; -1 without one
    std::vector<int> named_;         // the layout's place for each later number; -1 if it is free
    std::vector<int> free_;
    bool anyNew_ = false;
};

} // namespace hotlab
