#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/json_text.h"
#include "model/import/parse/operations.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace hotlab {
namespace {

/// What a metric's numbers count.
enum class MetricKind : std::uint8_t {
    Unknown,
    Nothing, // that is traffic, as with a backfill or a latency
    Units,
    Records,
    Bytes,
    // Three ways to count the same refusals. Only the first that is there is used.
    Throttles,
    ThrottlesOfOneCause,
    ThrottledRequests,
};

/// What a CloudWatch label says. By default it is the metric's name, with whatever differs between the queries: the
/// values of dimensions, the statistic and the period.
struct MetricLabel {
    explicit MetricLabel(const std::string& label);

    MetricKind kind = MetricKind::Unknown;
    Side side = Side::Mixed;
    bool isOfAStream = false;
    std::string metric;
    std::string statistic;        // unless it is Sum
    std::string shard;            // shardId-000000000003
    std::set<std::string> owners; // the names of a table, an index or a stream
};

struct KnownMetric {
    std::string_view parts; // a plain label holds any of them
    MetricKind kind;
    Side side = Side::Mixed;
    bool isOfAStream = false;
};

/// From "DynamoDB Metrics and dimensions", and the Kinesis guide's page on CloudWatch. The first that fits holds.
constexpr std::array<KnownMetric, 13> knownMetrics{{
    {"onlineindex", MetricKind::Nothing},
    {"consumedread", MetricKind::Units, Side::Reads},
    {"consumedwrite", MetricKind::Units, Side::Writes},
    {"readthrottleevents", MetricKind::Throttles, Side::Reads},
    {"writethrottleevents", MetricKind::Throttles, Side::Writes},
    {"readkeyrange readprovisionedthroughputthrottle readmaxondemand readaccountlimit", MetricKind::ThrottlesOfOneCause,
     Side::Reads},
    {"writekeyrange writeprovisionedthroughputthrottle writemaxondemand writeaccountlimit",
     MetricKind::ThrottlesOfOneCause, Side::Writes},
    {"throttledrequests", MetricKind::ThrottledRequests},
    {"incomingrecords", MetricKind::Records, Side::Writes, true},
    {"incomingbytes", MetricKind::Bytes, Side::Writes, true},
    {"writeprovisionedthroughputexceeded", MetricKind::Throttles, Side::Writes, true},
    {"putrecord getrecords outgoing iteratorage readprovisionedthroughputexceeded", MetricKind::Nothing, Side::Mixed,
     true},
    {"provisionedreadcapacity provisionedwritecapacity latency returneditemcount returnedbytes systemerrors usererrors",
     MetricKind::Nothing},
}};

const KnownMetric* knownMetricIn(std::string_view text) {
    const std::string plain = plainHeading(text);
    const auto found =
        std::ranges::find_if(knownMetrics, [&](const KnownMetric& known) { return holdsAnyOf(plain, known.parts); });
    return found == knownMetrics.end() ? nullptr : &*found;
}

MetricLabel::MetricLabel(const std::string& label) {
    const KnownMetric* known = knownMetricIn(label);
    if (known != nullptr)
        std::tie(kind, side, isOfAStream) = std::tuple{known->kind, known->side, known->isOfAStream};
    for (const std::string_view word : wordsOf(label)) {
        const std::string plain = plainHeading(word);
        const std::optional<OperationMeaning> operation =
            kind == MetricKind::ThrottledRequests ? meaningOfOperation(word) : std::nullopt;
        if (word.starts_with("shardId-"))
            shard = word;
        else if (knownMetricIn(word) != nullptr)
            metric = plain;
        else if (isAmong(plain, "average avg maximum max minimum min samplecount p50 p90 p95 p99"))
            statistic = word;
        else if (operation)
            std::tie(side, metric) = std::pair{operation->side.value_or(Side::Mixed), metric + plain};
        else if (!plain.empty() && plain != "sum" && !std::ranges::all_of(plain, isDigit))
            owners.emplace(word);
    }
    // A label that someone has written, such as "Consumed reads", names no dimension.
    if (known != nullptr && metric.empty()) {
        metric = plainHeading(label);
        owners.clear();
    }
}

struct MetricSeries {
    std::string text; // its label
    MetricLabel label;
    std::map<std::string, double> points = {}; // by their times, so that one which two answers share counts once

