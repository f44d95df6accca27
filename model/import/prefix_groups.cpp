#include "model/import/prefix_groups.h"

#include "model/import/plan_names.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <set>

namespace hotlab {
namespace {

constexpr std::size_t mostGroups = 128; // past which a named prefix is mixed with others too
constexpr std::size_t mostMixedGroups = 16;
/// Of all traffic. A rarer prefix is more likely a tenant's id than a kind of thing.
constexpr double ownGroupShare = 0.001;

/// Of each hash tag, for its own prefixes and again for the mixed ones.
constexpr std::size_t mostGroupsOfATag = 4;

/// Empty for no tag.
std::string taggedPrefixOf(std::string_view prefix, std::string_view tag) {
    return tag.empty() ? "" : fmt::format("{}{{{}}}:", prefix.substr(0, prefix.find('{')), tag);
}

} // namespace

std::vector<std::string_view> busyHashTags(std::span<const std::string_view> names, std::span<const double> totals,
                                           std::span<const KeyId> named) {
    constexpr double leastShare = 0.01; // of all traffic
    boost::unordered_flat_map<std::string_view, double> byTag;
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        if (const std::string_view tag = redisHashTag(names[key]); !tag.empty())
            byTag[tag] += totals[key];
    for (const KeyId key : named)
        if (const std::string_view tag = redisHashTag(names[key]); !tag.empty())
            byTag[tag] -= totals[key];
    const double least = leastShare * (std::reduce(totals.begin(), totals.end()) - totals[failuresKey]);
    std::vector<std::string_view> busy;
    for (const auto& [tag, total] : byTag)
        if (total >= least)
            busy.push_back(tag);
    std::ranges::sort(busy, {}, [&](std::string_view tag) { return std::pair{-byTag[tag], tag}; });
    return busy;
}

PrefixGrouping::PrefixGrouping(std::vector<std::string_view> busyTags) : tags_(std::move(busyTags)) {
    tags_.resize(std::min(tags_.size(), mostTags));
}

std::uint32_t PrefixGrouping::add(std::string_view key, double total, const KeyFacts& facts) {
    const auto busy = std::ranges::find(tags_, redisHashTag(key));
    const std::string_view tag = busy == tags_.end() ? "" : *busy;
    const auto [entry, isNew] =
        numbers_.try_emplace({prefixOf(key), tag}, static_cast<std::uint32_t>(prefixes_.size()));
    if (isNew)
        prefixes_.push_back({prefixOf(key), tag});
    prefixes_[entry->second].total += total;
    prefixes_[entry->second].facts.add(facts);
    total_ += total;
    return entry->second;
}

void PrefixGrouping::shareWrites() {
    boost::unordered_flat_map<std::string_view, WriteKinds> byText;
    for (const Prefix& prefix : prefixes_)
        byText[prefix.text] |= prefix.facts.writes;
    for (Prefix& prefix : prefixes_)
        prefix.facts.writes = byText[prefix.text];
}

void PrefixGrouping::addGroups(std::string_view tag, const std::function<bool(std::string_view)>& isNamed,
                               std::vector<PrefixGroup>& groups) {
    std::vector<Prefix*> busiestFirst;
    for (Prefix& prefix : prefixes_)
        if (prefix.tag == tag)
            busiestFirst.push_back(&prefix);
    std::ranges::sort(busiestFirst, {}, [](const Prefix* prefix) { return std::pair{-prefix->total, prefix->text}; });
    const auto [mostOwn, mostMixed] =
        tag.empty() ? std::pair{limits::families, mostMixedGroups} : std::pair{mostGroupsOfATag, mostGroupsOfATag};
    std::size_t own = 0;
    std::map<std::pair<WriteKinds, int>, std::size_t> mixed; // by their writes, and the power of two of their size
    for (Prefix* prefix : busiestFirst) {
        prefix->group = groups.size();
        if (isNamed(prefix->text) ? groups.size() < mostGroups
                                  : own < mostOwn && prefix->total >= ownGroupShare * total_) {
            ++own;
        } else {
            const std::pair likeness{prefix->facts.writes, std::ilogb(std::max(prefix->facts.itemBytes(), 1.0))};
            const auto found =
                mixed.size() < mostMixed ? mixed.try_emplace(likeness, groups.size()).first : mixed.find(likeness);
            prefix->group = found == mixed.end() ? mixed.rbegin()->second : found->second;
        }
        if (prefix->group == groups.size())
            groups.push_back({.prefix = std::string(prefix->text), .taggedPrefix = taggedPrefixOf(prefix->text, tag)});
        else
            groups[prefix->group].prefix.reset();
        groups[prefix->group].facts.writes |= prefix->facts.writes;
    }
}

std::vector<PrefixGroup> PrefixGrouping::close(const Answers& answers) {
    std::set<std::string, std::less<>> ofPlan;
    if (answers.plan)
        for (const Source& source : sourcesOf(*answers.plan))
            ofPlan.emplace(prefixOf(source.name()));
    const auto isNamed = [&](std::string_view prefix) {
        return answers.dataOfPrefix(prefix) || ofPlan.contains(prefix);
    };
    if (!tags_.empty())
        shareWrites();
    std::vector<PrefixGroup> groups;
    addGroups({}, isNamed, groups);
    for (const std::string_view tag : tags_)
        addGroups(tag, isNamed, groups);
    return groups;
}

} // namespace hotlab
