#pragma once

#include "model/import/measurement.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab {

/// Sorts keys into a few groups. A busy prefix is a group of its own, and the others are grouped by their writes and
/// their size. The keys' names must outlive it.
class PrefixGrouping {
public:
    /// Returns the number of the key's prefix.
    std::uint32_t add(std::string_view key, double total, const KeyFacts& facts);
    /// Ends the adding, and gives the groups, still empty and the busiest first. A prefix that the answers or their
    /// plan name is a group of its own too.
    std::vector<PrefixGroup> close(const Answers& answers);
    std::size_t groupOf(std::uint32_t prefix) const { return prefixes_[prefix].group; }

private:
    struct Prefix {
        std::string_view text;
        double total = 0;
        KeyFacts facts = {};
        std::size_t group = 0;
    };

    boost::unordered_flat_map<std::string_view, std::uint32_t> numbers_;
    std::vector<Prefix> prefixes_;
};

} // namespace hotlab