    double sum() const {
        double all = 0;
        for (const auto& [time, value] : points)
            all += value;
        return all;
    }
};

/// Whether one label has all the other's names and more, as an index's has its table's.
bool isPartOf(const MetricLabel& part, const MetricLabel& whole) {
    return part.owners.size() > whole.owners.size() && std::ranges::includes(part.owners, whole.owners);
}

/// The output of `get-metric-data` or `get-metric-statistics`. One answer has at most 100,800 points.
class CloudWatchReader final : public ToolReader {
public:
    using ToolReader::ToolReader;

    void read(RecognisedText& text) override {
        while (JsonObjects(text.lines).find())
            addStatistics(readJsonReport(text.lines, {"metricdataresults"},
                                         [&](const nlohmann::json& result) { addResult(result); }));
    }

    std::vector<Measurement> finish() override {
        measurement_.format = "CloudWatch metrics";
        measurement_.whyNoPeriod = "one data point does not tell its period";
        const bool knowsAny = has([](const MetricSeries& series) { return series.label.kind != MetricKind::Unknown; });
        const bool hasShards = has([](const MetricSeries& series) { return !series.label.shard.empty(); });
        if (knowsAny)
            keepTraffic(hasShards);
        else
            expectKeys(hasShards);
        describe(knowsAny, hasShards);

        KeyChecker& keys = keys_.emplace(tally_, false, hasShards ? "shard" : "");
        for (const MetricSeries& series : all_) {
            const bool isKey = hasShards || (!knowsAny && all_.size() > 1);
            addSeries(series, isKey ? keys.idOf(hasShards ? series.label.shard : series.text, {1}) : unlistedKey);
        }
        rank();
        measurement_.keysOrPartitions = Certainty::Known;
        return {measurement_};
    }

private:
    template <typename Test>
    bool has(Test test) const {
        return std::ranges::any_of(all_, test);
    }

    MetricSeries& seriesOf(const std::string& id, const std::string& text) {
        const auto [entry, isNew] = numbers_.try_emplace({id, text}, all_.size());
        if (isNew)
            all_.push_back({text, MetricLabel(text)});
        return all_[entry->second];
    }

    /// An entry of `get-metric-data`'s MetricDataResults.
    void addResult(const nlohmann::json& result) {
        const std::string id = jsonCell(jsonField(result, "id"));
        const nlohmann::json& label = jsonField(result, "label");
        MetricSeries& series = seriesOf(id, label.is_null() ? id : jsonCell(label));
        const std::string status = jsonCell(jsonField(result, "statuscode"));
        if (isAmong(lowered(status), "internalerror forbidden"))
            throw InputError(cited(series.text),
                             "CloudWatch answered " + cited(status) + " and gave no data; ask for this metric again");
        if (lowered(status) == "partialdata")
            measurement_.notes.push_back(cited(series.text) +
                                         " is marked as partial, so some of its time may be missing.");
        const nlohmann::json& times = jsonField(result, "timestamps");
        const nlohmann::json& values = jsonField(result, "values");
        if (!times.is_array() || !values.is_array() || times.size() != values.size())
            throw InputError(cited(series.text), "needs as many Timestamps as Values");
        for (std::size_t index = 0; index < times.size(); ++index)
            series.points[jsonCell(times[index])] = jsonAmount(values[index], cited(series.text));
    }

    void addStatistics(const nlohmann::json& report) {
        for (const nlohmann::json& point : jsonField(report, "datapoints")) {
            if (jsonField(point, "sum").is_null())
                throw InputError("/Datapoints", "only a Sum counts requests; ask with --statistics Sum");
            seriesOf("", jsonCell(jsonField(report, "label"))).points[jsonCell(jsonField(point, "timestamp"))] =
                jsonAmount(jsonField(point, "sum"), "/Datapoints");
        }
    }

