#include "model/wording/tiles.h"

#include "model/base/quantity.h"
#include "model/wording/measures.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A tile whose detail is what it read before the latest change, where that differs.
template <typename Figure>
Tile comparedTile(const Moment& moment, Tile tile, Figure figure) {
    tile.value = figure(moment.report);
    if (moment.before && figure(*moment.before) != tile.value)
        tile.detail = fmt::format("{} before {}", figure(*moment.before), formatDuration(moment.changedAtS));
    return tile;
}

/// The latency tile follows the hot key's busier operation, so that it does not flicker between the two.
bool mostlyWritten(const Moment& moment) {
    const PerOp<double> perS = moment.target().perS();
    return perS[Write] >= perS[Read];
}

Tile failingTile(const Moment& moment, const Vocabulary& words) {
    const Report& now = moment.report;
    if (!words.lag.empty())
        return {"failing", std::string(words.lag), formatCount(now.store.backlog),
                fmt::format("{} behind", formatDuration(now.store.lagS)), now.store.lagS > 1};
    // The hot key's busier operation leads, unless the other clearly fails more.
    const auto isWorse = [](const Requests& one, const Requests& than) {
        constexpr double clearly = 1.2;
        return one.failedShare > std::max(clearly * than.failedShare, healthyFailedShare);
    };
    const bool writes = mostlyWritten(moment) ? !isWorse(now.reads, now.writes) : isWorse(now.writes, now.reads);
    const Requests Report::*shown = writes ? &Report::writes : &Report::reads;
    const Requests& other = writes ? now.reads : now.writes;
    // Refusals and tombstones fail requests too, and those are neither timeouts nor throttles.
    const bool otherCauses = std::ranges::any_of(now.hotKeys, [&](const HotKeyReport& key) {
        return key.refusedPerS > 0 || key.tombstones > moment.settings.cluster.tombstones.failAbove;
    });
    return comparedTile(
        moment,
        {"failing", fmt::format("{} {}", writes ? "Writes" : "Reads", otherCauses ? "failing" : words.failing), "",
         other.perS > 0 ? fmt::format("{} of {}", formatPercent(other.failedShare), writes ? "reads" : "writes") : "",
         (now.*shown).failedShare >= healthyFailedShare},
        [shown](const Report& report) { return formatPercent((report.*shown).failedShare); });
}

/// Its worst second, as the verdict and the heatmap take it.
Tile hottestTile(const Report& now, const Vocabulary& words) {
    const bool bursty = now.load.peak > burstyPeak * now.load.max;
    return {"hottest", fmt::format("Hottest {}", words.shard), formatPercent(now.load.peak),
            (bursty ? "peak; the mean is " : "the mean is ") + formatPercent(now.load.mean), now.load.peak > 1};
}

Tile latencyTile(const Moment& moment) {
    const bool writes = mostlyWritten(moment);
    const FigureAt median = figureAt(writes ? "/writes/p50_ms" : "/reads/p50_ms");
    const FigureAt p99 = figureAt(writes ? "/writes/p99_ms" : "/reads/p99_ms");
    const auto text = [](const Report& report, FigureAt figure) {
        return figure.isMeasuredIn(report) ? figure.format(figure.numberIn(report)) : "–";
    };
    std::string detail = "median " + text(moment.report, median);
    if (median.isMeasuredIn(moment.report) && median.numberIn(moment.report) == 0 &&
        moment.settings.cluster.baseLatencyMs > 0)
        detail = writes ? "most are buffered" : "most hit the cache";
    return comparedTile(moment, {"latency", p99.label(moment.report.system), "", detail},
                        [&](const Report& report) { return text(report, p99); });
}

Tile fanOutTile(const Moment& moment) {
    const Report& now = moment.report;
    if (!moment.hotKey)
        return {"fan_out", "Fan-out of a read", formatCount(now.families[moment.at.family].fanOut) + "×",
                fmt::format("{} store reads /s", formatCount(now.store.readsPerS))};
    constexpr std::size_t longestKeyOnATile = 8;
    const HotKeyReport& key = now.hotKeys[*moment.hotKey];
    return {"fan_out", (key.key.size() <= longestKeyOnATile ? "Fan-out of " + key.key : "Fan-out of the key"),
            formatCount(key.fanOut) + "×", fmt::format("{} store reads /s", formatCount(key.storeReadsPerS))};
}

Tile bystandersTile(const Moment& moment) {
    const TrafficReport& others = moment.report.background;
    const std::string who = moment.report.hotKeys.empty() ? "All keys" : "Bystanders";
    if (others.reads.perS + others.writes.perS == 0)
        return {"bystanders", who, "–", "no background traffic"};
    if (!vocabularyOf(moment.report.system).lag.empty())
        return comparedTile(
            moment, {"bystanders", who + ": wait, p99", "", "the background keys"}, [](const Report& report) {
                return formatDuration(std::max(report.background.writes.p99Ms, report.background.reads.p99Ms) / 1000);
            });
    return comparedTile(
        moment,
        {"bystanders", who + " failing", "", "the background keys", failedShareOfAll(others) >= healthyFailedShare},
        [](const Report& report) { return formatPercent(failedShareOfAll(report.background)); });
}

} // namespace

std::vector<Tile> mainTiles(const Moment& moment) {
    const Vocabulary& words = vocabularyOf(moment.settings.cluster.kind);
    return {failingTile(moment, words), hottestTile(moment.report, words), latencyTile(moment), fanOutTile(moment),
            bystandersTile(moment)};
}

} // namespace hotlab
