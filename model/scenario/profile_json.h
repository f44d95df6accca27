#pragma once

#include "model/scenario/scenario.h"

#include <nlohmann/json_fwd.hpp>

namespace hotlab {

/// Reads a list of steps, each `[from_s, multiplier]` or `[from_s, reads, writes]`. Throws InputError.
Profile profileFromJson(const nlohmann::json& list, const std::string& pointer);
nlohmann::ordered_json profileToJson(const std::vector<ProfileStep>& profile);

} // namespace hotlab