    template <typename Test>
    void leaveOut(std::string_view why, Test test) {
        constexpr std::size_t maxListed = 8;
        std::vector<MetricSeries> kept;
        std::vector<std::string> labels;
        for (const MetricSeries& series : all_) {
            if (!test(series))
                kept.push_back(series);
            else if (labels.size() < maxListed)
                labels.push_back(cited(series.text));
        }
        all_ = std::move(kept);
        if (!labels.empty())
            measurement_.notes.push_back(fmt::format("Left out, {}: {}.", why, fmt::join(labels, ", ")));
    }

    static bool isServed(const MetricSeries& series) {
        return series.label.kind == MetricKind::Units || series.label.kind == MetricKind::Records;
    }

    /// Leaves the series that add up to one table's or stream's traffic, with no request in two of them.
    void keepTraffic(bool hasShards) {
        leaveOut("since they do not count requests",
                 [](const MetricSeries& series) { return series.label.kind <= MetricKind::Nothing; });
        for (const MetricSeries& series : all_)
            if (!series.label.statistic.empty() && !has([&](const MetricSeries& other) {
                    return other.label.statistic.empty() && other.label.metric == series.label.metric;
                }))
                throw InputError(cited(series.text),
                                 fmt::format("the {} is of single requests, and gives no rate; ask for the Sum",
                                             series.label.statistic));
        leaveOut("since only a Sum gives a rate",
                 [](const MetricSeries& series) { return !series.label.statistic.empty(); });
        if (hasShards)
            leaveOut("since the shards' own series hold the same records",
                     [](const MetricSeries& series) { return series.label.shard.empty(); });
        const auto whole = std::ranges::min_element(all_, {}, [](const MetricSeries& series) {
            return std::pair{!isServed(series), series.label.owners.size()};
        });
        if (whole == all_.end() || !isServed(*whole))
            throw InputError("it has no served requests; ask for the Sum of ConsumedReadCapacityUnits and "
                             "ConsumedWriteCapacityUnits, or of IncomingRecords");
        const MetricSeries table = *whole;
        takeIndexThrottles(table.label);
        leaveOut("as an index's, whose writes follow from the table's",
                 [&](const MetricSeries& series) { return isPartOf(series.label, table.label); });
        leaveOut("since another series counts the same refusals", [&](const MetricSeries& series) {
            return series.label.kind > MetricKind::Throttles && has([&](const MetricSeries& other) {
                       return other.label.kind >= MetricKind::Throttles && other.label.kind < series.label.kind &&
                              (other.label.side == series.label.side || series.label.side == Side::Mixed);
                   });
        });
        std::map<std::pair<std::string, std::string>, const MetricSeries*> byMetric;
        for (const MetricSeries& series : all_) {
            const MetricSeries*& first = byMetric[{series.label.metric, series.label.shard}];
            const bool isOfAnother = series.label.owners != table.label.owners;
            if (isOfAnother || (first != nullptr && series.label.kind != MetricKind::ThrottledRequests))
                throw InputError(fmt::format("{} and {} may be of two tables, or of a table and its index, or two "
                                             "statistics of one; ask for the Sum of one table or stream",
                                             cited((isOfAnother ? table : *first).text), cited(series.text)));
            first = &series;
        }
    }

    /// An index that is throttled makes the table refuse writes, so those stand in where the table's own series has
    /// none.
    void takeIndexThrottles(const MetricLabel& table) {
        const auto isThrottled = [](const MetricSeries& series) {
            return series.label.kind >= MetricKind::Throttles && series.label.side != Side::Reads && series.sum() > 0;
        };
        const auto worst = std::ranges::max_element(all_, {}, [&](const MetricSeries& series) {
            return isThrottled(series) && isPartOf(series.label, table) ? series.sum() : 0;
        });
        if (!isThrottled(*worst) || !isPartOf(worst->label, table))
            return;
        measurement_.notes.push_back(
            fmt::format("{} shows that an index was throttled, which holds back the table's writes. To simulate that "
                        "index, give --cluster and set its key's values.",
                        cited(worst->text)));
        if (has([&](const MetricSeries& series) { return isThrottled(series) && !isPartOf(series.label, table); }))
            return;
        worst->label.owners = table.owners;
        std::erase_if(all_, [&](const MetricSeries& series) {
            return series.label.kind >= MetricKind::Throttles && series.sum() == 0;
        });
    }

