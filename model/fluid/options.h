#pragma once

#include "model/placement/places.h"
#include "model/run/health.h"
#include "model/run/pace.h"
#include <optional>

namespace hotlab::fluid {

/// How closely the fluid engine works; see RunOptions.
struct Options {
    Pace pace;
    std::size_t standIns = Places::usualStandIns;
    std::optional<Span> timed = {}; // the steps that reach into it work out latency
    bool keepsDerived = true;
    double outageShare = healthyFailedShare;
    /// In the order of time. The state is handed over at the first step that starts at or after each.
    std::vector<double> handoversS = {};

    static Options rough() {
        return {{.shareOfElapsed = 1.0 / 4, .shareSinceChange = 1.0 / 2, .followsMeetings = false},
                Places::usualStandIns / 32};
    }
};

} // namespace hotlab::fluid
