#include "model/scenario/edits.h"

#include "model/base/limits.h"
#include "model/scenario/timeline.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

struct AssignmentIndex {
    std::size_t change;
    std::size_t entry;
};

std::optional<AssignmentIndex> governingAssignment(const Scenario& scenario, const Field& field, double timeS) {
    const std::string pointer = field.pointer();
    std::optional<AssignmentIndex> latest;
    for (const std::size_t index : changesInOrder(scenario)) {
        const Change& change = scenario.changes[index];
        for (std::size_t entry = 0; change.atS <= timeS && entry < change.set.size(); ++entry)
            if (change.set[entry].pointer == pointer)
                latest = {index, entry};
    }
    return latest;
}

/// Calls `visit(value, count)` for each assignment to an event, in the order of time. `count` starts as the setting's
/// starting value, and is kept from call to call.
template <typename Visit>
void forEachEvent(Scenario& scenario, Visit visit) {
    const std::vector<std::size_t> order = changesInOrder(scenario);
    for (const Field& field : fieldsOf(scenario.start)) {
        if (field.setting->timing != Timing::Event)
            continue;
        const std::string pointer = field.pointer();
        double count = std::get<double>(field.get(scenario.start));
        for (const std::size_t index : order)
            for (Assignment& assignment : scenario.changes[index].set)
                if (assignment.pointer == pointer)
                    visit(std::get<double>(assignment.value), count);
    }
}

/// Edits the changes while each event holds how many happen at it, rather than the running count.
template <typename Edit>
Scenario keepingEvents(Scenario scenario, Edit edit) {
    forEachEvent(scenario, [](double& value, double& count) {
        const double rise = std::max(0.0, value - count);
        count = value;
        value = rise;
    });
    edit(scenario.changes);
    forEachEvent(scenario, [](double& value, double& count) {
        count += value;
        value = count;
    });
    return scenario;
}

/// The field's own number in the list that `at` points into; null if it does not belong to an entry of that list.
std::size_t* numberIn(Field& field, List list, ListIndexes at) {
    if (list == List::Families)
        return field.setting->perFamily() ? &field.at.family : nullptr;
    if (list == List::Indexes)
        return field.setting->perIndex() ? &field.at.index : nullptr;
    return field.setting->perHotKey() && field.at.family == at.family ? &field.at.hotKey : nullptr;
}

void renumberChanges(std::vector<Change>& changes, List list, ListIndexes removed, std::size_t number) {
    std::erase_if(changes, [&](Change& change) {
        std::vector<Assignment> kept;
        for (Assignment& assignment : change.set) {
            Field field = fieldAt(assignment.pointer);
            std::size_t* own = numberIn(field, list, removed);
            if (own != nullptr && *own == number)
                continue;
            if (own != nullptr && *own > number)
                --*own;
            kept.push_back({field.pointer(), std::move(assignment.value)});
        }
        std::ranges::sort(kept, {}, &Assignment::pointer);
        change.set = std::move(kept);
        return change.set.empty();
    });
}

} // namespace

Value governingValue(const Scenario& scenario, const Field& field, double timeS) {
    const std::optional<AssignmentIndex> at = governingAssignment(scenario, field, timeS);
    return at ? scenario.changes[at->change].set[at->entry].value : field.get(scenario.start);
}

Settings governingSettings(const Scenario& scenario, double timeS) {
    Settings settings = scenario.start;
    for (const std::size_t index : changesInOrder(scenario))
        if (scenario.changes[index].atS <= timeS)
            for (const Assignment& assignment : scenario.changes[index].set)
                fieldAt(assignment.pointer).set(settings, assignment.value);
    return settings;
}

Scenario editedForWholeRun(Scenario scenario, const Field& field, const Value& value, double timeS) {
    if (const std::optional<AssignmentIndex> at = governingAssignment(scenario, field, timeS))
        scenario.changes[at->change].set[at->entry].value = value;
    else
        field.set(scenario.start, value);
    return scenario;
}

Scenario editedFromNowOn(Scenario scenario, const Field& field, const Value& value, double timeS) {
    const std::optional<AssignmentIndex> at = governingAssignment(scenario, field, timeS);
    if (field.setting->timing == Timing::Fixed || timeS == 0 || (at && scenario.changes[at->change].atS == timeS))
        return editedForWholeRun(std::move(scenario), field, value, timeS);
    if (governingValue(scenario, field, timeS) != value)
        scenario.changes.push_back({timeS, 0, {{field.pointer(), value}}});
    return scenario;
}

