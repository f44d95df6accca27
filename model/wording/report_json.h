#pragma once

#include "model/results/report.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// JSON has no infinity.
nlohmann::ordered_json nullIfNever(double value);

/// Every figure under its pointer, with the reasons for throttling and the verdict's causes.
nlohmann::ordered_json reportToJson(const Report& report);

struct Headroom;

/// `{"headroom", "first_limit"}`. Each is null where there is no such thing.
nlohmann::ordered_json headroomToJson(const Headroom& headroom);

} // namespace hotlab
