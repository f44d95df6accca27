#include "model/import/questions.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {

double ImportTopic::parse(std::string_view text) const {
    const std::optional<double> value = parseQuantity(text, unit);
    if (!value || !(*value >= range.min && *value <= range.max))
        throw InputError(fmt::format("must be from {} to {}, such as {}, not {}", formatQuantity(range.min, unit),
                                     formatQuantity(range.max, unit), example, cited(text)));
    return *value;
}

const std::array<ImportTopic, 3>& importTopics() {
    static constexpr std::array<ImportTopic, 3> topics{{
        {"period",
         "Period",
         "the time that the counts cover",
         "10 s or 5 min",
         Unit::Seconds,
         {limits::shortestS, limits::longestS},
         &Answers::periodS},
        {"write-share",
         "Write share",
         "the share of requests that are writes",
         "0.2 or 20%",
         Unit::Share,
         {0, 1},
         &Answers::writeShare},
        {"throttled",
         "Throttled /s",
         "the busiest key's throttled requests a second",
         "0 or 2.5k",
         Unit::PerSecond,
         {0, limits::ratePerS},
         &Answers::throttledPerS},
    }};
    return topics;
}

// With writes counted three times, the read and the write ceiling are the same number.
bool isNearCeiling(double unitsPerS) {
    return unitsPerS >= 0.95 * dynamo::partitionReadUnits;
}

std::vector<ImportQuestion> questionsAbout(const Measurement& measurement, const Answers& answers) {
    const auto& [period, writeShare, throttled] = importTopics();
    std::vector<ImportQuestion> questions;
    if (measurement.periodS)
        questions.push_back(
            {&period,
             fmt::format("the requests span {}; another time overrules that", formatDuration(*measurement.periodS)),
             false});
    else if (measurement.measure != Measure::Rates)
        questions.push_back({&period, measurement.whyNoPeriod});

    const auto isMixed = [](const MeasuredKey& measured) { return measured.amount.mixed > 0; };
    if (measurement.others.amount.mixed > 0 || std::ranges::any_of(measurement.busiest, isMixed))
        questions.push_back({&writeShare, "the file does not tell reads from writes"});

    if (measurement.measure == Measure::DynamoUnits && answers.periodS) {
        const MeasuredKey& busiest = measurement.busiest.front();
        const double unitsPerS = busiest.amount.total() / *answers.periodS;
        const bool isCapped = isNearCeiling(unitsPerS);
        questions.push_back({&throttled,
                             isCapped ? fmt::format("{} consumed {} units a second, where a partition stops at 3,000, "
                                                    "and the report leaves out what was throttled",
                                                    cited(busiest.key), formatCount(unitsPerS))
                                      : "the report leaves out what the busiest key had throttled, if anything",
                             isCapped});
    }
    return questions;
}

std::vector<ImportQuestion> openQuestions(const Measurement& measurement, const Answers& answers) {
    std::vector<ImportQuestion> questions = questionsAbout(measurement, answers);
    std::erase_if(questions,
                  [&](const ImportQuestion& asked) { return !asked.required || answers.*asked.topic->answer; });
    return questions;
}

} // namespace hotlab
