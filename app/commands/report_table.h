#pragma once

#include "model/analysis/report.h"

namespace hotlab {

/// The report for a terminal: the verdict, the traffic, the figures that apply, and the busiest shards.
std::string reportTable(const Report& report, const Settings& settings);

/// A user's text on one line, with control characters written as escapes so that a terminal does not obey them.
std::string printable(std::string_view text);

} // namespace hotlab
