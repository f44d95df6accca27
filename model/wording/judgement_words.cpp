#include "model/wording/judgement_words.h"

#include "model/base/quantity.h"
#include "model/wording/headroom_words.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace hotlab {

std::string clockText(double timeS, bool toTheSecond) {
    constexpr std::array<std::pair<double, std::string_view>, 4> units{
        {{dayS, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
    if (timeS < 120)
        return fmt::format("{:.3g} s", timeS);
    const double grainS = toTheSecond || timeS < 3600 ? 1 : 60;
    std::vector<std::string> parts;
    double leftS = std::round(timeS / grainS) * grainS;
    for (const auto& [unitS, name] : units)
        if (const double count = std::floor(leftS / unitS); count > 0) {
            parts.push_back(fmt::format("{} {}", count, name));
            leftS -= count * unitS;
        }
    return fmt::format("{}", fmt::join(parts, " "));
}

const Cause* causeOf(const Incident& incident, const Verdict& verdict) {
    const auto found = std::ranges::find_if(verdict.causes, [&](const Cause& cause) {
        const auto* large = std::get_if<causes::TooLarge>(&cause.facts);
        const bool isOfSize = large != nullptr || std::holds_alternative<causes::Tombstones>(cause.facts);
        if (incident.sort == Incident::Sort::Overload)
            return large != nullptr ? large->refusesWrites : cause.kind != VerdictKind::Limited;
        return incident.sort == Incident::Sort::Size ? isOfSize : cause.kind == VerdictKind::Limited;
    });
    return found == verdict.causes.end() ? nullptr : &*found;
}

IncidentWords wordsFor(const Incident& incident, const Run& run) {
    // Loads are those of a second, here as elsewhere.
    const Span span{incident.span.fromS,
                    std::min(run.whole().toS, std::max(incident.span.toS, incident.span.fromS + 1))};
    const Report report = reportOn(run, span, false);
    const Cause* cause = causeOf(incident, report.verdict);
    // Only a bound on failures makes an incident of refusals alone, or of fewer failures than a verdict needs.
    if (cause == nullptr && report.verdict.kind == VerdictKind::Limited)
        return {VerdictKind::Limited, causeText(report.verdict.causes.front(), report)};
    if (cause == nullptr)
        return {VerdictKind::HotShard, incident.failedShare > 0 ? fmt::format("Up to {} of requests fail.",
                                                                              formatPercent(incident.failedShare))
                                                                : "The load is too high for a moment."};
    return {cause->kind,
            causeText(*cause, report) + (incident.sort == Incident::Sort::Overload ? worstHarmText(report) : "")};
}

std::string coverageText(const Judgement& judgement) {
    const Run& run = *judgement.run;
    std::string text = fmt::format("Judged every second up to {}", clockText(run.span.toS));
    if (run.whole().toS > run.span.toS)
        text += fmt::format(", and the keys' growth up to {}", clockText(run.whole().toS));
    std::vector<std::string> stretches;
    for (const Span stretch : judgement.coverage.stretches)
        stretches.push_back(
            fmt::format("{} from {}", formatDuration(stretch.lengthS()), clockText(stretch.fromS, true)));
    if (judgement.coverage.isWhole)
        return text + "; all requests were also followed one by one.";
    return stretches.empty()
               ? text + ", with the fluid engine alone."
               : fmt::format("{}; requests were also followed one by one for {}.", text, fmt::join(stretches, ", "));
}

std::string passesUpToText(double factor, double scale) {
    if (factor == 0 || factor == never)
        return factor == 0 ? "It fails however little traffic there is."
                           : "It would pass with a million times this traffic.";
    return fmt::format("It passes up to {} times this traffic{}.", factorText(factor),
                       scale == 1 ? "" : fmt::format(", which is --scale {}", factorText(factor * scale)));
}

std::string measuredFailuresWarning(const Scenario& scenario) {
    constexpr double usualErrorShare = 0.01; // most logs have a few errors that no load explains
    if (!scenario.measuredFailures || scenario.measuredFailures->empty())
        return {};
    const ProfileStep worst = std::ranges::max(*scenario.measuredFailures, {}, &ProfileStep::reads);
    if (worst.reads < usualErrorShare)
        return {};
    return fmt::format("In the imported log, up to {} of the requests failed{}. Trust a pass only if the scenario "
                       "fails with the key and the settings that were in use then.",
                       formatPercent(worst.reads), worst.fromS > 0 ? ", at " + clockText(worst.fromS) : "");
}

} // namespace hotlab
