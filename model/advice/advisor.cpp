#include "model/advice/advisor.h"

#include "model/advice/fix_words.h"
#include "model/scenario/edits.h"
#include "model/scenario/overriding_changes.h"
#include "model/wording/fix_effects.h"
#include "model/wording/headroom_words.h"
#include "model/wording/judgement_words.h"
#include "model/wording/verdict_words.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr std::size_t mostSureFixes = 4;

/// The caps and blocks that refuse requests, lifted.
struct Lifting {
    explicit Lifting(const Advice& advice) {
        constexpr double nearShare = 0.8; // of a cap; above it, chance may take a key over
        const Scenario& scenario = advice.judgement.run->scenario;
        const std::vector<KeyPeak> peaks = trafficPeaksOf(scenario).hotKeys;
        for (std::size_t key = 0; key < peaks.size(); ++key) {
            const ListIndexes at = sourceAt(scenario.start, key).at;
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

Price priceIn(const Advice& advice) {
    return priceOf(*advice.judgement.fluidRun(), advice.judgement.run->whole());
}

/// Those that are gentler than any sure fix.
void addFixesIfKnown(Advice& advice, const Scenario& scenario, const Brief& brief) {
    const double surePoints =
        advice.fixes.empty() ? never : std::ranges::min_element(advice.fixes, {}, &Fix::points)->points;
    std::vector<Fix> fixes = fixesIfKnown(scenario, advice.questions, priceIn(advice), brief);
    std::erase_if(fixes, [surePoints](const Fix& fix) { return fix.points >= surePoints; });
    if (fixes.empty() && !advice.fixes.empty())
        advice.questions.clear();
    std::ranges::move(fixes, std::back_inserter(advice.fixes));
}

void remark(Advice& advice, const std::string& sentences) {
    if (sentences.empty())
        return;
    advice.remarks += (advice.remarks.empty() ? "" : " ") + sentences;
    advice.summary += " " + sentences;
}

/// Those that fail at first, refuse requests or need luck.
void addLesserFixes(Advice& advice, FixFinder& finder, bool isServed) {
    const auto add = [&](std::optional<Fix> fix) {
        if (fix)
            advice.fixes.push_back(std::move(*fix));
    };
    if (const std::optional<double> waitS = isServed ? std::optional(0.0) : finder.ownWaitS(); !waitS)
        add(finder.waiting());
    else if (*waitS > 0)
        remark(advice, fmt::format("If the traffic lasts, splits end it by themselves after about {}.",
                                   formatDuration(*waitS)));
    add(finder.cap(isServed));
    std::optional<Fix> lucky = finder.lucky(advice.fixes.empty() ? nullptr : &advice.fixes.front());
    if (lucky && advice.fixes.empty()) // it is never listed first
        remark(advice, fmt::format("This works only with luck, in {} of random placements: {}.",
                                   formatPercent(lucky->safePlacements.value_or(0)), lucky->title));
    else
        add(std::move(lucky));
}

void addFixes(Advice& advice, const Scenario& scenario, const Brief& brief) {
    const Verdict& verdict = advice.report.verdict;
    advice.questions = questionsAbout(*advice.judgement.fluidRun());
    const double ownShare = advice.questions.empty() ? 1 : 0.3;
    FixFinder finder(scenario, advice.judgement, brief.part(0, ownShare));
    const bool isUndersized = verdict.kind == VerdictKind::Undersized && !verdict.lists(VerdictKind::HotKey);
    advice.fixes = finder.sureFixes(mostSureFixes, isUndersized);
    const bool isServed = !advice.fixes.empty();
    const auto isCapacity = [](const Assignment& its) { return its.pointer.starts_with("/cluster/"); };
    const bool addsCapacity = isServed && std::ranges::any_of(advice.fixes.front().set, isCapacity);
    advice.summary = (isUndersized && addsCapacity ? "Add capacity. " : "") + verdictText(advice.report);
    if (!advice.questions.empty())
        addFixesIfKnown(advice, scenario, brief.part(ownShare, 1));
    if (advice.fixes.empty()) {
        const std::string instead = insteadOfAFix(*advice.judgement.fluidRun());
        remark(advice, instead.empty() ? finder.whatBinds() : instead);
    }
    for (const std::string& withheld : finder.levers().withheld)
        remark(advice, withheld);
    if (!isServed || addsCapacity)
        remark(advice, finder.levers().ownFamilyHint);
    if (!isServed && advice.report.store.expiredWrites >= halfARequest)
        remark(advice,
               "Whatever else you do, raise the retention above the longest time that a record waits, so that none is "
               "deleted unread.");
    addLesserFixes(advice, finder, isServed);
}

/// Where refusals fail, a fix must serve the requests that a cap or a block keeps from the store.
void addFixesWithoutRefusals(Advice& advice, const Lifting& lifting, const Scenario& scenario, const Brief& brief) {
    const Scenario lifted = withAssignments(scenario, lifting.set);
    Advice served = diagnosisOf(lifted, brief.standard, brief.checkpoint.part(0, 0.1));
    advice.summary = verdictText(advice.report);
    if (served.judgement.passes()) {
        Fix fix;
        fix.set = lifting.set;
        fix.title = lifting.title();
        fix.judgement = served.judgement;
        advice.fixes.push_back(
            completed(std::move(fix), scenario, scenario.start, priceIn(advice), brief.part(0.1, 1)));
        return;
    }
    addFixes(served, lifted, brief.part(0.1, 1));
    advice.summary =
        (advice.report.verdict.lists(VerdictKind::Limited) ? advice.summary + " If nothing were refused: " : "") +
        served.summary;
    std::erase_if(served.fixes, [](const Fix& fix) { return fix.kind == Fix::Kind::Cap; });
    for (Fix& fix : served.fixes)
        lifting.addTo(fix);
    advice.fixes = std::move(served.fixes);
    advice.questions = std::move(served.questions);
    advice.remarks = std::move(served.remarks);
}

} // namespace

Advice advise(const Scenario& scenario, const Bounds& bounds, const Checkpoint& checkpoint, const Standard& standard) {
    constexpr double diagnosisShare = 0.1;
    double done = 0;
    const Checkpoint rising([&](double share) { checkpoint.pass(done = std::max(done, share)); });
    const Brief brief{bounds, standard, rising.part(diagnosisShare, 1)};
    Advice advice = diagnosisOf(scenario, standard, rising.part(0, diagnosisShare));
    const Verdict& verdict = advice.report.verdict;
    if (advice.judgement.passes())
        advice.summary = fmt::format("{} {} {}{}",
                                     verdict.kind == VerdictKind::Limited ? "Only what a cap or a block refuses fails."
                                                                          : "Nothing to fix.",
                                     verdictText(advice.report),
                                     headroomText(headroomOf(scenario, standard, advice.judgement, brief.checkpoint)),
                                     growthWarning(*advice.judgement.run));
    else if (const Lifting lifting(advice); !standard.allowLimited && !lifting.keys.empty())
        addFixesWithoutRefusals(advice, lifting, scenario, brief);
    else
        addFixes(advice, scenario, brief);
    if (advice.judgement.passes())
        remark(advice, measuredFailuresWarning(scenario));
    for (const std::string& harm : harmsToData(governingSettings(scenario, scenario.start.durationS)))
        remark(advice, fmt::format("Beware: the scenario's own {}.", harm));
    return advice;
}

} // namespace hotlab
