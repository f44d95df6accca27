#pragma once

#include "model/scenario/setting.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace hotlab {

// The settings that are always in sight, besides a rate and the cluster's size.
constexpr std::string_view kindPointer = "/cluster/kind";
constexpr std::string_view skewPointer = "/workload/skew";
constexpr std::array<std::string_view, 4> mitigationSliders{
    "/mitigations/salt/n", "/mitigations/bucket/size_s", "/mitigations/cache/ttl_s", "/mitigations/flush/interval_s"};

inline bool isMitigationSlider(std::string_view pointer) {
    return std::ranges::count(mitigationSliders, pointer) > 0;
}

/// The round values that a setting's slider stops at, in order. The first is 0 where that is allowed. Empty for a
/// setting with no slider.
std::vector<double> sliderStops(const Setting& setting);

std::size_t nearestStop(const std::vector<double>& stops, double value);

} // namespace hotlab