    /// Where all queries are for one metric, their labels lack its name.
    void expectKeys(bool hasShards) {
        if (hasShards) {
            double ofShards = 0;
            for (const MetricSeries& series : all_)
                ofShards += series.label.shard.empty() ? 0 : series.sum();
            for (const MetricSeries& series : all_)
                if (series.label.shard.empty() && series.sum() < 0.95 * ofShards)
                    throw InputError(cited(series.text),
                                     "it is neither a shard's series nor their sum; ask for the shards alone");
            leaveOut("since the shards' own series hold the same records",
                     [](const MetricSeries& series) { return series.label.shard.empty(); });
            return;
        }
        for (const MetricSeries& series : all_) {
            if (!series.label.statistic.empty())
                throw InputError(cited(series.text), "only a Sum gives a rate; ask for that alone");
            if (series.label.owners.size() > 1 &&
                has([&](const MetricSeries& other) { return isPartOf(series.label, other.label); }))
                throw InputError(
                    cited(series.text),
                    "its label has another's and more, as an index has its table's; ask for the table alone");
        }
        if (all_.size() > 1)
            measurement_.notes.emplace_back("No metric is one of DynamoDB's or Kinesis's, so each label is taken as a "
                                            "key, and its values as requests.");
    }

    /// A Sum of units is a multiple of a half. An Average, or a Sum that was divided by its period, seldom is.
    bool mayBeAverages() const {
        return has([](const MetricSeries& series) {
            std::set<double> values;
            for (const auto& [time, value] : series.points)
                values.insert(value);
            const bool areLikeOneRequest =
                series.points.size() > 3 && !values.empty() && *values.begin() > 0 && *values.rbegin() <= 1;
            return isServed(series) && (areLikeOneRequest || std::ranges::any_of(values, [](double value) {
                                            return std::fmod(value, 0.5) != 0;
                                        }));
        });
    }

    void describe(bool knowsAny, bool hasShards) {
        const bool isStream = hasShards || has([](const MetricSeries& series) { return series.label.isOfAStream; });
        if (knowsAny || isStream)
            measurement_.kind = isStream ? Kind::Kinesis : Kind::DynamoDb;
        measurement_.measure = knowsAny && !isStream ? Measure::TableUnits : Measure::Counts;
        measurement_.ratesOrCounts = knowsAny && !mayBeAverages() ? Certainty::Assumed : Certainty::Unknown;
        if (knowsAny && measurement_.ratesOrCounts == Certainty::Unknown)
            measurement_.whyValuesAreUnknown =
                "the numbers do not look like a Sum. If they are an Average, which is the units of one request, ask "
                "for the Sum. Otherwise say whether they are a second's or a period's";

        measurement_.hasResults =
            has([](const MetricSeries& series) { return series.label.kind >= MetricKind::Throttles; });
        measurement_.failedAreUncounted = !isStream;
    }

    /// A stream's refused records are demand on their own shard. A table's are not in units, so they are added later.
    void addSeries(const MetricSeries& series, KeyId key) {
        const MetricKind kind = series.label.kind;
        if (kind == MetricKind::Bytes)
            return;
        const auto bytes = std::ranges::find_if(all_, [&](const MetricSeries& other) {
            return other.label.kind == MetricKind::Bytes && other.label.shard == series.label.shard;
        });
        for (const auto& [time, value] : series.points) {
            const bool isSized =
                kind == MetricKind::Records && value > 0 && bytes != all_.end() && bytes->points.contains(time);
            tally_.setTime(times_.read(time, 1));
            if (kind >= MetricKind::Throttles)
                tally_.add(failuresKey, series.label.side, value);
            if (kind < MetricKind::Throttles || !measurement_.failedAreUncounted)
                tally_.add(key, series.label.side, value, {isSized ? bytes->points.at(time) / value : 0});
            ++measurement_.countedRows;
        }
    }

    std::vector<MetricSeries> all_;
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_; // by id and label, while the answers are read
};

} // namespace

ReaderPtr cloudWatchReader(const ReadOptions& options) {
    return std::make_unique<CloudWatchReader>(options, RowTimes(options));
}

} // namespace hotlab
