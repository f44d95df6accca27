#include "model/import/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/allowed_names.h"
#include "model/import/kinds_of_data.h"
#include "model/placement/hashes.h"
#include "model/systems/system.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

/// Empty if the name has none, or if the cluster does not place keys by it.
std::string hashTagOf(std::string_view name, const Settings& settings) {
    const std::string_view tag = redisHashedPart(name);
    return std::string(systemOf(settings.cluster.kind).hasHashTags && tag.size() < name.size() ? tag : "");
}

/// What the stand-in names of a family that starts with this group begin with, if the group tells.
std::optional<std::string> keyPrefixFor(const PrefixGroup& group, const Settings& settings) {
    constexpr std::size_t longest = 200;
    const auto isUsable = [](const std::string& prefix) { return isAllowedName(prefix) && prefix.size() <= longest; };
    if (!hashTagOf(group.taggedPrefix, settings).empty())
        return isUsable(group.taggedPrefix) ? group.taggedPrefix
                                            : fmt::format("{{{}}}:", redisSlot(group.taggedPrefix));
    // Other groups may join it, and a hash tag would put them all on one shard.
    return group.prefix && isUsable(*group.prefix) && hashTagOf(*group.prefix, settings).empty() ? group.prefix
                                                                                                 : std::nullopt;
}

bool areSizesAlike(double a, double b) {
    return a == 0 || b == 0 || std::max(a, b) < 2 * std::min(a, b);
}

void joinBackground(FamilyTraffic& into, const FamilyTraffic& group) {
    addRates(into.background, group.background);
    into.keys += group.keys;
    into.busiestPerS = std::max(into.busiestPerS, group.busiestPerS);
    into.facts.add(group.facts);
}

/// The busiest family comes first.
void sortFamilies(MeasuredTraffic& traffic) {
    std::vector<double> perS;
    perS.reserve(traffic.families.size());
    for (const FamilyTraffic& family : traffic.families)
        perS.push_back(traffic.allPerS(family.background));
    for (const KeyTraffic& key : traffic.keys)
        perS[key.family] += traffic.allPerS(key.rates);
    std::vector<std::size_t> order(perS.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t family) { return perS[family]; });
    std::vector<FamilyTraffic> sorted;
    sorted.reserve(order.size());
    for (const std::size_t family : order)
        sorted.push_back(std::move(traffic.families[family]));
    traffic.families = std::move(sorted);
    for (KeyTraffic& key : traffic.keys)
        key.family = static_cast<std::size_t>(std::ranges::find(order, key.family) - order.begin());
}

void noteData(const MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
              const KindsOfData& dataKinds, ImportNotes& notes) {
    const auto unknown = std::ranges::find(traffic.keys, Data::Unknown,
                                           [&](const KeyTraffic& key) { return traffic.sourceOf(key).data(); });
    const bool hasUnknown = std::ranges::count(traffic.families, Data::Unknown,
                                               [](const FamilyTraffic& one) { return one.family.workload.data; }) > 0;
    if (unknown != traffic.keys.end() || hasUnknown)
        notes.push_back(
            fmt::format("The file does not say what the writes{} do, so that data is unknown, and no sure fix salts, "
                        "merges or caches it.",
                        unknown == traffic.keys.end() ? "" : " to " + cited(unknown->key.key)));
    if (answers.data && answers.data != Data::Exact && dataKinds.openGroups().empty())
        notes.emplace_back(
            "--data is not used: what every key holds is known. To overrule that, give --data PREFIX=KIND.");
    for (const auto& [given, data] : answers.dataByPrefix) {
        const Answers alone{.dataByPrefix = {{given, data}}};
        if (std::ranges::none_of(measurement.groups, [&](const PrefixGroup& group) {
                return group.prefix && alone.dataOfPrefix(*group.prefix);
            }))
            notes.push_back(
                fmt::format("--data for {} is not used: no key has that prefix, which runs up to the first :, # or /.",
                            cited(given)));
    }
    if (!measurement.busiest.empty() && dataKinds.hasOneHotItem(measurement.busiest.front()))
        notes.push_back(fmt::format(
            "One item has {} of the traffic of {}, so that key is one item, which no split can help.",
            formatPercent(measurement.busiest.front().topItemShare), cited(measurement.busiest.front().key)));
}

void noteNewFamilies(const MeasuredTraffic& traffic, const Answers& answers, ImportNotes& notes) {
    std::vector<std::string> tagged;
    std::vector<std::string> unplanned;
    for (std::size_t number = answers.plan ? answers.plan->families.size() : 0; number < traffic.families.size();
         ++number) {
        const FamilyTraffic& family = traffic.families[number];
        const std::string name = cited(family.family.workload.keyPrefix + "*");
        if (!family.hashTag.empty())
            tagged.push_back(name);
        else if (answers.plan && family.family.mitigations == Mitigations())
            unplanned.push_back(name);
    }
    if (!tagged.empty())
        notes.push_back(fmt::format(
            "Small keys that share a busy hash tag are all on one shard, so they are a family of their own: {}.",
            fmt::join(tagged, ", ")));
    if (!unplanned.empty())
        notes.push_back(fmt::format("Keys that are like none in the plan get none of its mitigations: {}.",
                                    fmt::join(unplanned, ", ")));
}

