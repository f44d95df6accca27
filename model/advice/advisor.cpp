#include "model/advice/advisor.h"

#include "model/advice/fix_words.h"
#include "model/advice/levers.h"
#include "model/advice/luck.h"
#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/scenario/edits.h"
#include "model/scenario/overriding_changes.h"
#include "model/scenario/setting.h"
#include "model/wording/headroom_words.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t mostSureFixes = 4;
constexpr std::size_t mostLevers = 4;
/// The search starts no new combination past this much work: so many probes, or so many whole runs if that is more.
constexpr double probesWithAChoice = 400;
constexpr double runsWithAChoice = 12;
/// With fewer than two fixes it goes on for so many times as long.
constexpr double effortWithoutAChoice = 4;
/// A fix that a closer look refutes is sought again with the shards this much less full, a few times.
constexpr double tighter = 0.88;
constexpr double leastLoadSought = 0.5;

/// Pulls that hold in the fluid run of the whole scenario.
struct Candidate {
    Combination levers;
    Rigour rigour;
    Found found;
    std::shared_ptr<const Run> run;
    Price price;
};

bool has(const Combination& levers, Remedy remedy) {
    return std::ranges::count(levers, remedy, &Lever::remedy) > 0;
}

/// Auto scaling and on-demand billing are one remedy, but are worth seeing side by side.
bool includes(const Combination& levers, const Combination& fewer) {
    return std::ranges::all_of(fewer, [&](const Lever* lever) {
        return lever->remedy == Remedy::Billing ? std::ranges::count(levers, lever) > 0
                                                : std::ranges::count(levers, lever->rank(), &Lever::rank) > 0;
    });
}

/// One that adds a lever to a known fix must be gentler for it.
bool addsAChoice(const Candidate& candidate, const std::vector<Candidate>& found) {
    return std::ranges::none_of(found, [&](const Candidate& known) {
        return includes(candidate.levers, known.levers) && known.found.harshness <= candidate.found.harshness;
    });
}

/// Whether more shards might let a known fix do with far fewer salts.
bool sparesSalts(const Combination& levers, const Candidate& known) {
    constexpr double manySalts = 12;
    return has(levers, Remedy::Shards) && !has(known.levers, Remedy::Shards) &&
           levers.size() == known.levers.size() + 1 && std::ranges::any_of(known.found.pulls, [](const Pull& pull) {
               return pull.lever->overshoots && pull.lever->rungs[pull.rung] >= manySalts;
           });
}

/// Each way to add a lever of a later rank.
std::vector<Combination> extended(const std::vector<Combination>& shorter, const std::vector<Lever>& levers) {
    std::vector<Combination> longer;
    for (const Combination& start : shorter)
        for (const Lever& lever : levers)
            if (start.empty() || lever.rank() > start.back()->rank()) {
                longer.push_back(start);
                longer.back().push_back(&lever);
            }
    return longer;
}

Fix fixOf(Fix::Kind kind, std::vector<Assignment> set, std::string title, const Judgement& judgement, Price price) {
    Fix fix;
    fix.kind = kind;
    fix.set = std::move(set);
    fix.title = std::move(title);
    fix.passes = judgement.passes();
    fix.run = judgement.run;
    fix.report = reportOn(*fix.run, fix.run->whole());
    fix.price = price;
    fix.price.usdPerMonth = fix.report.units.bill.usd;
    if (const Coverage& coverage = judgement.coverage; kind != Fix::Kind::Waits && !coverage.stretches.empty())
        fix.confirmation = coverage.isWhole ? Fix::Confirmation::Events : Fix::Confirmation::EventsAtPeak;
    return fix;
}

class Advisor {
public:
    Advisor(const Scenario& scenario, const std::shared_ptr<const Run>& fluid, const Bounds& bounds,
            const Checkpoint& checkpoint, const Standard& standard)
        : bounds_(bounds), checkpoint_(checkpoint), standard_(standard),
          trials_(scenario, standard.horizonS, fluid, checkpoint), before_(priceOf(*fluid, fluid->whole())),
          search_(trials_, before_, bounds), levers_(leversFor(trials_, bounds)) {}

