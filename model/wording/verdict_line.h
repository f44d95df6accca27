#pragma once

#include "model/results/report.h"

namespace hotlab {

/// The leading cause in one short sentence, whose figure is the one on the tiles. verdict_words.h has the rest.
std::string verdictLine(const Report& report);

} // namespace hotlab
