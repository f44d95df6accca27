#include "model/advice/fix_finder.h"

#include "model/advice/fix_words.h"
#include "model/advice/luck.h"
#include "model/base/limits.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A fix that costs this much more than the first, such as four times the servers, is one that nobody would take.
constexpr double mostExtraPoints = 4;

bool addsCapacity(const Candidate& candidate) {
    return std::ranges::any_of(candidate.levers, &Lever::addsCapacity);
}

/// How long the run must be to show the splits.
double durationToSee(double waitS, const Scenario& scenario) {
    constexpr double roundS = 600;
    double lastChangeS = 0;
    for (const Change& change : scenario.changes)
        lastChangeS = std::max(lastChangeS, change.atS + change.rampS);
    if (lastChangeS + waitS <= 0.9 * scenario.start.durationS)
        return scenario.start.durationS;
    return std::min(std::ceil((lastChangeS + 1.5 * waitS) / roundS) * roundS, limits::longestS);
}

} // namespace

Fix completed(Fix fix, const Scenario& scenario, const Settings& from, const Price& before, const Brief& brief) {
    const Run& run = *fix.judgement.run;
    const Standard standard = standardFor(fix.kind, brief.standard);
    fix.passes = !hasIncident(run, run.whole(), brief.standard.thresholds());
    fix.report = reportOn(run, run.whole());
    fix.price = priceOf(*fix.judgement.fluidRun(), run.whole(), scenario.start);
    fix.price.usdPerMonth = fix.report.units.bill.usd;
    if (const Coverage& coverage = fix.judgement.coverage; fix.kind != Fix::Kind::Waits && !coverage.stretches.empty())
        fix.confirmation = coverage.isWhole ? Fix::Confirmation::Events : Fix::Confirmation::EventsAtPeak;
    fix.headroom = headroomOf(run.scenario, standard, fix.judgement, brief.checkpoint);
    const Settings to = withAssignments(from, fix.set);
    fix.priceText = priceWords(fix.price, before, from, to);
    fix.priceTextBeyondRows = priceWordsBeyondRows(fix.price, before, from, to);
    fix.caveats = caveatsOf(fix, scenario, to);
    return fix;
}

FixFinder::FixFinder(const Scenario& scenario, const Judgement& judgement, Brief brief)
    : brief_(std::move(brief)), trials_(scenario, brief_.standard.horizonS, judgement.fluidRun(), brief_.checkpoint),
      search_(trials_, priceOf(trials_.run(), trials_.run().whole()), brief_.bounds),
      levers_(leversFor(trials_, brief_.bounds)), combinations_(trials_, search_, levers_.serving, brief_.bounds) {
    // What fails only request by request may be near a limit that no probe passes.
    if (constexpr double leastLoad = 0.25; isSafelyWell(trials_.run())) {
        firstStrictness_.mostLoad = trials_.totals().hottestLoad();
        tighten(firstStrictness_);
        firstStrictness_.mostLoad = std::clamp(firstStrictness_.mostLoad, leastLoad, healthyLoad);
    }
}

bool FixFinder::onlyCalmsTheCache(const Candidate& candidate) const {
    return std::ranges::all_of(candidate.levers, [&](const Lever* lever) {
        const auto ttlIn = [lever](const Settings& settings) {
            return settings.families[lever->subject.family].mitigations.cache.ttlS;
        };
        return (lever->remedy == Remedy::Cache || lever->remedy == Remedy::WarmUp) &&
               ttlIn(candidate.found.trial.settings) == ttlIn(trials_.highest());
    });
}

std::vector<Fix> FixFinder::sureFixes(std::size_t most, bool isUndersized) {
    if (levers_.areTooWeak)
        return {};
    std::vector<Candidate> candidates = combinations_.collect(firstStrictness_);
    // Nobody sizes a cluster for the moments in which its cache is cold, if those can be calmed.
    if (std::ranges::any_of(candidates, std::bind_front(&FixFinder::onlyCalmsTheCache, this)) &&
        std::ranges::any_of(candidates, addsCapacity)) {
        std::vector<Candidate> calming = candidates;
        std::erase_if(calming, addsCapacity);
        if (std::vector<Fix> fixes = confirmed(std::move(calming), Fix::Kind::Sure, most); !fixes.empty())
            return fixes;
    }
    return confirmed(std::move(candidates), Fix::Kind::Sure, most, isUndersized);
}

