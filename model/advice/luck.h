#pragma once

#include "model/advice/peaks.h"

namespace hotlab {

/// Advice holds only if it is safe in this share of the placements that the real system might have. It is higher where
/// a placement is drawn again and again: by new names, or by the seed.
double safeEnoughFor(const Settings& settings);

/// Why the model's placement is not the real one, as the end of a sentence; empty where it is.
std::string_view whyPlacementIsUnknown(const Settings& settings);

enum class Odds : std::uint8_t {
    Exact,
    SafeOrNot, // gives up, with a rough share, once enough is out of reach
};

/// The share of random placements of the stored names in which no shard passes its limit in any of these probes. A ring
/// must stay healthy too, since another seed draws another. None where the placement is known, or there is only one.
std::optional<double> safeShareOfPlacements(std::span<const Probe> probes, Odds odds);

} // namespace hotlab