    void addFixesTo(Advice& advice) {
        const Verdict& verdict = advice.report.verdict;
        needsCapacity_ = verdict.kind == VerdictKind::Undersized && !verdict.lists(VerdictKind::HotKey);
        // What fails only request by request may be near a limit that no probe passes.
        if (isSafelyWell(trials_.run()))
            firstRigour_.mostLoad = std::clamp(tighter * advice.report.worst.load, leastLoadSought / 2, healthyLoad);
        before_.usdPerMonth = advice.report.units.bill.usd;
        addConfirmed(advice.fixes, collect(firstRigour_), Fix::Kind::Sure, mostSureFixes);
        const bool isServed = !advice.fixes.empty();
        advice.summary = (needsCapacity_ && isServed ? "Add capacity. " : "") + verdictText(advice.report);
        if (!isServed)
            advice.summary += whatBinds();
        if (levers_.sparedStrongReads)
            advice.summary +=
                " No cache or flush is offered, since reads are strongly consistent; to allow them, set a "
                "bound on staleness.";
        if (!isServed)
            addWaiting(advice);
        addConfirmed(advice.fixes, caps(isServed), Fix::Kind::Cap, 1);
        addLucky(advice);
    }

private:
    bool hasBudget(double sinceWork, bool hasAChoice) const {
        return trials_.work() - sinceWork < std::max(probesWithAChoice, runsWithAChoice * trials_.workOfARun()) *
                                                (hasAChoice ? 1 : effortWithoutAChoice);
    }

    /// Tries levers alone and in pairs, then in threes and fours while there is no choice of fixes.
    std::vector<Candidate> collect(Rigour rigour, const Lever* always = nullptr) {
        const double sinceWork = trials_.work();
        const std::size_t enough = rigour.depth == Rigour::Depth::AfterSplits ? 1 : 2;
        std::vector<Candidate> found = always == nullptr ? oneForEachFamily(rigour) : std::vector<Candidate>();
        std::vector<Combination> combinations{{}};
        for (std::size_t size = 1; size <= mostLevers && (size <= enough || found.size() < enough); ++size) {
            combinations = extended(combinations, levers_.serving);
            for (Combination levers : combinations) {
                if (!hasBudget(sinceWork, found.size() >= enough) || !isWorthTrying(levers, found))
                    continue;
                if (always != nullptr)
                    levers.insert(std::ranges::lower_bound(levers, always->rank(), {}, &Lever::rank), always);
                if (std::optional<Candidate> candidate = seek(levers, rigour);
                    candidate && addsAChoice(*candidate, found))
                    found.push_back(std::move(*candidate));
            }
        }
        return found;
    }

    /// Many hot families need more levers than any combination has. These are tried alone, then with more capacity.
    std::vector<Candidate> oneForEachFamily(Rigour rigour) {
        Combination own;
        for (const std::size_t lever : levers_.oneForEachFamily)
            own.push_back(&levers_.serving[lever]);
        if (own.empty())
            return {};
        std::vector<Combination> tries{own};
        std::ranges::copy_if(extended({own}, levers_.serving), std::back_inserter(tries),
                             [](const Combination& levers) { return levers.back()->remedy >= Remedy::IndexSalt; });
        for (const Combination& levers : tries)
            if (std::optional<Candidate> candidate = seek(levers, rigour))
                return {std::move(*candidate)};
        return {};
    }

    bool isWorthTrying(const Combination& levers, const std::vector<Candidate>& found) const {
        if (has(levers, Remedy::Cache) && !levers_.cacheHelpsAlone &&
            !(has(levers, Remedy::Salt) && levers_.cacheHelpsSalts))
            return false;
        return std::ranges::none_of(found, [&](const Candidate& known) {
            return includes(levers, known.levers) && !sparesSalts(levers, known);
        });
    }

    /// Searches on probes, and runs the whole scenario once to check. Where that fails, the moment at which it does is
    /// probed too; where probes cannot see the cause, the search goes on with whole runs.
    std::optional<Candidate> seek(const Combination& levers, Rigour rigour) {
        constexpr int mostLessons = 3;
        for (int lessons = 0;;) {
            std::optional<Found> found = search_.gentlest(levers, rigour);
            const std::shared_ptr<const Run> run = found ? trials_.wholeRun(found->trial.set) : nullptr;
            if (!run)
                return std::nullopt;
            if (rigour.depth == Rigour::Depth::AfterSplits || isSafelyWell(*run))
                return priced({levers, rigour, std::move(*found), run, {}});
            if (lessons++ < mostLessons && trials_.learnFrom(*run))
                continue;
            if (std::exchange(rigour.depth, Rigour::Depth::WholeRun) == Rigour::Depth::WholeRun && !tighten(rigour))
                return std::nullopt;
        }
    }