std::optional<Fix> FixFinder::cap(bool isServed) {
    if (!levers_.cap)
        return std::nullopt;
    std::vector<Candidate> candidates;
    if (!isServed) {
        for (const std::optional<Lever>* lever : {&levers_.capOfTheRest, &levers_.cap})
            if (*lever && candidates.empty())
                candidates = combinations_.collect(firstStrictness_, &**lever);
    } else if (std::optional<Candidate> alone = combinations_.seek({&*levers_.cap}, firstStrictness_)) {
        candidates.push_back(std::move(*alone));
    }
    std::vector<Fix> fixes = confirmed(std::move(candidates), Fix::Kind::Cap, 1);
    return fixes.empty() ? std::nullopt : std::optional(std::move(fixes.front()));
}

/// One that a closer look refutes is sought again with the shards less full.
std::vector<Fix> FixFinder::confirmed(std::vector<Candidate> candidates, Fix::Kind kind, std::size_t most,
                                      bool capacityFirst) {
    const auto rankOf = [capacityFirst](const Candidate& candidate) {
        return std::pair{!(capacityFirst && candidate.levers.front()->addsCapacity()), candidate.found.points};
    };
    std::vector<Fix> fixes;
    while (fixes.size() < most && !candidates.empty()) {
        const auto gentlest = std::ranges::min_element(candidates, {}, rankOf);
        Candidate candidate = std::move(*gentlest);
        candidates.erase(gentlest);
        if (!fixes.empty() && candidate.found.points > fixes.front().points + mostExtraPoints)
            continue;
        std::optional<Judgement> judgement;
        if (trials_.holdsOnOtherSeeds(candidate.found.trial.set))
            judgement = judge(candidate.run, standardFor(kind, brief_.standard), trials_.checkpoint());
        if (judgement && judgement->passes())
            fixes.push_back(fixOf(kind, candidate, std::move(*judgement)));
        else if (tighten(candidate.strictness))
            if (std::optional<Candidate> stronger = combinations_.seek(candidate.levers, candidate.strictness))
                candidates.push_back(std::move(*stronger));
    }
    return fixes;
}

/// Only a bill makes the search take a longer flush or TTL than it must.
std::set<std::string_view> FixFinder::longForTheBill(const Candidate& candidate) {
    std::set<std::string_view> names;
    for (std::size_t pull = 0; pull < candidate.found.pulls.size() && search_.before().isBilledByUnit; ++pull) {
        Pulls shorter = candidate.found.pulls;
        const Lever& lever = *shorter[pull].lever;
        if ((lever.remedy != Remedy::Flush && lever.remedy != Remedy::Cache) || shorter[pull].rung == 0)
            continue;
        --shorter[pull].rung;
        const Trial& longer = candidate.found.trial;
        const Trial trial = trials_.attempt(shorter, candidate.strictness);
        // A trial also sizes the table's capacity, which whoever only shortens this setting would not get.
        const auto differences = std::ranges::count_if(
            trial.set, [&](const Assignment& assignment) { return std::ranges::count(longer.set, assignment) == 0; });
        if (trial.holds() && differences == 1 && trial.price.usdPerMonth > longer.price.usdPerMonth &&
            isWithin(trial.price, brief_.bounds))
            names.insert(lever.remedy == Remedy::Flush ? "flush interval" : "TTL");
    }
    return names;
}

