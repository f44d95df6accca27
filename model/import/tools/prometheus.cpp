#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/parse/json_text.h"
#include "model/import/parse/series_labels.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <numeric>
#include <set>

namespace hotlab {
namespace {

constexpr std::string_view seriesPointer = "/data/result";

struct SeriesPoint {
    double timeS = 0;
    double value = 0;
};

struct CounterRates {
    std::vector<SeriesPoint> points; // one for each step after the first, missing ones included
    double scrapeS = 0;              // where the counter moves less often than it is sampled
};

/// At each step Prometheus gives the newest sample of the last 5 minutes. So where there was no scrape, a counter
/// repeats and then jumps, although its requests came evenly.
constexpr double lookbackS = 300;

/// The mean time between the counter's moves, if those come evenly and less often than its points; else 0.
double scrapeIntervalS(const std::vector<SeriesPoint>& totals, double stepS) {
    std::vector<double> gapsS;
    double movedS = -1;
    for (std::size_t at = 1; at < totals.size(); ++at)
        if (totals[at].value != totals[at - 1].value) {
            if (movedS >= 0)
                gapsS.push_back(totals[at].timeS - movedS);
            movedS = totals[at].timeS;
        }
    if (gapsS.size() < 2)
        return 0;
    const std::size_t all = gapsS.size();
    const double leastS = std::ranges::min(gapsS);
    std::erase_if(gapsS, [&](double gapS) { return gapS > leastS + 1.5 * stepS; });
    const double meanS = std::reduce(gapsS.begin(), gapsS.end()) / static_cast<double>(gapsS.size());
    return 10 * gapsS.size() >= 8 * all && meanS > 1.1 * stepS && meanS <= lookbackS + stepS ? meanS : 0;
}

/// The rates of a running total, whose points are in the order of time and a whole number of steps apart.
CounterRates ratesOfCounter(const std::vector<SeriesPoint>& totals, double stepS) {
    CounterRates rates{{}, scrapeIntervalS(totals, stepS)};
    if (totals.empty())
        return rates;
    double coveredS = totals.front().timeS;
    double perS = 0;
    const auto coverUpTo = [&](double timeS, double value) {
        for (auto steps = std::llround((timeS - coveredS) / stepS); steps > 0; --steps)
            rates.points.push_back({timeS - static_cast<double>(steps - 1) * stepS, value});
        coveredS = std::max(coveredS, timeS);
    };
    for (std::size_t at = 1; at < totals.size(); ++at) {
        const auto [timeS, total] = totals[at];
        const SeriesPoint& before = totals[at - 1];
        if (total == before.value)
            continue;
        const double sinceMoveS = timeS - coveredS;
        const double sincePointS = timeS - before.timeS;
        // A fall is a restart from 0. In a sum, only one of the counters has restarted, and its rise is not known.
        const double rise =
            total > before.value ? total - before.value : std::min(total, perS > 0 ? 2 * perS * sincePointS : total);
        // Before a gap, the last value is repeated for a while. With no gap, a stall and a burst may be real.
        const bool wentOnUnseen =
            sincePointS > 1.5 * stepS && before.timeS - coveredS <= lookbackS + stepS && rise / sinceMoveS < 2 * perS;
        const double sinceScrapeS = rates.scrapeS > 0 ? std::min(rates.scrapeS + stepS, sinceMoveS) : 0;
        double overS = wentOnUnseen ? sinceMoveS : std::max(sincePointS, sinceScrapeS);
        coverUpTo(timeS - overS, 0);
        if (rates.scrapeS > 0 && overS < rates.scrapeS + stepS)
            overS = rates.scrapeS;
        perS = rise < total && total < before.value ? perS : rise / overS;
        coverUpTo(timeS, perS);
    }
    const double lastS = totals.back().timeS;
    coverUpTo(lastS, lastS - coveredS < rates.scrapeS ? perS : 0);
    return rates;
}

/// Whether it rises, and hardly ever falls.
bool looksLikeACounter(const std::vector<SeriesPoint>& points) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t at = 1; at < points.size(); ++at) {
        rises += points[at].value > points[at - 1].value ? 1 : 0;
        falls += points[at].value < points[at - 1].value ? 1 : 0;
    }
    return rises >= 3 && rises > 8 * falls;
}

/// The answers to /api/v1/query_range, or to /api/v1/query.
class PrometheusReader final : public ToolReader {
public:
    using ToolReader::ToolReader;

