#pragma once

#include "model/scenario/scenario.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

constexpr int formatVersion = 1;

/// Whether a scenario's file may have a field of this name at its top level.
bool isTopLevelField(const std::string& name);

/// The settings and the changes, without the lesson. Checks each value on its own, and leaves the rest to `validate`.
/// Throws InputError.
Scenario scenarioFromJson(const nlohmann::json& file);
nlohmann::ordered_json scenarioToJson(const Scenario& scenario);

} // namespace hotlab
