#include "model/import/questions.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

enum TopicIndex : std::size_t { ValuesTopic, KeysTopic, ReportTopic, PeriodTopic, WriteShareTopic, ThrottledTopic };

/// AWS names the rules on throttled keys PKT and SKT.
bool isNamedForThrottles(const std::string& fileName) {
    const auto holds = [](const std::string& text, const char* part) { return text.find(part) != std::string::npos; };
    return holds(lowered(fileName), "throttl") || holds(lowered(fileName), "pkt") || holds(lowered(fileName), "skt");
}

void askAboutMeaning(const Measurement& measurement, std::vector<ImportQuestion>& questions) {
    const auto ask = [&](TopicIndex topic, Certainty certainty, std::string assumed, std::string unknown) {
        if (certainty != Certainty::Known)
            questions.push_back({&importTopics()[topic],
                                 certainty == Certainty::Assumed ? std::move(assumed) : std::move(unknown),
                                 certainty == Certainty::Unknown});
    };
    ask(ValuesTopic, measurement.ratesOrCounts,
        measurement.measure == Measure::Rates ? "the numbers are taken as rates a second"
                                              : "the numbers are taken as counts",
        "the file does not say whether its numbers are rates a second, or counts for each interval");
    ask(KeysTopic, measurement.keysOrPartitions, "the numbers in the key column are taken as partition numbers",
        "the numbers in the key column may be keys or partition numbers");
    const bool isSuspect =
        measurement.accessedOrThrottled == Certainty::Assumed && isNamedForThrottles(measurement.source);
    ask(ReportTopic, isSuspect ? Certainty::Unknown : measurement.accessedOrThrottled,
        "the report is taken to list the most accessed keys, though a report on throttled keys looks the same",
        "the report may list the most accessed or the most throttled keys; the two kinds look the same");
}

/// A minute within 5% of the ceiling may be chance. One at the ceiling is not, nor a whole period near it.
ImportQuestion throttledQuestion(const Measurement& measurement, double periodS) {
    constexpr double atTheCeiling = 0.98 * dynamo::partitionReadUnits;
    const MeasuredKey& busiest = measurement.busiest.front();
    const double peakPerS = measurement.peakOf(busiest.curve) / periodS;
    if (!isNearCeiling(peakPerS))
        return {&importTopics()[ThrottledTopic],
                "the report does not count any throttled requests that the busiest key had", false};
    return {&importTopics()[ThrottledTopic],
            fmt::format("{} consumed up to {} units a second, where a partition stops at 3,000, and the report leaves "
                        "out what was throttled",
                        cited(busiest.key), formatCount(peakPerS)),
            peakPerS >= atTheCeiling || isNearCeiling(sumOf(busiest.curve).total() / periodS)};
}

} // namespace

void ImportTopic::answer(Answers& answers, std::string_view text) const {
    if (number == nullptr) {
        if (std::ranges::count(choices, lowered(text), &Choice::name) == 0)
            throw InputError(fmt::format("must be {}, not {}", example, cited(text)));
        answers.*word = lowered(text);
        return;
    }
    const std::optional<double> value = parseQuantity(text, unit);
    if (!value || !(*value >= range.min && *value <= range.max))
        throw InputError(fmt::format("must be from {} to {}, such as {}, not {}", formatQuantity(range.min, unit),
                                     formatQuantity(range.max, unit), example, cited(text)));
    answers.*number = value;
}

const std::array<ImportTopic, 6>& importTopics() {
    static const std::array<ImportTopic, 6> topics{{
        {.option = "values",
         .label = "The numbers",
         .meaning = "what the numbers are",
         .example = "per_s or counts",
         .word = &Answers::values,
         .choices = {{"per_s", "Rates a second"}, {"counts", "Counts"}}},
        {.option = "keys-are",
         .label = "The keys",
         .meaning = "what the key column holds",
         .example = "keys or partitions",
         .word = &Answers::keysAre,
         .choices = {{"keys", "Keys"}, {"partitions", "Partition numbers"}}},
        {.option = "report",
         .label = "The report",
         .meaning = "which keys the report lists",
         .example = "accessed or throttled",
         .word = &Answers::report,
         .choices = {{"accessed", "Most accessed"}, {"throttled", "Most throttled"}}},
        {"period",
         "Period",
         "the time that the counts cover",
         "10 s or 5 min",
         &Answers::periodS,
         Unit::Seconds,
         {limits::shortestS, limits::longestS}},
        {"write-share",
         "Write share",
         "the share of requests that are writes",
         "0.2 or 20%",
         &Answers::writeShare,
         Unit::Share,
         {0, 1}},
        {"throttled",
         "Throttled /s",
         "the busiest key's throttled requests a second",
         "0 or 2.5k",
         &Answers::throttledPerS,
         Unit::PerSecond,
         {0, limits::ratePerS}},
    }};
    return topics;
}

// With writes counted three times, the read and the write ceiling are the same number.
bool isNearCeiling(double unitsPerS) {
    return unitsPerS >= 0.95 * dynamo::partitionReadUnits;
}

Interpretation::Interpretation(const Measurement& measurement, const Answers& answers)
    : holdsRates(measurement.ratesOrCounts != Certainty::Known && answers.values
                     ? answers.values == "per_s"
                     : measurement.measure == Measure::Rates),
      numbersPartitions(measurement.partitions > 0 &&
                        (measurement.keysOrPartitions == Certainty::Known || answers.keysAre != "keys")),
      countsThrottles(measurement.accessedOrThrottled != Certainty::Known && answers.report == "throttled"),
      periodS(answers.periodS && !holdsRates ? answers.periodS : measurement.periodS) {}

std::vector<ImportQuestion> questionsAbout(const Measurement& measurement, const Answers& answers) {
    const Interpretation interpretation(measurement, answers);
    std::vector<ImportQuestion> questions;
    askAboutMeaning(measurement, questions);
    if (!interpretation.holdsRates)
        questions.push_back({&importTopics()[PeriodTopic],
                             measurement.periodS ? fmt::format("the times span {}; a period given here replaces that",
                                                               formatDuration(*measurement.periodS))
                                                 : measurement.whyNoPeriod,
                             !measurement.periodS});

    const auto isMixed = [](const Curve& curve) { return sumOf(curve).mixed > 0; };
    if (isMixed(measurement.others.curve) || isMixed(measurement.throttled) ||
        std::ranges::any_of(measurement.busiest, isMixed, &MeasuredKey::curve))
        questions.push_back({&importTopics()[WriteShareTopic], "the file does not tell reads from writes"});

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