    static bool tighten(Rigour& rigour) { return (rigour.mostLoad *= tighter) >= leastLoadSought; }

    /// None if it is outside the bounds.
    std::optional<Candidate> priced(Candidate candidate) {
        candidate.price = priceOf(*candidate.run, candidate.run->whole(), trials_.scenario().start);
        candidate.found.harshness = search_.harshnessOf(candidate.found, candidate.price);
        if (isWithin(candidate.price, bounds_))
            return candidate;
        if (outsideBounds_.empty())
            outsideBounds_ = titleOf(candidate.found) + "." +
                             priceWords(candidate.price, before_, trials_.settings(), candidate.found.trial.settings);
        return std::nullopt;
    }

    /// A cap alone; or, where nothing else works, with whatever it needs beside it.
    std::vector<Candidate> caps(bool isServed) {
        if (!levers_.cap)
            return {};
        if (std::optional<Candidate> alone = seek({&*levers_.cap}, firstRigour_))
            return {std::move(*alone)};
        return isServed ? std::vector<Candidate>() : collect(firstRigour_, &*levers_.cap);
    }

    void addConfirmed(std::vector<Fix>& fixes, std::vector<Candidate> candidates, Fix::Kind kind, std::size_t most) {
        const auto rankOf = [this](const Candidate& candidate) {
            return std::pair{!(needsCapacity_ && candidate.levers.front()->remedy >= Remedy::Shards),
                             candidate.found.harshness};
        };
        for (const std::size_t end = fixes.size() + most; fixes.size() < end && !candidates.empty();) {
            const auto gentlest = std::ranges::min_element(candidates, {}, rankOf);
            Candidate candidate = std::move(*gentlest);
            candidates.erase(gentlest);
            if (std::optional<Fix> fix = confirmed(candidate, kind))
                fixes.push_back(std::move(*fix));
            else if (tighten(candidate.rigour))
                if (std::optional<Candidate> stronger = seek(candidate.levers, candidate.rigour))
                    candidates.push_back(std::move(*stronger));
        }
    }

    Standard standardFor(Fix::Kind kind) const {
        Standard standard = standard_;
        standard.allowLimited = standard.allowLimited || kind == Fix::Kind::Cap;
        return standard;
    }

    /// None if the judge fails it.
    std::optional<Fix> confirmed(const Candidate& candidate, Fix::Kind kind) const {
        const Judgement judgement = judge(candidate.run, standardFor(kind), checkpoint_);
        return judgement.passes() ? std::optional(explained(kind, candidate, judgement)) : std::nullopt;
    }

    Fix explained(Fix::Kind kind, const Candidate& candidate, const Judgement& judgement, double waitS = 0) const {
        const Trial& trial = candidate.found.trial;
        Fix fix = fixOf(kind, trial.set, titleOf(candidate.found), judgement, candidate.price);
        fix.passes = !hasIncident(*fix.run, fix.run->whole(), standard_.thresholds());
        fix.safePlacements = trial.safePlacements;
        fix.waitS = waitS;
        fix.headroom = headroomOf(fix.run->scenario, standardFor(kind), judgement, checkpoint_);
        fix.reasons = reasonsFor(fix, before_, trials_.scenario(), trials_.settings(), trial.settings);
        return fix;
    }

    /// Only for where no fix serves every request from the start.
    void addWaiting(Advice& advice) {
        if (!splitsForHeat(trials_.settings()))
            return;
        if (const std::optional<double> waitS = trials_.splitWait({})) {
            if (*waitS > 0)
                advice.summary += fmt::format(" If the traffic lasts, splits end it by themselves after about {}.",
                                              formatDuration(*waitS));
            return;
        }
        std::vector<Candidate> candidates = collect({Rigour::Depth::AfterSplits});
        const auto gentlest = std::ranges::min_element(
            candidates, {}, [](const Candidate& candidate) { return candidate.found.harshness; });
        if (gentlest == candidates.end())
            return;
        std::vector<Assignment>& set = gentlest->found.trial.set;
        const double waitS = trials_.splitWait(set).value_or(0);
        if (waitS == 0) // then something else makes the run fail
            return;
        if (const double durationS = durationToSee(waitS); durationS > trials_.scenario().start.durationS) {
            set.push_back({"/duration_s", durationS});
            gentlest->run = trials_.wholeRun(set);
        }
        advice.fixes.push_back(
            explained(Fix::Kind::Waits, *gentlest, judge(gentlest->run, standard_, checkpoint_), waitS));
    }

