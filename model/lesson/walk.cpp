#include "model/lesson/walk.h"

#include "model/lesson/evidence.h"

#include <algorithm>
#include <tuple>

namespace hotlab {

LessonWalk::LessonWalk(SharedLesson lesson) : lesson_(std::move(lesson)), pages_{lesson_->opening} {
    pages_.front().title = lesson_->origin.start.name;
    pages_.insert(pages_.end(), lesson_->steps.begin(), lesson_->steps.end());
    if (!lesson_->takeaway.empty()) {
        const auto last = std::find_if_not(pages_.rbegin(), pages_.rend(), std::mem_fn(&LessonStep::isChallenge));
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
        const auto at = pages_.insert(last.base(), takeaway);
        takeaway_ = at - pages_.begin();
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

Sight LessonWalk::sight() const {
    if (awaitsAnswer())
        return page().diagnosis ? Sight::Symptoms : Sight::Nothing;
    return page().picture == pictures::none ? Sight::Nothing : Sight::Everything;
}

PageSpan LessonWalk::pageSpan() const {
    return {span(), std::ranges::count(tileFiguresOf(page()), "/load/peak") == 0};
}

std::optional<LessonWalk::Earlier> LessonWalk::earlier() const {
    if (page().isChallenge() || index_ == takeaway_)
        return std::nullopt;
    Earlier earlier{lesson_->origin, spanOf(page(), lesson_->origin), "before", "before"};
    if (index_ > 0) {
        Scenario before = scenarioOn(index_ - 1);
        const Span span = spanOf(pages_[index_ - 1], before);
        earlier = {std::move(before), span, "page before", "on the page before"};
    }
    earlier.scenario.lesson = lesson_;
    if (earlier.span.toS > earlier.scenario.start.durationS ||
        (earlier.scenario == scenario_ && earlier.span.fromS == span().fromS && earlier.span.toS == span().toS))
        return std::nullopt;
    return earlier;
}

std::optional<std::size_t> LessonWalk::choice() const {
    const auto found = answers_.find(index_);
    return found == answers_.end() ? std::nullopt : found->second;
}

} // namespace hotlab
