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
/// A run takes a few steps wherever a rate moves, and a probe takes a few in all.
constexpr double leastWorkOfARun = 4;
/// So many shards make a probe about twice as much work.
constexpr double shardsOfAProbe = 256;
/// By so much work, the search is said to be half done.
constexpr double usualProbes = 100;
constexpr double usualRuns = 5;

bool isValid(const Scenario& scenario) {
    try {
        validate(scenario);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Settings assigned(const PeakMoment& moment, std::span<const Assignment> set) {
    return withAssignments(moment.settings, set, moment.stocks);
}

Settings pulled(Settings settings, const Pulls& pulls) {
    for (const Pull& pull : pulls) {
        pull.lever->pull(settings, pull.lever->rungs[pull.rung]);
        settings = withAssignments(std::move(settings), std::span(pull.lever->savings).first(pull.savings));
    }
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
bool weigh(const Probe& probe, Strictness strictness, bool judgesTheTable, Trial& trial) {
    const Totals& totals = probe.totals;
    trial.fullest = 0;
    trial.hottestNames.clear();
    // Writes that wait for a lock fill a pool, and more salts do empty it.
    const bool waitsForLocks = totals.atEnd->plan->table().rule() == Discipline::Pool;
    trial.isFull = !waitsForLocks && totals.gaugePeaks[meanLoadGauge].firstLoad > strictness.mostLoad;
    const auto note = [&](Subject subject, HotSpot spot) {
        if (HotSpot& hottest = trial.hottestNames[subject]; spot.share > hottest.share)
            hottest = spot;
    };
    for (const HotName& name : totals.tally.hotNames)
        note({name.tier, name.family}, {name.load / strictness.mostLoad, name.mostly});
    for (const LimitUse& limit : limitsIn(*probe.run, totals)) {
        const bool ofTable = limit.of == LimitUse::Of::WholeTable;
        const double share = limit.share / safeShareOf(limit.of, strictness.mostLoad);
        if (ofTable && !judgesTheTable)
            continue;
        trial.fullest = std::max(trial.fullest, share);
        trial.isFull = trial.isFull || (ofTable && share > 1);
        if (!ofTable && limit.of != LimitUse::Of::Shard && share > 1)
            note({Table, keyNamed(probe.settings(), limit.key).source.at.family}, {share, Write, true});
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
    return fits && safePlacements.value_or(1) >= safeEnoughFor(settings);
}

bool isSafelyWell(const Run& run) {
    return !hasIncident(run, run.whole(), fixThresholds());
}

Trials::Trials(Scenario asked, std::optional<double> horizonS, std::shared_ptr<const Run> run,
               const Checkpoint& checkpoint)
    : asked_(std::move(asked)), horizonS_(horizonS), run_(std::move(run)), checkpoint_([this, checkpoint](double) {
          checkpoint.pass(work_ / (work_ + std::max(usualProbes, usualRuns * workOfARun_)));
      }),
      totals_(totalsOf(*run_, run_->whole())), peaks_(trafficPeaksOf(scenario())),
      moments_(peakMomentsOf(*run_, peaks_)),
      worst_(withNothingLost(moments_.front().settings, moments_.front().stocks)), extremes_{worst_, worst_} {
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

// Up to two in five probes have been made before, for another combination of levers or another kind of fix.
Probe Trials::probeAt(Settings settings, double atS) {
    constexpr std::size_t mostRowsKept = 300'000; // of shards and groups of keys, at about 300 bytes each
    const auto known = std::ranges::find_if(known_, [&](const KnownProbe& its) {
        return its.atS == atS && its.settings.cluster == settings.cluster && its.settings == settings;
    });
    if (known != known_.end())
        return known->probe;
    Probe probe = probeOf(settings, atS, checkpoint_);
    if ((knownRows_ += probe.totals.shards().size() + probe.totals.tally.groups.size()) <= mostRowsKept)
        known_.push_back({std::move(settings), atS, probe});
    return probe;
}

/// Returns whether every peak moment fits. With the table's own lever among the pulls, its limits rise as needed.
bool Trials::pullAndProbe(const Pulls& pulls, Strictness strictness, Trial& trial, std::vector<Probe>& probes) {
    constexpr int mostRaises = 8; // one limit may lie behind another, at each moment
    const bool fitsTheTable = !pulls.empty() && pulls.back().lever->remedy == Remedy::Table;
    trial.settings = pulled(worst_, pulls);
    trial.set = assignmentsOf(pulls, trial.settings);
    int raises = 0;
    while (probes.size() < moments_.size()) {
        const auto moment = moments_.begin() + std::ssize(probes);
        Settings settings = assigned(*moment, trial.set);
        if (!isValid({settings, {}}))
            return false;
        // Auto scaling may have kept up with this moment, which only a whole run shows.
        const bool judgesTheTable = !scalesItself(settings) || (fitsTheTable && moment->failed);
        const bool retries = compilePlan(settings).retries.attempts > 1;
        Probe probe = probeAt(std::move(settings), moment->atS);
        work_ += 1 + static_cast<double>(probe.totals.shards().size()) / shardsOfAProbe;
        if (fitsTheTable && judgesTheTable && raises < mostRaises && raiseTableLimits(trial.settings, probe)) {
            ++raises;
            trial.settings = pulled(std::move(trial.settings), {pulls.back()});
            trial.set = assignmentsOf(pulls, trial.settings);
            continue;
        }
        const double failedShare = probe.run->traces[KeyFailing].worstIn(probe.totals.span).value;
        const bool fits = weigh(probe, strictness, judgesTheTable, trial) &&
                          (retries || !judgesTheTable || failedShare <= fixThresholds()[KeyFailing]);
        if (!fits && (strictness.depth != Strictness::Depth::AfterSplits || !splitsMayFix(probe))) {
            trial.failedAtS = moment->atS;
            std::rotate(moments_.begin(), moment, moment + 1);
            return false;
        }
        probes.push_back(std::move(probe));
    }
    if (!fitsTheTable || raises > 0)
        return true;
    trial.fullest = never; // the table's lever had nothing to do
    return false;
}

/// The worst of the peak moments, but for the bill, which is that of the mean rates.
Price Trials::priceOver(std::span<const Probe> probes, const Trial& trial) {
    Price worst;
    for (const Probe& probe : probes) {
        const Price price = priceOf(*probe.run, probe.totals.span, worst_);
        worst.isBilledByUnit = price.isBilledByUnit;
        worst.losesOrder |= price.losesOrder;
        worst.raisesQuota |= price.raisesQuota;
        for (const auto part : {&Price::fanOut, &Price::stalenessS, &Price::writesAtRisk, &Price::usdPerMonth,
                                &Price::shards, &Price::refusedShare, &Price::usdOnce})
            worst.*part = std::max(worst.*part, price.*part);
    }
    if (worst.isBilledByUnit && workOfARun_ > leastWorkOfARun) {
        ++work_;
        const Probe typical = probeAt(atMeanRates(trial.settings, totals_.tally), run_->span.toS);
        worst.usdPerMonth = priceOf(*typical.run, typical.totals.span).usdPerMonth;
    }
    return worst;
}

std::shared_ptr<const Run> Trials::roughRun(const Scenario& fixed) {
    work_ += workOfARun_;
    return runToHorizon(fixed, horizonS_,
                        {.frames = 1, .checkpoint = checkpoint_, .rough = true, .withLatency = false});
}

void Trials::runRoughly(Strictness strictness, Trial& trial) {
    const Scenario fixed = withAssignments(asked_, trial.set);
    trial.fits = isValid(fixed);
    trial.fullest = never;
    if (!trial.fits)
        return;
    Probe whole{roughRun(fixed), {}};
    whole.totals = totalsOf(*whole.run, whole.run->whole());
    weigh(whole, strictness, true, trial);
    const Thresholds thresholds = fixThresholds(strictness.mostLoad);
    trial.fits = !hasIncident(*whole.run, whole.totals.span, thresholds);
    // One frame overstates a burst that is shorter than a second. The traces do not.
    trial.fullest = fullestShareOf(*whole.run, thresholds);
    trial.isFull =
        trial.isFull && whole.totals.gaugePeaks[meanLoadGauge].firstLoad <= fullLoad * worstOf(*whole.run, ShardLoad);
    trial.failedAtS = fixed.start.durationS;
}

Trial Trials::attempt(const Pulls& pulls, Strictness strictness) {
    Trial trial;
    std::vector<Probe> probes;
    trial.fits = pullAndProbe(pulls, strictness, trial, probes);
    if (!trial.fits)
        return trial;
    trial.price = priceOver(probes, trial);
    if (strictness.depth == Strictness::Depth::AfterSplits) {
        trial.fits = splitWait(trial.set).has_value();
        trial.hottestNames.clear();
        trial.isFull = false;
        return trial;
    }
    trial.safePlacements = safeShareOfPlacements(probes, Odds::SafeOrNot);
    if (strictness.depth == Strictness::Depth::WholeRun && trial.holds())
        runRoughly(strictness, trial);
    return trial;
}

std::vector<Probe> Trials::probes(std::span<const Assignment> set) {
    std::vector<Probe> probes;
    probes.reserve(moments_.size());
    for (const PeakMoment& moment : moments_)
        probes.push_back(probeAt(assigned(moment, set), moment.atS));
    work_ += static_cast<double>(probes.size());
    return probes;
}

std::optional<double> Trials::splitWait(std::span<const Assignment> set) {
    constexpr double workOfAWait = 20;
    double longestS = 0;
    for (const PeakMoment& moment : moments_) {
        work_ += workOfAWait;
        const std::optional<double> waitS = splitWaitOf(assigned(moment, set), checkpoint_);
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

bool Trials::holdsOnOtherSeeds(std::span<const Assignment> set) {
    constexpr int otherSeeds = 3;
    if (!systemOf(asked_.start.cluster.kind).seedDrawsPlaces)
        return true;
    Scenario fixed = withAssignments(asked_, set);
    for (int other = 0; other < otherSeeds; ++other) {
        ++fixed.start.seed;
        fixed.start.rings = {};
        if (const std::shared_ptr<const Run> run = roughRun(fixed);
            hasIncident(*run, run->whole(), Thresholds::allowingRefusals()))
            return false;
    }
    return true;
}

bool Trials::learnFrom(const Run& failed) {
    constexpr std::size_t mostMoments = 16;
    bool learnt = false;
    for (const double timeS : troubleTimesIn(failed))
        learnt = (moments_.size() < mostMoments && addPeakMoment(moments_, peakMomentOf(*run_, timeS, true))) || learnt;
    return learnt;
}

} // namespace hotlab
