#include "model/fluid/stepper.h"

#include "model/fluid/meetings.h"
#include "model/fluid/repetition.h"
#include "model/fluid/simulation.h"

namespace hotlab::fluid {
namespace {

/// A turn of a cycle stands for no others, or for at least three.
constexpr double fewestTurnsForASample = 4;
/// While items pile up their price may start to move at any time, so even a quiet step is only this share of their age.
constexpr double growingShare = 1.0 / 12;

/// For so long after a profile's step, queues may still be filling. Only later does one turn stand for ever more.
constexpr double settlingS = 16;

/// Decides where steps end: at anything that changes a rate, and otherwise as the pace allows. Where that allows many
/// turns of a cycle, it steps through one and lets it stand for the rest.
class Stepper {
public:
    Stepper(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint)
        : recorder_(&recorder), pace_(&options.pace), keepsDerived_(options.keepsDerived),
          handoversS_(options.handoversS), checkpoint_(&checkpoint), timeline_(run.scenario),
          simulation_(timeline_.settings(), run, recorder, options, checkpoint), repetition_(options.outageShare) {}

    void run() {
        while (!recorder_->isDone()) {
            const double endS = beginStretch();
            advance(endS, 0);
        }
    }

    const Planner& planner() const { return simulation_.planner(); }
    std::vector<Handover> takeHandovers() { return std::move(handovers_); }

private:
    /// Something that comes round again and again.
    struct Cycle {
        enum Of : std::uint8_t { Buckets, Timestamps, Weekdays, Bursts } of;
        double periodS;
        Bucket bucket = {}; // of Buckets
        double ttlS = 0;    // of Bursts

        bool operator==(const Cycle&) const = default;
        bool hops() const { return of == Buckets || of == Timestamps; }
    };

    /// A stretch is a time under one set of settings. Returns where it would end if no change came.
    double beginStretch() {
        const bool changed = timeline_.advanceTo(nowS_ + instantS) || nowS_ == 0;
        const auto nextMark = std::ranges::upper_bound(pace_->marksS, nowS_ + instantS);
        const bool atMark = nextMark != pace_->marksS.begin() && *std::prev(nextMark) >= nowS_ - instantS;
        if (timeline_.jumped() || atMark)
            sinceChangeS_ = 0;
        if (changed) {
            repetition_.noteNewRates();
            meetings_.forget();
        }
        if (timeline_.stepped()) {
            sinceProfileStepS_ = 0;
            repetition_.restart();
        }
        // Nothing jumps where a ramp ends, so steps go on from the length of its stairs.
        const double stairS = pace_->stairS(timeline_, nowS_);
        sinceChangeS_ = std::min(sinceChangeS_, stairS / pace_->shareSinceChange);
        if (changed || atMark)
            quietS_ = 0;

        double endS = std::min({timeline_.nextRampEndS(), timeline_.nextProfileStepS(),
                                nextMark == pace_->marksS.end() ? never : *nextMark});
        if (stairS != never) {
            endS = std::max(endAt(nowS_ + stairS, endS), nowS_ + 2 * instantS);
            timeline_.moveRamps((nowS_ + endS) / 2);
        }
        stopS_ = timeline_.nextChangeS();
        if (changed) {
            simulation_.configure(nowS_);
            preparedS_ = -1;
        }
        prepare();
        findCycles();
        interrupted_ = false;
        return endS;
    }

    /// The end of a step that would like to end at one time and must by another. It leaves no sliver between them.
    double endAt(double wantedS, double latestS) const {
        constexpr double sliver = 0.01;
        return wantedS + sliver * (wantedS - nowS_) >= latestS ? latestS : wantedS;
    }

    void findCycles() {
        cycles_.clear();
        const auto add = [this](bool exists, const Cycle& cycle) {
            if (exists && std::ranges::count(cycles_, cycle) == 0)
                cycles_.push_back(cycle);
        };
        for (const auto& [workload, mitigations] : timeline_.settings().families) {
            add(mitigations.bucket.sizeS > 0, {Cycle::Buckets, mitigations.bucket.sizeS, mitigations.bucket});
            add(std::ranges::any_of(workload.hotKeys, &HotKey::timestamp), {Cycle::Timestamps, workload.timestampS});
            add(mitigations.salt.n > 1 && mitigations.salt.choice == SaltChoice::Weekday, {Cycle::Weekdays, 7 * dayS});
        }
        for (const Tier& tier : planner().plan()->tiers)
            add(tier.keys.stepS != never, {Cycle::Timestamps, tier.keys.stepS});
        for (const double ttlS : simulation_.caches().burstingTtlsS())
            add(true, {.of = Cycle::Bursts, .periodS = simulation_.caches().cycleS(ttlS), .ttlS = ttlS});
        std::ranges::stable_sort(cycles_, std::greater<>(), &Cycle::periodS);
        simulation_.setHoppingBelow(0);
    }

