#pragma once

#include "model/engine/simulate.h"

#include <array>

namespace hotlab::reference {

enum class Measure : std::uint8_t { Share, Rate, Load, Latency, Health };
inline constexpr std::array measureNames{"shares", "rates", "loads", "latencies", "health"};

/// What the reference saw. The last two are where counting is known to be rough.
enum class Regime : std::uint8_t { Unsaturated, Saturated, LegsMeet, SharedFailedFill };
inline constexpr std::array regimeNames{"no shard saturated", "saturated", "saturated, with fan-out",
                                        "waiters share a failed fill"};

/// One figure of the report, by both.
struct Check {
    std::string pointer;
    Measure measure = Measure::Share;
    double engine = 0;
    double reference = 0; // the mean of its runs
    double tolerance = 0; // 0.02 for a share, 5% for a rate or load, 15% for a latency
    double noise = 0;     // three standard errors of the difference

    /// Absolute for a share, and otherwise relative to the larger of the two.
    double error() const;
    bool agrees() const;
    std::string describe() const;
};

struct Comparison {
    Regime regime = Regime::Unsaturated;
    std::vector<Check> checks;

    /// One line for each figure that disagrees; empty if all agree.
    std::string disagreements() const;
};

/// Runs the engine once and the reference several times, which gives each figure's noise.
Comparison compareWithReference(const Scenario& scenario, Span span, unsigned runs = 4);

} // namespace hotlab::reference
