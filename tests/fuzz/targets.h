#pragma once

#include <span>
#include <string_view>

namespace hotlab::test {

/// Takes any bytes. It returns if they are refused with an InputError or handled rightly; anything thrown is a fault.
struct FuzzTarget {
    std::string_view name;
    void (*check)(std::string_view input);
    bool takesJson;
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace hotlab::test
