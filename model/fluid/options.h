#pragma once

#include "model/placement/places.h"
#include "model/run/pace.h"

namespace hotlab::fluid {

/// How closely the fluid engine works; see RunOptions.
struct Options {
    Pace pace;
    std::size_t standIns = Places::usualStandIns;
    bool withLatency = true;
    bool keepsDerived = true;

    static Options rough() { return {{1.0 / 4, 1.0 / 2}, Places::usualStandIns / 32}; }
};

} // namespace hotlab::fluid
