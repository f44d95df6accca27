#include "model/run/health.h"
#include "model/wording/figure.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A row under construction.
class FigureRow {
public:
    explicit FigureRow(Figure& figure) : figure_(&figure) {}

    FigureRow& help(std::string_view text) { return set(&Figure::help, text); }
    FigureRow& worse(Worse direction) { return set(&Figure::worse, direction); }
    FigureRow& alarmsAbove(double level) { return set(&Figure::alarmsAbove, level); }
    FigureRow& idleAt(double value) { return set(&Figure::idle, value); }
    FigureRow& onlyIf(FigureReader isSet) { return set(&Figure::isSet, std::move(isSet)); }
    FigureRow& withoutTile() { return set(&Figure::isWorthATile, false); }
    /// A name or a place, which is neither good nor bad.
    FigureRow& neutral() { return worse(Worse::Neither).withoutTile(); }
    FigureRow& overTime(std::string column, decltype(Figure::overTime) values) {
        return set(&Figure::column, std::move(column)).set(&Figure::overTime, std::move(values));
    }

private:
    template <typename Member>
    FigureRow& set(Member Figure::*member, Member value) {
        figure_->*member = std::move(value);
        return *this;
    }

    Figure* figure_;
};

struct FigureRows {
    std::vector<Figure> figures;

    FigureRow operator()(std::string pointer, std::string label, Unit unit, Summary summary, FigureReader read) {
        return FigureRow(
            figures.emplace_back(Figure{std::move(pointer), std::move(label), unit, summary, std::move(read)}));
    }
};

/// The reads and writes of a `Part` of the report. `owner` starts their labels, and `trafficOf` finds them in it.
template <typename Part>
void addRequests(
    FigureRows& row, const std::string& place, const std::string& owner,
    const TrafficReport& (*trafficOf)(const Part&) = [](const Part& part) -> const TrafficReport& { return part; }) {
    for (const Op op : bothOps) {
        const std::string one = op == Read ? "read" : "write";
        const std::string at = fmt::format("{}/{}s/", place, one);
        const auto read = [=](double Requests::*member) {
            return
                [=](const Part& part) { return (op == Read ? trafficOf(part).reads : trafficOf(part).writes).*member; };
        };
        const auto anyAsked = [=](const Part& part) { return read(&Requests::perS)(part) > 0; };
        const auto anySucceed = [=](const Part& part) {
            return anyAsked(part) && read(&Requests::failedShare)(part) < 1;
        };
        const auto help = [&](std::string_view text) { return place.empty() && op == Read ? text : ""; };
        FigureRow asked = row(at + "per_s", fmt::format("{}{}s asked", owner, one), Unit::PerSecond, Summary::Mean,
                              read(&Requests::perS));
        asked.help(help("As the application asks them.")).neutral();
        if (place.empty())
            asked.overTime(
                one + "s_asked_per_s", [op](const Series& series) -> auto& { return series.askedPerS[op]; });
        FigureRow failing = row(at + "failed_share", fmt::format("{}{}s failing", owner, one), Unit::Share,
                                Summary::Mean, read(&Requests::failedShare));
        failing.help(help("After their last attempt.")).alarmsAbove(healthyFailedShare).onlyIf(anyAsked);
        if (place.empty())
            failing.overTime(
                one + "s_failed_share", [op](const Series& series) -> auto& { return series.failedShare[op]; });
        row(at + "p50_ms",
            owner.ends_with(": ") ? fmt::format("{}median {}", owner, one) : fmt::format("median {}{}", owner, one),
            Unit::Milliseconds, Summary::Percentile, read(&Requests::p50Ms))
            .help(help("Of those that succeed, with their retries."))
            .onlyIf(anySucceed);
        row(at + "p99_ms",
            owner.empty() && op == Write ? "{write_latency}, p99"
                                         : fmt::format("{}{} {}p99", owner, one, owner.empty() ? "latency, " : ""),
            Unit::Milliseconds, Summary::Percentile, read(&Requests::p99Ms))
            .help(help("The same."))
            .onlyIf(anySucceed);
    }
}

