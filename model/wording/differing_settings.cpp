#include "model/scenario/setting.h"
#include "model/wording/differences.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t mostDifferences = 60;

/// The setting that names an entry of each list, and what such an entry is.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> entryNames{
    {{"/workload/hot_keys/*/key", "Hot key"}, {"/workload/key_prefix", "Family"}, {"/cluster/index/key", "Global"}}};

using MaybeValue = std::optional<Value>;

std::string bothValues(const Setting& setting, const MaybeValue& pinned, const MaybeValue& now) {
    const auto text = [&](const MaybeValue& value) -> std::string {
        if (!value)
            return "no change";
        if (setting.timing == Timing::Event)
            return "happens";
        const std::string formatted = setting.format(*value);
        return formatted.empty() ? "none" : formatted;
    };
    return text(pinned) + " → " + text(now);
}

void addStartingValues(const Settings& pinned, const Settings& now, std::vector<Tile>& tiles) {
    for (const Field& field : fieldsOf(now)) {
        const Setting& setting = *field.setting;
        const bool applies = setting.appliesTo(pinned) || setting.appliesTo(now);
        if (applies && field.existsIn(pinned) && field.get(pinned) != field.get(now))
            tiles.push_back({"differs:" + field.pointer(), labelWithKey(field, now), "",
                             bothValues(setting, field.get(pinned), field.get(now))});
    }
    for (const auto& [more, fewer] : {std::pair{&now, &pinned}, std::pair{&pinned, &now}})
        for (const Field& field : fieldsOf(*more))
            for (const auto& [naming, entry] : entryNames)
                if (field.setting->pointer == naming && !field.existsIn(*fewer)) {
                    const std::string pointer = field.pointer();
                    tiles.push_back({"differs:" + pointer.substr(0, pointer.rfind('/')),
                                     fmt::format("{} {}", entry, shortKey(field.ownerIn(*more))), "",
                                     more == &now ? "added" : "only in the pinned run"});
                }
}

void addChangedValues(const Scenario& pinned, const Scenario& now, std::vector<Tile>& tiles) {
    // By time, ramp and pointer: the pinned run's target, then this one's.
    std::map<std::tuple<double, double, std::string>, std::pair<MaybeValue, MaybeValue>> targets;
    for (const Change& change : pinned.changes)
        for (const Assignment& assignment : change.set)
            targets[{change.atS, change.rampS, assignment.pointer}].first = assignment.value;
    for (const Change& change : now.changes)
        for (const Assignment& assignment : change.set)
            targets[{change.atS, change.rampS, assignment.pointer}].second = assignment.value;
    for (const auto& [when, values] : targets) {
        const auto& [atS, rampS, pointer] = when;
        const Field field = fieldAt(pointer);
        const bool sameEvent = field.setting->timing == Timing::Event && values.first && values.second;
        if (values.first == values.second || sameEvent)
            continue;
        const std::string ramp = rampS > 0 ? " over " + formatQuantity(rampS, Unit::Seconds) : "";
        tiles.push_back({fmt::format("differs:{}@{}", pointer, atS),
                         labelWithKey(field, (values.second ? now : pinned).start), "",
                         fmt::format("at {}{}: {}", formatQuantity(atS, Unit::Seconds), ramp,
                                     bothValues(*field.setting, values.first, values.second))});
    }
}

} // namespace

std::vector<Tile> settingsThatDiffer(const Scenario& pinned, const Scenario& now) {
    std::vector<Tile> tiles;
    addStartingValues(pinned.start, now.start, tiles);
    addChangedValues(pinned, now, tiles);
    if (tiles.size() > mostDifferences + 1) {
        const std::size_t rest = tiles.size() - mostDifferences;
        tiles.resize(mostDifferences);
        tiles.push_back({"differs:rest", fmt::format("and {} more", rest), "", "export both runs to see them all"});
    }
    return tiles;
}

} // namespace hotlab
