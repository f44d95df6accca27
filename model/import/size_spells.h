#pragma once

#include "model/import/time_grid.h"

#include <span>

namespace hotlab {

/// For each curve, the time in which its requests were so much larger than usual that its bytes a second peaked there,
/// if there is one. A mean size would hide that peak.
std::vector<std::optional<SizeSpell>> sizeSpellsOf(const SampleLog& log, const TimeGrid& grid,
                                                   std::span<const std::uint16_t> curveOfKey, std::size_t curves);

} // namespace hotlab
