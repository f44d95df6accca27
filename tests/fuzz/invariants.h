#pragma once

#include "model/file/scenario_file.h"

namespace hotlab::test {

// Each throws std::logic_error where it does not hold.
void demand(bool holds, const std::string& otherwise);
/// Written and read again, the scenario is the same.
void demandRoundTrip(const Scenario& scenario);
/// No figure of a short run is NaN, infinite or negative, and no share is above 1. A slow run is given up.
void demandSoundRun(const Scenario& scenario);

/// With a replacement character for each byte that is not UTF-8.
std::string asUtf8(std::string_view bytes);

} // namespace hotlab::test
