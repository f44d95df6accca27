#include "model/wording/differences.h"
#include "model/wording/measures.h"
#include "model/wording/vocabulary.h"

#include <array>
#include <cmath>

namespace hotlab {
namespace {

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
