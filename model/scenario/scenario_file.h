#pragma once

#include "model/scenario/scenario.h"

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>

namespace hotlab {

constexpr int formatVersion = 1;

/// Reads and validates a scenario from UTF-8. Each override is `POINTER=VALUE`, as `--set` takes it, and is applied
/// before anything is checked. Throws InputError.
Scenario readScenario(std::string_view text, std::span<const std::string> overrides = {});

/// The complete scenario, defaults included.
std::string writeScenario(const Scenario& scenario);

// The settings and the changes alone, without the lesson.
Scenario scenarioFromJson(const nlohmann::json& file);
nlohmann::ordered_json scenarioToJson(const Scenario& scenario);

} // namespace hotlab
