#pragma once

#include "model/scenario/scenario.h"

#include <optional>

namespace hotlab {

namespace limits {
constexpr std::size_t lessonSteps = 100;
constexpr std::size_t answers = 8;
constexpr std::size_t pageTiles = 4;
constexpr std::size_t entriesInStep = 32; // settings, controls, claims or goals
} // namespace limits

struct Answer {
    std::string text;
    bool right = false;
    std::string why;
    bool operator==(const Answer&) const = default;
};

struct Question {
    std::string text;
    std::vector<Answer> answers;
    bool operator==(const Question&) const = default;
};

/// What one figure of the report must be: between bounds, or exactly a word or a flag.
struct Claim {
    std::string figure; // a JSON Pointer into the report
    std::optional<double> atLeast = {};
    std::optional<double> atMost = {};
    std::optional<Value> exactly = {};
    bool operator==(const Claim&) const = default;
};

struct Goal {
    std::string text;
    std::vector<Claim> claims;
    bool operator==(const Goal&) const = default;
};

/// A few words on a page's picture, which point at a time where the picture has a time axis.
struct Callout {
    std::string text;
    std::optional<double> atS = {};

    bool operator==(const Callout&) const = default;
};

/// With goals a step is a challenge, and only its controls are free.
struct LessonStep {
    std::string title;
    std::string text;                 // `{/load/max}` stands for that figure of the report
    std::string working;              // the arithmetic behind the claims
    bool reset = false;               // starts from the lesson's scenario, not from the step before
    std::optional<Scenario> scenario; // to start from instead, where `changes` and `set` cannot make it
    std::optional<std::vector<Change>> changes;
    std::vector<Assignment> set;
    std::vector<std::string> controls; // none: those that it sets
    std::optional<double> fromS;       // the span that its figures are about; see spanOf
    std::optional<double> toS;
    std::string picture;             // see lesson/evidence.h; empty for all the plots
    std::optional<double> plotFromS; // the part of the run that the picture shows
    std::optional<double> plotToS;
    std::vector<std::string> tiles;         // figures of the report; none: those that the page speaks of
    std::optional<std::size_t> compareWith; // a step, from 1; 0 for the opening; none: the step before
    std::string compareName;                // what follows "was 90%" on a tile: "without backoff"
    bool inClass = true;                    // false: a presented class leaves it out
    std::optional<Callout> callout;
    std::vector<Claim> claims;
    std::optional<Question> question;
    bool diagnosis = false; // the question is answered from the plots, with the settings hidden
    std::vector<Goal> goals;
    std::vector<Assignment> solution;

    bool isChallenge() const { return diagnosis || !goals.empty(); }
    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    std::string theme;
    std::string summary;
    double pathMinutes = 0; // its share of the timed path; 0 if it is not on it
    LessonStep opening;     // the story as its text, with the question
    std::vector<LessonStep> steps;
    std::string takeaway;
    std::optional<std::size_t> takeawayStep; // whose run stands beside it, from 1; 0 for the opening's
    std::string hint;                        // what to try first, for someone who has never seen the window
    std::string hintControl;
    bool isForStudents = false; // it has no right answers, reasons or solutions; see lesson/homework.h
    Scenario origin;            // what the steps start from, however the scenario around the lesson is edited
    bool operator==(const Lesson&) const = default;
};

} // namespace hotlab
