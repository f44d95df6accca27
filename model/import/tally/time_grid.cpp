#include "model/import/tally/time_grid.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/quantity.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>
#include <numeric>

namespace hotlab {
namespace {

/// Steps of 5 s in a day and of 30 s in a week, so a whole step lies inside any spike of a minute.
constexpr double maxTimeSteps = 20160;
constexpr std::size_t maxOutliers = 100;
constexpr double outlierShare = 0.01;

/// The earliest samples, or under negated times the latest.
class EndSamples {
public:
    void add(double timeS, double amount) {
        if (samples_.size() > maxOutliers && timeS >= samples_.back().first)
            return;
        samples_.emplace(std::ranges::upper_bound(samples_, timeS, {}, &std::pair<double, double>::first), timeS,
                         amount);
        samples_.resize(std::min(samples_.size(), maxOutliers + 1));
    }
    double timeS(std::size_t index) const { return samples_[index].first; }

    /// How many lie further from the rest than so many times the rest's span, which ends at `farS`.
    std::size_t outliers(double farS, std::size_t most, double maxAmount, double times) const {
        std::size_t found = 0;
        double amount = 0;
        for (std::size_t count = 1; count <= most && count < samples_.size(); ++count) {
            amount += samples_[count - 1].second;
            if (amount <= maxAmount && farS > timeS(count) &&
                timeS(count) - timeS(count - 1) > times * (farS - timeS(count)))
                found = count;
        }
        return found;
    }

private:
    std::vector<std::pair<double, double>> samples_;
};

struct TimeSurvey {
    EndSamples earliest;
    EndSamples latest;
    std::size_t samples = 0;
    double amount = 0;
    KeyId mostSampled = 0;
};

TimeSurvey surveyOfTimes(const SampleLog& log) {
    TimeSurvey survey;
    std::vector<std::uint32_t> samples(log.keys());
    log.forEach([&](const KeySample& sample) {
        if (!sample.hasTime() || sample.key == failuresKey)
            return;
        survey.earliest.add(sample.timeS, sample.amount);
        survey.latest.add(-sample.timeS, sample.amount);
        ++survey.samples;
        survey.amount += sample.amount;
        if (++samples[sample.key] > samples[survey.mostSampled])
            survey.mostSampled = sample.key;
    });
    return survey;
}

/// A few rows far from all others, as from a clock that was wrong, would stretch the period and thin out every rate.
TimeGrid withoutOutliers(const TimeSurvey& survey, Measurement& measurement) {
    const auto rows = static_cast<double>(survey.samples);
    const std::size_t most = rows < 10 ? 0 : std::clamp<std::size_t>(survey.samples / 100, 1, maxOutliers);
    const double maxAmount = survey.amount * std::max(outlierShare, 1.001 / rows);
    const double times = rows < 100 ? 10 : 1;
    const std::size_t early = survey.earliest.outliers(-survey.latest.timeS(most), most, maxAmount, times);
    const std::size_t late = survey.latest.outliers(-survey.earliest.timeS(most), most, maxAmount, times);
    TimeGrid grid{survey.earliest.timeS(early), -survey.latest.timeS(late)};
    if (early + late > 0)
        measurement.notes.push_back(fmt::format(
            "{} up to {} from all the others, and left out as stray times.",
            countOf(static_cast<double>(early + late), "row is", "rows are"),
            formatDuration(std::max(grid.firstS - survey.earliest.timeS(0), -survey.latest.timeS(0) - grid.lastS))));
    return grid;
}

struct TimeSpacing {
    double roundedToS = 0; // what all times are a multiple of apart, if they are whole seconds
    double intervalS = 0;  // between the samples of a series, if they come evenly
    bool repeats = false;  // a key has samples at several times
};

/// The interval at which these times come, or 0 if they are uneven. Leaves the distinct ones, in order.
double evenIntervalS(std::vector<double>& timesS) {
    std::ranges::sort(timesS);
    timesS.erase(std::unique(timesS.begin(), timesS.end()), timesS.end());
    if (timesS.size() < 2)
        return 0;
    std::vector<double> gapsS(timesS.size());
    std::adjacent_difference(timesS.begin(), timesS.end(), gapsS.begin());
    gapsS.erase(gapsS.begin());
    std::ranges::sort(gapsS);
    // Missing samples make some gaps a multiple of the interval, and jitter makes each a little off.
    const double usualS = gapsS[(gapsS.size() - 1) / 4];
    const auto fits = [&](double gapS) {
        return gapS > usualS / 2 && std::abs(std::remainder(gapS, usualS)) < usualS / 8;
    };
    if (static_cast<double>(std::ranges::count_if(gapsS, fits)) < 0.8 * static_cast<double>(gapsS.size()))
        return 0;
    std::erase_if(gapsS, [&](double gapS) { return std::abs(gapS - usualS) > usualS / 4; });
    return std::reduce(gapsS.begin(), gapsS.end()) / static_cast<double>(gapsS.size());
}

/// Keys may be sampled at staggered times, so the interval is that of one key. If no key lasts, as with the ids of
/// orders, it is that of the times that the keys share.
TimeSpacing spacingOf(const SampleLog& log, const TimeGrid& grid, KeyId mostSampled) {
    constexpr std::size_t maxTimes = 100'000;
    std::vector<double> ofOneKeyS;
    boost::unordered_flat_set<double> ofAllS;
    std::size_t samples = 0;
    std::int64_t commonS = 0;
    bool whole = true;
    log.forEach([&](const KeySample& sample) {
        if (!sample.hasTime() || !grid.holds(sample))
            return;
        whole = whole && sample.timeS == std::floor(sample.timeS);
        if (whole && commonS != 1)
            commonS = std::gcd(commonS, static_cast<std::int64_t>(sample.timeS - grid.firstS));
        if (sample.key == mostSampled && ofOneKeyS.size() < maxTimes)
            ofOneKeyS.push_back(sample.timeS);
        if (ofAllS.size() < maxTimes) {
            ofAllS.insert(sample.timeS);
            ++samples;
        }
    });
    TimeSpacing spacing{.roundedToS = whole ? static_cast<double>(commonS) : 0, .intervalS = evenIntervalS(ofOneKeyS)};
    spacing.repeats = ofOneKeyS.size() > 1;
    const bool areShared = ofAllS.size() > 2 && (!spacing.repeats || samples > allSides.size() * ofAllS.size());
    if (areShared && 2 * ofOneKeyS.size() < ofAllS.size()) {
        std::vector<double> sharedS(ofAllS.begin(), ofAllS.end());
        const double sharedIntervalS = evenIntervalS(sharedS);
        const bool keyLasts = ofOneKeyS.size() > 2 && static_cast<double>(ofOneKeyS.size()) * spacing.intervalS >
                                                          0.9 * (grid.lastS - grid.firstS);
        const bool fillsTheSpan = 2 * static_cast<double>(sharedS.size()) * sharedIntervalS > grid.lastS - grid.firstS;
        if (!keyLasts && fillsTheSpan)
            spacing.intervalS = sharedIntervalS;
    }
    return spacing;
}

/// Steps are whole multiples of `unitS`, and at least a second.
void divideIntoSteps(TimeGrid& grid, double lengthS, double unitS) {
    grid.stepS = unitS * std::ceil(std::max(1.0, lengthS / maxTimeSteps) / unitS - 1e-6);
    const double steps = std::max(1.0, std::round(lengthS / grid.stepS));
    grid.shares.assign(static_cast<std::size_t>(steps), grid.stepS / lengthS);
    grid.shares.back() = 1 - (steps - 1) * grid.stepS / lengthS;
}

/// A double holds a Unix time to a quarter of a microsecond.
double toMicroseconds(double seconds) {
    return std::round(seconds * 1e6) / 1e6;
}

void settleSeries(TimeGrid& grid, double intervalS, Measurement& measurement) {
    measurement.samples = std::round((grid.lastS - grid.firstS) / intervalS) + 1;
    const double lengthS = measurement.samples * intervalS;
    measurement.periodS = std::clamp(toMicroseconds(lengthS), limits::shortestS, limits::longestS);
    grid.slackS = intervalS / 2;
    divideIntoSteps(grid, lengthS, intervalS);
}

void settleRequests(TimeGrid& grid, double roundedToS, Measurement& measurement) {
    const double spanS = grid.lastS - grid.firstS;
    divideIntoSteps(grid, spanS + roundedToS, std::max(roundedToS, 1.0));
    double coarseS = roundedToS > 0 ? 3600 : 0; // the coarsest of an hour, a minute and a second that fits
    while (coarseS > 1 && (std::fmod(roundedToS, coarseS) != 0 || std::fmod(grid.firstS, coarseS) != 0))
        coarseS /= 60;
    if (spanS < 10 * coarseS) {
        measurement.whyNoPeriod = fmt::format("the times are rounded to {}, too coarse for requests only {} apart",
                                              formatDuration(coarseS), formatDuration(spanS));
        return;
    }
    measurement.periodS = toMicroseconds(spanS);
    if (spanS < 100 * coarseS)
        measurement.notes.push_back(fmt::format("The times are rounded to {}, so the rates may be off by {}.",
                                                formatDuration(coarseS), formatPercent(coarseS / spanS)));
}

} // namespace

TimeGrid gridOf(const SampleLog& log, Sampling sampling, Measurement& measurement) {
    const TimeSurvey survey = surveyOfTimes(log);
    if (survey.samples == 0)
        return {};
    const std::size_t notes = measurement.notes.size();
    TimeGrid grid = withoutOutliers(survey, measurement);
    const double spanS = grid.lastS - grid.firstS;
    const TimeSpacing spacing = spacingOf(log, grid, survey.mostSampled);
    const bool isSeries = sampling != Sampling::Requests;
    if (sampling == Sampling::Series && !spacing.repeats) { // such as the time at which each key was last seen
        measurement.notes.resize(notes);
        return {};
    }
    const bool fits = spanS >= limits::shortestS && spanS <= limits::longestS;
    if (fits && isSeries && spacing.intervalS > 0) {
        settleSeries(grid, spacing.intervalS, measurement);
    } else if (measurement.measure == Measure::Rates) {
        throw InputError("its rates must come at even intervals, over at most a year; export them with a fixed step");
    } else {
        measurement.ratesOrCounts = Certainty::Known;
        if (fits)
            settleRequests(grid, spacing.roundedToS, measurement);
        else
            measurement.whyNoPeriod =
                spanS < 1 ? "all the requests have the same time" : "the times lie more than a year apart";
    }
    measurement.startS = grid.firstS;
    measurement.stepS = grid.shares.size() > 1 ? grid.stepS : 0;
    return grid;
}

} // namespace hotlab
