#pragma once

#include "model/analysis/report.h"
#include "model/analysis/totals.h"

namespace hotlab {

/// From expected rates alone, second by second. The report must be complete but for its verdict.
Verdict verdictOn(const Run& run, const Totals& totals, const Report& report);

} // namespace hotlab
