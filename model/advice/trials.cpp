#include "model/advice/trials.h"

#include "model/advice/luck.h"
#include "model/base/input_error.h"
#include "model/results/simulate.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"
#include "model/systems/validation.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// A limit on the whole table is set to this many times what is asked of it.
constexpr double tableRoom = 1.1;

bool isValid(const Scenario& scenario) {
    try {
        validate(scenario);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Settings assigned(Settings settings, std::span<const Assignment> set) {
    for (const Assignment& assignment : set)
        fieldAt(assignment.pointer).set(settings, assignment.value);
    return settings;
}

Settings pulled(Settings settings, const Pulls& pulls) {
    for (const Pull& pull : pulls)
        pull.lever->pull(settings, pull.lever->rungs[pull.rung]);
    return settings;
}

bool scalesItself(const Settings& settings) {
    return settings.cluster.billing == Billing::Provisioned && settings.cluster.autoScaling.targetShare > 0;
}

/// Raises each limit on a whole table that a probe passes, to two digits. Returns whether there was one.
bool raiseTableLimits(Settings& settings, const Probe& probe) {
    bool raised = false;
    for (std::size_t meter = 0; meter < probe.totals.atEnd->plan->meters(); ++meter) {
        const double load = probe.totals.gaugePeaks[firstMeterGauge + meter].firstLoad;
        const Resource* limit = probe.totals.atEnd->plan->limitOf(meter);
        if (limit == nullptr || load <= fixThresholds()[TableLoad])
            continue;
        const double wanted = tableRoom * load * limit->perS;
        const double step = std::pow(10, std::max(0.0, std::floor(std::log10(wanted)) - 1));
        const Field field = fieldAt(limit->pointer).movedTo({.index = tierOfMeter(meter) - 1});
        field.set(settings, std::clamp(std::ceil(wanted / step / fullLoad) * step,
                                       std::get<double>(field.get(settings)), field.setting->range.max));
        raised = true;
    }
    return raised;
}

/// Notes how near a probe or a run comes to its limits, and returns whether it is within them.
bool weigh(const Probe& probe, Rigour rigour, bool judgesTheTable, Trial& trial) {
    const Totals& totals = probe.totals;
    trial.fullest = 0;
    trial.hottestNames.clear();
    trial.isFull = totals.gaugePeaks[meanLoadGauge].firstLoad > rigour.mostLoad;
    const auto note = [&](Subject subject, double share) {
        trial.hottestNames[subject] = std::max(trial.hottestNames[subject], share);
    };
    for (const HotName& name : totals.tally.hotNames)
        note({name.tier, name.family}, name.load / rigour.mostLoad);
    for (const LimitUse& limit : limitsIn(*probe.run, totals)) {
        const bool ofTable = limit.of == LimitUse::Of::WholeTable;
        const double share = limit.share / safeShareOf(limit.of, rigour.mostLoad);
        if (ofTable && !judgesTheTable)
            continue;
        trial.fullest = std::max(trial.fullest, share);
        trial.isFull = trial.isFull || (ofTable && share > 1);
        if (!ofTable && limit.of != LimitUse::Of::Shard && share > 1)
            note({Table, keyNamed(probe.settings(), limit.key).source.at.family}, share);
    }
    return trial.fullest <= 1;
}

/// Splits part any names that collide, and cut through a collection, but fix no other name and no table's limit.
bool splitsMayFix(const Probe& probe) {
    const std::span<const Peak> tables = std::span(probe.totals.gaugePeaks).subspan(firstMeterGauge);
    return std::ranges::none_of(tables, [](const Peak& peak) { return peak.firstLoad > fullLoad; }) &&
           std::ranges::all_of(probe.totals.tally.hotNames, &HotName::isDivisible);
}

} // namespace

bool Trial::holds() const {
    return fits && safePlacements.value_or(1) >= safeEnough;
}

Scenario withAssignments(Scenario scenario, std::span<const Assignment> set) {
    scenario.start = assigned(std::move(scenario.start), set);
    std::erase_if(scenario.changes, [&](Change& change) {
        const auto dropped = std::erase_if(change.set, [&](const Assignment& own) {
            return std::ranges::count(set, own.pointer, &Assignment::pointer) > 0;
        });
        return dropped > 0 && change.set.empty();
    });
    return scenario;
}

bool isSafelyWell(const Run& run) {
    return !hasIncident(run, run.whole(), fixThresholds());
}

Trials::Trials(Scenario asked, std::optional<double> horizonS, std::shared_ptr<const Run> run, Checkpoint checkpoint)
    : asked_(std::move(asked)), horizonS_(horizonS), run_(std::move(run)), checkpoint_(std::move(checkpoint)),
      peaks_(trafficPeaksOf(scenario())), moments_(peakMomentsOf(*run_, peaks_)),
      worst_(moments_.front().settings), extremes_{worst_, worst_} {
    const auto widen = [&](const Field& field, const Value& value) {
        field.set(extremes_.front(), std::min(field.get(extremes_.front()), value));
        field.set(extremes_.back(), std::max(field.get(extremes_.back()), value));
    };
    for (const Change& change : scenario().changes)
        for (const Assignment& assignment : change.set) {
            const Field field = fieldAt(assignment.pointer);
            widen(field, field.get(scenario().start));
            widen(field, assignment.value);
        }
    // A run takes a few steps wherever a rate moves, and a probe takes a few in all.
    constexpr double leastWorkOfARun = 4;
    workOfARun_ = leastWorkOfARun;
    for (Timeline timeline(scenario()); timeline.nextEventS() < scenario().start.durationS; ++workOfARun_)
        timeline.advanceTo(timeline.nextEventS());
}

// A setting that the run changes is assigned if a lever would move any of its values, so that a cache which comes too
// late is there from the start.
std::vector<Assignment> Trials::assignmentsOf(const Pulls& pulls, const Settings& pulledWorst) const {
    const std::array pulledExtremes{pulled(extremes_.front(), pulls), pulled(extremes_.back(), pulls)};
    const bool changes = !scenario().changes.empty();
    std::vector<Assignment> set;
    for (const Field& field : fieldsOf(worst_)) {
        const auto moves = [&](std::size_t i) { return field.get(pulledExtremes.at(i)) != field.get(extremes_.at(i)); };
        if (Value value = field.get(pulledWorst); value != field.get(worst_) || (changes && (moves(0) || moves(1))))
            set.push_back({field.pointer(), std::move(value)});
    }
    std::ranges::sort(set, {}, &Assignment::pointer);
    return set;
}

/// Returns whether every peak moment fits. With the table's own lever among the pulls, its limits rise as needed.
bool Trials::pullAndProbe(const Pulls& pulls, Rigour rigour, Trial& trial, std::vector<Probe>& probes) {
    constexpr int mostRaises = 8; // one limit may lie behind another, at each moment
    const bool fitsTheTable = !pulls.empty() && pulls.back().lever->remedy == Remedy::Table;
    trial.settings = pulled(worst_, pulls);
    trial.set = assignmentsOf(pulls, trial.settings);
    int raises = 0;
    while (probes.size() < moments_.size()) {
        const auto moment = moments_.begin() + std::ssize(probes);
        Settings settings = assigned(moment->settings, trial.set);
        if (!isValid({settings, {}}))
            return false;
        // Auto scaling may have kept up with this moment, which only a whole run shows.
        const bool judgesTheTable = !scalesItself(settings) || (fitsTheTable && moment->failed);
        const bool retries = compilePlan(settings).retries.attempts > 1;
        ++work_;
        Probe probe = probeOf(std::move(settings), moment->atS, checkpoint_);
        if (fitsTheTable && judgesTheTable && raises < mostRaises && raiseTableLimits(trial.settings, probe)) {
            ++raises;
            trial.settings = pulled(std::move(trial.settings), {pulls.back()});
            trial.set = assignmentsOf(pulls, trial.settings);
            continue;
        }
        const double failedShare = probe.run->traces[KeyFailing].worstIn(probe.totals.span).value;
        const bool fits = weigh(probe, rigour, judgesTheTable, trial) &&
                          (retries || !judgesTheTable || failedShare <= fixThresholds()[KeyFailing]);
        if (!fits && (rigour.depth != Rigour::Depth::AfterSplits || !splitsMayFix(probe))) {
            trial.failedAtS = moment->atS;
            std::rotate(moments_.begin(), moment, moment + 1);
            return false;
        }
        probes.push_back(std::move(probe));
    }
    return !fitsTheTable || raises > 0;
}

void Trials::runRoughly(Rigour rigour, Trial& trial) {
    const Scenario fixed = withAssignments(asked_, trial.set);
    trial.fits = isValid(fixed);
    if (!trial.fits)
        return;
    work_ += workOfARun_;
    Probe whole{
        runToHorizon(fixed, horizonS_, {.frames = 1, .checkpoint = checkpoint_, .rough = true, .withLatency = false}),
        {}};
    whole.totals = totalsOf(*whole.run, whole.run->whole());
    weigh(whole, rigour, true, trial);
    trial.fits = !hasIncident(*whole.run, whole.totals.span, fixThresholds(rigour.mostLoad));
    trial.failedAtS = fixed.start.durationS;
}

Trial Trials::attempt(const Pulls& pulls, Rigour rigour) {
    Trial trial;
    std::vector<Probe> probes;
    trial.fits = pullAndProbe(pulls, rigour, trial, probes);
    if (!trial.fits)
        return trial;
    const Probe& costliest = *std::ranges::max_element(
        probes, {}, [](const Probe& probe) { return priceOf(*probe.run, probe.totals.span).usdPerMonth; });
    trial.price = priceOf(*costliest.run, costliest.totals.span, worst_);
    if (rigour.depth == Rigour::Depth::AfterSplits) {
        trial.fits = splitWait(trial.set).has_value();
        trial.hottestNames.clear();
        trial.isFull = false;
        return trial;
    }
    trial.safePlacements = safeShareOfPlacements(probes, Odds::SafeOrNot);
    if (rigour.depth == Rigour::Depth::WholeRun && trial.holds())
        runRoughly(rigour, trial);
    return trial;
}

std::vector<Probe> Trials::probes(std::span<const Assignment> set) {
    std::vector<Probe> probes;
    probes.reserve(moments_.size());
    for (const PeakMoment& moment : moments_)
        probes.push_back(probeOf(assigned(moment.settings, set), moment.atS, checkpoint_));
    work_ += static_cast<double>(probes.size());
    return probes;
}

std::optional<double> Trials::splitWait(std::span<const Assignment> set) {
    constexpr double workOfAWait = 20;
    double longestS = 0;
    for (const PeakMoment& moment : moments_) {
        work_ += workOfAWait;
        const std::optional<double> waitS = splitWaitOf(assigned(moment.settings, set), checkpoint_);
        if (!waitS)
            return std::nullopt;
        longestS = std::max(longestS, *waitS);
    }
    return longestS;
}

std::shared_ptr<const Run> Trials::wholeRun(std::span<const Assignment> set) {
    const Scenario fixed = withAssignments(asked_, set);
    work_ += workOfARun_;
    return isValid(fixed) ? runToHorizon(fixed, horizonS_, {.checkpoint = checkpoint_}) : nullptr;
}

bool Trials::learnFrom(const Run& failed) {
    constexpr std::size_t mostMoments = 16;
    bool learnt = false;
    for (const double timeS : troubleTimesIn(failed))
        learnt = (moments_.size() < mostMoments && addPeakMoment(moments_, peakMomentOf(*run_, timeS, true))) || learnt;
    return learnt;
}

} // namespace hotlab