    /// How long the run must be to show the splits.
    double durationToSee(double waitS) const {
        constexpr double roundS = 600;
        const Scenario& scenario = trials_.scenario();
        double lastChangeS = 0;
        for (const Change& change : scenario.changes)
            lastChangeS = std::max(lastChangeS, change.atS + change.rampS);
        if (lastChangeS + waitS <= 0.9 * scenario.start.durationS)
            return scenario.start.durationS;
        return std::min(std::ceil((lastChangeS + 1.5 * waitS) / roundS) * roundS, limits::longestS);
    }

    /// Whoever drags a slider will find the simpler fix, so it is listed with its odds. It is never first.
    void addLucky(Advice& advice) {
        std::optional<Found> found = search_.luckiest();
        const std::shared_ptr<const Run> run = found ? trials_.wholeRun(found->trial.set) : nullptr;
        if (!run || !isSafelyWell(*run))
            return;
        // Its odds so far are rough, and only just under the bar where the search gave up late.
        found->trial.safePlacements = safeShareOfPlacements(trials_.probes(found->trial.set), Odds::Exact);
        const std::optional<Candidate> lucky = priced({{}, {}, std::move(*found), run, {}});
        if (!lucky || lucky->found.trial.holds())
            return;
        if (advice.fixes.empty()) {
            advice.summary +=
                fmt::format(" This works only with luck, in {} of random placements: {}.",
                            formatPercent(lucky->found.trial.safePlacements.value_or(0)), titleOf(lucky->found));
        } else if (advice.fixes.front().kind != Fix::Kind::Sure || isSimpler(*lucky, advice.fixes.front())) {
            if (std::optional<Fix> fix = confirmed(*lucky, Fix::Kind::Lucky))
                advice.fixes.push_back(std::move(*fix));
        }
    }

    /// Fewer settings, or the same ones at a clearly lower price.
    bool isSimpler(const Candidate& lucky, const Fix& first) const {
        constexpr double clearly = 0.25;
        const Trial& trial = lucky.found.trial;
        const double saved = harshnessOf(first.price, before_, first.run->scenario.start) -
                             harshnessOf(lucky.price, before_, trial.settings);
        return saved > (trial.set.size() < first.set.size() ? -clearly : clearly);
    }

    std::string whatBinds() {
        const bool bounded = bounds_.fanOut || bounds_.stalenessS || bounds_.writesAtRisk || bounds_.usdPerMonth ||
                             bounds_.shards || bounds_.keepOrder;
        const std::string none = bounded ? " Nothing works within your bounds and serves every request."
                                         : " Nothing that was tried works and serves every request.";
        if (!outsideBounds_.empty())
            return none + " Outside them: " + outsideBounds_;
        const std::optional<Trial>& miss = search_.nearestMiss();
        const std::shared_ptr<const Run> run = miss ? trials_.wholeRun(miss->set) : nullptr;
        const Report report = run ? reportOn(*run, run->whole()) : Report();
        return report.verdict.isWell() ? none
                                       : none + " What still binds in the nearest attempt: " +
                                             causeText(report.verdict.causes.front(), report);
    }

    Bounds bounds_;
    Checkpoint checkpoint_;
    Standard standard_;
    Trials trials_;
    Price before_;
    Search search_;
    Levers levers_;
    Rigour firstRigour_;
    bool needsCapacity_ = false;

    std::string outsideBounds_;
};

/// The caps and blocks that refuse requests, lifted.
struct Lifting {
    explicit Lifting(const Advice& advice) {
        constexpr double nearShare = 0.8; // of a cap; above it, chance may take a key over
        const Scenario& scenario = advice.judgement.run->scenario;
        const std::vector<KeyPeak> peaks = trafficPeaksOf(scenario).hotKeys;
        for (std::size_t key = 0; key < peaks.size(); ++key) {
            const Subscripts at = sourceAt(scenario.start, key).at;
            const Field cap = fieldAt("/workload/hot_keys/0/cap_per_s").movedTo(at);
            const Field block = fieldAt("/workload/hot_keys/0/blocked").movedTo(at);
            const double capPerS = std::get<double>(governingValue(scenario, cap, peaks[key].atS));
            if (advice.report.hotKeys[key].refusedPerS == 0 && !(capPerS > 0 && peaks[key].perS > nearShare * capPerS))
                continue;
            keys.push_back(advice.report.hotKeys[key].key);
            for (const auto& [field, off] : {std::pair{block, Value(false)}, std::pair{cap, Value(0.0)}})
                if (field.get(scenario.start) != off || !changesOverriding(scenario, field.pointer()).empty())
                    set.push_back({field.pointer(), off});
        }
    }