/// A family with no traffic yet, for a group that is like none so far. `planned` is null unless the plan has one for
/// keys with its prefix and its data.
Family newFamily(const PrefixGroup& group, Data data, const Family* planned, const Answers& answers,
                 const Settings& settings) {
    Family family = planned != nullptr ? *planned : settings.families.front();
    if (answers.plan && planned == nullptr) // its mitigations were not meant for these keys
        family = {{.hotKeys = {}, .itemBytes = family.workload.itemBytes}, {}};
    std::string& prefix = family.workload.keyPrefix;
    if (planned != nullptr || prefix == Workload().keyPrefix || !hashTagOf(group.taggedPrefix, settings).empty())
        prefix = keyPrefixFor(group, settings).value_or(Workload().keyPrefix);
    family.workload.data = data;
    return family;
}

double itemBytesOf(const Measurement& measurement, std::size_t group) {
    KeyFacts facts = measurement.groups[group].facts;
    for (const MeasuredKey& key : measurement.busiest)
        facts.add(key.group == group ? key.facts : KeyFacts());
    return facts.itemBytes();
}

/// Replaces the traffic's family for each group with fewer, and returns each group's.
std::vector<std::size_t> joinGroups(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                                    const Settings& settings, const KindsOfData& dataKinds) {
    const std::vector<FamilyTraffic> groups = std::exchange(traffic.families, {});
    std::vector<FamilyTraffic>& families = traffic.families;
    const RateCurve none(traffic.pieces.size());
    const std::size_t plannedFamilies = answers.plan ? settings.families.size() : 0;
    for (const Family& family : std::span(settings.families).first(plannedFamilies))
        families.push_back(
            {.family = family, .background = none, .hashTag = hashTagOf(family.workload.keyPrefix, settings)});
    std::vector<double> familyBytes(families.size()); // of its busiest group
    std::vector<std::size_t> familyOfGroup(groups.size(), limits::families);
    // The groups of a hash tag go first, so that each finds room for a family of its own.
    const auto tagOf = [&](std::size_t group) { return hashTagOf(measurement.groups[group].taggedPrefix, settings); };
    std::vector<std::size_t> order(groups.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t group) { return !tagOf(group).empty(); });
    for (const std::size_t group : order) {
        const Data data = dataKinds.ofGroup(group);
        const double bytes = itemBytesOf(measurement, group);
        // A plan's family changes its kind only for its first group, and locks that it did not know of get their own.
        const std::size_t planned = dataKinds.plannedFamilyOf(group).value_or(plannedFamilies);
        const bool followsPlan =
            planned < plannedFamilies && (families[planned].family.workload.data == data ||
                                          (data != Data::Exact && std::ranges::count(familyOfGroup, planned) == 0));
        const auto isAlike = [&](std::size_t family) {
            return !followsPlan && families[family].hashTag == tagOf(group) &&
                   families[family].family.workload.data == data && areSizesAlike(familyBytes[family], bytes);
        };
        std::size_t number = plannedFamilies;
        while (number < families.size() && !isAlike(number))
            ++number;
        if (followsPlan && families[planned].hashTag == tagOf(group)) {
            number = planned;
            families[number].family.workload.data = data;
        } else if (number == limits::families) { // no room: the last family holds the rest
            families[--number].family.workload.data = Data::Unknown;
        } else if (number == families.size()) {
            const Family* like = followsPlan ? &settings.families[planned] : nullptr;
            families.push_back({.family = newFamily(measurement.groups[group], data, like, answers, settings),
                                .background = none,
                                .hashTag = tagOf(group)});
            familyBytes.push_back(bytes);
        }
        joinBackground(families[number], groups[group]);
        familyOfGroup[group] = number;
    }
    return familyOfGroup;
}

} // namespace

void formFamilies(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes) {
    const KindsOfData dataKinds(measurement, answers, settings.cluster.kind);
    const std::vector<std::size_t> familyOfGroup = joinGroups(traffic, measurement, answers, settings, dataKinds);
    const std::optional<PlanNames> planNames = answers.plan ? std::optional(PlanNames(*answers.plan)) : std::nullopt;
    for (std::size_t number = 0; number < traffic.keys.size(); ++number) {
        KeyTraffic& key = traffic.keys[number];
        key.family = familyOfGroup[key.family];
        key.key.salted = false;
        if (const HotKey* listed = planNames ? planNames->hotKey(key.key.key) : nullptr) {
            key.key = *listed;
            key.family = keyNamed(*answers.plan, listed->key).source.at.family;
            key.isNeeded = true;
        }
        const Data data = dataKinds.ofKey(measurement.busiest[number]);
        key.key.data = data == traffic.families[key.family].family.workload.data ? OwnData::AsWorkload
                                                                                 : static_cast<OwnData>(data);
    }
    if (!answers.plan)
        sortFamilies(traffic);
    noteNewFamilies(traffic, answers, notes);
    noteData(traffic, measurement, answers, dataKinds, notes);
}

void nameBackgrounds(MeasuredTraffic& traffic) {
    std::set<std::string> taken;
    for (FamilyTraffic& family : traffic.families) {
        std::string& prefix = family.family.workload.keyPrefix;
        // The number of keys may yet grow.
        const auto isStandIn = [&](const KeyTraffic& key) {
            return backgroundRankOf({.keyPrefix = prefix, .keys = limits::keys, .hotKeys = {}}, key.key.key) > 0;
        };
        while (std::ranges::any_of(traffic.keys, isStandIn) || !taken.insert(prefix).second)
            prefix += standInMark;
    }
}

} // namespace hotlab
