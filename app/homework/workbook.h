#pragma once

#include "app/window/pause_timer.h"
#include "model/lesson/hand_in.h"
#include "model/lesson/walk.h"

#include <optional>

// A student's answers, which stay in the user's settings until they are handed in, and after.
namespace hotlab {

/// A preset's name, or else the lesson's /name.
std::string nameInHandIn(const Lesson& lesson);

/// Only the first counts, since the page then shows what happens.
void keepAnswer(const LessonWalk& walk, std::size_t choice);

/// The latest attempt at the open challenge is kept, unless an earlier one was better: one that met the goals, or met
/// them without the solution.
void keepAttempt(const LessonWalk& walk, const Scenario& attempt, bool meetsGoals);

/// Of the open page, as it is now worded. It has neither an answer nor settings if nothing is kept.
Work keptWorkOn(const LessonWalk& walk);

bool keptAttemptMeetsGoals(const Work& work);

/// Gives the open page the answer that is kept for it, and returns its scenario with the attempt that is kept.
Scenario withKeptWork(LessonWalk& walk);

// Of the challenge that is open. It is known by its lesson's name and its own title.
bool wasSolved(const LessonWalk& walk);
/// Does nothing once the solution has been seen.
void rememberSolved(const LessonWalk& walk);
/// For a diagnosis, that is its answer.
bool sawSolution(const LessonWalk& walk);
void rememberSolutionSeen(const LessonWalk& walk);

/// By lesson, then by page.
std::vector<Work> allKeptWork();

/// For the next student at this computer: the answers, the name, and which challenges were solved.
void forgetKeptWork();

std::string keptStudentName();
void keepStudentName(const std::string& name);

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
