#pragma once

#include "model/results/report.h"
#include "model/systems/system.h"

namespace hotlab {

/// "shard 3", "index partition 3" or, among several, "index 2's partition 3".
std::string shardName(const Plan& plan, const LimitLoad& limitLoad, const Vocabulary& words);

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
