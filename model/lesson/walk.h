#pragma once

#include "model/lesson/steps.h"
#include "model/results/moment.h"

#include <map>

namespace hotlab {

/// How much of the run a student may see.
enum class Visibility : std::uint8_t { Everything, Symptoms, Nothing };

/// The index of the takeaway's page, which stands before any challenges at the end.
std::optional<std::size_t> takeawayPageOf(const Lesson& lesson);
/// The index of a step's page. Steps count from 1, and 0 is the opening.
std::size_t pageOfStep(const Lesson& lesson, std::size_t step);

/// One person's way through a lesson. Its pages are the opening, the steps and the takeaway.
class LessonWalk {
public:
    /// The lesson must not be null.
    explicit LessonWalk(SharedLesson lesson);

    const SharedLesson& lesson() const { return lesson_; }
    const std::vector<LessonStep>& pages() const { return pages_; }
    std::size_t index() const { return index_; }
    const LessonStep& page() const { return pages_[index_]; }
    /// As the page sets it, with the lesson.
    const Scenario& scenario() const { return scenario_; }
    Span span() const { return spanOf(page(), scenario_); }
    /// The same for an edit of the page's scenario, or its whole run if the edit has made that too short.
    Span spanIn(const Scenario& edited) const {
        return span().toS <= edited.start.durationS ? span() : Span{0, edited.start.durationS};
    }
    Visibility visibility() const;
    /// For the tiles and the labels, so that they give the figures of the page's text.
    PageSpan pageSpan() const;

    /// A class leaves out the steps that are not `inClass`. They keep their indexes, and later steps still build on
    /// them.
    void keepToClass(bool inClass) { inClass_ = inClass; }
    /// The indexes of the pages that Next goes through. The open page is always among them.
    std::vector<std::size_t> route() const;
    /// The open page's place on the route, from 0.
    std::size_t place() const;
    bool atEnd() const { return route().back() == index_; }

    /// A run to set beside the page's own.
    struct Baseline {
        Scenario scenario;
        Span span;
        std::string name;     // "without backoff", "on the page before"
        bool isAhead = false; // it is a later page's
    };
    /// The run of the step that the page compares with; for the first page, the lesson's scenario without that page's
    /// settings. Another run of the same length is read over this page's span, and any other over its own page's.
    /// Nothing if run and span are this page's own, or for a challenge that names no step.
    std::optional<Baseline> baseline() const;
    /// "Figures cover 45 to 60 s.", with the baseline's span if that is another.
    std::string spanNote() const;

    /// Answers that were given stay given.
    void goTo(std::size_t index);
    /// With no choice, the answer is only revealed, as when a class votes by hand.
    void answer(std::optional<std::size_t> choice) { answers_.try_emplace(index_, choice); }
    /// By the index of the page.
    const std::map<std::size_t, std::optional<std::size_t>>& answers() const { return answers_; }
    bool awaitsAnswer() const { return page().question && !answers_.contains(index_); }
    std::optional<std::size_t> choice() const;

private:
    Scenario scenarioOn(std::size_t index) const;
    std::string nameOfPage(std::size_t index, bool overItsOwnSpan) const;

    SharedLesson lesson_;
    std::vector<LessonStep> pages_;
    std::map<std::size_t, std::optional<std::size_t>> answers_;
    std::optional<std::size_t> takeaway_; // its page
    std::size_t index_ = 0;
    bool inClass_ = false;
    Scenario scenario_;
};

/// "A" for the first.
inline std::string answerLetter(std::size_t index) {
    return {static_cast<char>('A' + index)};
}

} // namespace hotlab