Scenario withEvent(Scenario scenario, const Field& field, double timeS) {
    return keepingEvents(std::move(scenario), [&](std::vector<Change>& changes) {
        changes.push_back({timeS, 0, {{field.pointer(), 1.0}}});
    });
}

Scenario withChangeTimed(Scenario scenario, std::size_t change, double atS, double rampS) {
    return keepingEvents(std::move(scenario), [&](std::vector<Change>& changes) {
        changes.at(change).atS = atS;
        changes.at(change).rampS = rampS;
    });
}

Scenario withoutChange(Scenario scenario, std::size_t change) {
    return keepingEvents(std::move(scenario), [&](std::vector<Change>& changes) {
        changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(change));
    });
}

std::size_t sizeOf(const Settings& settings, List list, ListIndexes at) {
    if (list == List::HotKeys)
        return settings.families.at(at.family).workload.hotKeys.size();
    return list == List::Families ? settings.families.size() : settings.cluster.indexes.size();
}

std::size_t entryOf(ListIndexes at, List list) {
    return std::array{at.family, at.hotKey, at.index}.at(static_cast<std::size_t>(list));
}

ListIndexes withEntry(ListIndexes at, List list, std::size_t number) {
    if (list == List::Families)
        return {number, number == at.family ? at.hotKey : 0, at.index};
    (list == List::HotKeys ? at.hotKey : at.index) = number;
    return at;
}

Scenario withNewEntry(Scenario scenario, List list, ListIndexes at) {
    Settings& settings = scenario.start;
    const auto freeName = [&](std::string_view pattern, int first) {
        const std::vector<Source> sources = sourcesOf(settings);
        for (int number = first;; ++number)
            if (std::string name = fmt::format(fmt::runtime(pattern), number);
                std::ranges::none_of(sources, [&](const Source& source) {
                    return source.key().key == name || source.workload().keyPrefix == name;
                }))
                return name;
    };
    constexpr int manyValues = 10000;
    if (list == List::HotKeys)
        settings.families.at(at.family).workload.hotKeys.push_back({freeName("hot:{}", 1)});
    else if (list == List::Families)
        settings.families.push_back({{.keyPrefix = freeName("family{}:", 2), .hotKeys = {}}, {}});
    else if (settings.cluster.indexes == std::vector<GlobalIndex>(1)) // the first is there even while it is off
        settings.cluster.indexes = {{.key = IndexKey::Status, .values = manyValues}};
    else
        settings.cluster.indexes.push_back({.key = IndexKey::Status, .values = manyValues});
    return scenario;
}

Scenario withoutEntry(Scenario scenario, List list, ListIndexes at) {
    Settings& settings = scenario.start;
    const std::size_t number = entryOf(at, list);
    const auto remove = [&](auto& entries) {
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(number));
        renumberChanges(scenario.changes, list, at, number);
    };
    if (list == List::HotKeys)
        remove(settings.families.at(at.family).workload.hotKeys);
    else if (list == List::Indexes)
        remove(settings.cluster.indexes);
    else if (settings.families.size() > 1)
        remove(settings.families);
    if (settings.cluster.indexes.empty())
        settings.cluster.indexes.emplace_back();
    return scenario;
}

double roundedTime(double timeS, double durationS) {
    const double stepMs = std::pow(10.0, std::floor(std::log10(std::max(durationS / 600, limits::shortestS) * 1001)));
    return std::floor(timeS * 1000 / stepMs + 1e-9) * stepMs / 1000;
}

std::vector<std::string> describeChange(const Settings& start, const Change& change) {
    std::vector<std::string> entries;
    for (const Assignment& assignment : change.set) {
        const Field field = fieldAt(assignment.pointer);
        const Setting& setting = *field.setting;
        std::string entry(setting.label);
        if (const std::string owner = field.ownerIn(start); !owner.empty())
            entry = fmt::format("{} ({})", entry, owner);
        if (setting.type() == Type::Flag)
            entry += std::get<bool>(assignment.value) ? ": on" : ": off";
        else if (setting.timing != Timing::Event)
            entry += " = " + setting.format(assignment.value);
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace hotlab
