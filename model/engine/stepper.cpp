#include "model/engine/stepper.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

/// After a change or a jump in a rate, steps start this short and then grow, so that what follows it is the same in a
/// minute's run and in a year's.
constexpr double firstStepS = 0.1;
constexpr double longestFirstStepS = 1; // at either end of a ramp
constexpr double stepsInARamp = 16;
constexpr int turnsInASample = 4;
constexpr double mostTurnsStepped = 8;
constexpr double effortOfAFrame = 30000;

} // namespace

Stepper::Stepper(Run& run, Checkpoint checkpoint)
    : checkpoint_(std::move(checkpoint)), timeline_(run.scenario), engine_(timeline_.settings(), run, checkpoint_) {}

void Stepper::runFrame(double toS) {
    affordable_ += effortOfAFrame;
    if (canRepeat(toS)) {
        engine_.repeatFrame({nowS_, toS}, cycles_.front().periodS);
        nowS_ = toS;
        passCheckpoint();
        return;
    }
    affordable_ = std::min(affordable_, engine_.effort() + effortOfAFrame);
    frameS_ = toS - nowS_;
    skippedS_ = 0;
    engine_.recorder().beginFrame({nowS_, toS});
    do {
        const double endS = beginStretch(toS);
        advance(endS, 0);
        interrupted_ = false;
    } while (!reached(toS));
    steppedUntilS_ = nowS_ = toS;
    engine_.endFrame();
}

/// A frame that was dear although it was only a sample may stand for the next few, well after the last change and
/// while nothing is about to give way.
bool Stepper::canRepeat(double toS) const {
    const Store& store = engine_.store();
    const bool wasSample = frameS_ > 1 && skippedS_ > frameS_ / 3 && !cycles_.empty() &&
                           cycles_.front().periodS * mostTurnsStepped < frameS_;
    return engine_.effort() > affordable_ && wasSample && changedAtS_ < steppedUntilS_ - 2 * frameS_ &&
           toS - steppedUntilS_ < (steppedUntilS_ - changedAtS_) / 4 && timeline_.nextEventS() > toS &&
           timeline_.shortestRampS() == never &&
           std::min(store.capacity().steadyForS(), store.splitDueInS(2 * cycles_.back().periodS)) >
               toS - steppedUntilS_;
}

/// A stretch is a time under one set of settings. Returns its end.
double Stepper::beginStretch(double frameEndS) {
    const double rampStepBeforeS = timeline_.shortestRampS() / stepsInARamp;
    if (timeline_.nextEventS() <= nowS_ + instantS)
        changedAtS_ = nowS_;
    const bool changed = timeline_.advanceTo(nowS_ + instantS) || preparedS_ < 0;
    const double rampStepS = timeline_.shortestRampS() / stepsInARamp;
    // Nothing jumps where a ramp starts or ends, so its own steps are short enough there.
    if (changedAtS_ == nowS_)
        firstStretchS_ = timeline_.jumped() || nowS_ == 0
                             ? firstStepS
                             : std::clamp(std::min(rampStepBeforeS, rampStepS), firstStepS, longestFirstStepS);
    const bool settled = !changed && cycles_.empty() && engine_.atRest();
    double endS =
        std::min({timeline_.nextEventS(), settled ? never : nowS_ + std::max(firstStretchS_, nowS_ - changedAtS_),
                  nowS_ + rampStepS});
    // A timer that has outlasted the quickest cycle is not waiting for that cycle to end it.
    endS = std::min(endS, nowS_ + engine_.store().splitDueInS(cycles_.empty() ? 0 : 2 * cycles_.back().periodS));
    if (endS > frameEndS - std::min(1e-4, 0.01 * (frameEndS - nowS_)) && timeline_.nextEventS() >= frameEndS - instantS)
        endS = frameEndS;
    endS = std::max(endS, nowS_ + 2 * instantS);
    if (timeline_.shortestRampS() != never)
        timeline_.advanceTo((nowS_ + endS) / 2);
    if (changed) {
        engine_.configure(nowS_);
        preparedS_ = -1;
    }
    prepare();
    findCycles(endS - nowS_);
    interrupted_ = false;
    return endS;
}

