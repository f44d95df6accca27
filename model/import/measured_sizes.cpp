#include "model/import/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/systems/dynamodb/sizing.h"
#include "model/systems/system.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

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
        size.writeUnitsFactor = std::clamp(
            std::round(1e3 * writes.units / writes.requests / dynamo::writeUnits(size.bytes)) / 1e3, 0.001, 1000.0);
    return size;
}

/// Without the spell's requests, unless hardly any others are left.
KeyFacts outsideSpell(KeyFacts facts, const std::optional<SizeSpell>& spell) {
    if (spell && facts.sizes[spell->op].requests > 1.1 * spell->sizes.requests)
        facts.sizes[spell->op].add(spell->sizes, -1);
    return facts;
}

/// One change starts it, and one ends it.
void addSpell(const Source& source, KeyFacts facts, const SizeSpell& spell, double periodS, Kind kind,
              std::vector<Change>& changes) {
    facts = outsideSpell(facts, spell);
    facts.sizes[spell.op] = spell.sizes;
    const ItemSize usual{source.itemBytes(), source.itemsPerRead(), source.writeUnitsFactor()};
    for (const auto& [share, size] :
         {std::pair{spell.fromShare, itemSizeOf(facts, source.data(), kind)}, std::pair{spell.toShare, usual}}) {
        Change& change = changes.emplace_back(Change{std::round(share * periodS), 0, {}});
        const auto set = [&](const char* row, double value) {
            change.set.push_back({fieldAt(std::string(source.isHot() ? "/workload/hot_keys/0/" : "/workload/") + row)
                                      .movedTo(source.at)
                                      .pointer(),
                                  value});
        };
        set("item_bytes", size.bytes);
        if (!isOneItem(source.data()))
            set("items_per_read", size.itemsPerRead);
        if (isBilledByUnit(kind))
            set("write_units_factor", size.writeUnitsFactor);
    }
}

} // namespace

void setSizes(MeasuredTraffic& traffic, Kind kind) {
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        Workload& workload = traffic.families[number].family.workload;
        KeyFacts facts = outsideSpell(traffic.families[number].facts, traffic.families[number].spell);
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
        const ItemSize size = itemSizeOf(outsideSpell(key.facts, key.spell), source.data(), kind);
        key.key.itemBytes = size.bytes == source.workload().itemBytes ? 0 : size.bytes;
        key.key.itemsPerRead =
            size.itemsPerRead == source.workload().itemsPerRead || isOneItem(source.data()) ? 0 : size.itemsPerRead;
        key.key.writeUnitsFactor =
            size.writeUnitsFactor == source.workload().writeUnitsFactor ? 0 : size.writeUnitsFactor;
    }
}

std::vector<Change> sizeChanges(const MeasuredTraffic& traffic, Kind kind, ImportNotes& notes) {
    std::vector<Change> changes;
    std::vector<std::string> names;
    const auto add = [&](const Source& source, const KeyFacts& facts, const std::optional<SizeSpell>& spell) {
        if (!spell || facts.itemBytes() == 0)
            return;
        addSpell(source, facts, *spell, traffic.periodS.value_or(0), kind, changes);
        names.push_back(source.isHot() ? cited(source.name()) : "the background");
    };
    std::vector<std::size_t> hotKeys(traffic.families.size());
    for (const KeyTraffic& key : traffic.keys) {
        Source source = traffic.sourceOf(key);
        source.at = {key.family, hotKeys[key.family]++};
        add(source, key.facts, key.spell);
    }
    for (std::size_t number = 0; number < traffic.families.size(); ++number)
        add({0, {number}, &traffic.families[number].family}, traffic.families[number].facts,
            traffic.families[number].spell);
    if (!names.empty())
        notes.push_back(fmt::format("The requests of {}{} are larger for a time, which the scenario has as changes. "
                                    "Only each key's worst such time is kept.",
                                    names.front(), names.size() > 1 ? " and others" : ""));
    return changes;
}

} // namespace hotlab