void addTraffic(FigureRows& row) {
    addRequests<Report>(row, "", "");
    row("/reads_or_writes/failed_share", "Reads or writes that fail, in all", Unit::Share, Summary::Mean,
        worstFailedShare)
        .help("Whichever is higher.")
        .alarmsAbove(healthyFailedShare);
    row("/reads_or_writes/p99_ms", "{latency}, p99", Unit::Milliseconds, Summary::Percentile, [](const Report& report) {
        return std::max(report.reads.p99Ms, report.writes.p99Ms);
    }).help("Whichever is higher.");
    addRequests<Report>(row, "/background", "bystander ",
                        [](const Report& report) -> const TrafficReport& { return report.background; });
    row("/background/failed_share", "Bystanders failing", Unit::Share, Summary::Mean,
        [](const Report& report) { return failedShareOfAll(report.background); })
        .help("The background keys' reads and writes together.")
        .alarmsAbove(healthyFailedShare)
        .onlyIf([](const Report& report) {
            return !report.hotKeys.empty() && report.background.reads.perS + report.background.writes.perS > 0;
        })
        .overTime("background_failed_share", &Series::backgroundFailedShare);
}

void addHotKeysAndFamilies(FigureRows& row) {
    row("/hot_keys/*/key", "Hot key", Unit::None, Summary::Other, &HotKeyReport::key)
        .help("Its name. The list has all families' hot keys, in order.")
        .neutral();
    addRequests<HotKeyReport>(row, "/hot_keys/*", "{key}: ");
    row("/hot_keys/*/shards_reached", "{shards} reached", Unit::None, Summary::Total, &HotKeyReport::shardsReached)
        .help("Those that got its requests.")
        .worse(Worse::Lower);
    row("/hot_keys/*/fan_out", "Keys for each read", Unit::None, Summary::Mean, &HotKeyReport::fanOut)
        .help("The stored names that one read fetches.")
        .idleAt(1);
    row("/hot_keys/*/store_reads_per_s", "{key}: store reads", Unit::PerSecond, Summary::Mean,
        &HotKeyReport::storeReadsPerS)
        .help("First attempts, counting every leg.");
    row("/hot_keys/*/store_writes_per_s", "{key}: store writes", Unit::PerSecond, Summary::Mean,
        &HotKeyReport::storeWritesPerS)
        .help("The same.");
    row("/hot_keys/*/refused_per_s", "Refused by the app", Unit::PerSecond, Summary::Mean, &HotKeyReport::refusedPerS)
        .help("By its rate cap or block.")
        .withoutTile();
    row("/hot_keys/*/largest_name_mb", "Largest stored key", Unit::Megabytes, Summary::Peak,
        &HotKeyReport::largestNameMb)
        .help("The most under one of its stored names.")
        .overTime("largest_name_mb", &Series::largestNameMb);
    row("/hot_keys/*/tombstones", "Tombstones in one read", Unit::None, Summary::Peak, &HotKeyReport::tombstones)
        .help("The same.")
        .overTime("tombstones", &Series::tombstones);

    row("/families/*/key_prefix", "Family", Unit::None, Summary::Other, &FamilyReport::keyPrefix)
        .help("Which family this is.")
        .neutral();
    addRequests<FamilyReport>(row, "/families/*", "{key}: ");
}

