#pragma once

#include "model/lesson/walk.h"

namespace hotlab {

/// The scenario that the lesson starts from, with the lesson less its solutions, its right answers, their reasons, and
/// the working, claims and callout of each page that asks something. Throws InputError if there is no lesson.
Scenario copyForStudents(const Scenario& scenario);

/// Whether the page has a question or goals.
bool asksSomething(const LessonStep& page);
/// A walk that is open at each such page, in order.
std::vector<LessonWalk> pagesThatAsk(const SharedLesson& lesson);

/// A short digest of what the open page asks: its words, answers, goals, controls, span and scenario. It is the same
/// for the teacher's copy and the students'. Hand-ins hold it, so it must stay the same in every release.
std::string fingerprintOf(const LessonWalk& walk);

} // namespace hotlab