    double nextEventS(const Cycle& cycle) const {
        switch (cycle.of) {
        case Cycle::Buckets:
            return nextBucketEventS(cycle.bucket, nowS_);
        case Cycle::Timestamps:
            return nextPeriodS(nowS_, cycle.periodS);
        case Cycle::Weekdays:
            return nextPeriodS(nowS_, dayS);
        case Cycle::Bursts:
            break;
        }
        return simulation_.caches().nextTurnS(nowS_, cycle.ttlS);
    }

    bool reached(double timeS) const {
        return interrupted_ || recorder_->isDone() || nowS_ >= std::min(timeS, stopS_) - instantS;
    }

    /// Goes on to a time within which no cycle above this level has an event.
    void advance(double toS, std::size_t level) {
        const double startS = nowS_;
        for (double turnS = never; !reached(toS);) {
            if (level == cycles_.size()) {
                step(toS);
                continue;
            }
            // What follows an outer cycle's event is stepped through before it is sampled.
            const double mostS = std::min({longestSampleS(level, turnS), sinceChangeS_ * pace_->shareSinceChange,
                                           longestAfterProfileStepS() * std::max(1.0, sinceProfileStepS_ / settlingS),
                                           toS - nowS_, level > 0 ? fewestTurnsForASample * (nowS_ - startS) : never});
            const bool samples = mostS >= fewestTurnsForASample * turnS;
            const double tookS = samples ? sample(nowS_ + mostS, toS, level) : finishTurn(toS, level);
            turnS = cycles_[level].of == Cycle::Bursts
                        ? std::max(tookS, simulation_.caches().cycleS(cycles_[level].ttlS))
                        : cycles_[level].periodS;
        }
    }

    /// Cache refills that have had the same effect for many turns will go on so until something changes, so one turn
    /// may stand for far more.
    double longestSampleS(std::size_t level, double turnS) const {
        const double steadyS = repetition_.steadyS();
        const bool repeats = cycles_.size() == 1 && cycles_[level].of == Cycle::Bursts &&
                             repetition_.isSettled(turnS) && !simulation_.keys().isGrowing() &&
                             planner().plan()->table().overallLimit().burstS <= 1;
        return std::max(nowS_ * pace_->shareOfElapsed,
                        repeats ? std::min(steadyS * pace_->shareSinceChange, simulation_.stores().steadyForS()) : 0);
    }

    /// Returns how long that took.
    double finishTurn(double toS, std::size_t level) {
        const Cycle& cycle = cycles_[level];
        const bool byClock = cycle.of != Cycle::Bursts;
        const double startS = nowS_;
        const double turnEndS = byClock ? std::min(toS, nextPeriodS(nowS_, cycle.periodS)) : toS;
        if (!byClock)
            meetings_.watch(simulation_.caches().burstsOf(simulation_.caches().burstingTtlsS()), cycle.ttlS);
        do {
            prepare();
            const double eventS = std::max(nextEventS(cycle), nowS_ + 2 * instantS);
            advance(eventS > turnEndS - instantS ? turnEndS : eventS, level + 1);
        } while (!reached(turnEndS) && (byClock || !simulation_.caches().startsCycle(nowS_, cycle.ttlS)));
        if (!byClock)
            repetition_.endTurn();
        return nowS_ - startS;
    }

    /// Steps through one turn and skips whole ones up to `untilS`, so that the cycle goes on from where it was.
    /// Returns the length of the turn.
    double sample(double untilS, double toS, std::size_t level) {
        SampledCycle cycle;
        for (const Cycle& inner : std::span(cycles_).subspan(level)) {
            cycle.holdsHops = cycle.holdsHops || inner.hops();
            if (inner.of == Cycle::Bursts)
                cycle.burstTtlsS.push_back(inner.ttlS);
            if (inner.hops())
                simulation_.setHoppingBelow(std::max(simulation_.hoppingBelowS(), inner.periodS));
        }
        samples_.push_back(simulation_.tally().blank());
        const double tookS = finishTurn(toS, level);
        cycle.turnS = cycles_[level].of == Cycle::Bursts ? tookS : cycles_[level].periodS;
        Tally sampled = std::move(samples_.back());
        samples_.pop_back();
        addToSample(sampled, 1);
        if (reached(toS))
            return tookS;

        if (cycle.holdsHops)
            sampled.evenOutHopping(simulation_.store().layout());
        // In an outage the length of a key's cycle changes from turn to turn, so one turn tells nothing of its drift.
        if (!repetition_.isInOutage())
            cycle.drifting = meetings_.withHolds(simulation_.caches().burstsOf(cycle.burstTtlsS));
        double roomS = std::min(untilS, simulation_.standsUntilS(sampled, nowS_)) - nowS_;
        if (pace_->followsMeetings && !cycle.drifting.empty())
            roomS = std::min(roomS, meetings_.roomS(cycle.drifting, cycle.burstTtlsS.front()));
        if (const double turns = std::floor((roomS + instantS) / cycle.turnS); turns >= 1) {
            const Span skipped{nowS_, nowS_ + turns * cycle.turnS};
            simulation_.skip(sampled, cycle, skipped, stopS_);
            addToSample(sampled, skipped.lengthS() / sampled.seconds);
            moveTo(skipped.toS);
        }
        return tookS;
    }