void addStore(FigureRows& row) {
    row("/store/reads_per_s", "Reads from the store", Unit::PerSecond, Summary::Mean,
        [](const Report& report) { return report.store.readsPerS; })
        .help("Sent to shards, counting legs, retries and replicas.")
        .overTime(
            "reads_sent_per_s", [](const Series& series) -> auto& { return series.sentPerS[Read]; });
    row("/store/writes_per_s", "Writes to the store", Unit::PerSecond, Summary::Mean,
        [](const Report& report) { return report.store.writesPerS; })
        .help("The same.")
        .overTime(
            "writes_sent_per_s", [](const Series& series) -> auto& { return series.sentPerS[Write]; });
    row("/store/requests_per_s", "Store requests", Unit::PerSecond, Summary::Mean, [](const Report& report) {
        return report.store.readsPerS + report.store.writesPerS;
    }).help("Both together.");
    row("/store/fan_out", "Keys asked by a read", Unit::Factor, Summary::Mean,
        [](const Report& report) { return report.store.fanOut; })
        .help("Of the reads that reach the store.")
        .idleAt(1)
        .withoutTile();
    row("/store/widest_fan_out", "Widest fan-out", Unit::Factor, Summary::Mean,
        [](const Report& report) { return report.store.widestFanOut; })
        .help("The highest of any key.")
        .idleAt(1);
    row("/store/largest_name_mb", "Largest stored key", Unit::Megabytes, Summary::Peak,
        [](const Report& report) {
            return report.hotKeys.empty()
                       ? 0
                       : std::ranges::max(report.hotKeys, {}, &HotKeyReport::largestNameMb).largestNameMb;
        })
        .help("The highest of any hot key.")
        .withoutTile();
    row("/store/backlog", "{backlog}", Unit::None, Summary::End,
        [](const Report& report) { return report.store.backlog; })
        .help("In all queues.")
        .overTime("backlog", &Series::backlog);
    row("/store/lag_s", "Time behind", Unit::Seconds, Summary::End,
        [](const Report& report) { return report.store.lagS; })
        .help("How long the longest queue would take if nothing more arrived.")
        .alarmsAbove(1);
    row("/store/catch_up_s", "Time to catch up", Unit::Seconds, Summary::End,
        [](const Report& report) { return report.store.catchUpS; })
        .help("Until every backlog is gone, while traffic goes on as at the span's end; `null` if never.")
        .withoutTile();
    row("/store/retry_amplification", "Attempts per request", Unit::Factor, Summary::Mean,
        [](const Report& report) { return report.store.retryAmplification; })
        .help("All attempts divided by first attempts.")
        .idleAt(1)
        .alarmsAbove(1.5)
        .overTime("retry_amplification", &Series::retryAmplification);
    row("/store/moved_share", "Keys moved", Unit::Share, Summary::Total, [](const Report& report) {
        return report.store.movedShare;
    }).help("When shards joined or left.");
    row("/store/repeated_writes", "Writes applied again", Unit::None, Summary::Total,
        [](const Report& report) { return report.store.repeatedWrites; })
        .help("By a retry, on a server that [serves late](model.md#serving-late).")
        .alarmsAbove(0.5)
        .overTime("", &Series::repeatedWrites);
    row("/store/expired_writes", "Writes lost to retention", Unit::None, Summary::Total,
        [](const Report& report) { return report.store.expiredWrites; })
        .help("Deleted from a log before they were read.")
        .alarmsAbove(0.5)
        .withoutTile();
    row("/store/keeps_order", "Order is kept", Unit::None, Summary::Other, [](const Report& report) {
        return report.store.keepsOrder;
    }).help("False once salting has spread a key's writes.");
}

void addMitigations(FigureRows& row) {
    row("/cache/hit_share", "Cache hits", Unit::Share, Summary::Mean,
        [](const Report& report) { return report.cache.hitShare; })
        .help("Reads that are answered without fetching the data.")
        .worse(Worse::Lower)
        .overTime("hit_share", &Series::hitShare);
    row("/cache/stale_share", "Stale reads", Unit::Share, Summary::Mean,
        [](const Report& report) { return report.cache.staleShare; })
        .help("Reads whose answer lacks a stored write.")
        .withoutTile();
    row("/cache/staleness_s", "Stale by up to", Unit::Seconds, Summary::Peak, [](const Report& report) {
        return report.cache.stalenessS;
    }).help("The oldest that an answer can be: the TTL plus the flush interval.");
    row("/flush/unflushed_writes", "Writes at risk", Unit::None, Summary::Mean,
        [](const Report& report) { return report.flush.unflushedWrites; })
        .help("Held only in the app servers' memory.")
        .overTime("unflushed_writes", &Series::unflushedWrites);
    row("/flush/lost_writes", "Writes lost", Unit::None, Summary::Total,
        [](const Report& report) { return report.flush.lostWrites; })
        .help("To crashes or retention. These do not count as failed.")
        .alarmsAbove(0.5)
        .overTime("", &Series::lostWrites);
}

