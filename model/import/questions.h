#pragma once

#include "model/import/answers.h"
#include "model/import/measurement.h"

namespace hotlab {

struct ImportQuestion {
    const ImportTopic* topic;
    std::string why;
    bool required = true; // else the file gives an answer, which the user may overrule
};

/// What the result depends on, answered or not.
std::vector<ImportQuestion> questionsAbout(const Measurement& measurement, const Answers& answers);
/// The required ones that have no answer.
std::vector<ImportQuestion> openQuestions(const Measurement& measurement, const Answers& answers);

/// How the file is to be read, given what it says itself and what the user has answered.
struct Interpretation {
    Interpretation(const Measurement& measurement, const Answers& answers);

    bool holdsRates;
    bool keysArePartitions;
    bool countsThrottles;
    std::optional<double> periodS;
};

/// Whether these KeyUnits are within 5% of what one partition can give.
bool isNearCeiling(double unitsPerS);

} // namespace hotlab
