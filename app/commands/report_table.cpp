#include "app/commands/report_table.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace hotlab {
namespace {

constexpr std::size_t mostTableRows = 16;

std::string trafficRow(const std::string& label, const Requests& requests) {
    if (requests.perS == 0)
        return {};
    const auto latency = [&](double ms) { return requests.failedShare < 1 ? formatDuration(ms / 1e3) : "-"; };
    return fmt::format("{:<28} {:>9} {:>8} {:>9} {:>9}\n", label, formatCount(requests.perS),
                       formatPercent(requests.failedShare), latency(requests.p50Ms), latency(requests.p99Ms));
}

std::string trafficRows(const Report& report) {
    std::string rows = fmt::format("{:<28} {:>9} {:>8} {:>9} {:>9}\n", "Requests", "a second", "failed", "p50", "p99");
    for (const auto& [label, op] : {std::pair{"Reads", &TrafficReport::reads}, {"Writes", &TrafficReport::writes}}) {
        rows += trafficRow(label, report.*op);
        for (const HotKeyReport& key : report.hotKeys)
            rows += trafficRow("  " + printable(key.key), key.*op);
        if (!report.hotKeys.empty())
            rows += trafficRow("  all other keys", report.background.*op);
    }
    return rows;
}

/// Figures that are 0, or 1 for a factor, say nothing and are left out.
std::string figureRows(const Report& report) {
    std::string rows;
    const auto add = [&](std::string_view label, double value, std::string (*format)(double), double silent = 0) {
        if (format(value) != format(silent))
            rows += fmt::format("{:<28} {:>9}\n", label, format(value));
    };
    add("Reads sent a second", report.store.readsPerS, formatCount);
    add("Writes sent a second", report.store.writesPerS, formatCount);
    add("Keys asked by a read", report.store.fanOut, formatCount, 1);
    add("Attempts for each request", report.store.retryAmplification, formatCount, 1);
    add("Waiting at the end", report.store.backlog, formatCount);
    add("Work in the longest queue", report.store.lagS, formatDuration);
    add("Time to catch up", report.store.catchUpS,
        [](double timeS) { return timeS == never ? "never" : formatDuration(timeS); });
    add("Keys moved", report.store.movedShare, formatPercent);
    add("Cache hits", report.cache.hitShare, formatPercent);
    add("Stale reads", report.cache.staleShare, formatPercent);
    add("Oldest answer", report.cache.stalenessS, formatDuration);
    add("Unflushed writes", report.flush.unflushedWrites, formatCount);
    add("Writes lost in crashes", report.flush.lostWrites - report.store.expiredWrites, formatCount);
    add("Writes lost to retention", report.store.expiredWrites, formatCount);
    add("Writes applied again", report.store.repeatedWrites, formatCount);
    add("Read units a second", report.units.readUnitsPerS, formatCount);
    add("Write units a second", report.units.writeUnitsPerS, formatCount);
    add("Index write units a second", report.units.indexWriteUnitsPerS, formatCount);
    add("Index read units a second", report.units.indexReadUnitsPerS, formatCount);
    add("Table load", report.units.tableLoad, formatPercent);
    add("Index load", report.units.indexLoad, formatPercent);
    add("Burst bank left", report.units.burstBankShare, formatPercent);
    add("Cost a month", report.units.bill.usd, formatDollars);
    const Bill& bill = report.units.bill;
    if (report.plan->table().overallLimit().isPrepaid)
        add("  on demand instead", bill.onDemandUsd, formatDollars);
    else
        add("  provisioned for its peak", bill.provisionedUsd, formatDollars);
    add("Mean load", report.load.mean, formatPercent);
    for (const auto& [reason, perS] : report.units.throttledPerS)
        rows += fmt::format("{:<28} {:>9}  {}\n", "Throttled a second", formatCount(perS), reason);
    return rows;
}

std::string shardRows(const std::vector<ShardReport>& shards) {
    std::vector<std::size_t> order(shards.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t shard) { return shards[shard].load; });
    order.resize(std::min(order.size(), mostTableRows));
    std::string rows = fmt::format("{:<28} {:>9} {:>8} {:>9}\n", "Shards, the busiest first", "load", "failed", "peak");
    for (const std::size_t shard : order)
        rows += fmt::format("  {:<26} {:>9} {:>8} {:>9}\n", shard, formatPercent(shards[shard].load),
                            formatPercent(shards[shard].failedShare), formatPercent(shards[shard].peakLoad));
    if (shards.size() > order.size())
        rows += fmt::format("  and {} more; --json lists them all\n", shards.size() - order.size());
    return rows;
}

} // namespace

std::string reportTable(const Report& report, const Settings& settings) {
    return fmt::format("{}, from {} to {}, by the {} engine\n{}: {}\n\n{}\n{}\n{}",
                       settings.name.empty() ? "The run" : printable(settings.name),
                       formatQuantity(report.span.fromS, Unit::Seconds), formatQuantity(report.span.toS, Unit::Seconds),
                       nameOf(report.engine), nameOf(report.verdict.kind), printable(verdictText(report)),
                       trafficRows(report), figureRows(report), shardRows(report.shards));
}

} // namespace hotlab
