#include "model/import/questions.h"

#include "model/base/text.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

void askAboutMeaning(const Measurement& measurement, std::vector<ImportQuestion>& questions) {
    const auto ask = [&](std::string_view option, Certainty certainty, std::string assumed, std::string unknown) {
        if (certainty != Certainty::Known)
            questions.push_back({&topicNamed(option),
                                 certainty == Certainty::Assumed ? std::move(assumed) : std::move(unknown),
                                 certainty == Certainty::Unknown});
    };
    ask("values", measurement.ratesOrCounts,
        measurement.measure == Measure::Rates ? "the numbers are taken as rates a second"
                                              : "the numbers are taken as counts",
        measurement.whyValuesAreUnknown.empty()
            ? "the file does not say whether its numbers are rates a second, or counts for each interval"
            : measurement.whyValuesAreUnknown);
    ask("keys-are", measurement.keysOrPartitions, "the numbers in the key column are taken as partition numbers",
        "the numbers in the key column may be keys or partition numbers");
    // AWS names the rules on throttled keys PKT and SKT.
    const bool isSuspect = measurement.accessedOrThrottled == Certainty::Assumed &&
                           holdsAnyOf(lowered(measurement.source), "throttl pkt skt");
    ask("report", isSuspect ? Certainty::Unknown : measurement.accessedOrThrottled,
        "the report is taken to list the most accessed keys, though a report on throttled keys looks the same",
        "the report may list the most accessed or the most throttled keys; the two kinds look the same");
}

/// A minute within 5% of the ceiling may be chance. One at the ceiling is not, nor a whole period near it.
ImportQuestion throttledQuestion(const Measurement& measurement, double periodS) {
    constexpr double atTheCeiling = 0.98 * dynamo::partitionReadUnits;
    const MeasuredKey& busiest = measurement.busiest.front();
    const double peakPerS = measurement.peakOf(busiest.curve) / periodS;
    if (!isNearCeiling(peakPerS))
        return {&topicNamed("throttled"), "the report does not count any throttled requests that the busiest key had",
                false};
    return {&topicNamed("throttled"),
            fmt::format("{} consumed up to {} units a second, where a partition stops at 3,000, and the report leaves "
                        "out what was throttled",
                        cited(busiest.key), formatCount(peakPerS)),
            peakPerS >= atTheCeiling || isNearCeiling(sumOf(busiest.curve).total() / periodS)};
}

} // namespace

// With writes counted three times, the read and the write ceiling are the same number.
bool isNearCeiling(double unitsPerS) {
    return unitsPerS >= 0.95 * dynamo::partitionReadUnits;
}

Interpretation::Interpretation(const Measurement& measurement, const Answers& answers)
    : holdsRates(measurement.ratesOrCounts != Certainty::Known && answers.values
                     ? answers.values != "counts"
                     : measurement.measure == Measure::Rates),
      keysArePartitions(measurement.partitions > 0 &&
                        (measurement.keysOrPartitions == Certainty::Known || answers.keysAre != "keys")),
      countsThrottles(measurement.accessedOrThrottled != Certainty::Known && answers.report == "throttled"),
      periodS(answers.periodS && !holdsRates ? answers.periodS : measurement.periodS) {}

std::vector<ImportQuestion> questionsAbout(const Measurement& measurement, const Answers& answers) {
    const Interpretation interpretation(measurement, answers);
    std::vector<ImportQuestion> questions;
    if (measurement.groups.empty()) // nothing has been read yet
        return questions;
    askAboutMeaning(measurement, questions);
    const auto shields = [](const Family& family) {
        return family.mitigations.cache.ttlS > 0 || family.mitigations.flush.intervalS > 0;
    };
    if (answers.plan)
        questions.push_back(
            {&topicNamed("logged-at"),
             fmt::format(
                 "the log is taken to show what reached the store, with a row for each name that a request goes to{}",
                 std::ranges::any_of(answers.plan->families, shields)
                     ? ". The plan's cache and flush have done their work by then, so they are off here, or they would "
                       "count twice"
                     : ""),
             false});
    if (!interpretation.holdsRates)
        questions.push_back({&topicNamed("period"),
                             measurement.periodS ? fmt::format("the times span {}; a period given here replaces that",
                                                               formatDuration(*measurement.periodS))
                                                 : measurement.whyNoPeriod,
                             !measurement.periodS});

    const auto isMixed = [](const Curve& curve) { return sumOf(curve).mixed > 0; };
    if (std::ranges::any_of(measurement.groups, isMixed, &PrefixGroup::curve) ||
        (measurement.failedAreUncounted && isMixed(measurement.failed)) ||
        std::ranges::any_of(measurement.busiest, isMixed, &MeasuredKey::curve))
        questions.push_back({&topicNamed("write-share"), "the file does not tell reads from writes"});

    if (measurement.measure == Measure::KeyUnits && !interpretation.countsThrottles && interpretation.periodS &&
        !measurement.busiest.empty())
        questions.push_back(throttledQuestion(measurement, *interpretation.periodS));
    return questions;
}

std::vector<ImportQuestion> openQuestions(const Measurement& measurement, const Answers& answers) {
    std::vector<ImportQuestion> questions = questionsAbout(measurement, answers);
    std::erase_if(questions,
                  [&](const ImportQuestion& asked) { return !asked.required || asked.topic->isAnswered(answers); });
    return questions;
}

} // namespace hotlab