Fix FixFinder::fixOf(Fix::Kind kind, const Candidate& candidate, Judgement judgement, double waitS) {
    Fix fix;
    fix.kind = kind;
    fix.set = candidate.found.trial.set;
    fix.title = titleOf(candidate.found);
    if (kind == Fix::Kind::Sure)
        fix.longForTheBill = longForTheBill(candidate);
    fix.points = candidate.found.points;
    fix.judgement = std::move(judgement);
    fix.safePlacements = candidate.found.trial.safePlacements;
    fix.waitS = waitS;
    return completed(std::move(fix), trials_.scenario(), trials_.settings(), search_.before(),
                     {brief_.bounds, brief_.standard, trials_.checkpoint()});
}

std::optional<double> FixFinder::ownWaitS() {
    return trials_.splitWait({});
}

std::optional<Fix> FixFinder::waiting() {
    std::vector<Candidate> candidates;
    if (splitsForHeat(trials_.settings()))
        candidates = combinations_.collect({Strictness::Depth::AfterSplits});
    const auto gentlest =
        std::ranges::min_element(candidates, {}, [](const Candidate& candidate) { return candidate.found.points; });
    if (gentlest == candidates.end())
        return std::nullopt;
    std::vector<Assignment>& set = gentlest->found.trial.set;
    const double waitS = trials_.splitWait(set).value_or(0);
    if (waitS == 0) // then something else makes the run fail
        return std::nullopt;
    if (const double durationS = durationToSee(waitS, trials_.scenario());
        durationS > trials_.scenario().start.durationS) {
        set.push_back({"/duration_s", durationS});
        gentlest->run = trials_.wholeRun(set);
    }
    return fixOf(Fix::Kind::Waits, *gentlest, judge(gentlest->run, brief_.standard, trials_.checkpoint()), waitS);
}

std::optional<Fix> FixFinder::lucky(const Fix* first) {
    constexpr double clearly = 0.25;
    std::optional<Found> found = search_.luckiest();
    if (!found || (first != nullptr && first->kind == Fix::Kind::Sure && found->points > first->points - clearly))
        return std::nullopt;
    const std::shared_ptr<const Run> run = trials_.wholeRun(found->trial.set);
    if (!run || !isSafelyWell(*run))
        return std::nullopt;
    // Its odds so far are rough, and only just under the bar where the search gave up late.
    found->trial.safePlacements = safeShareOfPlacements(trials_.probes(found->trial.set), Odds::Exact);
    const Candidate candidate = combinations_.priced({{}, {}, std::move(*found), run});
    if (candidate.found.trial.holds() || !isWithin(candidate.price, brief_.bounds))
        return std::nullopt;
    Judgement judgement = judge(run, brief_.standard, trials_.checkpoint());
    return judgement.passes() ? std::optional(fixOf(Fix::Kind::Lucky, candidate, std::move(judgement))) : std::nullopt;
}

std::string FixFinder::whatBinds() {
    const Bounds& bounds = brief_.bounds;
    const bool bounded = bounds.fanOut || bounds.stalenessS || bounds.writesAtRisk || bounds.usdPerMonth ||
                         bounds.shards || bounds.keepOrder;
    const std::string none = bounded ? "No safe fix within your bounds serves every request."
                                     : "No safe fix that was tried serves every request.";
    if (const std::optional<Candidate>& outside = combinations_.outsideBounds())
        return fmt::format(
            "{} Outside them: {}. Price: {}.", none, titleOf(outside->found),
            priceWords(outside->price, search_.before(), trials_.settings(), outside->found.trial.settings));
    const auto leadingCauseIn = [](const Run& run) {
        const Report report = reportOn(run, run.whole(), false);
        return report.verdict.isWell() ? "" : causeText(report.verdict.causes.front(), report);
    };
    const std::optional<Trial>& miss = search_.nearestMiss();
    const std::shared_ptr<const Run> run = miss && !miss->set.empty() ? trials_.wholeRun(miss->set) : nullptr;
    const std::string cause = run ? leadingCauseIn(*run) : "";
    return cause.empty() ? none : none + " What still binds in the nearest attempt: " + cause;
}

} // namespace hotlab
