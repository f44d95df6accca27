#pragma once

#include "model/import/measurement.h"
#include "model/import/sample_log.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace hotlab {

using TaggedPrefixes = std::set<std::string, std::less<>>;

/// Such as `cart:{acme}:`, for each hash tag whose small keys add up to much traffic. Redis keeps those on one shard.
/// The lists are by KeyId, and the `named` keys are not small.
TaggedPrefixes busyTaggedPrefixes(std::span<const std::string_view> names, std::span<const double> totals,
                                  std::span<const KeyId> named);

/// Sorts keys into a few groups. A busy prefix or tagged prefix is a group of its own, and the others are grouped by
/// their writes and their size. The keys' names must outlive it.
class PrefixGrouping {
public:
    explicit PrefixGrouping(TaggedPrefixes tagged) : tagged_(std::move(tagged)) {}

    /// Returns the number of the key's prefix.
    std::uint32_t add(std::string_view key, double total, const KeyFacts& facts);
    /// Ends the adding, and gives the groups, still empty, the busiest first and the tagged ones last. A prefix that
    /// the answers or their plan name is a group of its own too.
    std::vector<PrefixGroup> close(const Answers& answers);
    std::size_t groupOf(std::uint32_t prefix) const { return prefixes_[prefix].group; }

private:
    struct Prefix {
        std::string_view text;
        double total = 0;
        KeyFacts facts = {};
        std::size_t group = 0;
    };

    TaggedPrefixes tagged_;
    boost::unordered_flat_map<std::string_view, std::uint32_t> numbers_;
    std::vector<Prefix> prefixes_;
};

} // namespace hotlab
