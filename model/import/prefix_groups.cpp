#include "model/import/prefix_groups.h"

#include "model/base/limits.h"
#include "model/import/plan_names.h"
#include "model/scenario/sources.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace hotlab {
namespace {

constexpr std::size_t mostNamedPrefixes = 64;
constexpr std::size_t mostMixedGroups = 16;
/// Of all traffic. A rarer prefix is more likely a tenant's id than a kind of thing.
constexpr double ownGroupShare = 0.001;

} // namespace

std::uint32_t PrefixGrouping::add(std::string_view key, double total, const KeyFacts& facts) {
    const auto [entry, isNew] = numbers_.try_emplace(prefixOf(key), static_cast<std::uint32_t>(prefixes_.size()));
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
    return groups;
}

} // namespace hotlab
