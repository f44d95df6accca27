#pragma once

#include "model/base/limits.h"
#include "model/import/measurement.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace hotlab {

/// Sorts keys into a few groups. A busy prefix is a group of its own, and the others are grouped by their writes and
/// their size. The keys of each of the busiest hash tags are grouped apart from all others. The keys' names must
/// outlive it.
class PrefixGrouping {
public:
    /// Each may become a family.
    static constexpr std::size_t mostTags = limits::families - 4;

    explicit PrefixGrouping(std::vector<std::string_view> busyTags);

    /// Returns the number of the key's prefix.
    std::uint32_t add(std::string_view key, double total, const KeyFacts& facts);
    /// Ends the adding, and gives the groups, the busiest first and those of a hash tag last. They have only the kinds
    /// of write of their prefixes so far. A prefix that the answers or their plan name is a group of its own too.
    std::vector<PrefixGroup> close(const Answers& answers);
    std::size_t groupOf(std::uint32_t prefix) const { return prefixes_[prefix].group; }

private:
    /// The keys with one prefix and one busy tag, or none.
    struct Prefix {
        std::string_view text;
        std::string_view tag;
        double total = 0;
        KeyFacts facts = {};
        std::size_t group = 0;
    };

    /// Gives each prefix the kinds of write that it has under any tag, so that a lock among them is not missed.
    void shareWrites();
    /// The prefixes that are a group of their own. That holds under every tag, so that an answer about a prefix
    /// reaches all its keys.
    std::set<std::string_view> ownPrefixes(const Answers& answers) const;
    void addGroups(std::string_view tag, const std::set<std::string_view>& own, std::vector<PrefixGroup>& groups);

    std::vector<std::string_view> tags_;
    boost::unordered_flat_map<std::pair<std::string_view, std::string_view>, std::uint32_t> numbers_;
    std::vector<Prefix> prefixes_;
    double total_ = 0;
};

} // namespace hotlab
