#include "model/import/prefix_groups.h"

#include "model/base/limits.h"
#include "model/import/plan_names.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace hotlab {
namespace {

constexpr std::size_t mostNamedPrefixes = 64;
constexpr std::size_t mostMixedGroups = 16;
/// Of all traffic. A rarer prefix is more likely a tenant's id than a kind of thing.
constexpr double ownGroupShare = 0.001;

/// Empty if the key has no hash tag.
std::string taggedPrefixOf(std::string_view key) {
    const std::string_view tag = redisHashedPart(key);
    return tag.size() == key.size() ? "" : fmt::format("{}{{{}}}:", prefixOf(key.substr(0, key.find('{'))), tag);
}

} // namespace

TaggedPrefixes busyTaggedPrefixes(std::span<const std::string_view> names, std::span<const double> totals,
                                  std::span<const KeyId> named) {
    constexpr double leastShare = 0.01;                    // of all traffic
    constexpr std::size_t mostTags = limits::families - 4; // each may become a family
    boost::unordered_flat_map<std::string, double> byPrefix;
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        if (std::string prefix = taggedPrefixOf(names[key]); !prefix.empty())
            byPrefix[std::move(prefix)] += totals[key];
    for (const KeyId key : named)
        if (const auto found = byPrefix.find(taggedPrefixOf(names[key])); found != byPrefix.end())
            found->second -= totals[key];
    const double least = leastShare * (std::reduce(totals.begin(), totals.end()) - totals[failuresKey]);
    std::set<std::pair<double, std::string>, std::greater<>> busiestFirst;
    for (const auto& [prefix, total] : byPrefix)
        if (total >= least)
            busiestFirst.emplace(total, prefix);
    TaggedPrefixes busy;
    for (const auto& [total, prefix] : busiestFirst)
        if (busy.size() < mostTags)
            busy.insert(prefix);
    return busy;
}

std::uint32_t PrefixGrouping::add(std::string_view key, double total, const KeyFacts& facts) {
    const auto tagged = tagged_.empty() ? tagged_.end() : tagged_.find(taggedPrefixOf(key));
    const std::string_view text = tagged == tagged_.end() ? prefixOf(key) : *tagged;
    const auto [entry, isNew] = numbers_.try_emplace(text, static_cast<std::uint32_t>(prefixes_.size()));
    if (isNew)
        prefixes_.push_back({entry->first});
    prefixes_[entry->second].total += total;
    prefixes_[entry->second].facts.add(facts);
    return entry->second;
}

std::vector<PrefixGroup> PrefixGrouping::close(const Answers& answers) {
    std::set<std::string, std::less<>> ofPlan;
    if (answers.plan)
        for (const Source& source : sourcesOf(*answers.plan))
            ofPlan.emplace(prefixOf(source.name()));
    std::vector<Prefix*> busiestFirst;
    double all = 0;
    for (Prefix& prefix : prefixes_) {
        if (!tagged_.contains(prefix.text))
            busiestFirst.push_back(&prefix);
        all += prefix.total;
    }
    std::ranges::sort(busiestFirst, [](const Prefix* a, const Prefix* b) {
        return a->total != b->total ? a->total > b->total : a->text < b->text;
    });

    std::vector<PrefixGroup> groups;
    std::map<std::pair<WriteKinds, int>, std::size_t> mixed; // by their writes, and the power of two of their size
    for (Prefix* prefix : busiestFirst) {
        const std::size_t own = groups.size() - mixed.size();
        const bool isNamed = answers.dataOfPrefix(prefix->text) || ofPlan.contains(prefix->text);
        prefix->group = groups.size();
        if (isNamed ? own < mostNamedPrefixes : own < limits::families && prefix->total >= ownGroupShare * all) {
            groups.push_back({std::string(prefix->text)});
            continue;
        }
        const std::pair likeness{prefix->facts.writes, std::ilogb(std::max(prefix->facts.itemBytes(), 1.0))};
        const auto found =
            mixed.size() < mostMixedGroups ? mixed.try_emplace(likeness, groups.size()).first : mixed.find(likeness);
        prefix->group = found == mixed.end() ? mixed.rbegin()->second : found->second;
        if (prefix->group == groups.size())
            groups.push_back({std::string(prefix->text)});
        else
            groups[prefix->group].prefix.reset();
    }
    for (const std::string& text : tagged_) {
        prefixes_[numbers_.at(text)].group = groups.size();
        groups.push_back({.prefix = std::string(prefixOf(text)), .taggedPrefix = text});
    }
    return groups;
}

} // namespace hotlab
