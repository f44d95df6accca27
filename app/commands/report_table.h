#pragma once

#include "model/results/report.h"

namespace hotlab {

/// The report for a terminal: the verdict, the traffic, the figures that apply, and the busiest shards.
std::string reportTable(const Report& report, const Settings& settings);

} // namespace hotlab