void Stepper::findCycles(double lengthS) {
    const Settings& settings = timeline_.settings();
    const Mitigations& mitigations = settings.mitigations;
    cycles_.clear();
    if (mitigations.bucket.sizeS > 0)
        cycles_.push_back({Cycle::Buckets, mitigations.bucket.sizeS});
    static const KindSet indexed = fieldAt("/cluster/index/key").setting->kinds;
    if (std::ranges::any_of(settings.workload.hotKeys, &HotKey::timestamp) ||
        (indexed.has(settings.cluster.kind) && settings.cluster.index.key == IndexKey::Time))
        cycles_.push_back({Cycle::Timestamps, settings.workload.timestampS});
    double hoppingBelowS = 0;
    for (const Cycle& cycle : cycles_)
        if (lengthS > mostTurnsStepped * cycle.periodS)
            hoppingBelowS = std::max(hoppingBelowS, cycle.periodS);
    engine_.setHoppingBelow(hoppingBelowS);
    if (mitigations.salt.choice == SaltChoice::Weekday)
        cycles_.push_back({Cycle::Weekdays, 7 * dayS});
    if (engine_.caches().cycleS() > 0)
        cycles_.push_back({Cycle::Bursts, engine_.caches().cycleS()});
    std::ranges::stable_sort(cycles_, std::greater<>(), &Cycle::periodS);
}

double Stepper::nextEventS(const Cycle& cycle) const {
    switch (cycle.of) {
    case Cycle::Buckets:
        return nextBucketEventS(timeline_.settings().mitigations.bucket, nowS_);
    case Cycle::Timestamps:
        return nextPeriodS(nowS_, cycle.periodS);
    case Cycle::Weekdays:
        return nextPeriodS(nowS_, dayS);
    case Cycle::Bursts:
        break;
    }
    return engine_.caches().nextTurnS();
}

void Stepper::advance(double toS, std::size_t level) {
    while (!reached(toS)) {
        if (level == cycles_.size()) {
            step(toS);
            continue;
        }
        const bool manyTurns = toS - nowS_ > mostTurnsStepped * cycles_[level].periodS;
        finishTurn(toS, level);
        if (manyTurns && !reached(toS))
            sample(toS, level);
    }
}

void Stepper::finishTurn(double toS, std::size_t level) {
    const Cycle& cycle = cycles_[level];
    const bool byClock = cycle.of != Cycle::Bursts;
    const double turnEndS = byClock ? std::min(toS, nextPeriodS(nowS_, cycle.periodS)) : toS;
    do {
        prepare();
        const double eventS = std::max(nextEventS(cycle), nowS_ + 2 * instantS);
        advance(eventS > turnEndS - instantS ? turnEndS : eventS, level + 1);
    } while (!reached(turnEndS) && (byClock || !engine_.caches().startsCycle(nowS_)));
}

void Stepper::sample(double toS, std::size_t level) {
    Tally& tally = engine_.recorder().tally();
    Tally before = std::exchange(tally, tally.blank());
    const double startS = nowS_;
    for (int turn = 0; turn < turnsInASample && !reached(toS); ++turn)
        finishTurn(toS, level);
    Tally sampled = std::exchange(tally, std::move(before));
    // Whole turns are skipped, so the cycle goes on from where it was.
    const double turnS =
        cycles_[level].of == Cycle::Bursts ? (nowS_ - startS) / turnsInASample : cycles_[level].periodS;
    const double skippedS = reached(toS) ? 0 : std::floor((toS - nowS_ + instantS) / turnS) * turnS;
    if (skippedS > 0) {
        sampled.evenOutHopping(*engine_.store().layout());
        const auto inner = std::span(cycles_).subspan(level);
        engine_.skip(sampled, nowS_, skippedS, turnS, std::ranges::count(inner, Cycle::Bursts, &Cycle::of) > 0);
    }
    tally.add(sampled, skippedS > 0 ? 1 + skippedS / sampled.seconds : 1);
    nowS_ += skippedS;
    skippedS_ += skippedS;
}

void Stepper::prepare() {
    if (std::exchange(preparedS_, nowS_) == nowS_)
        return;
    const LayoutPtr layout = engine_.store().layout();
    const bool hadBursts = engine_.caches().cycleS() > 0;
    const bool jumped = engine_.prepare(nowS_);
    interrupted_ = interrupted_ || layout != engine_.store().layout() || hadBursts != (engine_.caches().cycleS() > 0);
    if (jumped && (engine_.store().anyTroubled() || engine_.store().anyFails()))
        longestStepS_ = firstStepS;
}

void Stepper::step(double toS) {
    prepare();
    if (interrupted_)
        return;
    const Store& store = engine_.store();
    double stepS = std::min({longestStepS_, store.splitDueInS(0), store.capacity().steadyForS()});
    if (engine_.keys().isGrowing())
        stepS = std::min(stepS, std::max(firstStepS, (cycles_.empty() ? nowS_ : cycles_.back().periodS) / 12));
    const double endS = std::min(nowS_ + stepS * 1.01 >= toS ? toS : nowS_ + stepS,
                                 std::max(engine_.caches().nextTurnS(), nowS_ + 2 * instantS));
    engine_.step(nowS_, endS);
    longestStepS_ = engine_.atRest() ? never : longestStepS_ + 2 * (endS - nowS_);
    nowS_ = endS;
    passCheckpoint();
}

} // namespace hotlab
