#include "model/wording/differences.h"

#include "model/run/health.h"
#include "model/scenario/setting.h"
#include "model/wording/figure.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <array>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <tuple>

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

constexpr auto comparedFigures = std::to_array<std::string_view>(
    {"/writes/failed_share", "/reads/failed_share", "/store/lag_s", "/load/peak", "/writes/p99_ms", "/reads/p99_ms",
     "/store/widest_fan_out", "/background/failed_share", "/dynamodb/usd_per_month", "/cache/hit_share",
     "/cache/staleness_s", "/flush/unflushed_writes", "/store/retry_amplification", "/store/reads_per_s",
     "/store/writes_per_s", "/load/mean"});

/// Nothing where the run's system, or its traffic, has no such thing.
std::optional<double> comparableNumber(FigureAt figure, const Report& report) {
    const bool isTold = figure->pointer != "/store/lag_s" || !vocabularyOf(report.system).lag.empty();
    return isTold && figure.isMeasuredIn(report) ? std::optional(figure.numberIn(report)) : std::nullopt;
}

/// Of a rate that comes from counting single requests.
double varianceOf(FigureAt figure, const Report& report) {
    return figure->unit == Unit::PerSecond && report.engine == Engine::Events
               ? figure.numberIn(report) / report.span.lengthS()
               : 0;
}

std::optional<Tile> differenceTile(FigureAt figure, const Report& pinned, const Report& now) {
    const std::optional<double> before = comparableNumber(figure, pinned);
    const std::optional<double> after = comparableNumber(figure, now);
    // Fan-out is what most fixes cost, so it is there even when neither run has any.
    const double idle = figure->pointer == "/store/widest_fan_out" ? 0 : figure->idle;
    if (before.value_or(0) <= idle && after.value_or(0) <= idle)
        return std::nullopt;
    const auto text = [&](std::optional<double> number) { return number ? figure.formatWithUnit(*number) : "–"; };
    Tile tile{"compared:" + figure->pointer, figure.label((after ? now : pinned).system), "",
              text(before) + " → " + text(after)};
    if (!before || !after)
        return tile;
    const double rise = *after - *before;
    if (text(before) == text(after) ||
        std::abs(rise) < chanceDeviations * std::sqrt(varianceOf(figure, pinned) + varianceOf(figure, now))) {
        tile.value = text(before) == text(after) ? "same" : "≈ same";
        return tile;
    }
    tile.value = (rise > 0 ? "+" : "−") + figure.formatWithUnit(std::abs(rise));
    if (tile.value.ends_with('%')) // percentage points, not a share of the pinned figure
        tile.value.replace(tile.value.size() - 1, 1, " pt");
    if (figure->worse == (rise > 0 ? Worse::Higher : Worse::Lower))
        tile.detail += ", worse";
    tile.alarming = rise > 0 && *after > figure->alarmsAbove;
    return tile;
}

Tile wordsTile(const char* id, const char* label, const std::string& pinned, const std::string& now, bool worse) {
    return {std::string("compared:") + id, label, pinned == now ? "same" : "",
            pinned + " → " + now + (worse && pinned != now ? ", worse" : "")};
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

std::vector<Tile> figuresCompared(const Report& pinned, const Report& now) {
    std::vector<Tile> tiles{
        wordsTile("verdict", "Verdict", verdictTitle(pinned.verdict.kind), verdictTitle(now.verdict.kind), false)};
    for (const std::string_view pointer : comparedFigures)
        if (std::optional<Tile> tile = differenceTile(figureAt(pointer), pinned, now))
            tiles.push_back(std::move(*tile));
    const auto order = [](const Report& report) { return report.store.keepsOrder ? "kept" : "lost"; };
    if (!pinned.store.keepsOrder || !now.store.keepsOrder)
        tiles.push_back(
            wordsTile("order", "Order of a key's writes", order(pinned), order(now), pinned.store.keepsOrder));
    return tiles;
}

} // namespace hotlab
