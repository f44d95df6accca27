#pragma once

#include "model/import/measurement.h"
#include "model/scenario/setting.h"

namespace hotlab {

/// What the user knows and a file may not. A word is the name of one of its topic's choices.
struct Answers {
    std::optional<double> periodS;
    std::optional<double> writeShare;
    std::optional<double> throttledPerS;
    std::optional<std::string> values = {};
    std::optional<std::string> keysAre = {};
    std::optional<std::string> report = {};
};

/// Its answer is a number, or one of its choices.
struct ImportTopic {
    std::string_view option; // of `hotlab import`
    std::string_view label;
    std::string_view meaning;
    std::string_view example;
    std::optional<double> Answers::*number = nullptr;
    Unit unit = Unit::None;
    Range range = {};
    std::optional<std::string> Answers::*word = nullptr;
    std::vector<Choice> choices = {};

    /// Throws InputError, which says what is allowed.
    void answer(Answers& answers, std::string_view text) const;
    bool isAnswered(const Answers& answers) const {
        return number != nullptr ? (answers.*number).has_value() : (answers.*word).has_value();
    }
};

/// In the order in which one answer can raise another question.
const std::array<ImportTopic, 6>& importTopics();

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
    bool numbersPartitions;
    bool countsThrottles;
    std::optional<double> periodS;
};

/// Whether these KeyUnits are within 5% of what one partition can give.
bool isNearCeiling(double unitsPerS);

} // namespace hotlab