    std::string title() const { return "Lift the limit on requests for " + listOf(keys); }
    void addTo(Fix& fix) const {
        for (const Assignment& assignment : set)
            if (std::ranges::count(fix.set, assignment.pointer, &Assignment::pointer) == 0)
                fix.set.push_back(assignment);
        std::ranges::sort(fix.set, {}, &Assignment::pointer);
        fix.title = title() + ". " + fix.title;
    }

    std::vector<std::string> keys;
    std::vector<Assignment> set;
};

Advice diagnosisOf(const Scenario& scenario, const Standard& standard, const Checkpoint& checkpoint) {
    Advice advice;
    advice.judgement = judge(scenario, standard, checkpoint);
    advice.report = reportOn(*advice.judgement.run, advice.judgement.run->whole());
    return advice;
}

void addFixes(Advice& advice, const Scenario& scenario, const Bounds& bounds, const Checkpoint& checkpoint,
              const Standard& standard) {
    Advisor(scenario, advice.judgement.fluidRun(), bounds, checkpoint, standard).addFixesTo(advice);
}

/// Where refusals fail, a fix must serve the requests that a cap or a block keeps from the store.
void addFixesWithoutRefusals(Advice& advice, const Lifting& lifting, const Scenario& scenario, const Bounds& bounds,
                             const Checkpoint& checkpoint, const Standard& standard) {
    const Scenario lifted = withAssignments(scenario, lifting.set);
    Advice served = diagnosisOf(lifted, standard, checkpoint);
    advice.summary = verdictText(advice.report);
    if (const Run& run = *served.judgement.run; served.judgement.passes()) {
        Fix& fix = advice.fixes.emplace_back(
            fixOf(Fix::Kind::Sure, lifting.set, lifting.title(), served.judgement, priceOf(run, run.whole())));
        fix.headroom = headroomOf(lifted, standard, served.judgement, checkpoint);
        fix.reasons =
            reasonsFor(fix, priceOf(*advice.judgement.run, run.whole()), scenario, scenario.start, lifted.start);
        return;
    }
    addFixes(served, lifted, bounds, checkpoint, standard);
    advice.summary =
        (advice.report.verdict.lists(VerdictKind::Limited) ? advice.summary + " If nothing were refused: " : "") +
        served.summary;
    std::erase_if(served.fixes, [](const Fix& fix) { return fix.kind == Fix::Kind::Cap; });
    for (Fix& fix : served.fixes)
        lifting.addTo(fix);
    advice.fixes = std::move(served.fixes);
}

} // namespace

std::string Fix::text() const {
    return fmt::format("{}. {} {}", title, reasons, headroomText(headroom));
}

Advice advise(const Scenario& scenario, const Bounds& bounds, const Checkpoint& checkpoint, const Standard& standard) {
    Advice advice = diagnosisOf(scenario, standard, checkpoint);
    const Verdict& verdict = advice.report.verdict;
    if (advice.judgement.passes())
        advice.summary = fmt::format(
            "{} {} {}{}",
            verdict.kind == VerdictKind::Limited ? "Only what a cap or a block refuses fails." : "Nothing to fix.",
            verdictText(advice.report), headroomText(headroomOf(scenario, standard, advice.judgement, checkpoint)),
            growthWarning(*advice.judgement.run));
    else if (const Lifting lifting(advice); !standard.allowLimited && !lifting.keys.empty())
        addFixesWithoutRefusals(advice, lifting, scenario, bounds, checkpoint, standard);
    else
        addFixes(advice, scenario, bounds, checkpoint, standard);
    return advice;
}

Scenario withFix(Scenario scenario, const Fix& fix) {
    return withAssignments(std::move(scenario), fix.set);
}

std::string_view nameOf(Fix::Confirmation confirmation) {
    constexpr std::array<std::string_view, 3> names{"fluid", "events_at_peak", "events"};
    return names.at(static_cast<std::size_t>(confirmation));
}

std::string_view nameOf(Fix::Kind kind) {
    constexpr std::array<std::string_view, 4> names{"sure", "waits", "cap", "lucky"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace hotlab
