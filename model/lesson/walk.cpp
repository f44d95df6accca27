#include "model/lesson/walk.h"

#include "model/lesson/evidence.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <tuple>

namespace hotlab {
namespace {

bool areTheSame(Span span, Span other) {
    return span.fromS == other.fromS && span.toS == other.toS;
}

/// Both ends in one unit, with the digits that tell them apart: "90 to 120 s", "14.04 to 14.08 h".
std::string spanInWords(Span span) {
    struct TimeUnit {
        std::string_view name;
        double seconds;
        double usedFromS;
    };
    TimeUnit unit{"s", 1, 0};
    for (const TimeUnit larger : {TimeUnit{"min", 60, 180}, TimeUnit{"h", 3600, 7200}, TimeUnit{"days", 86400, 172800}})
        if (span.toS >= larger.usedFromS)
            unit = larger;
    const double digits = std::clamp(std::ceil(std::log10(span.toS / (span.toS - span.fromS))) + 1, 3.0, 9.0);
    return fmt::format("{0:.{2}g} to {1:.{2}g} {3}", span.fromS / unit.seconds, span.toS / unit.seconds,
                       static_cast<int>(digits), unit.name);
}

} // namespace

std::optional<std::size_t> takeawayPageOf(const Lesson& lesson) {
    if (lesson.takeaway.empty())
        return std::nullopt;
    const auto last =
        std::find_if_not(lesson.steps.rbegin(), lesson.steps.rend(), std::mem_fn(&LessonStep::isChallenge));
    return 1 + (lesson.steps.rend() - last);
}

std::size_t pageOfStep(const Lesson& lesson, std::size_t step) {
    const std::optional<std::size_t> takeaway = takeawayPageOf(lesson);
    return takeaway && step >= *takeaway ? step + 1 : step;
}

LessonWalk::LessonWalk(SharedLesson lesson)
    : lesson_(std::move(lesson)), pages_{lesson_->opening}, takeaway_(takeawayPageOf(*lesson_)) {
    pages_.front().title = lesson_->origin.start.name;
    pages_.insert(pages_.end(), lesson_->steps.begin(), lesson_->steps.end());
    if (takeaway_) {
        LessonStep takeaway;
        takeaway.title = "Takeaway";
        takeaway.text = lesson_->takeaway;
        takeaway.picture = pictures::none;
        if (lesson_->takeawayStep) {
            const LessonStep& step = pages_[*lesson_->takeawayStep];
            takeaway.scenario = scenarioOn(*lesson_->takeawayStep);
            std::tie(takeaway.fromS, takeaway.toS, takeaway.picture, takeaway.plotFromS, takeaway.plotToS,
                     takeaway.callout) =
                std::tie(step.fromS, step.toS, step.picture, step.plotFromS, step.plotToS, step.callout);
            takeaway.tiles = tileFiguresOf(step);
            for (const Field& field : controlsOf(step))
                takeaway.controls.push_back(field.pointer());
        }
        pages_.insert(pages_.begin() + static_cast<std::ptrdiff_t>(*takeaway_), takeaway);
    }
    goTo(0);
}

/// The steps after the takeaway build on the one before it.
Scenario LessonWalk::scenarioOn(std::size_t index) const {
    Scenario scenario = lesson_->origin;
    for (std::size_t page = 0; page <= index; ++page)
        if (page == index || page != takeaway_)
            scenario = afterStep(std::move(scenario), pages_[page], lesson_->origin);
    return scenario;
}

void LessonWalk::goTo(std::size_t index) {
    index_ = std::min(index, pages_.size() - 1);
    scenario_ = scenarioOn(index_);
    scenario_.lesson = lesson_;
}

Visibility LessonWalk::visibility() const {
    if (awaitsAnswer())
        return page().diagnosis ? Visibility::Symptoms : Visibility::Nothing;
    return page().picture == pictures::none ? Visibility::Nothing : Visibility::Everything;
}

PageSpan LessonWalk::pageSpan() const {
    return {span(), std::ranges::count(tileFiguresOf(page()), "/load/peak") == 0};
}

std::vector<std::size_t> LessonWalk::route() const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < pages_.size(); ++index)
        if (!inClass_ || pages_[index].inClass || index == index_)
            indexes.push_back(index);
    return indexes;
}

std::size_t LessonWalk::place() const {
    const std::vector<std::size_t> indexes = route();
    return static_cast<std::size_t>(std::ranges::find(indexes, index_) - indexes.begin());
}

/// A page that the class leaves out has no number there, so it goes by its title.
std::string LessonWalk::nameOfPage(std::size_t index, bool overItsOwnSpan) const {
    const std::vector<std::size_t> indexes = route();
    const auto found = std::ranges::find(indexes, index);
    if (found == indexes.end())
        return pages_[index].title.empty() ? "on a page left out" : "in “" + pages_[index].title + "”";
    const auto number = static_cast<std::size_t>(found - indexes.begin()) + 1;
    if (!overItsOwnSpan)
        return fmt::format("in page {}'s run", number);
    return number == place() ? "on the page before" : fmt::format("on page {}", number);
}

std::optional<LessonWalk::Baseline> LessonWalk::baseline() const {
    // The takeaway shows a step again, with that step's comparison.
    std::optional<std::size_t> step = takeaway_ && index_ > *takeaway_ ? index_ - 1 : index_;
    if (index_ == takeaway_)
        step = lesson_->takeawayStep;
    if (!step)
        return std::nullopt;
    const LessonStep& comparing = pages_[pageOfStep(*lesson_, *step)];
    if (comparing.isChallenge() && !comparing.compareWith)
        return std::nullopt;

    Baseline baseline{lesson_->origin, spanOf(page(), lesson_->origin), "before"};
    if (*step > 0) {
        const std::size_t other = pageOfStep(*lesson_, comparing.compareWith.value_or(*step - 1));
        baseline.scenario = scenarioOn(other);
        baseline.scenario.lesson = lesson_;
        const Span itsOwn = spanOf(pages_[other], baseline.scenario);
        const bool sharesClock =
            baseline.scenario != scenario_ && baseline.scenario.start.durationS == scenario_.start.durationS;
        baseline.span = sharesClock ? span() : itsOwn;
        baseline.name = nameOfPage(other, areTheSame(baseline.span, itsOwn));
        baseline.isAhead = other > index_;
    }
    baseline.scenario.lesson = lesson_;
    if (!comparing.compareName.empty())
        baseline.name = comparing.compareName;
    if (baseline.span.toS > baseline.scenario.start.durationS ||
        (baseline.scenario == scenario_ && areTheSame(baseline.span, span())))
        return std::nullopt;
    return baseline;
}

std::string LessonWalk::spanNote() const {
    std::string note = "Figures cover " + spanInWords(span());
    if (const std::optional<Baseline> other = baseline(); other && !areTheSame(other->span, span()))
        note += "; those " + other->name + ", " + spanInWords(other->span);
    return note + ".";
}

std::optional<std::size_t> LessonWalk::choice() const {
    const auto found = answers_.find(index_);
    return found == answers_.end() ? std::nullopt : found->second;
}

} // namespace hotlab
