#pragma once

#include "model/lesson/hand_in.h"
#include "model/lesson/walk.h"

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

/// By lesson, then by page.
std::vector<Work> allKeptWork();

/// For the next student at this computer: the answers, the name, and which challenges were solved.
void forgetKeptWork();

std::string keptStudentName();
void keepStudentName(const std::string& name);

} // namespace hotlab
