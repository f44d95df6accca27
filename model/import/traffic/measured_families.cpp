#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/traffic/joined_groups.h"
#include "model/import/traffic/kinds_of_data.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace hotlab {
namespace {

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
    const auto isTakenForACounter = [&](const MeasuredKey& key) {
        return key.facts.writes == Increments && dataKinds.ofKey(key) == Data::Counter && !answers.plan &&
               !answers.dataOfEveryKey && !answers.dataOfPrefix(prefixOf(key.key)) &&
               !answers.dataByPrefix.contains(key.key);
    };
    if (const auto counter = std::ranges::find_if(measurement.busiest, isTakenForACounter);
        counter != measurement.busiest.end()) {
        const std::string_view prefix = prefixOf(counter->key);
        notes.push_back(
            fmt::format("Keys that are only incremented, such as {}, are counters. If the application uses the reply, "
                        "as for an ID or a rate limit, salting or merging would break that: give --data {}.",
                        cited(counter->key), cited(fmt::format("{}=exact", prefix.empty() ? counter->key : prefix))));
    }
    if (answers.data && answers.data != Data::Exact && dataKinds.openGroups().empty())
        notes.emplace_back(
            "--data is not used: what every key holds is known. To overrule that, give --data PREFIX=KIND.");
    for (const auto& answer : answers.dataByPrefix) {
        const std::string& given = answer.first;
        if (std::ranges::count(measurement.busiest, given, &MeasuredKey::key) == 0 &&
            std::ranges::none_of(measurement.groups, [&](const PrefixGroup& group) {
                return group.prefix && namesPrefix(given, *group.prefix);
            }))
            notes.push_back(
                fmt::format("--data for {} is not used: no key has that prefix, which runs up to the first :, # or /, "
                            "and no busy key has that name.",
                            cited(given)));
    }
    if (!measurement.busiest.empty() && dataKinds.hasOneHotItem(measurement.busiest.front()))
        notes.push_back(fmt::format(
            "One item has {} of the traffic of {}, so that key is one item, which no split can help.",
            formatPercent(measurement.busiest.front().topItemShare), cited(measurement.busiest.front().key)));
}

} // namespace

void formFamilies(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes) {
    const KindsOfData dataKinds(measurement, answers, settings.cluster.kind);
    const std::vector<std::size_t> familyOfGroup =
        joinGroups(traffic, measurement, answers, settings, dataKinds, notes);
    const std::optional<PlanNames> planNames = answers.plan ? std::optional(PlanNames(*answers.plan)) : std::nullopt;
    for (std::size_t number = 0; number < traffic.keys.size(); ++number) {
        KeyTraffic& key = traffic.keys[number];
        key.family = familyOfGroup[key.family];
        key.key.salted = false;
        key.isNeeded = key.isNeeded || answers.dataByPrefix.contains(key.key.key);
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
