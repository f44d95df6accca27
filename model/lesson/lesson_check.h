#pragma once

#include "model/scenario/lesson.h"

namespace hotlab {

/// `step 3, /lesson/steps/2`: people count steps from 1, and pointers from 0.
std::string placeOfStep(std::size_t index);

/// Throws InputError unless every step makes a valid scenario, and names only controls, figures and times that it has.
void checkLesson(const Lesson& lesson);

} // namespace hotlab
