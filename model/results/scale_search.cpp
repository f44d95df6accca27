#include "model/results/scale_search.h"

#include <algorithm>

namespace hotlab {

namespace {

constexpr double widestFactor = 1e6;
constexpr double longestStride = 100;
/// How near to the edge the search comes.
constexpr double scaleTolerance = 0.005;
/// These grow about as the traffic does. The others are steep, and 0 far from their edge.
constexpr std::array proportionalSignals{ShardLoad, IndexLoad, TableLoad, Contents};

} // namespace

double fullestShareOf(const Run& run, const Thresholds& thresholds) {
    double share = 0;
    for (const Signal signal : proportionalSignals)
        share = std::max(share, worstOf(run, signal) / thresholds[signal]);
    return share;
}

Scenario withTrafficScaled(Scenario scenario, double factor) {
    scenario.start.scale *= factor;
    for (Change& change : scenario.changes)
        for (Assignment& assignment : change.set)
            if (assignment.pointer == "/workload/scale")
                std::get<double>(assignment.value) *= factor;
    return scenario;
}

ScaleSearch::ScaleSearch(Scenario scenario, const Standard& standard, const Judgement& judgement, Checkpoint checkpoint)
    : scenario_(std::move(scenario)), standard_(standard), judgement_(judgement),
      checkpoint_(std::move(checkpoint)), runs_{{1, judgement.fluidRun()}} {}

const std::shared_ptr<const Run>& ScaleSearch::runAt(double factor) {
    constexpr int frames = 30; // only to name the limit
    std::shared_ptr<const Run>& run = runs_[factor];
    if (!run)
        run = runToHorizon(withTrafficScaled(scenario_, factor), standard_.horizonS,
                           {.frames = frames,
                            .checkpoint = checkpoint_,
                            .withLatency = false,
                            .outageShare = standard_.outageShare()});
    return run;
}

// Each signal is taken to go on as a power of the traffic, through the two runs nearest to the edge. The first to reach
// its threshold gives the guess.
double ScaleSearch::nextFactor(const Thresholds& thresholds, double under, double over) const {
    const auto near = runs_.find(over == never ? under : over);
    const auto before = near == runs_.begin() ? std::next(near) : std::prev(near);
    double guess = near->first * (over == never ? longestStride : 1);
    for (std::size_t index = 0; index < SignalCount; ++index) {
        const auto signal = static_cast<Signal>(index);
        const double share = thresholds[signal] == never ? 0 : worstOf(*near->second, signal) / thresholds[signal];
        if (share == 0 || (over != never && share <= 1))
            continue;
        const double other = before == runs_.end() ? 0 : worstOf(*before->second, signal) / thresholds[signal];
        const bool isProportional = std::ranges::count(proportionalSignals, signal) > 0;
        if (other > 0 && (isProportional || over != never)) {
            const double power = std::log(share / other) / std::log(near->first / before->first);
            const double stride = std::pow(share, -1 / std::max(power, 0.05));
            guess = std::min(guess, near->first * std::clamp(stride, 1 / longestStride, longestStride));
        } else if (isProportional) {
            guess = std::min(guess, near->first / share);
        }
    }
    if (guess >= over) // requests fail before a limit: at its very edge, or well before it
        guess = under > 0 ? std::sqrt(under * over)
                          : over * (fullestShareOf(*near->second, thresholds) > 0.99 ? 0.97 : 0.5);
    return guess * (1 - scaleTolerance / 2);
}

ScaleSearch::Edge ScaleSearch::proposedEdge(const Thresholds& thresholds) {
    constexpr int mostRounds = 24;
    const auto fails = [&](const auto& entry) {
        return hasOwnIncident(*entry.second, entry.second->whole(), thresholds);
    };
    for (int round = 0;; ++round) {
        const auto failing = std::find_if(fails(*runs_.find(1)) ? runs_.begin() : runs_.find(1), runs_.end(), fails);
        const double over = failing == runs_.end() ? never : failing->first;
        const double under = failing == runs_.begin() ? 0 : std::prev(failing)->first;
        if (under >= widestFactor)
            return {never, 0, runs_[under]};
        if (const double filled = under > 0 ? fullestShareOf(*runs_[under], thresholds) : 0;
            filled > 1 - scaleTolerance)
            return {under, std::max(filled, under / over), runs_[under]};
        if (over < under * (1 + scaleTolerance) || over <= 1 / widestFactor || round == mostRounds)
            return {under, 0, runs_[over == never ? under : over]};
        // Halving is slow but sure, so it takes over where the guesses are not.
        const bool halves = under > 0 && over != never && round > 3 && round % 2 == 0;
        const double next = halves ? std::sqrt(under * over) : nextFactor(thresholds, under, over);
        const double least = under * (1 + 0.9 * scaleTolerance);
        runAt(std::clamp(std::max(least, next), 1 / widestFactor, widestFactor));
    }
}

ScaleSearch::Edge ScaleSearch::edgeOf(const Thresholds& thresholds, double mostAttempts) {
    const Run& own = *judgement_.run;
    const bool failsAsItIs = hasIncident(own, own.whole(), thresholds);
    const bool failsOnlyByCounts = failsAsItIs && !hasOwnIncident(*runs_[1], own.whole(), thresholds);
    if (standard_.maxFailed || (failsOnlyByCounts && failsByCounts_ > 1)) {
        failsByCounts_ = failsOnlyByCounts ? 1 : never;
        failingByCounts_ = own.failingStretches.empty() ? judgement_.run : own.failingStretches.front();
    }
    const Edge edge = failsOnlyByCounts ? Edge{1, 0, runs_[1]} : proposedEdge(thresholds);
    const bool isFinal = standard_.engine == EngineChoice::Fluid || edge.under == 0 || edge.under == never;
    return isFinal ? edge : confirmedEdge(edge, thresholds, mostAttempts);
}

// Where the events engine fails the proposal, it is lowered in ever longer strides.
ScaleSearch::Edge ScaleSearch::confirmedEdge(const Edge& proposed, const Thresholds& thresholds, double mostAttempts) {
    // A pass under a bound on failures says nothing of other thresholds.
    const bool holdsAsItIs =
        judgement_.passes() && (!standard_.maxFailed || thresholds.most == standard_.thresholds().most);
    for (const double share : {1.0, 0.98, 0.94, 0.86, 0.7, 0.5, 0.25, 0.1, 0.01, 0.001}) {
        const double factor = proposed.under * share;
        if (factor <= 1 && holdsAsItIs)
            return share == 1 ? proposed : Edge{1, 0, runs_[1], failingByCounts_};
        if (factor >= failsByCounts_)
            continue;
        const std::shared_ptr<const Run>& run = runAt(factor);
        if (hasOwnIncident(*run, run->whole(), thresholds))
            continue;
        const std::shared_ptr<const Run> failing = failureByCounts(run, thresholds, mostAttempts, checkpoint_);
        if (!failing)
            return share == 1 ? proposed : Edge{factor, 0, run, failingByCounts_};
        std::tie(failsByCounts_, failingByCounts_) = std::pair{factor, failing};
    }
    return {0, 0, proposed.nearest, failingByCounts_};
}

} // namespace hotlab
