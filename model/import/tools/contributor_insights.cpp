#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/parse/json_text.h"

#include <fmt/format.h>
#include <map>

namespace hotlab {
namespace {

/// The output of `aws cloudwatch get-insight-rule-report` for a table's most accessed or most throttled keys.
class InsightsReader final : public ToolReader {
public:
    using ToolReader::ToolReader;

    void read(RecognisedText& text) override {
        const bool isSecond = !report_.is_null();
        if (!isSecond)
            report_ = readJsonReport(text.lines, {"contributors"},
                                     [&](const nlohmann::json& contributor) { addContributor(contributor); });
        if (isSecond || JsonObjects(text.lines).find())
            throw InputError("there is more than one report, and each lists other keys; import one at a time");
    }

    std::vector<Measurement> finish() override {
        if (!jsonField(report_, "contributors").is_array())
            throw InputError(
                "this JSON has no Contributors; import the output of `aws cloudwatch get-insight-rule-report`");
        if (const std::string statistic = jsonCell(jsonField(report_, "aggregationstatistic"));
            !statistic.empty() && lowered(trimmed(statistic)) != "sum")
            throw InputError("/AggregationStatistic",
                             cited(statistic) +
                                 " is not a sum of consumed units; ask for the report on the most accessed keys");
        measurement_.format = "a Contributor Insights report";
        measurement_.kind = Kind::DynamoDb;
        measurement_.measure = Measure::KeyUnits;
        measurement_.whyNoPeriod = "the report does not hold its start and end time";
        const nlohmann::json& uniqueCount = jsonField(report_, "approximateuniquecount");
        const double unlistedKeys = uniqueCount.is_null() ? 0
                                                          : jsonAmount(uniqueCount, "/ApproximateUniqueCount") -
                                                                static_cast<double>(measurement_.countedRows);
        // The two reports look alike. Only an eventual read makes half a unit, and a table has many keys that are used
        // but few that are throttled.
        if (!hasHalves_)
            measurement_.accessedOrThrottled =
                !uniqueCount.is_null() && unlistedKeys < fewThrottledKeys ? Certainty::Unknown : Certainty::Assumed;
        addUnlisted();
        rank(Sampling::Series, unlistedKeys);
        noteItems();
        return {measurement_};
    }

private:
    static constexpr double fewThrottledKeys = 10;

    void addContributor(const nlohmann::json& contributor) {
        const std::string where = fmt::format("/Contributors/{}", measurement_.countedRows++);
        const nlohmann::json& keys = jsonField(contributor, "keys");
        const nlohmann::json& aggregate = jsonField(contributor, "approximateaggregatevalue");
        if (keys.empty() || aggregate.is_null())
            throw InputError(where, "needs Keys and an ApproximateAggregateValue");
        const std::string key = jsonCell(keys.front());
        if (key.find("\xef\xbf\xbd") != std::string::npos)
            throw InputError(where, cited(key) + " is not UTF-8 text; save the file as UTF-8");
        const double units = jsonAmount(aggregate, where + "/ApproximateAggregateValue");
        listed_ += units;
        if (keys.size() > 1)
            topItems_[key] = std::max(topItems_[key], units);
        hasHalves_ = hasHalves_ || units != std::floor(units);
        std::vector<std::pair<std::string, double>> points;
        for (const nlohmann::json& point : jsonField(contributor, "datapoints")) {
            points.emplace_back(jsonCell(jsonField(point, "timestamp")),
                                jsonAmount(jsonField(point, "approximatevalue"), where + "/Datapoints"));
            listedAt_[points.back().first] += points.back().second;
        }
        const KeyId id = tally_.idOf(key);
        spread(id, units, points);
        tally_.noteWrite(id, keys.size() > 1 ? ChangesMembers : 0);
    }

    /// The aggregate is the amount, and the points give its shape.
    void spread(KeyId key, double units, const std::vector<std::pair<std::string, double>>& points) {
        double sum = 0;
        for (const auto& [time, value] : points)
            sum += value;
        for (const auto& [time, value] : points) {
            tally_.setTime(times_.read(time, 1));
            tally_.add(key, Side::Mixed, sum > 0 ? value / sum * units : 0);
        }
        tally_.setTime({});
        tally_.add(key, Side::Mixed, sum > 0 ? 0 : units);
    }

    void addUnlisted() {
        std::vector<std::string>& notes = measurement_.notes;
        const nlohmann::json& aggregate = jsonField(report_, "aggregatevalue");
        if (aggregate.is_null()) {
            notes.emplace_back("There is no AggregateValue, so the unlisted keys' traffic is missing.");
            return;
        }
        const double total = jsonAmount(aggregate, "/AggregateValue");
        if (total < 0.99 * listed_)
            notes.emplace_back("AggregateValue is less than the listed keys' sum, and is not used.");
        if (total <= listed_)
            return;
        std::vector<std::pair<std::string, double>> points; // only with --metrics Sum
        for (const nlohmann::json& point : jsonField(report_, "metricdatapoints"))
            if (const nlohmann::json& sum = jsonField(point, "sum"); !sum.is_null()) {
                const std::string time = jsonCell(jsonField(point, "timestamp"));
                points.emplace_back(time, std::max(0.0, jsonAmount(sum, "/MetricDatapoints") - listedAt_[time]));
            }
        spread(unlistedKey, total - listed_, points);
        notes.push_back(fmt::format("The busiest unlisted key is taken to be as busy as the last listed one{}.",
                                    points.empty() && listedAt_.size() > 1 ? ", and their traffic to be steady" : ""));
    }

    void noteItems() {
        if (topItems_.empty())
            return;
        for (MeasuredKey& key : measurement_.busiest)
            key.topItemShare = topItems_[key.key] / sumOf(key.curve).total();
        measurement_.notes.emplace_back(
            "Rows that share a partition key are added up. Items that the report does not list count as background.");
    }

    nlohmann::json report_;                  // without its contributors
    std::map<std::string, double> topItems_; // of each partition key, where there is a sort key
    std::map<std::string, double> listedAt_; // each time
    double listed_ = 0;
    bool hasHalves_ = false;
};

} // namespace

ReaderPtr insightsReader(const ReadOptions& options) {
    return std::make_unique<InsightsReader>(options, RowTimes(options));
}

} // namespace hotlab
