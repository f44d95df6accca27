#include "model/import/tally/ranking.h"

#include "model/base/limits.h"
#include "model/import/tally/key_names.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace hotlab {
namespace {

/// Each may become a family.
constexpr std::size_t maxTags = limits::families - 4;
constexpr std::size_t maxNamedGroups = 256; // past which a named prefix is mixed with others too
constexpr std::size_t maxMixedGroups = 16;
/// Of all traffic. A rarer prefix is more likely a tenant's id than a kind of thing.
constexpr double ownGroupShare = 0.001;

/// What each hash tag adds to the groups of busy prefixes, and again to the mixed ones.
constexpr std::size_t maxGroupsOfATag = 4;

/// Empty for no tag.
std::string taggedPrefixOf(std::string_view prefix, std::string_view tag) {
    return tag.empty() ? "" : fmt::format("{}{{{}}}:", prefix.substr(0, prefix.find('{')), tag);
}

/// The keys with one prefix and one busy tag, or none.
struct Prefix {
    std::string_view text;
    std::string_view tag;
    double total = 0;
    KeyFacts facts = {};
    std::size_t group = 0;
};

/// Gives each prefix the kinds of write that it has under any tag, so that a lock among them is not missed.
void shareWrites(std::span<Prefix> prefixes) {
    boost::unordered_flat_map<std::string_view, WriteKinds> byText;
    for (const Prefix& prefix : prefixes)
        byText[prefix.text] |= prefix.facts.writes;
    for (Prefix& prefix : prefixes)
        prefix.facts.writes = byText[prefix.text];
}

/// The prefixes that are a group of their own. That holds under every tag, so that an answer about a prefix
/// reaches all its keys.
std::set<std::string_view> ownPrefixes(std::span<const Prefix> prefixes, double total, std::size_t tags,
                                       const Answers& answers) {
    std::set<std::string, std::less<>> ofPlan;
    if (answers.plan)
        for (const Source& source : sourcesOf(*answers.plan))
            ofPlan.emplace(prefixOf(source.name()));
    enum class Claim : std::uint8_t { Answered, Planned, Busy };
    struct Candidate {
        Claim claim;
        double total = 0;
        std::size_t groups = 0;
    };
    boost::unordered_flat_map<std::string_view, Candidate> byText;
    for (const Prefix& prefix : prefixes) {
        const Claim unanswered = ofPlan.contains(prefix.text) ? Claim::Planned : Claim::Busy;
        const Claim claim = answers.dataOfPrefix(prefix.text) ? Claim::Answered : unanswered;
        Candidate& its = byText.try_emplace(prefix.text, Candidate{claim}).first->second;
        its.total += prefix.total;
        ++its.groups;
    }
    std::vector<std::pair<std::string_view, Candidate>> candidates;
    for (const auto& [text, its] : byText)
        if (its.claim != Claim::Busy || its.total >= ownGroupShare * total)
            candidates.emplace_back(text, its);
    std::ranges::sort(candidates, {}, [](const auto& one) {
        return std::tuple{one.second.claim, -one.second.total, one.first};
    });
    std::set<std::string_view> own;
    std::size_t groups = 0;
    for (const auto& [text, its] : candidates)
        if (groups + its.groups <=
            (its.claim == Claim::Busy ? limits::families + maxGroupsOfATag * tags : maxNamedGroups)) {
            own.insert(text);
            groups += its.groups;
        }
    return own;
}

void addGroups(std::span<Prefix> prefixes, std::string_view tag, const std::set<std::string_view>& own,
               std::vector<PrefixGroup>& groups) {
    std::vector<Prefix*> busiestFirst;
    for (Prefix& prefix : prefixes)
        if (prefix.tag == tag)
            busiestFirst.push_back(&prefix);
    std::ranges::sort(busiestFirst, {}, [](const Prefix* prefix) { return std::pair{-prefix->total, prefix->text}; });
    const std::size_t mostMixed = tag.empty() ? maxMixedGroups : maxGroupsOfATag;
    std::map<std::pair<WriteKinds, int>, std::size_t> mixed; // by their writes, and the power of two of their size
    for (Prefix* prefix : busiestFirst) {
        prefix->group = groups.size();
        if (!own.contains(prefix->text)) {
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

std::vector<PrefixGroup> groupsOf(std::span<Prefix> prefixes, double total, std::span<const std::string_view> tags,
                                  const Answers& answers) {
    if (!tags.empty())
        shareWrites(prefixes);
    const std::set<std::string_view> own = ownPrefixes(prefixes, total, tags.size(), answers);
    std::vector<PrefixGroup> groups;
    addGroups(prefixes, {}, own, groups);
    for (const std::string_view tag : tags)
        addGroups(prefixes, tag, own, groups);
    // A rare prefix that happens to be alone under one tag is not asked about if it is mixed under another.
    std::map<std::string_view, std::vector<std::size_t>> named;
    for (const Prefix& prefix : prefixes)
        if (groups[prefix.group].prefix)
            named[prefix.text].push_back(prefix.group);
    for (const Prefix& prefix : prefixes)
        if (const auto found = named.find(prefix.text); found != named.end() && !groups[prefix.group].prefix)
            for (const std::size_t group : found->second)
                groups[group].prefix.reset();
    return groups;
}

} // namespace

std::vector<std::uint16_t> groupByPrefix(const TalliedKeys& keys, std::vector<std::string_view> busyTags,
                                         const Answers& answers, Measurement& measurement) {
    measurement.lacksBusyTags = busyTags.size() > maxTags;
    busyTags.resize(std::min(busyTags.size(), maxTags));
    const std::vector<double>& totals = keys.tally->totals();
    boost::unordered_flat_map<std::pair<std::string_view, std::string_view>, std::uint32_t> numbers;
    std::vector<Prefix> prefixes;
    std::vector<std::uint32_t> prefixOfKey(totals.size());
    double total = 0;
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key) {
        if (totals[key] <= 0)
            continue;
        const std::string_view text = prefixOf(keys.names[key]);
        const auto busy = std::ranges::find(busyTags, redisHashTag(keys.names[key]));
        const std::string_view tag = busy == busyTags.end() ? std::string_view() : *busy;
        const auto [entry, isNew] = numbers.try_emplace({text, tag}, static_cast<std::uint32_t>(prefixes.size()));
        if (isNew)
            prefixes.push_back({text, tag});
        prefixOfKey[key] = entry->second;
        prefixes[entry->second].total += totals[key];
        prefixes[entry->second].facts.add(keys.tally->factsOf(key));
        total += totals[key];
    }
    measurement.groups = groupsOf(prefixes, total, busyTags, answers);
    std::vector<std::uint16_t> groupOfKey(totals.size());
    for (KeyId key = failuresKey + 1; key < totals.size(); ++key)
        groupOfKey[key] = totals[key] > 0 ? static_cast<std::uint16_t>(prefixes[prefixOfKey[key]].group) : 0;
    return groupOfKey;
}

} // namespace hotlab
