#pragma once

#include "model/results/report.h"

namespace hotlab {

/// The tier whose limit is strained. If the index, or its queries, have been dropped since, the table's limits stand
/// in for the index's.
const Tier& strainedTier(const Plan& plan, const Strain& strain);

/// "Hot key".
std::string verdictTitle(VerdictKind kind);

/// A cause of this report's, in a sentence or two.
std::string causeText(const Cause& cause, const Report& report);

/// " At worst, 45% of the writes to post:24 fail." Empty where nothing fails.
std::string worstHarmText(const Report& report);
/// The leading cause and the harm done; or how much room a healthy cluster has.
std::string verdictHeadline(const Report& report);

/// Every cause, what else is worth knowing, and the harm done.
std::string verdictText(const Report& report);

} // namespace hotlab
