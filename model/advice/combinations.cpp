#include "model/advice/combinations.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

/// The search starts no new combination past this much work: so many probes, or so many whole runs if that is more.
constexpr double probesWithAFix = 300;
constexpr double runsWithAFix = 12;
/// With no fix it goes on for so many times as long, unless it is only for a cap.
constexpr double effortWithoutAFix = 5;
/// A lever that a fix can do without is added only if it saves so many points.
constexpr double worthALever = 0.3;

bool hasRank(const Combination& levers, Remedy remedy, Subject subject) {
    return std::ranges::count(levers, std::pair{remedy, subject}, &Lever::rank) > 0;
}

/// Auto scaling and on-demand billing are one remedy, but are worth seeing side by side.
bool includes(const Combination& levers, const Combination& fewer) {
    return std::ranges::all_of(fewer, [&](const Lever* lever) {
        return lever->remedy == Remedy::Billing ? std::ranges::count(levers, lever) > 0
                                                : hasRank(levers, lever->remedy, lever->subject);
    });
}

Combination with(Combination levers, const Lever* lever) {
    if (!hasRank(levers, lever->remedy, lever->subject))
        levers.insert(std::ranges::lower_bound(levers, lever->rank(), {}, &Lever::rank), lever);
    return levers;
}

bool mayCool(const Lever& lever, Subject subject) {
    if (subject.tier != Table)
        return lever.remedy == Remedy::Flush || (lever.remedy == Remedy::IndexSalt && lever.subject == subject);
    return lever.remedy == Remedy::Replicas || (lever.isOfAFamily() && lever.subject == subject);
}

/// A miss's levers with one more for each of its hot names; none if some name has no lever left. The k-th takes the
/// k-th lever for each name, so that they do not multiply.
std::vector<Combination> coolingsOf(const Candidate& miss, const std::vector<const Lever*>& additions) {
    const std::map<Subject, HotSpot>& names = miss.found.trial.hottestNames;
    std::size_t mostChoices = 0;
    std::vector<std::vector<const Lever*>> choices;
    for (const auto& [subject, spot] : names) {
        std::vector<const Lever*>& its = choices.emplace_back(additions);
        std::erase_if(its, [hot = subject](const Lever* lever) { return !mayCool(*lever, hot); });
        if (its.empty())
            return {};
        const auto suits = [op = spot.mostly](const Lever* lever) { return lever->cools.value_or(op) == op; };
        if (names.size() > 1 && std::ranges::any_of(its, suits))
            std::erase_if(its, std::not_fn(suits));
        // Salts come last, since they mostly need more shards too.
        std::ranges::stable_sort(its, {}, [](const Lever* lever) {
            return lever->remedy != Remedy::Flush && lever->remedy != Remedy::Cache;
        });
        mostChoices = std::max(mostChoices, its.size());
    }
    std::vector<Combination> coolings(mostChoices, miss.levers);
    for (std::size_t k = 0; k < mostChoices; ++k)
        for (const std::vector<const Lever*>& its : choices)
            coolings[k] = with(std::move(coolings[k]), its[std::min(k, its.size() - 1)]);
    return coolings;
}

bool mayReplace(const Lever& one, const Lever& other) {
    if (one.isOfAFamily() && other.isOfAFamily())
        return one.subject == other.subject && one.cools == other.cools;
    return one.remedy >= Remedy::Billing && other.remedy >= Remedy::Billing;
}

/// What these levers cost at their gentlest, apart from the bill.
double leastPointsOf(const Combination& levers) {
    const bool risksWrites = std::ranges::any_of(
        levers, [](const Lever* lever) { return lever->remedy == Remedy::Flush && lever->rungs.front() > 0; });
    return pointsOfARemedy * static_cast<double>(levers.size()) + (risksWrites ? pointsOfARisk : 0);
}

/// That of the hot names of a trial that does not fit or, without any, of its fullest limit.
double severityOf(const Trial& trial) {
    double sum = 0;
    for (const auto& [subject, spot] : trial.hottestNames)
        sum += spot.share;
    return sum > 0 ? sum : trial.fullest;
}

double pointsOfCandidate(const Candidate& candidate) {
    return candidate.found.points;
}

/// Once there is a fix, others are sought only with about as few levers.
bool isWorthTrying(const Combination& levers, const std::vector<Candidate>& found) {
    return std::ranges::none_of(found, [&](const Candidate& known) {
        return includes(levers, known.levers) || levers.size() > known.levers.size() + 1;
    });
}

} // namespace

