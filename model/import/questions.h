#pragma once

#include "model/import/measurement.h"
#include "model/scenario/setting.h"

#include <array>

namespace hotlab {

/// What the user knows and a file may not.
struct Answers {
    std::optional<double> periodS;
    std::optional<double> writeShare;
    std::optional<double> throttledPerS;
};

struct ImportTopic {
    std::string_view option; // of `hotlab import`
    std::string_view label;
    std::string_view meaning;
    std::string_view example;
    Unit unit;
    Range range;
    std::optional<double> Answers::*answer;

    /// Throws InputError, which says what is allowed.
    double parse(std::string_view text) const;
};

const std::array<ImportTopic, 3>& importTopics();

struct ImportQuestion {
    const ImportTopic* topic;
    std::string why;
    bool required = true; // else the file gives an answer, which the user may overrule
};

/// What the result depends on, answered or not. An answer can raise a further question.
std::vector<ImportQuestion> questionsAbout(const Measurement& measurement, const Answers& answers);
/// The required ones that have no answer.
std::vector<ImportQuestion> openQuestions(const Measurement& measurement, const Answers& answers);

/// Whether these DynamoUnits are within 5% of what one partition can give.
bool isNearCeiling(double unitsPerS);

} // namespace hotlab
