#include "app/commands/command_table.h"
#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/results/inspect.h"
#include "model/results/judge.h"
#include "model/results/report.h"
#include "model/wording/figure.h"
#include "model/wording/report_json.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace hotlab {
namespace {

constexpr std::size_t maxTableRows = 16;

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
        if (report.families.size() > 1)
            for (const FamilyReport& family : report.families)
                rows += trafficRow("  all of " + printable(family.keyPrefix) + "*", family.*op);
        for (const HotKeyReport& key : report.hotKeys)
            rows += trafficRow("  " + printable(key.key), key.*op);
        if (!report.hotKeys.empty())
            rows += trafficRow("  all other keys", report.background.*op);
        if (op == &TrafficReport::reads)
            rows += trafficRow(report.hotKeys.empty() ? "  index queries" : "    index queries", report.indexQueries);
    }
    return rows;
}

/// Those that have nothing to tell are left out.
std::string figureRows(const Report& report) {
    const bool isPrepaid = report.plan->table().overallLimit().isPrepaid;
    std::string rows;
    for (const std::string_view pointer :
         {"/store/reads_per_s",
          "/store/writes_per_s",
          "/store/fan_out",
          "/store/retry_amplification",
          "/store/backlog",
          "/store/lag_s",
          "/store/catch_up_s",
          "/store/moved_share",
          "/cache/hit_share",
          "/cache/stale_share",
          "/cache/staleness_s",
          "/flush/unflushed_writes",
          "/flush/lost_writes",
          "/store/expired_writes",
          "/store/repeated_writes",
          "/dynamodb/read_units_per_s",
          "/dynamodb/write_units_per_s",
          "/dynamodb/index_write_units_per_s",
          "/dynamodb/index_read_units_per_s",
          "/dynamodb/table_load",
          "/dynamodb/index_load",
          "/dynamodb/burst_bank_share",
          "/dynamodb/usd_per_month",
          isPrepaid ? "/dynamodb/on_demand_usd_per_month" : "/dynamodb/provisioned_usd_per_month",
          "/load/mean"}) {
        const FigureAt figure = figureAt(pointer);
        if (const double number = figure.numberIn(report); figure.format(number) != figure.format(figure->idle))
            rows += fmt::format("{:<28} {:>9}\n", figure.label(report.system), figure.formatWithUnit(number));
    }
    for (const auto& [reason, perS] : report.units.throttledPerS)
        rows += fmt::format("{:<28} {:>9}  {}\n", "Throttled", formatCount(perS) + " /s", reason);
    return rows;
}

std::string shardRows(const std::vector<ShardReport>& shards) {
    std::vector<std::size_t> order(shards.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t shard) { return shards[shard].load; });
    order.resize(std::min(order.size(), maxTableRows));
    std::string rows = fmt::format("{:<28} {:>9} {:>8} {:>9}\n", "Shards, the busiest first", "load", "failed", "peak");
    for (const std::size_t shard : order)
        rows += fmt::format("  {:<26} {:>9} {:>8} {:>9}\n", shard, formatPercent(shards[shard].load),
                            formatPercent(shards[shard].failedShare), formatPercent(shards[shard].peakLoad));
    if (shards.size() > order.size())
        rows += fmt::format("  and {} more; --json lists them all\n", shards.size() - order.size());
    return rows;
}

/// The report for a terminal: the verdict, the traffic, the figures that apply, and the busiest shards.
std::string reportTable(const Report& report, const Settings& settings) {
    return fmt::format("{}, from {} to {}, by the {} engine\n{}: {}\n\n{}\n{}\n{}",
                       settings.name.empty() ? "The run" : printable(settings.name),
                       formatQuantity(report.span.fromS, Unit::Seconds), formatQuantity(report.span.toS, Unit::Seconds),
                       nameOf(report.engine), nameOf(report.verdict.kind), printable(verdictText(report)),
                       trafficRows(report), figureRows(report), shardRows(report.shards));
}

void printReport(const Invocation& call) {
    const Span span = call.span();
    const Report report = reportOn(*judgedRun(call.scenario, {.span = span, .engine = call.engine()}), span);
    if (call.options->isSet("json"))
        printJson(reportToJson(report));
    else
        print(reportTable(report, call.scenario.start));
}

void printPlaces(const Invocation& call) {
    std::vector<std::string> names;
    for (const QString& key : call.keys) {
        names.push_back(key.toStdString());
        if (names.back().size() > limits::textBytes)
            throw InputError(fmt::format("key {}", names.size()),
                             fmt::format("a key is at most {} bytes", limits::textBytes));
    }
    auto json = nlohmann::ordered_json::array();
    std::string table = fmt::format("{:<28} {:>20}  {}\n", "Key", "hash", "shards");
    for (const Landing& landing : placeNames(call.scenario, names)) {
        json.push_back({{"key", landing.name}, {"hash", landing.hash}, {"shards", landing.shards}});
        table +=
            fmt::format("{:<28} {:>20}  {}\n", printable(landing.name), landing.hash, fmt::join(landing.shards, ", "));
    }
    if (call.options->isSet("json"))
        printJson(json);
    else
        print(table);
}

} // namespace

Command runCommand() {
    return {.name = "run",
            .summary = "Print the report on a run.",
            .options =
                QList<QCommandLineOption>{{"json", "Print JSON instead of a table."}, engineOption()} + spanOptions(),
            .run = printReport};
}

Command placeCommand() {
    return {.name = "place",
            .summary = "Show where keys land.",
            .operands = Operands::ScenarioAndKeys,
            .options = {{"json", "Print JSON instead of a table."}},
            .run = printPlaces};
}

} // namespace hotlab