bool tighten(Strictness& strictness) {
    constexpr double tighter = 0.88;
    constexpr double leastLoad = 0.5;
    return (strictness.mostLoad *= tighter) >= leastLoad;
}

Candidate Combinations::priced(Candidate candidate) const {
    candidate.price = priceOf(*candidate.run, candidate.run->whole(), trials_->scenario().start);
    candidate.found.points = search_->pointsOf(candidate.found, candidate.price);
    return candidate;
}

/// Searches on probes, and runs the whole scenario once to check. Where that fails, the moment at which it does is
/// probed too; where probes cannot see the cause, the search goes on with whole runs.
Candidate Combinations::attempt(const Combination& levers, Strictness strictness, double mostPoints) {
    constexpr int mostMomentsAdded = 3;
    tried_.insert(levers);
    if (strictness.depth == Strictness::Depth::Peaks && std::ranges::count(levers, Remedy::WarmUp, &Lever::remedy) > 0)
        strictness.depth = Strictness::Depth::WholeRun;
    for (int momentsAdded = 0;;) {
        Candidate candidate{levers, strictness, search_->gentlest(levers, strictness, mostWork_)};
        if (!candidate.found.trial.holds() || candidate.found.points > mostPoints)
            return candidate;
        const std::shared_ptr<const Run> run = trials_->wholeRun(candidate.found.trial.set);
        if (run && (strictness.depth == Strictness::Depth::AfterSplits || isSafelyWell(*run))) {
            candidate.run = run;
            candidate = priced(std::move(candidate));
            if (!isAFix(candidate) && (!outside_ || candidate.found.points < outside_->found.points))
                outside_ = candidate;
            return candidate;
        }
        if (run && momentsAdded++ < mostMomentsAdded && trials_->learnFrom(*run))
            continue;
        if (!run || (std::exchange(strictness.depth, Strictness::Depth::WholeRun) == Strictness::Depth::WholeRun &&
                     !tighten(strictness)))
            return candidate;
    }
}

std::optional<Candidate> Combinations::seek(const Combination& levers, Strictness strictness) {
    mostWork_ = trials_->work() + probesWithAFix;
    Candidate candidate = attempt(levers, strictness);
    return isAFix(candidate) ? std::optional(std::move(candidate)) : std::nullopt;
}

std::vector<const Lever*> Combinations::additionsTo(const Combination& levers) const {
    std::vector<const Lever*> additions;
    for (const Lever& lever : levers_)
        if (!hasRank(levers, lever.remedy, lever.subject) &&
            (!lever.needs || hasRank(levers, *lever.needs, lever.subject)))
            additions.push_back(&lever);
    return additions;
}

/// A name that is too hot is mostly cooled by a lever of its own family. Anything else may yield to any lever.
std::vector<Combinations::Branch> Combinations::branchesOf(const Candidate& miss) const {
    const Trial& trial = miss.found.trial;
    const std::vector<const Lever*> additions = additionsTo(miss.levers);
    const std::optional<double> severity = trial.fits ? std::nullopt : std::optional(severityOf(trial));
    std::vector<Branch> branches;
    if (trial.fits || trial.hottestNames.empty() || miss.strictness.depth == Strictness::Depth::AfterSplits) {
        for (const Lever* lever : additions)
            branches.push_back({with(miss.levers, lever), miss.strictness, trial.fullest,
                                lever->isOfAFamily() ? severity : std::nullopt});
        return branches;
    }
    for (Combination& levers : coolingsOf(miss, additions))
        branches.push_back({std::move(levers), miss.strictness, trial.fullest});
    // Some capacity, such as a larger pool, does serve more of one name.
    for (const Lever* lever : additions)
        if (lever->addsCapacity() && lever->remedy != Remedy::Replicas)
            branches.push_back({with(miss.levers, lever), miss.strictness, trial.fullest, severity});
    return branches;
}

