#include "model/base/quantity.h"
#include "model/wording/figure.h"
#include "model/wording/fix_effects.h"
#include "model/wording/readings.h"
#include "model/wording/tiles.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// With the figure's own label and alarm.
Tile figureTile(const Moment& moment, std::string id, std::string_view pointer, double number, std::string detail) {
    const FigureAt figure = figureAt(pointer);
    return {std::move(id), figure.label(moment.report.system), figure.formatWithUnit(number), std::move(detail),
            number > figure->alarmsAbove};
}

/// The same, with its value at this moment. A hot key's figure is of the key that is followed.
Tile figureTile(const Moment& moment, std::string id, std::string_view pointer, std::string detail) {
    FigureAt figure = figureAt(pointer);
    figure.entry = figure->list().empty() ? 0 : moment.hotKey.value_or(0);
    return figureTile(moment, std::move(id), pointer, figure.numberIn(moment.report), std::move(detail));
}

Tile alarmingIf(bool alarming, Tile tile) {
    tile.alarming = alarming;
    return tile;
}

void addTableTiles(const Moment& moment, std::vector<Tile>& tiles) {
    const UnitsReport& table = moment.report.units;
    const Cluster& cluster = moment.settings.cluster;
    for (const auto& [reason, perS] : table.throttledPerS)
        if (perS >= 0.01)
            tiles.push_back({reason, "Throttled", formatCount(perS) + " /s", reason, true});
    const bool onDemand = cluster.billing == Billing::OnDemand;
    const Bill& bill = moment.bill;
    tiles.push_back({"dollars", "A month like this run", formatDollars(bill.usd),
                     onDemand ? formatDollars(bill.provisionedUsd) + " if provisioned for the peak"
                              : formatDollars(bill.onDemandUsd) + " if billed on demand"});
    tiles.push_back({"units", "Units consumed",
                     formatCount(table.readUnitsPerS + table.indexReadUnitsPerS + table.writeUnitsPerS +
                                 table.indexWriteUnitsPerS) +
                         " /s",
                     fmt::format("{} read and {} write", formatCount(table.readUnitsPerS + table.indexReadUnitsPerS),
                                 formatCount(table.writeUnitsPerS + table.indexWriteUnitsPerS))});
    if (cluster.billing == Billing::Provisioned && cluster.burstS > 0)
        tiles.push_back(
            alarmingIf(table.tableLoad > 1,
                       figureTile(moment, "burst_bank", "/dynamodb/burst_bank_share",
                                  "demand: " + loadLabel({Station::Of::Table}, moment) + " of the capacity")));
    if (!moment.report.plan->indexes().empty())
        tiles.push_back(figureTile(moment, "index", loadFigureOf({Station::Of::Index}, moment).pointer(),
                                   "a slow index throttles its table"));
    if (moment.report.store.fanOut > 1.0005)
        tiles.push_back(figureTile(moment, "read_calls", "/dynamodb/read_calls_per_s",
                                   std::string(vocabularyOf(cluster.kind).batching)));
}

void addMitigationTiles(const Moment& moment, std::vector<Tile>& tiles) {
    const Report& now = moment.report;
    if (std::ranges::any_of(sourcesOf(moment.settings), &Source::isCached))
        tiles.push_back(figureTile(moment, "hit_share", "/cache/hit_share", "of all reads"));
    if (now.cache.stalenessS > 0)
        tiles.push_back(figureTile(moment, "staleness", "/cache/staleness_s",
                                   now.cache.staleShare > 0
                                       ? formatPercent(now.cache.staleShare) + " of reads lack the latest write"
                                       : "the oldest that an answer can be"));
    if (now.flush.unflushedWrites > 0)
        tiles.push_back(figureTile(moment, "at_risk", "/flush/unflushed_writes", "only in the app servers' memory"));
    const double lost = moment.sinceStart[OfCluster::LostWrites];
    if (moment.sinceStart[OfCluster::ExpiredWrites] >= 0.5)
        tiles.push_back(figureTile(moment, "lost", "/flush/lost_writes", lost, "so far, deleted by retention"));
    else if (const int crashes = moment.settings.client.crashedServers; crashes > 0)
        tiles.push_back(figureTile(moment, "lost", "/flush/lost_writes", lost,
                                   "in " + countOf(crashes, "crash", "crashes") + " so far"));
    if (const double repeated = moment.sinceStart[OfCluster::RepeatedWrites]; repeated > 0.5)
        tiles.push_back(figureTile(moment, "repeated", "/store/repeated_writes", repeated, "so far, by retries"));
    if (!now.store.keepsOrder)
        tiles.push_back({"order", "Order of a key's writes", "lost", "kept only within each salt"});
    if (now.plan->retries.attempts > 1)
        tiles.push_back(figureTile(moment, "retries", "/store/retry_amplification", "retries included"));
}

void addHotKeyTiles(const Moment& moment, const HotKeyReport& key, std::vector<Tile>& tiles) {
    const Cluster& cluster = moment.settings.cluster;
    if (key.refusedPerS > 0)
        tiles.push_back(
            figureTile(moment, "refused", "/hot_keys/0/refused_per_s", "requests for " + shortKey(key.key)));
    if (key.tombstones > 0) {
        const auto& limits = cluster.tombstones;
        const bool alarms = key.tombstones > std::min(limits.failAbove, limits.warnAbove);
        tiles.push_back(alarmingIf(alarms, figureTile(moment, "tombstones", "/hot_keys/0/tombstones",
                                                      alarms ? "reads fail above " + formatCount(limits.failAbove)
                                                             : "reads warn above " + formatCount(limits.warnAbove))));
    }
    if (key.largestNameMb == 0 || systemOf(cluster.kind).isAStream)
        return;
    const ContentRules& rules = moment.report.plan->contents;
    std::string detail = "its size costs nothing here";
    if (rules.slowAboveMb < rules.mostMb)
        detail = "assumed to slow above " + formatMegabytes(rules.slowAboveMb);
    else if (rules.mostMb != never)
        detail = "too large above " + formatMegabytes(rules.mostMb);
    tiles.push_back(alarmingIf(key.largestNameMb > std::min(rules.slowAboveMb, rules.mostMb),
                               figureTile(moment, "size", "/hot_keys/0/largest_name_mb", detail)));
}

} // namespace

std::vector<Tile> sideTiles(const Moment& moment, const std::vector<Resize>& resizes) {
    const Vocabulary& words = vocabularyOf(moment.settings.cluster.kind);
    std::vector<Tile> tiles;
    if (isBilledByUnit(moment.report.system))
        addTableTiles(moment, tiles);
    for (FixEffect& effect : effectsOn(moment.source(), moment.report.system))
        tiles.insert(effect.tile.alarming ? tiles.begin() : tiles.end(), std::move(effect.tile));
    addMitigationTiles(moment, tiles);
    if (moment.hotKey)
        addHotKeyTiles(moment, moment.report.hotKeys[*moment.hotKey], tiles);
    const auto next = std::ranges::upper_bound(resizes, moment.timeS, {}, &Resize::atS);
    if (next != resizes.begin()) {
        const Resize& resize = *std::prev(next);
        tiles.push_back({"moved", "Keys moved", formatPercent(resize.movedShare),
                         fmt::format("{} to {} {} at {}", resize.shardsBefore, resize.shardsAfter, words.shards,
                                     formatDuration(resize.atS))});
    }
    return tiles;
}

} // namespace hotlab
