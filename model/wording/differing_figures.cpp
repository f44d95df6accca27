#include "model/base/quantity.h"
#include "model/wording/differences.h"
#include "model/wording/measures.h"
#include "model/wording/vocabulary.h"

#include <cmath>

namespace hotlab {
namespace {

enum class Better : std::uint8_t { Lower, Higher };

/// A figure of one run; nothing where its system, or its traffic, has no such thing.
struct Reading {
    const char* id;
    std::string label;
    std::optional<double> value;
    std::string (*format)(double);
    Better better = Better::Lower;
    double variance = 0; // from counting single requests
};

std::vector<Reading> readingsOf(const Report& report) {
    const Vocabulary& words = vocabularyOf(report.system);
    const auto where = [](bool exists, double value) { return exists ? std::optional(value) : std::nullopt; };
    const auto failing = [&](const Requests& requests) { return where(requests.perS > 0, requests.failedShare); };
    const auto p99S = [&](const Requests& requests) {
        return where(requests.perS > 0 && requests.failedShare < 1, requests.p99Ms / 1000);
    };
    const double countedS = report.engine == Engine::Events ? report.span.lengthS() : never;
    const auto perS = [](double count) { return formatCount(count) + " /s"; };
    const auto times = [](double factor) { return formatCount(factor) + "×"; };
    const bool hasBystanders =
        !report.hotKeys.empty() && report.background.reads.perS + report.background.writes.perS > 0;
    return {
        {"writes_failing", "Writes failing", failing(report.writes), formatPercent},
        {"reads_failing", "Reads failing", failing(report.reads), formatPercent},
        {"lag", std::string(words.lag), where(!words.lag.empty(), report.store.lagS), formatDuration},
        {"hottest", "Hottest " + std::string(words.shard), report.load.peak, formatPercent},
        {"write_latency", "Write latency, p99", p99S(report.writes), formatDuration},
        {"read_latency", "Read latency, p99", p99S(report.reads), formatDuration},
        {"fan_out", "Widest fan-out", report.store.widestFanOut, times},
        {"bystanders", "Bystanders failing", where(hasBystanders, failedShareOfAll(report.background)), formatPercent},
        {"dollars", "Cost a month", where(isBilledByUnit(report.system), report.units.bill.usd), formatDollars},
        {"hit_share", "Cache hits", report.cache.hitShare, formatPercent, Better::Higher},
        {"staleness", "Stale by up to", report.cache.stalenessS, formatDuration},
        {"at_risk", "Writes at risk", report.flush.unflushedWrites, formatCount},
        {"retries", "Retries", report.store.retryAmplification - 1, formatPercent},
        {"store_reads", "Store reads", report.store.readsPerS, perS, Better::Lower, report.store.readsPerS / countedS},
        {"store_writes", "Store writes", report.store.writesPerS, perS, Better::Lower,
         report.store.writesPerS / countedS},
        {"mean_load", "Mean load", report.load.mean, formatPercent}};
}

Tile differenceTile(const Reading& pinned, const Reading& now) {
    const auto text = [](const Reading& reading) { return reading.value ? reading.format(*reading.value) : "–"; };
    Tile tile{std::string("compared:") + now.id, now.label, "", text(pinned) + " → " + text(now)};
    if (!pinned.value || !now.value)
        return tile;
    const double rise = *now.value - *pinned.value;
    if (text(pinned) == text(now) || std::abs(rise) < chanceDeviations * std::sqrt(pinned.variance + now.variance)) {
        tile.value = text(pinned) == text(now) ? "same" : "≈ same";
        return tile;
    }
    tile.value = (rise > 0 ? "+" : "−") + now.format(std::abs(rise));
    if (tile.value.ends_with('%')) // percentage points, not a share of the pinned figure
        tile.value.replace(tile.value.size() - 1, 1, " pt");
    tile.alarming = (rise > 0) == (now.better == Better::Lower);
    return tile;
}

Tile wordsTile(const char* id, const char* label, const std::string& pinned, const std::string& now, bool worse) {
    return {std::string("compared:") + id, label, pinned == now ? "same" : "", pinned + " → " + now, worse};
}

} // namespace

std::vector<Tile> figuresCompared(const Report& pinned, const Report& now) {
    std::vector<Tile> tiles{
        wordsTile("verdict", "Verdict", verdictTitle(pinned.verdict.kind), verdictTitle(now.verdict.kind), false)};
    const std::vector<Reading> before = readingsOf(pinned);
    const std::vector<Reading> after = readingsOf(now);
    for (std::size_t index = 0; index < after.size(); ++index)
        if (before[index].value.value_or(0) > 0 || after[index].value.value_or(0) > 0)
            tiles.push_back(differenceTile(before[index], after[index]));
    const auto order = [](const Report& report) { return report.store.keepsOrder ? "kept" : "lost"; };
    if (!pinned.store.keepsOrder || !now.store.keepsOrder)
        tiles.push_back(
            wordsTile("order", "Order of a key's writes", order(pinned), order(now), pinned.store.keepsOrder));
    return tiles;
}

} // namespace hotlab
