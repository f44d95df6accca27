#pragma once

#include <array>
#include <string_view>

// The five sliders that are always in sight.

namespace hotlab {

constexpr std::string_view skewPointer = "/workload/skew";
constexpr std::array<std::string_view, 4> mitigationSliders{
    "/mitigations/salt/n", "/mitigations/bucket/size_s", "/mitigations/cache/ttl_s", "/mitigations/flush/interval_s"};

} // namespace hotlab
