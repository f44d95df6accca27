#pragma once

#include "model/advice/search.h"

namespace hotlab {

Price priceOf(const Settled& settled);

/// Pulls that work, with its price and its text. `before` is the heaviest state with no fix.
Fix fixFrom(const Pulls& pulls, const Trial& trial, const Settings& before, const Price& priceBefore);

/// What fails until splits have done their work, as a sentence that starts with a space; empty if nothing does.
std::string untilSplits(const Settings& settings, const Checkpoint& checkpoint);

} // namespace hotlab
