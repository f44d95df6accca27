#include "app/homework/attempt_keeper.h"

#include "app/homework/workbook.h"

namespace hotlab {

void AttemptKeeper::note(const LessonWalk& walk, const Scenario& attempt, bool meetsGoals) {
    if (meetsGoals || !waiting_ || !waiting_->meetsGoals)
        waiting_ = {walk, attempt, meetsGoals};
    pause_.start();
}

void AttemptKeeper::keepNow() {
    if (waiting_)
        keepAttempt(waiting_->walk, waiting_->scenario, waiting_->meetsGoals);
    waiting_.reset();
}

} // namespace hotlab
