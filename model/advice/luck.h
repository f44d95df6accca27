#pragma once

#include "model/advice/peaks.h"

namespace hotlab {

/// Advice holds only if nothing fails in this share of the placements that the real system might have.
constexpr double safeEnough = 0.95;

/// Why the model's placement is not the real one, as the end of a sentence; empty where it is.
std::string_view whyPlacementIsUnknown(const Settings& settings);

enum class Odds : std::uint8_t {
    Exact,
    SafeOrNot, // gives up, with a rough share under `safeEnough`, once that is out of reach
};

/// The share of random placements of the stored names in which no shard passes its limit in any of these probes. None
/// where the placement is known, or there is only one.
std::optional<double> safeShareOfPlacements(std::span<const Probe> probes, Odds odds);

} // namespace hotlab
