#pragma once

#include "model/results/report.h"

#include <array>

namespace hotlab::agreement {

enum class Measure : std::uint8_t { FailedShare, HitShare, Rate, Load, Latency, Health };
inline constexpr std::array measureNames{"failed shares", "hit shares", "rates", "loads", "latencies", "health"};

/// Every scenario is in one of the first four, by what the events engine saw, and may be in the others too.
enum class Class : std::uint8_t { Unsaturated, Saturated, LegsMeet, SharedFailedFill, Long, Changed, LateCache };
inline constexpr std::array classNames{"no shard saturated",          "saturated",  "saturated, with fan-out",
                                       "waiters share a failed fill", "a long run", "a setting changes",
                                       "a cache is switched on late"};

/// One figure of the report, by both engines.
struct Check {
    std::string pointer;
    Measure measure = Measure::FailedShare;
    double fluid = 0;
    double events = 0;    // the mean of its runs
    double tolerance = 0; // 0.03 for a share, 5% for a rate or load, 15% for a latency
    double noise = 0;     // three standard errors of that mean

    /// Absolute for a share, and otherwise relative to the larger of the two.
    double error() const;
    bool agrees() const;
    std::string describe() const;
};

struct Comparison {
    std::vector<Class> classes;
    std::vector<Check> checks;
};

/// Runs the fluid engine once and the events engine several times, which gives each figure's noise.
Comparison compareEngines(const Scenario& scenario, Span span, unsigned runs = 4);

} // namespace hotlab::agreement
