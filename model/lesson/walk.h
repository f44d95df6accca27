#pragma once

#include "model/lesson/steps.h"
#include "model/results/moment.h"

#include <map>

namespace hotlab {

/// How much of the run a student may see.
enum class Sight : std::uint8_t { Everything, Symptoms, Nothing };

/// One person's way through a lesson. Its pages are the opening, the steps and the takeaway, which stands before any
/// challenges at the end.
class LessonWalk {
public:
    /// The lesson must not be null.
    explicit LessonWalk(SharedLesson lesson);

    const SharedLesson& lesson() const { return lesson_; }
    const std::vector<LessonStep>& pages() const { return pages_; }
    std::size_t index() const { return index_; }
    bool atEnd() const { return index_ + 1 == pages_.size(); }
    const LessonStep& page() const { return pages_[index_]; }
    /// As the page sets it, with the lesson.
    const Scenario& scenario() const { return scenario_; }
    Span span() const { return spanOf(page(), scenario_); }
    /// The same for an edit of the page's scenario, or its whole run if the edit has made that too short.
    Span spanIn(const Scenario& edited) const {
        return span().toS <= edited.start.durationS ? span() : Span{0, edited.start.durationS};
    }
    Sight sight() const;
    /// For the tiles and the labels, so that they give the figures of the page's text.
    PageSpan pageSpan() const;

    /// A run to set beside the page's own.
    struct Earlier {
        Scenario scenario;
        Span span;
        std::string name; // "page before"
        std::string when; // "on the page before"
    };
    /// The run of the page before; for the first page, the lesson's scenario without that page's settings. Nothing for
    /// a challenge, for the takeaway, or if this page has the same run and span.
    std::optional<Earlier> earlier() const;

    /// Answers that were given stay given.
    void goTo(std::size_t index);
    /// With no choice, the answer is only revealed, as when a class votes by hand.
    void answer(std::optional<std::size_t> choice) { answers_.try_emplace(index_, choice); }
    bool awaitsAnswer() const { return page().question && !answers_.contains(index_); }
    std::optional<std::size_t> choice() const;

private:
    Scenario scenarioOn(std::size_t index) const;

    SharedLesson lesson_;
    std::vector<LessonStep> pages_;
    std::map<std::size_t, std::optional<std::size_t>> answers_;
    std::optional<std::size_t> takeaway_; // its page
    std::size_t index_ = 0;
    Scenario scenario_;
};

} // namespace hotlab
