#include "model/import/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/allowed_names.h"
#include "model/import/kinds_of_data.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>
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
              const KindsOfData& kinds, ImportNotes& notes) {
    const auto unknown = std::ranges::find(traffic.keys, Data::Unknown,
                                           [&](const KeyTraffic& key) { return traffic.sourceOf(key).data(); });
    const bool hasUnknown = std::ranges::count(traffic.families, Data::Unknown,
                                               [](const FamilyTraffic& one) { return one.family.workload.data; }) > 0;
    if (unknown != traffic.keys.end() || hasUnknown)
        notes.push_back(
            fmt::format("The file does not say what the writes{} do, so that data is unknown, and no sure fix salts, "
                        "merges or caches it. "
                        "Give --data counter, log, collection, item or exact, or --data PREFIX=KIND for one family.",
                        unknown == traffic.keys.end() ? "" : " to " + cited(unknown->key.key)));
    if (answers.data && answers.data != Data::Exact && kinds.openGroups().empty())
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
    if (!measurement.busiest.empty() && kinds.hasOneHotItem(measurement.busiest.front()))
        notes.push_back(fmt::format(
            "One item has {} of the traffic of {}, so that key is one item, which no split can help.",
            formatPercent(measurement.busiest.front().topItemShare), cited(measurement.busiest.front().key)));
}

struct ItemSize {
    int bytes = 0;
    int itemsPerRead = 1;
    double writeUnitsFactor = 1;
};

/// A read of a log or a collection returns several items. One item is as large as the larger of its reads and writes.
ItemSize itemSizeOf(const KeyFacts& facts, Data data, Kind kind) {
    const bool hasUnits = isBilledByUnit(kind);
    const double readBytes = facts.sizes[Read].meanBytes();
    const Sizes& writes = facts.sizes[Write];
    const double mostRead = hasUnits ? limits::dynamoItemBytes : 1e9; // a query returns more than an item holds
    const double bytes =
        std::max(writes.meanBytes(), isOneItem(data) || writes.requests == 0 ? std::min(readBytes, mostRead) : 0);
    ItemSize size{static_cast<int>(std::clamp(std::round(bytes), 1.0, 1e9))};
    if (!isOneItem(data))
        size.itemsPerRead = static_cast<int>(std::clamp(std::round(readBytes / size.bytes), 1.0, 1e6));
    if (hasUnits && writes.requests > 0)
        size.writeUnitsFactor =
            std::clamp(std::round(1e3 * writes.writeUnits / writes.requests / dynamo::writeUnits(size.bytes)) / 1e3,
                       0.001, 1000.0);
    return size;
}

} // namespace

void formFamilies(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes) {
    const KindsOfData kinds(measurement, answers, settings.cluster.kind);
    const std::vector<FamilyTraffic> groups = std::exchange(traffic.families, {});
    std::vector<FamilyTraffic>& families = traffic.families;
    const RateCurve none(traffic.pieces.size());
    for (std::size_t planned = 0; answers.plan && planned < settings.families.size(); ++planned)
        families.push_back({settings.families[planned], none});
    std::vector<double> familyBytes(families.size()); // of its busiest group
    std::vector<std::size_t> familyOfGroup;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const Data data = kinds.ofGroup(group);
        KeyFacts facts = groups[group].facts;
        for (const MeasuredKey& key : measurement.busiest)
            facts.add(key.group == group ? key.facts : KeyFacts());
        std::size_t number = kinds.plannedFamilyOf(group).value_or(0);
        while (
            !kinds.plannedFamilyOf(group) && number < families.size() &&
            !(families[number].family.workload.data == data && areSizesAlike(familyBytes[number], facts.itemBytes())))
            ++number;
        if (number == limits::families) { // no room: the last family holds the rest
            families[--number].family.workload.data = Data::Unknown;
        } else if (number == families.size()) {
            const std::optional<std::string>& prefix = measurement.groups[group].prefix;
            Family family = answers.plan
                                ? Family{{.hotKeys = {}, .itemBytes = settings.families.front().workload.itemBytes}, {}}
                                : settings.families.front();
            if (canNameAFamily(prefix, measurement) && family.workload.keyPrefix == Workload().keyPrefix)
                family.workload.keyPrefix = prefix.value_or("");
            family.workload.data = data;
            families.push_back({family, none});
            familyBytes.push_back(facts.itemBytes());
        } else {
            Workload& workload = families[number].family.workload;
            workload.data = data;
            if (!answers.plan && workload.keyPrefix.find('{') != std::string::npos) // the other keys lack that tag
                workload.keyPrefix = Workload().keyPrefix;
        }
        joinBackground(families[number], groups[group]);
        familyOfGroup.push_back(number);
    }
    const std::optional<PlanNames> planNames = answers.plan ? std::optional(PlanNames(*answers.plan)) : std::nullopt;
    for (std::size_t number = 0; number < traffic.keys.size(); ++number) {
        KeyTraffic& key = traffic.keys[number];
        key.family = familyOfGroup[key.family];
        key.key.salted = false;
        if (const HotKey* planned = planNames ? planNames->hotKey(key.key.key) : nullptr) {
            key.key = *planned;
            key.family = keyNamed(*answers.plan, planned->key).source.at.family;
            key.isNeeded = true;
        }
        const Data data = kinds.ofKey(measurement.busiest[number]);
        key.key.data =
            data == families[key.family].family.workload.data ? OwnData::AsWorkload : static_cast<OwnData>(data);
    }
    if (!answers.plan)
        sortFamilies(traffic);
    noteData(traffic, measurement, answers, kinds, notes);
}

void setSizes(MeasuredTraffic& traffic, Kind kind) {
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        Workload& workload = traffic.families[number].family.workload;
        KeyFacts facts = traffic.families[number].facts;
        const bool isOfBackground = facts.itemBytes() > 0;
        for (const KeyTraffic& key : traffic.keys)
            facts.add(key.family == number && !isOfBackground ? key.facts : KeyFacts());
        if (facts.itemBytes() == 0)
            continue;
        const ItemSize size = itemSizeOf(facts, workload.data, kind);
        std::tie(workload.itemBytes, workload.itemsPerRead, workload.writeUnitsFactor) =
            std::tuple{size.bytes, size.itemsPerRead, size.writeUnitsFactor};
    }
    for (KeyTraffic& key : traffic.keys) {
        if (key.facts.itemBytes() == 0)
            continue;
        const Source source = traffic.sourceOf(key);
        const ItemSize size = itemSizeOf(key.facts, source.data(), kind);
        key.key.itemBytes = size.bytes == source.workload().itemBytes ? 0 : size.bytes;
        key.key.itemsPerRead =
            size.itemsPerRead == source.workload().itemsPerRead || isOneItem(source.data()) ? 0 : size.itemsPerRead;
        key.key.writeUnitsFactor =
            size.writeUnitsFactor == source.workload().writeUnitsFactor ? 0 : size.writeUnitsFactor;
    }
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