    void addToSample(const Tally& tally, double weight) {
        if (!samples_.empty())
            samples_.back().add(tally, weight);
    }

    void prepare() {
        if (std::exchange(preparedS_, nowS_) == nowS_)
            return;
        const PlanPtr plan = planner().plan();
        const std::vector<double> ttlsS = simulation_.caches().burstingTtlsS();
        if (simulation_.prepare(nowS_)) {
            quietS_ = 0;
            if (simulation_.stores().isUnwell())
                sinceJumpS_ = 0;
        }
        interrupted_ = interrupted_ || plan != planner().plan() || ttlsS != simulation_.caches().burstingTtlsS();
    }

    /// While nothing moves, each step is as long as all the quiet ones before it.
    double quietStepS() const {
        const Stores& stores = simulation_.stores();
        const std::vector<Retry>& retries = stores.table().retries().schedule().retries;
        const bool awaitsRetries = stores.anyFails() && !retries.empty() && quietS_ < retries.back().afterLast.maxS;
        if (awaitsRetries || simulation_.caches().isYoung(nowS_))
            return 0;
        const double ageS = cycles_.empty() ? nowS_ : std::min(nowS_, cycles_.back().periodS);
        return std::min({quietS_, stores.steadyForS(), simulation_.keys().isGrowing() ? growingShare * ageS : never});
    }

    /// A profile has hundreds of steps, so only those that leave the store in trouble are followed closely, in steps
    /// that double. One short step tells which.
    double longestAfterProfileStepS() const {
        return sinceProfileStepS_ == 0 || simulation_.stores().isUnwell() ? sinceProfileStepS_ : never;
    }

    void step(double toS) {
        prepare();
        if (interrupted_)
            return;
        while (handovers_.size() < handoversS_.size() && handoversS_[handovers_.size()] <= nowS_ + instantS)
            handovers_.push_back(simulation_.handOver(nowS_));
        const double movingS = std::min({pace_->longestStepS(nowS_), sinceChangeS_ * pace_->shareSinceChange,
                                         longestAfterProfileStepS(), 2 * sinceJumpS_});
        // Rates that follow a profile seldom stay still, so a step is kept from passing the end of a bank here too.
        const double bankS = sinceProfileStepS_ == never ? never : simulation_.stores().steadyForS();
        const double stepS = std::max({Pace::firstStepS, std::min(movingS, bankS), quietStepS()});
        const double eventS = std::min(simulation_.caches().nextTurnS(nowS_), planner().dueS());
        const Span planned{nowS_, std::min(endAt(nowS_ + stepS, toS), std::max(eventS, nowS_ + 2 * instantS))};
        if (simulation_.caches().burstTogether())
            repetition_.noteMeeting();
        if (!keepsDerived_)
            simulation_.dropDerived();
        quietS_ = simulation_.step(planned, stopS_) ? 0 : quietS_ + planned.lengthS();
        addToSample(simulation_.tally(), 1);
        if (simulation_.caches().cycleS() > 0)
            repetition_.addStep(simulation_.tally(), simulation_.store().answers());
        moveTo(planned.toS);
    }

    void moveTo(double plannedS) {
        const double beforeS = std::exchange(nowS_, stopS_ < plannedS - instantS ? stopS_ : plannedS);
        const double passedS = nowS_ - beforeS;
        sinceChangeS_ += passedS;
        sinceJumpS_ += passedS;
        repetition_.pass(passedS);
        sinceProfileStepS_ += passedS;
        checkpoint_->pass(std::min(1.0, nowS_ / recorder_->runEndS()));
    }

    Recorder* recorder_;
    const Pace* pace_;
    bool keepsDerived_;
    std::span<const double> handoversS_;
    const Checkpoint* checkpoint_;
    Timeline timeline_;
    Simulation simulation_;
    std::vector<Handover> handovers_;
    std::vector<Cycle> cycles_;  // the slowest first
    std::vector<Tally> samples_; // under way, the outermost first
    Repetition repetition_;
    Meetings meetings_;
    double nowS_ = 0;
    double stopS_ = never; // the next change, which no step's length may take into account
    double preparedS_ = -1;
    double sinceChangeS_ = 0;
    double sinceProfileStepS_ = never;
    double sinceJumpS_ = 0;    // since names or a stampede last moved the load while the store was in trouble
    double quietS_ = 0;        // for how long nothing has moved
    bool interrupted_ = false; // the cycles or the plan are no longer those that the stretch began with
};

} // namespace

std::vector<Handover> simulate(Run& run, Recorder& recorder, const Options& options, const Checkpoint& checkpoint) {
    Stepper stepper(run, recorder, options, checkpoint);
    stepper.run();
    run.resizes = stepper.planner().resizes();
    return stepper.takeHandovers();
}

} // namespace hotlab::fluid
