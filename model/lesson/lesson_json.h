#pragma once

#include "model/scenario/scenario.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// Reads the field `lesson` of the scenario `around`, and checks every step. Throws InputError, which names the step
/// and the field.
SharedLesson lessonFromJson(const nlohmann::json& json, const Scenario& around);

/// Where `around` is no longer the scenario that the lesson starts from, that one is written too.
nlohmann::ordered_json lessonToJson(const Lesson& lesson, const Scenario& around);

} // namespace hotlab
