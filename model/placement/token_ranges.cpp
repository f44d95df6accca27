#include "model/base/limits.h"
#include "model/placement/halving.h"
#include "model/placement/hashes.h"
#include "model/placement/placements.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hotlab {
namespace {

constexpr std::uint64_t lastOffset = std::numeric_limits<std::uint64_t>::max();

/// A point among all items: a token, and how far through the items under that token.
struct ItemPoint {
    std::uint64_t offset = 0;
    double within = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in what the compiler generates
    auto operator<=>(const ItemPoint&) const = default;
};

struct TokenRange {
    ItemPoint start;
    int partition = 0;
};

/// Each partition is one range. A split adds a partition for the upper part, and ranges never merge.
class TokenRanges final : public Placement {
public:
    explicit TokenRanges(std::vector<TokenRange> ranges)
        : ranges_(std::move(ranges)), sliceShift_(64 - std::bit_width(ranges_.size())) {
        std::ranges::sort(ranges_, {}, &TokenRange::start);
        std::uint32_t range = 0;
        for (std::uint64_t slice = 0; slice <= lastOffset >> sliceShift_; ++slice) {
            while (endOf(range) <= ItemPoint{slice << sliceShift_})
                ++range;
            firstOfSlice_.push_back(range);
        }
        firstOfSlice_.push_back(static_cast<std::uint32_t>(ranges_.size() - 1));
    }

    int shardCount() const override { return static_cast<int>(ranges_.size()); }
    int placeOf(std::string_view name) const override { return ranges_[rangeOf(tokenOffset(name))].partition; }
    bool splitsNames() const override { return true; }
    std::string hashOf(std::string_view name) const override { return std::to_string(murmur3Token(name)); }
    double positionOf(std::string_view name) const override { return partOfRing(tokenOffset(name)); }

    void addPlacesOf(std::string_view name, std::vector<PlaceShare>& places) const override {
        const std::uint64_t offset = tokenOffset(name);
        for (std::size_t range = rangeOf(offset); range < ranges_.size() && ranges_[range].start.offset <= offset;
             ++range) {
            const auto [from, to] = itemsIn(range, offset);
            places.push_back({ranges_[range].partition, to - from});
        }
    }

    std::vector<double> shares() const override {
        std::vector<double> shares(ranges_.size());
        for (std::size_t range = 0; range < ranges_.size(); ++range)
            shares[ranges_[range].partition] = partOfRing(lengthOf(range));
        return shares;
    }

    std::vector<Arc> arcs() const override {
        std::vector<Arc> arcs;
        for (std::size_t range = 0; range < ranges_.size(); ++range)
            arcs.push_back(
                {partOfRing(ranges_[range].start.offset), partOfRing(endOf(range).offset), ranges_[range].partition});
        return arcs;
    }

    /// More capacity halves every range that is too wide for its share of it.
    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& checkpoint) const override {
        std::vector<TokenRange> ranges = ranges_;
        for (std::size_t range = 0; range < ranges_.size(); ++range)
            if (partOfRing(lengthOf(range)) * cluster.shards > 1 + 1e-9)
                cutAt({ranges_[range].start.offset + lengthOf(range) / 2}, ranges);
        const PlacementPtr halved = ifCut(std::move(ranges));
        const PlacementPtr further = halved ? halved->changedTo(cluster, checkpoint) : nullptr;
        return further ? further : halved;
    }

    PlacementPtr split(std::span<const HotShard> hot, std::span<const double> /*loads*/) const override {
        std::vector<TokenRange> ranges = ranges_;
        for (const HotShard& shard : hot) {
            const std::size_t range = std::ranges::find(ranges_, shard.shard, &TokenRange::partition) - ranges_.begin();
            const std::optional<ItemPoint> cut = middleOf(range, shard);
            if (cut && *cut > ranges_[range].start && *cut < endOf(range))
                cutAt(*cut, ranges);
        }
        return ifCut(std::move(ranges));
    }

private:
    static void cutAt(ItemPoint point, std::vector<TokenRange>& ranges) {
        if (ranges.size() < limits::shards)
            ranges.push_back({point, static_cast<int>(ranges.size())});
    }

