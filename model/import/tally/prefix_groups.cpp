#include "model/import/tally/prefix_groups.h"

#include "model/import/tally/plan_names.h"
#include "model/placement/hashes.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t mostNamedGroups = 256; // past which a named prefix is mixed with others too
constexpr std::size_t mostMixedGroups = 16;
/// Of all traffic. A rarer prefix is more likely a tenant's id than a kind of thing.
constexpr double ownGroupShare = 0.001;

/// What each hash tag adds to the groups of busy prefixes, and again to the mixed ones.
constexpr std::size_t mostGroupsOfATag = 4;

/// Empty for no tag.
std::string taggedPrefixOf(std::string_view prefix, std::string_view tag) {
    return tag.empty() ? "" : fmt::format("{}{{{}}}:", prefix.substr(0, prefix.find('{')), tag);
}

} // namespace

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

std::set<std::string_view> PrefixGrouping::ownPrefixes(const Answers& answers) const {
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
    for (const Prefix& prefix : prefixes_) {
        const Claim unanswered = ofPlan.contains(prefix.text) ? Claim::Planned : Claim::Busy;
        const Claim claim = answers.dataOfPrefix(prefix.text) ? Claim::Answered : unanswered;
        Candidate& its = byText.try_emplace(prefix.text, Candidate{claim}).first->second;
        its.total += prefix.total;
        ++its.groups;
    }
    std::vector<std::pair<std::string_view, Candidate>> candidates;
    for (const auto& [text, its] : byText)
        if (its.claim != Claim::Busy || its.total >= ownGroupShare * total_)
            candidates.emplace_back(text, its);
    std::ranges::sort(candidates, {}, [](const auto& one) {
        return std::tuple{one.second.claim, -one.second.total, one.first};
    });
    std::set<std::string_view> own;
    std::size_t groups = 0;
    for (const auto& [text, its] : candidates)
        if (groups + its.groups <=
            (its.claim == Claim::Busy ? limits::families + mostGroupsOfATag * tags_.size() : mostNamedGroups)) {
            own.insert(text);
            groups += its.groups;
        }
    return own;
}

void PrefixGrouping::addGroups(std::string_view tag, const std::set<std::string_view>& own,
                               std::vector<PrefixGroup>& groups) {
    std::vector<Prefix*> busiestFirst;
    for (Prefix& prefix : prefixes_)
        if (prefix.tag == tag)
            busiestFirst.push_back(&prefix);
    std::ranges::sort(busiestFirst, {}, [](const Prefix* prefix) { return std::pair{-prefix->total, prefix->text}; });
    const std::size_t mostMixed = tag.empty() ? mostMixedGroups : mostGroupsOfATag;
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

std::vector<PrefixGroup> PrefixGrouping::close(const Answers& answers) {
    if (!tags_.empty())
        shareWrites();
    const std::set<std::string_view> own = ownPrefixes(answers);
    std::vector<PrefixGroup> groups;
    addGroups({}, own, groups);
    for (const std::string_view tag : tags_)
        addGroups(tag, own, groups);
    // A rare prefix that happens to be alone under one tag is not asked about if it is mixed under another.
    std::map<std::string_view, std::vector<std::size_t>> named;
    for (const Prefix& prefix : prefixes_)
        if (groups[prefix.group].prefix)
            named[prefix.text].push_back(prefix.group);
    for (const Prefix& prefix : prefixes_)
        if (const auto found = named.find(prefix.text); found != named.end() && !groups[prefix.group].prefix)
            for (const std::size_t group : found->second)
                groups[group].prefix.reset();
    return groups;
}

} // namespace hotlab
