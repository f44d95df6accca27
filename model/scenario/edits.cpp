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
    for (const Setting& setting : settingsTable()) {
        if (setting.timing != Timing::Event)
            continue;
        double count = std::get<double>(Field{&setting}.get(scenario.start));
        for (const std::size_t index : order)
            for (Assignment& assignment : scenario.changes[index].set)
                if (assignment.pointer == setting.pointer)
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

Scenario withNewHotKey(Scenario scenario) {
    std::vector<HotKey>& hotKeys = scenario.start.workload.hotKeys;
    HotKey added;
    for (int number = 1; added.key.empty() || std::ranges::count(hotKeys, added.key, &HotKey::key) > 0; ++number)
        added.key = fmt::format("hot:{}", number);
    hotKeys.push_back(added);
    return scenario;
}

Scenario withoutHotKey(Scenario scenario, std::size_t hotKey) {
    std::vector<HotKey>& hotKeys = scenario.start.workload.hotKeys;
    hotKeys.erase(hotKeys.begin() + static_cast<std::ptrdiff_t>(hotKey));
    std::vector<Change> kept;
    for (const Change& change : scenario.changes) {
        Change rest{change.atS, change.rampS, {}};
        for (const Assignment& assignment : change.set) {
            Field field = fieldAt(assignment.pointer);
            if (field.setting->perHotKey() && field.hotKey == hotKey)
                continue;
            if (field.hotKey > hotKey)
                --field.hotKey;
            rest.set.push_back({field.pointer(), assignment.value});
        }
        if (!rest.set.empty())
            kept.push_back(std::move(rest));
    }
    scenario.changes = std::move(kept);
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
        if (setting.perHotKey())
            entry = fmt::format("{} ({})", entry, start.workload.hotKeys[field.hotKey].key);
        if (setting.type() == Type::Flag)
            entry += std::get<bool>(assignment.value) ? ": on" : ": off";
        else if (setting.timing != Timing::Event)
            entry += " = " + setting.format(assignment.value);
        entries.push_back(std::move(entry));
    }
    return entries;
}

} // namespace hotlab
