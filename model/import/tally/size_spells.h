#pragma once

#include "model/import/tally/time_grid.h"

#include <span>

namespace hotlab {

/// A time in which the reads or the writes were larger than usual.
struct SizeSpell {
    double fromShare = 0; // of the period
    double toShare = 0;
    Sizes sizes;
};

/// For each curve.
std::vector<PerOp<SizesOverTime>> sizesOverTimeOf(const SampleLog& log, const TimeGrid& grid,
                                                  std::span<const std::uint16_t> curveOfKey, std::size_t curves);

/// For the reads and for the writes, the time in which they were so much larger than usual that their cost a second
/// peaked there, if there is one. A mean size would hide that peak.
PerOp<std::optional<SizeSpell>> sizeSpellsOf(const KeyFacts& facts, Kind kind);

} // namespace hotlab
