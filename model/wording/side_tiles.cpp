#include "model/base/quantity.h"
#include "model/wording/fix_effects.h"
#include "model/wording/tiles.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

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
        tiles.push_back({"burst_bank", "Burst bank left", formatPercent(table.burstBankShare),
                         "demand is " + formatPercent(table.tableLoad) + " of the capacity", table.tableLoad > 1});
    if (!moment.report.plan->indexes().empty())
        tiles.push_back({"index", "Hottest index partition", formatPercent(table.indexLoad),
                         "a slow index throttles its table", table.indexLoad > 1});
    if (moment.report.store.fanOut > 1.0005)
        tiles.push_back({"read_calls", "Read calls", formatCount(table.readCallsPerS) + " /s",
                         std::string(vocabularyOf(cluster.kind).batching)});
}

void addMitigationTiles(const Moment& moment, std::vector<Tile>& tiles) {
    const Report& now = moment.report;
    if (std::ranges::any_of(sourcesOf(moment.settings), &Source::isCached))
        tiles.push_back({"hit_share", "Cache hits", formatPercent(now.cache.hitShare), "of all reads"});
    if (now.cache.stalenessS > 0)
        tiles.push_back({"staleness", "Stale by up to", formatDuration(now.cache.stalenessS),
                         now.cache.staleShare > 0
                             ? formatPercent(now.cache.staleShare) + " of reads lack the latest write"
                             : "the oldest that an answer can be"});
    if (now.flush.unflushedWrites > 0)
        tiles.push_back(
            {"at_risk", "Writes at risk", formatCount(now.flush.unflushedWrites), "only in the app servers' memory"});
    const double lost = moment.sinceStart[OfCluster::LostWrites];
    if (moment.sinceStart[OfCluster::ExpiredWrites] >= 0.5)
        tiles.push_back({"lost", "Writes lost", formatCount(lost), "so far, deleted by retention", true});
    else if (moment.settings.client.crashedServers > 0)
        tiles.push_back({"lost", "Writes lost", formatCount(lost),
                         "in " + countOf(moment.settings.client.crashedServers, "crash", "crashes") + " so far",
                         lost > 0});
    if (const double repeated = moment.sinceStart[OfCluster::RepeatedWrites]; repeated >= 0.5)
        tiles.push_back({"repeated", "Writes applied again", formatCount(repeated), "so far, by retries", true});
    if (!now.store.keepsOrder)
        tiles.push_back({"order", "Order of a key's writes", "lost", "kept only within each salt"});
    if (now.plan->retries.attempts > 1)
        tiles.push_back({"retries", "Retry amplification", fmt::format("{:.2f}×", now.store.retryAmplification),
                         "attempts for each request", now.store.retryAmplification > 1.5});
}

void addHotKeyTiles(const Moment& moment, const HotKeyReport& key, std::vector<Tile>& tiles) {
    const Cluster& cluster = moment.settings.cluster;
    if (key.refusedPerS > 0)
        tiles.push_back({"refused", "Refused by the app", formatCount(key.refusedPerS) + " /s",
                         "requests for " + shortKey(key.key)});
    if (key.tombstones > 0) {
        const bool fails = key.tombstones > cluster.tombstones.failAbove;
        const bool warns = key.tombstones > cluster.tombstones.warnAbove;
        tiles.push_back({"tombstones", "Tombstones in one read", formatCount(key.tombstones),
                         fails || warns ? fmt::format("reads fail above {}", formatCount(cluster.tombstones.failAbove))
                                        : fmt::format("reads warn above {}", formatCount(cluster.tombstones.warnAbove)),
                         fails || warns});
    }
    if (key.largestNameMb == 0 || systemOf(cluster.kind).isAStream)
        return;
    const ContentRules& rules = moment.report.plan->contents;
    std::string detail = "its size costs nothing here";
    if (rules.slowAboveMb < rules.mostMb)
        detail = "assumed to slow above " + formatMegabytes(rules.slowAboveMb);
    else if (rules.mostMb != never)
        detail = "too large above " + formatMegabytes(rules.mostMb);
    tiles.push_back({"size", "Largest stored key", formatMegabytes(key.largestNameMb), detail,
                     key.largestNameMb > std::min(rules.slowAboveMb, rules.mostMb)});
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
