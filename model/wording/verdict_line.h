#pragma once

#include "model/results/incidents.h"
#include "model/results/report.h"

namespace hotlab {

/// The leading cause in one short sentence, whose figure is the one on the tiles. verdict_words.h has the rest.
std::string verdictLine(const Report& report, bool byMeanLoad = false);

/// For a calm span of a run that has incidents: the last one before it or, if there is none, the first to come.
std::string calmLine(const Scenario& scenario, std::span<const Incident> incidents, Span span);

} // namespace hotlab
