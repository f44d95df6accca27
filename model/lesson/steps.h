#pragma once

#include "model/results/simulate.h"
#include "model/scenario/lesson.h"
#include "model/scenario/setting.h"

namespace hotlab {

/// The span that a step's figures are about. Unless it says otherwise, that is the settled part: the last quarter.
Span spanOf(const LessonStep& step, const Scenario& scenario);

/// Each value replaces the one that governs the end of the step's span, as an edit for the whole run would there.
/// Throws InputError for a hot key that the scenario lacks. The result is not validated.
Scenario withValues(Scenario scenario, const std::vector<Assignment>& values, const LessonStep& step);

/// What a step makes of the scenario of the step before it.
Scenario afterStep(Scenario before, const LessonStep& step, const Scenario& origin);

/// The controls that a step highlights; in a challenge, the only free ones.
std::vector<Field> controlsOf(const LessonStep& step);

/// The first hot key among those controls or, of several, the first family. The pictures then follow it.
std::optional<ListIndexes> followedKeyOf(const LessonStep& step, const Settings& settings);

/// What an attempt at a challenge has set the free controls to, at the end of the step's span.
std::vector<Assignment> valuesOfControls(const Scenario& attempt, const LessonStep& step);

/// Whether an attempt differs from its start in nothing but those values, which are all that is handed in.
bool keepsToControls(const Scenario& attempt, const Scenario& start, const LessonStep& step);

} // namespace hotlab