    PlacementPtr ifCut(std::vector<TokenRange> ranges) const {
        return ranges.size() == ranges_.size() ? nullptr : std::make_shared<TokenRanges>(std::move(ranges));
    }

    /// The range that holds a token's first item.
    std::size_t rangeOf(std::uint64_t offset) const {
        const std::uint64_t slice = offset >> sliceShift_;
        const auto first = ranges_.begin() + firstOfSlice_[slice];
        const auto last = ranges_.begin() + firstOfSlice_[slice + 1];
        return std::ranges::upper_bound(first + 1, last + 1, ItemPoint{offset}, {}, &TokenRange::start) -
               ranges_.begin() - 1;
    }
    ItemPoint endOf(std::size_t range) const {
        return range + 1 < ranges_.size() ? ranges_[range + 1].start : ItemPoint{lastOffset, 1};
    }
    std::uint64_t lengthOf(std::size_t range) const { return endOf(range).offset - ranges_[range].start.offset; }

    /// The part of one token's items that a range holds.
    std::pair<double, double> itemsIn(std::size_t range, std::uint64_t offset) const {
        const ItemPoint start = ranges_[range].start;
        const ItemPoint end = endOf(range);
        return {start.offset == offset ? start.within : 0, end.offset == offset ? end.within : 1};
    }

    std::optional<ItemPoint> middleOf(std::size_t range, const HotShard& shard) const {
        std::vector<std::pair<std::uint64_t, const WeightedName*>> names;
        for (const WeightedName& name : shard.names)
            names.emplace_back(tokenOffset(name.name), &name);
        std::ranges::sort(names);
        // Pieces alternate: the gap before a name, then the name; a last gap closes the range.
        std::vector<Piece> pieces;
        std::vector<std::uint64_t> edges{ranges_[range].start.offset};
        const auto addGapUpTo = [&](std::uint64_t offset) {
            const double part = partOfRing(offset - edges.back()) / std::max(partOfRing(lengthOf(range)), 0x1p-64);
            pieces.push_back({shard.otherLoad * part, true});
            edges.push_back(offset);
        };
        for (const auto& [offset, name] : names) {
            addGapUpTo(offset);
            pieces.push_back({name->load, name->divisible});
        }
        addGapUpTo(endOf(range).offset);

        const std::optional<Halving> cut = halve(pieces);
        if (!cut)
            return std::nullopt;
        const std::uint64_t from = edges[cut->piece / 2];
        const std::uint64_t to = edges[cut->piece / 2 + 1];
        if (cut->piece % 2 == 0)
            return ItemPoint{from + 1 + static_cast<std::uint64_t>(static_cast<double>(to - from) * cut->within)};
        const auto [first, last] = itemsIn(range, to);
        return ItemPoint{to, std::lerp(first, last, cut->within)};
    }

    std::vector<TokenRange> ranges_;
    // The ring in equal slices, a few more than there are ranges, so that a search has only one or two to look at.
    std::uint64_t sliceShift_;
    std::vector<std::uint32_t> firstOfSlice_; // the range in which each slice starts, and then the last range
};

} // namespace

PlacementPtr equalTokenRanges(int partitions) {
    const auto count = static_cast<std::uint64_t>(partitions);
    std::vector<TokenRange> ranges;
    // i * 2^64 / count, rounded up, without a wider type.
    for (std::uint64_t i = 0; i < count; ++i)
        ranges.push_back(
            {{lastOffset / count * i + ((lastOffset % count + 1) * i + count - 1) / count}, static_cast<int>(i)});
    return std::make_shared<TokenRanges>(std::move(ranges));
}

} // namespace hotlab
