#pragma once

#include "model/results/report.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// The report under the names of docs/commands.md, so that a figure can be looked up by its JSON Pointer.
nlohmann::ordered_json reportToJson(const Report& report);

} // namespace hotlab
