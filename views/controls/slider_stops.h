#pragma once

#include "model/scenario/setting.h"

namespace hotlab {

/// The round values that a setting's slider stops at, in order. The first is 0 where that is allowed. Empty for a
/// setting with no slider.
std::vector<double> sliderStops(const Setting& setting);

std::size_t nearestStop(const std::vector<double>& stops, double value);

} // namespace hotlab
