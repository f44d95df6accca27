#pragma once

#include "app/window/pause_timer.h"
#include "model/lesson/walk.h"

namespace hotlab {

/// Puts attempts at a challenge into the workbook once the student pauses.
class AttemptKeeper {
public:
    /// An attempt is noted as soon as it is made, and again if its run meets the goals.
    void note(const LessonWalk& walk, const Scenario& attempt, bool meetsGoals);
    /// Before the page is left or the window closes, or its work is read.
    void keepNow();

private:
    struct Attempt {
        LessonWalk walk;
        Scenario scenario;
        bool meetsGoals;
    };

    std::optional<Attempt> waiting_;
    PauseTimer pause_{pauseBeforeWriting, [this] { keepNow(); }};
};

} // namespace hotlab
