#include "model/lesson/walk.h"

#include <algorithm>

namespace hotlab {

LessonWalk::LessonWalk(SharedLesson lesson) : lesson_(std::move(lesson)), pages_{lesson_->opening} {
    pages_.front().title = lesson_->origin.start.name;
    pages_.insert(pages_.end(), lesson_->steps.begin(), lesson_->steps.end());
    if (!lesson_->takeaway.empty()) {
        const auto last = std::find_if_not(pages_.rbegin(), pages_.rend(), std::mem_fn(&LessonStep::isChallenge));
        LessonStep takeaway;
        takeaway.title = "Takeaway";
        takeaway.text = lesson_->takeaway;
        takeaway.fromS = last->fromS;
        takeaway.toS = last->toS;
        for (const Field& field : controlsOf(*last))
            takeaway.controls.push_back(field.pointer());
        pages_.insert(last.base(), takeaway);
    }
    goTo(0);
}

void LessonWalk::goTo(std::size_t index) {
    index_ = std::min(index, pages_.size() - 1);
    scenario_ = lesson_->origin;
    for (std::size_t page = 0; page <= index_; ++page)
        scenario_ = afterStep(std::move(scenario_), pages_[page], lesson_->origin);
    scenario_.lesson = lesson_;
}

Sight LessonWalk::sight() const {
    if (!awaitsAnswer())
        return Sight::Everything;
    return page().diagnosis ? Sight::Symptoms : Sight::Nothing;
}

std::optional<std::size_t> LessonWalk::choice() const {
    const auto found = answers_.find(index_);
    return found == answers_.end() ? std::nullopt : found->second;
}

} // namespace hotlab