    void read(RecognisedText& text) override {
        times_.startFile({}, 0);
        while (JsonObjects(text.lines).find()) {
            ++answers_;
            const nlohmann::json rest = readJsonReport(text.lines, {"data", "result"},
                                                       [&](const nlohmann::json& series) { addSeries(series); });
            if (const nlohmann::json& error = jsonField(rest, "error"); !error.is_null())
                throw InputError("Prometheus answered with an error", cited(jsonCell(error)));
            for (const nlohmann::json& warning : jsonField(rest, "warnings"))
                measurement_.notes.push_back(
                    fmt::format("Prometheus warned, so some of the traffic may be missing: \"{}\".",
                                printable(cutUtf8(jsonCell(warning), 300))));
        }
    }

    std::vector<Measurement> finish() override {
        for (const SeriesLabels& labels : bucketed_)
            if (!covered_.contains(labels))
                throw InputError("a histogram has no bucket le=\"+Inf\", which alone counts all its requests; ask for "
                                 "that, or for its _count");
        if (counters_ > 0 && measurement_.countedRows == 0)
            throw InputError("one value of a counter gives no rate; ask for its rate() over a range");
        measurement_.format = "a Prometheus query";
        measurement_.measure = Measure::Rates;
        measurement_.whyNoPeriod = "one value does not tell the time that it covers";
        if (rising_ > 0 && rising_ >= fluctuating_ && counters_ > 0)
            throw InputError("some series are counters, and others only rise but have no counter's name; ask for the "
                             "rate() of all, or give --values counters");
        if (rising_ > 0 && rising_ >= fluctuating_)
            measurement_.whyValuesAreUnknown =
                "the numbers only rise, so they may be running totals, as a sum() of counters is";
        if (counters_ == 0 || options_.answers.values == "counters")
            measurement_.ratesOrCounts =
                metrics_.empty() && measurement_.whyValuesAreUnknown.empty() ? Certainty::Assumed : Certainty::Unknown;
        addNotes();
        return {rank()};
    }

private:
    /// Makes the labels of a histogram's `_count` and of its last bucket the same. Returns whether they count requests.
    bool countsRequests(SeriesLabels& labels) {
        if (labels.contains("quantile"))
            throw InputError("a series with the label quantile holds latencies or sizes, not requests; ask for the "
                             "rate() of its _count");
        std::string& metric = labels["__name__"];
        if (metric.ends_with("_bucket"))
            metric = metric.substr(0, metric.rfind('_')) + "_count";
        const auto bound = labels.extract("le");
        if (bound)
            bucketed_.insert(labels);
        const bool isSum = metric.ends_with("_sum") || metric.ends_with("_created") ||
                           metric.ends_with("_bytes_total") || metric.ends_with("_seconds_total");
        if (isSum && unused_.size() < 5)
            unused_.insert(cited(metric));
        return !isSum && (!bound || lowered(bound.mapped()) == "+inf");
    }

    /// In the order of time. A native histogram's point has its requests in `count`.
    std::vector<SeriesPoint> pointsOf(const nlohmann::json& entry) {
        std::vector<SeriesPoint> points;
        const auto add = [&](const nlohmann::json& point) {
            if (!point.is_array() || point.size() != 2)
                throw InputError(seriesPointer, "a sample must be [time, value], not " + cited(jsonCell(point)));
            const nlohmann::json& value = point[1].is_object() ? jsonField(point[1], "count") : point[1];
            if (isAmong(lowered(jsonCell(value)), "nan +inf -inf inf"))
                ++measurement_.skippedRows;
            else
                points.push_back({jsonAmount(point[0], seriesPointer), jsonAmount(value, seriesPointer)});
        };
        for (const std::string name : {"value", "histogram"}) {
            if (const nlohmann::json& one = jsonField(entry, name); !one.is_null())
                add(one);
            for (const nlohmann::json& point : jsonField(entry, name + "s"))
                add(point);
        }
        std::ranges::stable_sort(points, {}, &SeriesPoint::timeS);
        points.erase(std::unique(points.begin(), points.end(),
                                 [](const SeriesPoint& a, const SeriesPoint& b) { return a.timeS == b.timeS; }),
                     points.end());
        return points;
    }

    std::vector<SeriesPoint> ratesOf(const std::vector<SeriesPoint>& totals) {
        constexpr double stepsForAPoint = 100;
        ++counters_;
        if (!totals.empty())
            firstTotals_.push_back(totals.front());
        for (std::size_t at = 1; at < totals.size(); ++at)
            stepS_ = std::min(stepS_, totals[at].timeS - totals[at - 1].timeS);
        if (totals.size() > 1)
            spareSteps_ += stepsForAPoint * static_cast<double>(totals.size()) -
                           (totals.back().timeS - totals.front().timeS) / stepS_;
        if (spareSteps_ < 0)
            throw InputError(seriesPointer, "over 99% of the counters' steps are missing; ask with a longer step");
        CounterRates rates = ratesOfCounter(totals, stepS_);
        scrapeS_ = std::max(scrapeS_, rates.scrapeS);
        return std::move(rates.points);
    }

