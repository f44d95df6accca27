#include "tests/reference/tally.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hotlab::reference {
namespace {

constexpr double shortestLatencyS = 1e-7;
constexpr double binWidth = 0.01; // of the logarithm

double shareOf(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

double percentileMs(const std::vector<double>& bins, double share) {
    double left = share * std::reduce(bins.begin(), bins.end());
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        left -= bins[bin];
        if (left <= 0)
            return bin == 0 ? 0 : 1e3 * shortestLatencyS * std::exp((static_cast<double>(bin) + 0.5) * binWidth);
    }
    return 0;
}

TrafficReport trafficOf(const PerOp<RequestCounts>& counts, double lengthS) {
    return {counts[Read].summary(lengthS), counts[Write].summary(lengthS)};
}

void addShards(const std::vector<ShardCounts>& shards, Report& report) {
    for (const ShardCounts& shard : shards) {
        const double load = std::ranges::max(shard.busyS) / shard.existedS;
        report.shards.push_back({load, std::max(load, shard.peakLoad), shareOf(shard.failed, shard.asked)});
        report.load.max = std::max(report.load.max, load);
        report.load.peak = std::max(report.load.peak, report.shards.back().peakLoad);
        report.load.mean += load / static_cast<double>(shards.size());
    }
}

} // namespace

void RequestCounts::addSuccesses(double latencyS, double count) {
    const auto bin = static_cast<std::size_t>(std::log(std::max(1.0, latencyS / shortestLatencyS)) / binWidth);
    latencyBins.resize(std::max(latencyBins.size(), bin + 1));
    latencyBins[bin] += count;
}

Requests RequestCounts::summary(double lengthS) const {
    return {asked / lengthS, shareOf(failed, asked), percentileMs(latencyBins, 0.5), percentileMs(latencyBins, 0.99)};
}

void Tally::ask(int key, Op op) {
    ++unanswered;
    ++all[op].asked;
    ++countsOf(key).requests[op].asked;
}

void Tally::answer(int key, Op op, bool ok, double latencyS, double count) {
    unanswered -= count;
    for (RequestCounts* counts : {&all[op], &countsOf(key).requests[op]}) {
        if (ok)
            counts->addSuccesses(latencyS, count);
        else
            counts->failed += count;
    }
}

ShardCounts& Tally::shard(int index) {
    const auto at = static_cast<std::size_t>(index);
    shards.resize(std::max(shards.size(), at + 1));
    return shards[at];
}

Figures Tally::figures(const Settings& settings) const {
    const double lengthS = span.toS - span.fromS;
    Report report;
    static_cast<TrafficReport&>(report) = trafficOf(all, lengthS);
    report.span = span;
    report.background = trafficOf(background.requests, lengthS);
    for (std::size_t index = 0; index < hotKeys.size(); ++index) {
        HotKeyReport& key = report.hotKeys.emplace_back();
        static_cast<TrafficReport&>(key) = trafficOf(hotKeys[index].requests, lengthS);
        key.key = settings.workload.hotKeys[index].key;
        key.shardsReached = static_cast<int>(hotKeys[index].shardsReached.size());
    }
    report.store.readsPerS = sent[Read] / lengthS;
    report.store.writesPerS = sent[Write] / lengthS;
    report.store.fanOut = readsAtStore > 0 ? keysAsked / readsAtStore : 1;
    report.store.backlog = backlog;
    report.cache.hitShare = shareOf(hits, all[Read].asked);
    report.flush.unflushedWrites = unflushedWriteSeconds / lengthS;
    report.dynamodb.readUnitsPerS = units[Read] / lengthS;
    report.dynamodb.writeUnitsPerS = units[Write] / lengthS;
    report.dynamodb.tableLoad = std::ranges::max(tableBusyS) / lengthS;
    addShards(shards, report);

    const bool healthy = report.reads.failedShare < 0.001 && report.writes.failedShare < 0.001 &&
                         report.load.peak <= 0.8 && report.dynamodb.tableLoad <= 1;
    return {report, healthy};
}

} // namespace hotlab::reference