/// With one lever less, one in place of another that does its job, or one more where that may pay.
std::vector<Combination> Combinations::neighboursOf(const Candidate& candidate, double bestPoints) {
    std::vector<Combination> neighbours;
    for (const Pull& pull : candidate.found.pulls) {
        Combination fewer = candidate.levers;
        std::erase(fewer, pull.lever);
        if (fewer.empty())
            continue;
        if (pull.rung == 0)
            neighbours.push_back(fewer);
        for (const Lever* other : additionsTo(fewer))
            if (mayReplace(*other, *pull.lever))
                neighbours.push_back(with(fewer, other));
    }
    for (const Lever* lever : additionsTo(candidate.levers)) {
        const Combination more = with(candidate.levers, lever);
        double billPoints = std::min(0.0, pointsOfTheBill(candidate.price, search_->before()));
        if (candidate.price.isBilledByUnit && (lever->remedy == Remedy::Flush || lever->remedy == Remedy::Cache) &&
            !tried_.contains(more)) {
            Pulls pulls = candidate.found.pulls;
            pulls.insert(pulls.begin() + (std::ranges::find(more, lever) - more.begin()),
                         {lever, lever->rungs.size() - 1});
            if (const Trial strongest = trials_->attempt(pulls, {.mostLoad = candidate.strictness.mostLoad});
                strongest.fits)
                billPoints = std::min(billPoints, pointsOfTheBill(strongest.price, search_->before()));
        }
        if (leastPointsOf(more) + billPoints + pointsOfARemedy < bestPoints - 2 * worthALever)
            neighbours.push_back(more);
    }
    return neighbours;
}

void Combinations::improve(std::vector<Candidate>& found) {
    for (std::size_t next = 0; next < found.size() && trials_->work() < mostWork_; ++next) {
        std::ranges::stable_sort(std::span(found).subspan(next), {}, pointsOfCandidate);
        const Candidate known = found[next];
        const double bestPoints = std::ranges::min_element(found, {}, pointsOfCandidate)->found.points;
        for (const Combination& levers : neighboursOf(known, bestPoints)) {
            if (tried_.contains(levers) || trials_->work() >= mostWork_)
                continue;
            const double mostPoints = known.found.points - (levers.size() > known.levers.size() ? worthALever : 0);
            if (Candidate other = attempt(levers, known.strictness, mostPoints);
                isAFix(other) && other.found.points <= mostPoints)
                found.push_back(std::move(other));
        }
    }
    std::ranges::stable_sort(found, {}, pointsOfCandidate);
    for (auto better = found.begin(); better != found.end(); ++better)
        found.erase(std::remove_if(std::next(better), found.end(),
                                   [&](const Candidate& other) { return includes(other.levers, better->levers); }),
                    found.end());
}

// The fewest levers are tried first. If that has found nothing by the time that it should have, the search follows
// whichever branch has come nearest.
std::vector<Candidate> Combinations::collect(Strictness strictness, const Lever* always) {
    const double budget = std::max(probesWithAFix, runsWithAFix * trials_->workOfARun());
    const double startWork = trials_->work();
    mostWork_ = startWork + (always == nullptr ? effortWithoutAFix : 1) * budget;
    tried_.clear();
    std::vector<Branch> open{{{always}, strictness}};
    if (always == nullptr) {
        Candidate asItIs{{}, strictness, search_->gentlest({}, strictness, 0)};
        if (asItIs.found.trial.holds() && strictness.depth == Strictness::Depth::Peaks) {
            asItIs.strictness.depth = Strictness::Depth::WholeRun;
            asItIs.found = search_->gentlest({}, asItIs.strictness, 0);
        }
        open = branchesOf(asItIs);
    }
    std::vector<Candidate> found;
    for (double endWork = mostWork_; !open.empty() && trials_->work() < endWork;) {
        const bool dives = found.empty() && trials_->work() > startWork + budget;
        const auto next = std::ranges::min_element(open, {}, [dives](const Branch& branch) {
            const auto size = static_cast<double>(branch.levers.size());
            return dives ? std::pair{branch.fullest, -size} : std::pair{size, 0.0};
        });
        const Branch branch = std::move(*next);
        open.erase(next);
        if (tried_.contains(branch.levers) || !isWorthTrying(branch.levers, found))
            continue;
        Candidate candidate = attempt(branch.levers, branch.strictness);
        const Trial& trial = candidate.found.trial;
        const bool didNothing =
            branch.severity && !trial.fits && std::abs(severityOf(trial) / *branch.severity - 1) < 1e-6;
        if (isAFix(candidate) && found.empty())
            endWork = std::max(startWork + budget, trials_->work() + budget / 3);
        if (isAFix(candidate))
            found.push_back(std::move(candidate));
        else if (trial.fullest != never && !didNothing)
            std::ranges::move(branchesOf(candidate), std::back_inserter(open));
    }
    mostWork_ = trials_->work() + budget;
    if (strictness.depth != Strictness::Depth::AfterSplits && always == nullptr)
        improve(found);
    return found;
}

} // namespace hotlab
