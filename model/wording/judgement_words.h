#pragma once

#include "model/results/headroom.h"
#include "model/results/verdict.h"

#include <string>

namespace hotlab {

/// "10 h 4 min": a time of the run, finer than formatDuration's. With `toTheSecond`, no unit is left out.
std::string clockText(double timeS, bool toTheSecond = false);

/// Which of the causes in its span an incident is of; null if none.
const Cause* causeOf(const Incident& incident, const Verdict& verdict);

struct IncidentWords {
    VerdictKind kind = VerdictKind::HotShard;
    std::string text;
};
IncidentWords wordsFor(const Incident& incident, const Run& run);

/// How far the judge looked, and what it followed request by request.
std::string coverageText(const Judgement& judgement);
/// For a scenario that passes. Empty unless it was imported from a log in which many requests failed.
std::string measuredFailuresWarning(const Scenario& scenario);
/// The traffic has been multiplied by `scale` already.
std::string passesUpToText(double factor, double scale);

} // namespace hotlab
