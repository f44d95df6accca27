#include "model/wording/tiles.h"

#include "model/base/quantity.h"
#include "model/run/health.h"
#include "model/wording/figure.h"
#include "model/wording/fix_effects.h"
#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// Its detail is what the figure read before the latest change, where that differs.
Tile comparedTile(const Moment& moment, std::string id, FigureAt figure, std::string label = {}) {
    const auto text = [&](const Report& report) {
        if (!figure.isMeasuredIn(report))
            return std::string("–");
        return figure->unit == Unit::Factor ? figure.format(figure.numberIn(report))
                                            : figure.formatWithUnit(figure.numberIn(report));
    };
    Tile tile{std::move(id), label.empty() ? figure.label(moment.settings) : std::move(label), text(moment.report), "",
              figure.numberIn(moment.report) > figure->alarmsAbove};
    if (moment.before && figure.isMeasuredIn(*moment.before) && text(*moment.before) != tile.value)
        tile.detail = "was " + text(*moment.before);
    return tile;
}

FigureAt figureOfOp(Op op, std::string_view name) {
    return figureAt(fmt::format("/{}/{}", op == Write ? "writes" : "reads", name));
}

/// The followed key's busier operation leads, unless the other clearly fails more.
Op failingOp(const Moment& moment) {
    constexpr double clearly = 1.2;
    const PerOp<double> shares{moment.report.reads.failedShare, moment.report.writes.failedShare};
    const Op busier = busierOpOf(moment.target());
    const Op other = busier == Write ? Read : Write;
    const bool isAsked = (busier == Write ? moment.report.writes : moment.report.reads).perS > 0;
    return !isAsked || shares[other] > std::max(clearly * shares[busier], healthyFailedShare) ? other : busier;
}

Tile failingTile(const Moment& moment, std::string id, Op op) {
    // Refusals and tombstones fail requests too, and those are neither timeouts nor throttles.
    const bool otherCauses = std::ranges::any_of(moment.report.hotKeys, [&](const HotKeyReport& key) {
        return key.refusedPerS > 0 || key.tombstones > moment.settings.cluster.tombstones.failAbove;
    });
    return comparedTile(moment, std::move(id), figureOfOp(op, "failed_share"),
                        fmt::format("{} {}", op == Write ? "Writes" : "Reads",
                                    otherCauses ? "failing" : vocabularyOf(moment.report.system).failing));
}

/// An index's partition, or the limit on the whole table, takes the tile once it is the one that is overloaded.
Tile hottestTile(const Moment& moment, const Vocabulary& words) {
    const std::string atPeak = showsPeaks(moment.report, moment.byMeanLoad) ? ", peak" : "";
    const Station index{Station::Of::Index};
    const Station table{Station::Of::Table};
    const Station& other = loadOf(index, moment) >= loadOf(table, moment) ? index : table;
    if (loadOf(other, moment) > 1 && std::ranges::max(moment.loads) <= 1)
        return comparedTile(moment, "hottest", loadFigureOf(other, moment),
                            (other.of == Station::Of::Index ? "Hottest in an index" : "Table load") + atPeak);
    const std::string label =
        words.lag.empty() ? fmt::format("Hottest {}", words.shard) : fmt::format("Busiest {}", words.server);
    return comparedTile(moment, "hottest", figureAt(moment.byMeanLoad ? "/load/max" : "/load/peak"), label + atPeak);
}

/// A stream is not read by key, so what its salts change is how far the key spreads.
Tile spreadTile(const Moment& moment, const Vocabulary& words) {
    const bool isAStream = systemOf(moment.report.system).isAStream;
    if (!moment.hotKey)
        return isAStream ? comparedTile(moment, "fan_out", figureAt("/store/writes_per_s"))
                         : comparedTile(moment, "fan_out", figureAt("/store/fan_out"), "Keys that a read fetches");
    const FigureAt figure{figureAt(isAStream ? "/hot_keys/0/shards_reached" : "/hot_keys/0/fan_out").figure,
                          *moment.hotKey};
    if (isAStream)
        return comparedTile(moment, "fan_out", figure, fmt::format("{} of the key", capitalized(words.shards)));
    return comparedTile(moment, "fan_out", figure,
                        moment.report.hotKeys.size() > 1 ? "Fan-out of " + shortKey(moment.key)
                                                         : "Keys that a read fetches");
}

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

Op busierOpOf(const Source& source) {
    return source.perS()[Write] >= source.perS()[Read] ? Write : Read;
}

std::vector<Tile> mainTiles(const Moment& moment) {
    const Vocabulary& words = vocabularyOf(moment.report.system);
    if (words.lag.empty())
        return {hottestTile(moment, words), failingTile(moment, "failing", failingOp(moment)),
                spreadTile(moment, words)};
    std::vector<Tile> tiles{hottestTile(moment, words), comparedTile(moment, "failing", figureAt("/store/backlog")),
                            comparedTile(moment, "behind", figureAt("/store/lag_s"))};
    tiles[1].alarming = tiles[2].alarming;
    return tiles;
}

std::vector<Tile> moreTiles(const Moment& moment) {
    const Report& report = moment.report;
    const Vocabulary& words = vocabularyOf(report.system);
    const Op busier = busierOpOf(moment.target());
    std::vector<Tile> tiles;
    const auto add = [&](const char* id, FigureAt figure, std::string label = {}) {
        if (figure.isMeasuredIn(report))
            tiles.push_back(comparedTile(moment, id, figure, std::move(label)));
    };
    if (const Op other = failingOp(moment) == Write ? Read : Write; !words.lag.empty())
        tiles.push_back(spreadTile(moment, words));
    else if (figureOfOp(other, "failed_share").isMeasuredIn(report))
        tiles.push_back(failingTile(moment, "other_failing", other));
    if (words.lag.empty())
        add("bystanders", figureAt("/background/failed_share"));
    else if (!report.hotKeys.empty())
        add("bystanders", figureAt("/background/writes/p99_ms"), "Bystanders' wait, p99");
    add("mean_load", figureAt("/load/mean"));
    tiles.push_back(comparedTile(moment, "latency", figureOfOp(busier, "p99_ms")));
    add("median", figureOfOp(busier, "p50_ms"), words.lag.empty() ? "" : "Median wait");
    if (tiles.back().id == "median" && figureOfOp(busier, "p50_ms").numberIn(report) == 0 &&
        moment.settings.cluster.baseLatencyMs > 0)
        tiles.back().detail = busier == Write ? "most are buffered" : "most hit the cache";
    if (report.store.readsPerS > 0)
        add("store_reads", figureAt("/store/reads_per_s"));
    return tiles;
}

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