    void addSeries(const nlohmann::json& entry) {
        SeriesLabels labels;
        for (const auto& [name, value] : jsonField(entry, "metric").items())
            labels[name] = jsonCell(value);
        // A native histogram counts what a classic one's _count does. A rule's name has a colon, and its result may be
        // a rate.
        if (std::string& name = labels["__name__"];
            !name.empty() && name.find(':') == std::string::npos && !jsonField(entry, "histograms").is_null())
            name += "_count";
        if (!countsRequests(labels))
            return;
        const LabelledSeries series = seriesOfLabels(labels, options_.columns[KeyColumn]);
        if (!keys_) {
            keys_.emplace(tally_, true, series.keyLabel);
            keyLabel_ = series.keyLabel;
        }
        const KeyId key = series.key ? keys_->idOf(*series.key, {1}) : unlistedKey;
        tally_.noteWrite(key, series.writes);
        measurement_.hasResults = measurement_.hasResults || series.outcome;

        // rate() and increase() drop a metric's name, and so does sum(). One that keeps it is a raw counter, or a
        // rule's result.
        const std::string& metric = labels["__name__"];
        if (!metric.empty() && metrics_.size() < 5)
            metrics_.insert(cited(metric));
        std::vector<SeriesPoint> points = pointsOf(entry);
        if (metric.ends_with("_total") || metric.ends_with("_count") || options_.answers.values == "counters")
            points = ratesOf(points);
        else if (looksLikeACounter(points))
            ++rising_;
        else if (!std::ranges::is_sorted(points, {}, &SeriesPoint::value))
            ++fluctuating_;

        // Two answers may share some of a series' time.
        std::vector<std::pair<double, double>>& covered = covered_[labels];
        for (const SeriesPoint& point : points) {
            if (std::ranges::any_of(
                    covered, [&](const auto& span) { return point.timeS >= span.first && point.timeS <= span.second; }))
                continue;
            tally_.setTime(times_.read(fmt::format("{:.4f}", point.timeS), 1));
            tally_.add(key, series.side, point.value, series.each());
            ++measurement_.countedRows;
        }
        if (!points.empty())
            covered.emplace_back(points.front().timeS, points.back().timeS);
    }

    void addNotes() {
        std::vector<std::string>& notes = measurement_.notes;
        if (counters_ > 0)
            notes.emplace_back("The series are counters, so their rates are the rises from each sample to the next. "
                               "They waver unless the step is a multiple of the scrape interval, which rate() avoids.");
        double unseen = 0;
        const double startS = firstTotals_.empty() ? 0 : std::ranges::min(firstTotals_, {}, &SeriesPoint::timeS).timeS;
        for (const SeriesPoint& first : firstTotals_)
            unseen += first.timeS > startS && answers_ == 1 ? first.value : 0;
        if (unseen > 0)
            notes.push_back(fmt::format("Some counters first appear part-way, already at {} in all. Those requests "
                                        "have no time and are missing; they may be the start of an outage.",
                                        formatCount(unseen)));
        if (scrapeS_ > 0)
            notes.push_back(fmt::format("A counter moves only every {}, which is taken as the time between scrapes. A "
                                        "shorter burst does not show.",
                                        formatDuration(scrapeS_)));
        if (!bucketed_.empty())
            notes.emplace_back("Of each histogram only the bucket le=\"+Inf\" is read, since it counts all requests.");
        if (metrics_.size() > 1)
            notes.push_back(fmt::format("Several metrics are added up, such as {}.", fmt::join(metrics_, ", ")));
        if (!unused_.empty())
            notes.push_back(fmt::format("Metrics that count no requests are left out: {}.", fmt::join(unused_, ", ")));
        if (!keyLabel_.empty())
            notes.push_back(fmt::format("The key is the label {}.", cited(keyLabel_)));
        if (measurement_.skippedRows > 0)
            notes.push_back(fmt::format("Samples that are NaN or infinite count as missing; there are {}.",
                                        measurement_.skippedRows));
    }

    std::string keyLabel_;
    std::map<SeriesLabels, std::vector<std::pair<double, double>>> covered_;
    std::set<SeriesLabels> bucketed_;
    std::set<std::string> metrics_;
    std::set<std::string> unused_;
    std::vector<SeriesPoint> firstTotals_; // of each counter
    double stepS_ = never;
    double spareSteps_ = 1e6; // that gaps may yet be filled with
    double scrapeS_ = 0;
    int answers_ = 0;
    // How many series are read as counters, and how many of the others look so or do not.
    int counters_ = 0;
    int rising_ = 0;
    int fluctuating_ = 0;
};

} // namespace

ReaderPtr prometheusReader(const ReadOptions& options) {
    return std::make_unique<PrometheusReader>(options);
}

} // namespace hotlab
