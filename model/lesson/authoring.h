#pragma once

#include "model/base/checkpoint.h"
#include "model/lesson/figures.h"
#include "model/lesson/walk.h"

namespace hotlab {

// Making a lesson from states of the window.

/// A step that shows this scenario, whichever page it follows. The step lists the settings that differ from `origin`,
/// or holds the whole scenario if such a list cannot express the difference. All else is as in `step`.
LessonStep stepShowing(Scenario shown, const Scenario& origin, LessonStep step = {});

/// The scenario of a step, counted from 1; 0 is the opening.
Scenario scenarioOfStep(const Lesson& lesson, std::size_t step);

/// The lesson with only these steps, counted from 1, in this order. Each keeps its scenario and its controls. A
/// comparison that names a step or has a name follows that step, as the takeaway does, or is dropped with it.
Lesson withStepsInOrder(const Lesson& lesson, const std::vector<std::size_t>& order);

/// A goal on one figure, with its words: "Hottest shard at most 80%".
Goal goalOn(const Claim& bound, const Settings& settings);

/// "fails the goal “Few at risk”: it gives 750", of the first that a run misses. Empty if it meets them all.
std::string missedGoalOf(const LessonStep& page, const Figures& figures);

/// Why the page's challenge is no good: its solution misses a goal, or it starts solved. Empty if there is no such
/// fault, or no challenge.
std::string faultOfChallenge(const LessonWalk& walk, const Checkpoint& checkpoint = {});

/// One page with the first sentence of each lesson's takeaway.
SharedLesson recapOf(const std::vector<SharedLesson>& lessons);

} // namespace hotlab
