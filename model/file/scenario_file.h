#pragma once

#include "model/scenario/scenario.h"

#include <span>
#include <string_view>

namespace hotlab {

/// Reads and validates a scenario from UTF-8. Each override is `POINTER=VALUE`, as `--set` takes it, and is applied
/// before anything is checked. Throws InputError.
Scenario readScenario(std::string_view text, std::span<const std::string> overrides = {});

/// The complete scenario, defaults included.
std::string writeScenario(const Scenario& scenario);

} // namespace hotlab
