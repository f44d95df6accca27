#pragma once

#include "model/results/report.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// JSON has no infinity.
nlohmann::ordered_json nullIfNever(double value);

/// The report under the names of docs/commands.md, so that a figure can be looked up by its JSON Pointer.
nlohmann::ordered_json reportToJson(const Report& report);

struct Headroom;

/// `{"headroom", "first_limit"}`. Each is null where there is no such thing.
nlohmann::ordered_json headroomToJson(const Headroom& headroom);

} // namespace hotlab