void addLoads(FigureRows& row) {
    row("/shards/*/load", "{key}: load", Unit::Share, Summary::Mean, &ShardReport::load)
        .help("A shard's demand divided by its limit.")
        .alarmsAbove(1)
        .withoutTile();
    row("/shards/*/peak_load", "{key}: load, at peak", Unit::Share, Summary::Peak, &ShardReport::peakLoad)
        .help("The same.")
        .alarmsAbove(1)
        .withoutTile();
    row("/shards/*/failed_share", "{key}: failing", Unit::Share, Summary::Mean, &ShardReport::failedShare)
        .help("Of the requests that it got.")
        .alarmsAbove(healthyFailedShare)
        .withoutTile();
    row("/load/max", "Hottest {shard}", Unit::Share, Summary::Mean,
        [](const Report& report) { return report.load.max; })
        .help("The highest `load` of any shard.")
        .alarmsAbove(1);
    row("/load/mean", "Mean load", Unit::Share, Summary::Mean, [](const Report& report) { return report.load.mean; })
        .help("Over the shards in use.")
        .alarmsAbove(1);
    row("/load/peak", "Hottest {shard}, at peak", Unit::Share, Summary::Peak,
        [](const Report& report) { return report.load.peak; })
        .help("The highest `peak_load` of any shard.")
        .alarmsAbove(1);
    row("/load/hottest_shard", "Which {shard} is hottest", Unit::None, Summary::Other,
        [](const Report& report) { return report.load.hottestShard; })
        .help("The one with the highest `load`, counted from 0.")
        .neutral();
    row("/worst/failed_share", "Reads or writes {failing}, at worst", Unit::Share, Summary::Peak,
        [](const Report& report) { return report.worst.failedShare; })
        .help("Whichever is higher.")
        .alarmsAbove(healthyFailedShare)
        .withoutTile();
    row("/worst/load", "Hottest {shard}, at worst", Unit::Share, Summary::Peak,
        [](const Report& report) { return report.worst.load; })
        .help("Of any shard or index partition.")
        .alarmsAbove(1)
        .withoutTile();
    row("/worst/lag_s", "Time behind, at worst", Unit::Seconds, Summary::Peak,
        [](const Report& report) { return report.worst.lagS; })
        .help("The highest `lag_s`.")
        .alarmsAbove(1)
        .withoutTile();
}

