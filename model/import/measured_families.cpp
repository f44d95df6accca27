#include "model/import/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/allowed_names.h"
#include "model/import/kinds_of_data.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

/// A hash tag in it would put all its keys on one shard, which a single node's keys do not show.
bool canNameAFamily(const std::optional<std::string>& prefix, const Measurement& measurement) {
    constexpr std::size_t longest = 200;
    return prefix && isAllowedName(*prefix) && prefix->size() <= longest &&
           !(measurement.isOfOneNode && prefix->find('{') != std::string::npos);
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

/// A family with no traffic yet, for a group that is like none so far.
Family newFamily(const PrefixGroup& group, Data data, const Measurement& measurement, const Answers& answers,
                 const Settings& settings) {
    Family family = settings.families.front();
    if (answers.plan) // its mitigations were not meant for these keys
        family = {{.hotKeys = {}, .itemBytes = family.workload.itemBytes}, {}};
    if (canNameAFamily(group.prefix, measurement) && family.workload.keyPrefix == Workload().keyPrefix)
        family.workload.keyPrefix = group.prefix.value_or("");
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
    for (std::size_t number = 0; number < plannedFamilies; ++number)
        families.push_back({settings.families[number], none});
    std::vector<double> familyBytes(families.size()); // of its busiest group
    std::vector<std::size_t> familyOfGroup;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const Data data = dataKinds.ofGroup(group);
        const double bytes = itemBytesOf(measurement, group);
        // A plan's family changes its kind only for its first group, and locks that it did not know of get their own.
        const std::optional<std::size_t> planned = dataKinds.plannedFamilyOf(group);
        const bool followsPlan = planned && (families[*planned].family.workload.data == data ||
                                             (data != Data::Exact && std::ranges::count(familyOfGroup, *planned) == 0));
        std::size_t number = followsPlan ? planned.value_or(0) : plannedFamilies;
        while (!followsPlan && number < families.size() &&
               !(families[number].family.workload.data == data && areSizesAlike(familyBytes[number], bytes)))
            ++number;
        if (number == limits::families) { // no room: the last family holds the rest
            families[--number].family.workload.data = Data::Unknown;
        } else if (number == families.size()) {
            families.push_back({newFamily(measurement.groups[group], data, measurement, answers, settings), none});
            familyBytes.push_back(bytes);
        } else if (Workload& workload = families[number].family.workload; answers.plan) {
            workload.data = data;
        } else if (workload.keyPrefix.find('{') != std::string::npos) { // this group's keys lack that hash tag
            workload.keyPrefix = Workload().keyPrefix;
        }
        joinBackground(families[number], groups[group]);
        familyOfGroup.push_back(number);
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
    else if (traffic.families.size() > settings.families.size())
        notes.push_back(fmt::format(
            "The log has keys that are like none in the plan, such as {}. They get none of its mitigations.",
            cited(traffic.families[settings.families.size()].family.workload.keyPrefix + "*")));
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
