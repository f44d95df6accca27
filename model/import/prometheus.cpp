#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/json_text.h"
#include "model/import/series_labels.h"
#include "model/import/table_keys.h"

#include <fmt/format.h>
#include <utility>

namespace hotlab {
namespace {

/// The answer to /api/v1/query_range, or to /api/v1/query.
class PrometheusAnswer {
public:
    explicit PrometheusAnswer(std::optional<std::string> chosenKey) : chosenKey_(std::move(chosenKey)) {}

    void addSeries(const nlohmann::json& entry) {
        SeriesLabels labels;
        for (const auto& [name, value] : jsonField(entry, "metric").items())
            labels[name] = jsonCell(value);
        const LabelledSeries series = seriesOfLabels(labels, chosenKey_);
        if (!keys_) {
            keys_.emplace(tally_, true, series.keyLabel);
            keyLabel_ = series.keyLabel;
        }
        const KeyId key = series.key ? keys_->idOf(*series.key, 1) : KeyTally::unlisted;
        // rate() and increase() drop a metric's name. One that keeps it is a raw counter, or a rule's result.
        const std::string& metric = labels["__name__"];
        const bool isCounter = metric.ends_with("_total") || metric.ends_with("_count");
        hasCounters_ = hasCounters_ || isCounter;
        hasOtherNames_ = hasOtherNames_ || (!isCounter && !metric.empty());
        const nlohmann::json& one = jsonField(entry, "value");
        addPoints(one.is_null() ? jsonField(entry, "values") : nlohmann::json::array({one}), key, series.side,
                  isCounter);
    }

    Measurement finish(const nlohmann::json& rest) {
        if (const nlohmann::json& error = jsonField(rest, "error"); !error.is_null())
            throw InputError("Prometheus answered with an error", cited(jsonCell(error)));
        if (hasCounters_ && measurement_.countedRows == 0)
            throw InputError("one value of a counter gives no rate; ask for its rate() over a range");
        measurement_.format = "a Prometheus query";
        measurement_.measure = Measure::Rates;
        measurement_.whyNoPeriod = "one value does not tell the time that it covers";
        if (!hasCounters_)
            measurement_.ratesOrCounts = hasOtherNames_ ? Certainty::Unknown : Certainty::Assumed;
        std::vector<std::string>& notes = measurement_.notes;
        if (hasCounters_)
            notes.emplace_back("The series are counters, so their rates are the rises from each sample to the next.");
        if (!keyLabel_.empty())
            notes.push_back(fmt::format("The key is the label {}.", cited(keyLabel_)));
        if (measurement_.skippedRows > 0)
            notes.push_back(
                fmt::format("Samples that are NaN or infinite count as 0, as missing ones do; there are {}.",
                            measurement_.skippedRows));
        tally_.close(measurement_);
        if (keys_)
            keys_->settle(measurement_);
        tally_.rankInto(measurement_);
        return measurement_;
    }

private:
    void addPoints(const nlohmann::json& points, KeyId key, Side side, bool isCounter) {
        constexpr std::string_view where = "/data/result";
        std::optional<std::pair<double, double>> before; // a counter's time and value
        for (const nlohmann::json& point : points) {
            if (!point.is_array() || point.size() != 2)
                throw InputError(where, "a sample must be [time, value], not " + cited(jsonCell(point)));
            const bool isMissing = isAmong(lowered(jsonCell(point[1])), "nan +inf -inf inf");
            const double timeS = jsonAmount(point[0], where);
            double value = isMissing ? 0 : jsonAmount(point[1], where);
            if (isCounter) {
                const auto last =
                    std::exchange(before, isMissing ? std::nullopt : std::optional(std::pair{timeS, value}));
                if (!last || timeS <= last->first)
                    continue;
                value = (value < last->second ? value : value - last->second) /
                        (timeS - last->first); // a fall is a restart
            }
            tally_.setTime(jsonCell(point[0]), 1);
            tally_.add(key, side, value);
            ++(isMissing ? measurement_.skippedRows : measurement_.countedRows);
        }
    }

    std::optional<std::string> chosenKey_;
    Measurement measurement_;
    KeyTally tally_{Sampling::Series};
    std::optional<TableKeys> keys_;
    std::string keyLabel_;
    bool hasCounters_ = false;
    bool hasOtherNames_ = false;
};

} // namespace

Measurement readPrometheus(Lines& lines, const ColumnChoices& choices) {
    PrometheusAnswer answer(choices[KeyColumn]);
    return answer.finish(
        readJsonReport(lines, {"data", "result"}, [&](const nlohmann::json& series) { answer.addSeries(series); }));
}

} // namespace hotlab
