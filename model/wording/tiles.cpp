#include "model/wording/tiles.h"

#include "model/run/health.h"
#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"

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

} // namespace hotlab
