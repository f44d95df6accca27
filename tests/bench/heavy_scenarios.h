#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// Scenarios at the limits, each with what it is. They have 1,024 shards unless that says otherwise.
std::vector<std::pair<std::string, Scenario>> heaviestScenarios();

} // namespace hotlab
