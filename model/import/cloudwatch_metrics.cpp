#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/headings.h"
#include "model/import/json_text.h"
#include "model/import/key_tally.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

struct MetricSeries {
    std::string label;
    std::vector<std::pair<std::string, double>> points;
};

/// What a metric of DynamoDB's counts.
struct TableMetric {
    std::string_view name; // as a plain heading
    Side side;
    bool isThrottled;
};

constexpr std::array<TableMetric, 5> tableMetrics{{{"consumedread", Side::Reads, false},
                                                   {"consumedwrite", Side::Writes, false},
                                                   {"readthrottleevents", Side::Reads, true},
                                                   {"writethrottleevents", Side::Writes, true},
                                                   {"throttledrequests", Side::Mixed, true}}};

const TableMetric* tableMetricOf(const MetricSeries& series) {
    const std::string plain = plainHeading(series.label);
    const auto* found = std::ranges::find_if(
        tableMetrics, [&](const TableMetric& metric) { return plain.find(metric.name) != std::string::npos; });
    return found == tableMetrics.end() ? nullptr : found;
}

/// An entry of `get-metric-data`'s MetricDataResults.
MetricSeries seriesOfResult(const nlohmann::json& result, Measurement& measurement) {
    const nlohmann::json& label = jsonField(result, "label");
    MetricSeries series{jsonCell(label.is_null() ? jsonField(result, "id") : label), {}};
    const std::string status = jsonCell(jsonField(result, "statuscode"));
    if (isAmong(lowered(status), "internalerror forbidden"))
        throw InputError(cited(series.label),
                         "CloudWatch answered " + cited(status) + " and gave no data; ask for this metric again");
    if (lowered(status) == "partialdata")
        measurement.notes.push_back(cited(series.label) + " is marked as partial, so some of its time may be missing.");
    const nlohmann::json& times = jsonField(result, "timestamps");
    const nlohmann::json& values = jsonField(result, "values");
    if (!times.is_array() || !values.is_array() || times.size() != values.size())
        throw InputError(cited(series.label), "needs as many Timestamps as Values");
    for (std::size_t index = 0; index < times.size(); ++index)
        series.points.emplace_back(jsonCell(times[index]), jsonAmount(values[index], cited(series.label)));
    return series;
}

/// The whole output of `get-metric-statistics`.
MetricSeries seriesOfStatistics(const nlohmann::json& report) {
    MetricSeries series{jsonCell(jsonField(report, "label")), {}};
    for (const nlohmann::json& point : jsonField(report, "datapoints")) {
        if (jsonField(point, "sum").is_null())
            throw InputError("/Datapoints", "only a Sum counts requests; ask with --statistics Sum");
        series.points.emplace_back(jsonCell(jsonField(point, "timestamp")),
                                   jsonAmount(jsonField(point, "sum"), "/Datapoints"));
    }
    return series;
}

void addPoints(const MetricSeries& series, KeyId key, Side side, KeyTally& tally, Measurement& measurement) {
    for (const auto& [time, value] : series.points) {
        tally.setTime(time, 1);
        tally.add(key, side, value);
        ++measurement.countedRows;
    }
}

/// Its consumed units are the background, and what was throttled is kept apart.
void readTableMetrics(const std::vector<MetricSeries>& all, KeyTally& tally, Measurement& measurement) {
    // A throttled request is also at least one throttle event.
    const bool hasEvents = std::ranges::any_of(all, [](const MetricSeries& series) {
        const TableMetric* metric = tableMetricOf(series);
        return metric != nullptr && metric->isThrottled && metric->side != Side::Mixed;
    });
    std::vector<std::string> unused;
    for (const MetricSeries& series : all) {
        const TableMetric* metric = tableMetricOf(series);
        if (metric == nullptr || (metric->side == Side::Mixed && hasEvents))
            unused.push_back(cited(series.label));
        else
            addPoints(series, metric->isThrottled ? tally.idOf("throttled") : KeyTally::unlisted, metric->side, tally,
                      measurement);
    }
    if (!unused.empty())
        measurement.notes.push_back(fmt::format("Metrics not used: {}.", fmt::join(unused, ", ")));
    measurement.kind = Kind::DynamoDb;
    measurement.measure = Measure::TableUnits;
    measurement.ratesOrCounts = Certainty::Assumed;
    tally.close(measurement);
    if (tally.totalOf(KeyTally::unlisted) == 0)
        throw InputError(
            "it has no consumed units; ask for the Sum of ConsumedReadCapacityUnits and ConsumedWriteCapacityUnits");
    tally.rankInto(measurement);
    if (!measurement.busiest.empty())
        measurement.throttled = measurement.busiest.front().curve;
    measurement.busiest.clear();
    measurement.others = {measurement.others.curve, KeyTally::keysOfAWholeTable};
}

} // namespace

Measurement readCloudWatchMetrics(Lines& lines) {
    Measurement measurement;
    measurement.format = "CloudWatch metrics";
    measurement.whyNoPeriod = "one data point does not tell its period";
    std::vector<MetricSeries> all; // one answer has at most 100,800 points
    const nlohmann::json rest = readJsonReport(lines, {"metricdataresults"}, [&](const nlohmann::json& result) {
        all.push_back(seriesOfResult(result, measurement));
    });
    if (all.empty())
        all.push_back(seriesOfStatistics(rest));
    KeyTally tally(Sampling::Series);
    if (std::ranges::any_of(all, [](const MetricSeries& series) { return tableMetricOf(series) != nullptr; })) {
        readTableMetrics(all, tally, measurement);
        return measurement;
    }
    for (const MetricSeries& series : all)
        addPoints(series, all.size() == 1 ? KeyTally::unlisted : tally.idOf(series.label), Side::Mixed, tally,
                  measurement);
    if (all.size() > 1)
        measurement.notes.emplace_back(
            "No metric is one of DynamoDB's, so each label is taken as a key, and its values as requests.");
    measurement.ratesOrCounts = Certainty::Unknown;
    tally.close(measurement);
    tally.rankInto(measurement);
    return measurement;
}

} // namespace hotlab