void addUnits(FigureRows& row) {
    const auto add = [&](const std::string& name, const char* label, Unit unit, Summary summary, auto member) {
        return row("/dynamodb/" + name, label, unit, summary, [member](const Report& report) {
            if constexpr (std::same_as<decltype(member), double Bill::*>)
                return report.units.bill.*member;
            else
                return report.units.*member;
        });
    };
    add("read_units_per_s", "Read units", Unit::PerSecond, Summary::Mean, &UnitsReport::readUnitsPerS)
        .help("Consumed on the table.");
    add("write_units_per_s", "Write units", Unit::PerSecond, Summary::Mean, &UnitsReport::writeUnitsPerS)
        .help("The same, with its local indexes.")
        .withoutTile();
    add("index_write_units_per_s", "Index write units", Unit::PerSecond, Summary::Mean,
        &UnitsReport::indexWriteUnitsPerS)
        .help("Consumed on all global indexes.")
        .withoutTile();
    add("index_read_units_per_s", "Index read units", Unit::PerSecond, Summary::Mean, &UnitsReport::indexReadUnitsPerS)
        .help("The same.")
        .withoutTile();
    add("usd_per_month", "Cost a month", Unit::Dollars, Summary::Mean, &Bill::usd)
        .help("The [bill](systems.md#dynamodb) for a month that repeats the span.");
    add("on_demand_usd_per_month", "A month on demand", Unit::Dollars, Summary::Mean, &Bill::onDemandUsd)
        .help("The same, in that billing mode.");
    add("provisioned_usd_per_month", "A month, provisioned", Unit::Dollars, Summary::Mean, &Bill::provisionedUsd)
        .help("The same. A table that is on demand is priced for its peak.")
        .withoutTile();
    add("table_load", "Table load", Unit::Share, Summary::Mean, &UnitsReport::tableLoad)
        .help("Demand divided by the table's limit.")
        .alarmsAbove(1)
        .overTime("table_load", &Series::tableLoad);
    add("index_load", "Hottest index partition", Unit::Share, Summary::Mean, &UnitsReport::indexLoad)
        .help("Of any global index.")
        .alarmsAbove(1);
    add("peak_table_load", "Table load, at peak", Unit::Share, Summary::Peak, &UnitsReport::peakTableLoad)
        .help("As `table_load`.")
        .alarmsAbove(1)
        .withoutTile();
    add("peak_index_load", "Hottest index partition, at peak", Unit::Share, Summary::Peak, &UnitsReport::peakIndexLoad)
        .help("As `index_load`.")
        .alarmsAbove(1)
        .withoutTile();
    add("read_calls_per_s", "Read calls", Unit::PerSecond, Summary::Mean, &UnitsReport::readCallsPerS)
        .help("A call that fetches several names counts once.");
    row("/dynamodb/queries_per_s", "Index queries", Unit::PerSecond, Summary::Mean,
        [](const Report& report) { return report.indexQueries.perS; })
        .help("Of all global indexes. They count among the background's reads, but in no family.")
        .neutral();
    row("/dynamodb/queries_failed_share", "Index queries failing", Unit::Share, Summary::Mean,
        [](const Report& report) { return report.indexQueries.failedShare; })
        .help("After their last attempt.")
        .alarmsAbove(healthyFailedShare);
    add("burst_bank_share", "Burst bank left", Unit::Share, Summary::End, &UnitsReport::burstBankShare)
        .help("In the emptiest bank.")
        .worse(Worse::Lower)
        .overTime("burst_bank_share", &Series::burstBankShare);
}

std::vector<Figure> allFigures() {
    FigureRows row;
    row("/engine", "Engine", Unit::None, Summary::Other,
        [](const Report& report) { return std::string(nameOf(report.engine)); })
        .help("`fluid` or `events`.")
        .neutral();
    row("/span/from_s", "From", Unit::Seconds, Summary::Other, [](const Report& report) { return report.span.fromS; })
        .help("The start of the span.")
        .neutral();
    row("/span/to_s", "To", Unit::Seconds, Summary::Other, [](const Report& report) { return report.span.toS; })
        .help("Its end.")
        .neutral();
    addTraffic(row);
    addHotKeysAndFamilies(row);
    addStore(row);
    addMitigations(row);
    addLoads(row);
    addUnits(row);
    row("/verdict/kind", "Verdict", Unit::None, Summary::Other, [](const Report& report) {
        return std::string(nameOf(report.verdict.kind));
    }).help("The main [cause](model.md#the-verdict).");
    row("/verdict/text", "Verdict in full", Unit::None, Summary::Other,
        [](const Report& report) { return verdictText(report); })
        .help("As the banner says it.")
        .neutral();
    return std::move(row.figures);
}

} // namespace

std::span<const Figure> figureTable() {
    static const std::vector<Figure> table = allFigures();
    return table;
}

} // namespace hotlab
