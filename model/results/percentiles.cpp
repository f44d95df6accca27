#include "model/results/percentiles.h"

#include "model/base/chance.h"
#include "model/base/limits.h"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

/// The chance that an exponential of this mean, plus a uniform delay of up to `spreadS`, is longer than x.
double outlasts(double meanS, double spreadS, double x) {
    if (x > spreadS + 30 * meanS)
        return 0;
    if (spreadS < 1e-6 * meanS || spreadS == 0)
        return meanS > 0 ? std::exp(-x / meanS) : 0;
    const double stillDelayed = std::max(0.0, spreadS - x);
    if (meanS == 0)
        return stillDelayed / spreadS;
    return (stillDelayed + meanS * (std::exp(-std::max(0.0, x - spreadS) / meanS) - std::exp(-x / meanS))) / spreadS;
}

double shardCdf(const ShardTime& time, double seconds) {
    const double x = seconds - time.fixedS;
    if (x < 0)
        return 0;
    if (seconds >= time.mostS)
        return 1;
    // The sum of two exponentials is a weighted difference of them, which equal means would make singular.
    const double queueS =
        std::abs(time.queueS - time.serviceS) < 1e-4 * time.serviceS ? 1.0001 * time.serviceS : time.queueS;
    const double ofQueue = queueS > 0 ? time.busy * queueS / (queueS - time.serviceS) : 0;
    return std::clamp(1 - (1 - ofQueue) * outlasts(time.serviceS, time.spreadS, x) -
                          ofQueue * outlasts(queueS, time.spreadS, x),
                      0.0, 1.0);
}

/// The chance that enough copies have answered, given the chance for each that it has, if it ever does.
template <typename DoneBy>
double quorumWithin(const Distribution& quorum, std::span<const MixtureTerm> copies, DoneBy doneBy) {
    std::array<double, limits::replicas> chances; // NOLINT(*-member-init): clearing it would take as long as the rest
    for (std::size_t copy = 0; copy < copies.size(); ++copy)
        chances[copy] = std::max(copies[copy].weight, 1e-9) * doneBy(copy);
    return quorumChance(quorum.op, quorum.needed, std::span(chances).first(copies.size()));
}

double weightOf(const Mixture& mixture) {
    double total = 0;
    for (const MixtureTerm& term : mixture)
        total += term.weight;
    return total;
}

/// A term of a long run may mix hundreds of places, and there may be a term for each step. Where the terms have too
/// many parts in all, keeps the heavy ones, and a systematic sample of those that are light for their number of parts.
void thinOut(Mixture& mixture, const Distributions& distributions) {
    constexpr double mostParts = 150'000;
    const auto partsIn = [&](DistributionId id) {
        const bool isLater = distributions[id].form == Distribution::Form::Later;
        return 1 + static_cast<double>(
                       distributions.partsOf(isLater ? distributions.partsOf(id).front().distribution : id).size());
    };
    double parts = 0;
    for (const MixtureTerm& term : mixture)
        parts += partsIn(term.distribution);
    if (parts <= mostParts)
        return;
    const double totalWeight = weightOf(mixture);
    double owed = 0;
    for (MixtureTerm& term : mixture)
        if (const double leastWeight = partsIn(term.distribution) * totalWeight / mostParts;
            term.weight < leastWeight) {
            owed += term.weight / leastWeight;
            term.weight = owed >= 0.5 ? leastWeight : 0;
            owed -= term.weight / leastWeight;
        }
}

} // namespace

void Percentiles::setMixture(Mixture mixture) {
    nodes_.clear();
    parts_.clear();
    gatherTerms(mixture);
    thinOut(mixture, *distributions_);
    std::erase_if(mixture,
                  [least = 1e-9 * weightOf(mixture)](const MixtureTerm& term) { return term.weight <= least; });
    const double total = weightOf(mixture);

    // Terms that are shifted by nearly the same delay share their nodes. Distributions tells them no better apart.
    constexpr double sameDelay = 1 + 1.0 / 256;
    const auto delayOf = [this](const MixtureTerm& term) {
        const Distribution& distribution = (*distributions_)[term.distribution];
        return distribution.form == Distribution::Form::Later ? distribution.time.fixedS : 0;
    };
    const auto delayed = std::stable_partition(mixture.begin(), mixture.end(),
                                               [&](const MixtureTerm& term) { return delayOf(term) == 0; });
    std::ranges::stable_sort(delayed, mixture.end(), {}, delayOf);
    double laterS = 0;
    for (const MixtureTerm& term : mixture) {
        laterS = delayOf(term) > sameDelay * laterS ? delayOf(term) : laterS;
        addWeight(laterS > 0 ? distributions_->partsOf(term.distribution).front().distribution : term.distribution,
                  laterS, term.weight / total);
    }
    values_.resize(nodes_.size());
}

/// A mix within the mixture needs no node: its parts take its weight.
void Percentiles::addWeight(DistributionId id, double laterS, double weight) {
    if ((*distributions_)[id].form == Distribution::Form::Mix) {
        for (const MixtureTerm& part : distributions_->partsOf(id))
            addWeight(part.distribution, laterS, weight * part.weight);
        return;
    }
    const NodeIndex node = include(id, laterS);
    nodes_[node].weight += weight;
}

Percentiles::NodeIndex Percentiles::include(DistributionId id, double laterS) {
    if (const NodeIndex last = nodeOf_[id];
        last < nodes_.size() && nodes_[last].distribution == id && nodes_[last].laterS == laterS)
        return last;
    const std::span<const MixtureTerm> parts = distributions_->partsOf(id);
    Node node{id, static_cast<NodeIndex>(parts_.size()), laterS};
    parts_.resize(parts_.size() + parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const NodeIndex part = include(parts[i].distribution, laterS);
        parts_[node.firstPart + i] = part;
    }
    if (const Distribution& distribution = (*distributions_)[id]; distribution.form == Distribution::Form::Quorum)
        node.everAnswers = quorumWithin(distribution, parts, [](std::size_t /*copy*/) { return 1.0; });
    nodes_.push_back(node);
    return nodeOf_[id] = static_cast<NodeIndex>(nodes_.size() - 1);
}

double Percentiles::cdfOf(const Node& node, double seconds) const {
    const Distribution& distribution = (*distributions_)[node.distribution];
    const std::span<const MixtureTerm> parts = distributions_->partsOf(node.distribution);
    const auto valueOf = [&](std::size_t part) { return values_[parts_[node.firstPart + part]]; };
    double result = 0;
    switch (distribution.form) {
    case Distribution::Form::InShard:
        return shardCdf(distribution.time, seconds);
    case Distribution::Form::Mix:
        for (std::size_t i = 0; i < parts.size(); ++i)
            result += parts[i].weight * valueOf(i);
        return std::min(result, 1.0);
    case Distribution::Form::Slowest:
        result = 1;
        for (std::size_t i = 0; i < parts.size() && result > 1e-12; ++i)
            if (valueOf(i) < 1)
                result *= parts[i].weight == 1 ? valueOf(i) : std::pow(valueOf(i), parts[i].weight);
        return result;
    case Distribution::Form::Quorum:
        return std::min(1.0, quorumWithin(distribution, parts, valueOf) / node.everAnswers);
    case Distribution::Form::Between:
    case Distribution::Form::Later: // only ever a term of the whole mixture
        break;
    }
    return twoUniformsCdf(seconds - distribution.time.fixedS, distribution.time.spreadS, distribution.time.serviceS);
}

/// Tries a time that may still be the answer, which makes it the low or the high end of those that may. Returns by how
/// much it is too long, as a logarithm of the share that is not done, because that is a straight line in an exponential
/// tail.
double Percentiles::narrow(double seconds, double share) {
    double done = settledShare_;
    for (const OpenNode& open : open_) {
        const Node& node = nodes_[open.node];
        done += node.weight * (values_[open.node] = cdfOf(node, seconds - node.laterS));
    }
    // A CDF never falls, so one that is the same at both ends need not be worked out again.
    constexpr double sameValue = 1e-10;
    const auto end = done >= share ? &OpenNode::atHigh : &OpenNode::atLow;
    std::size_t kept = 0;
    for (OpenNode open : open_) {
        open.*end = values_[open.node];
        if (open.atHigh - open.atLow > sameValue)
            open_[kept++] = open;
        else
            settledShare_ += nodes_[open.node].weight * values_[open.node];
    }
    open_.resize(kept);
    // Never 0: where the CDF is level at the share, the answer is where that stretch starts.
    const double excess = std::abs(std::log((1 - share) / std::max(1 - done, 1e-4 * (1 - share)))) + 1e-12;
    return done >= share ? excess : -excess;
}

double Percentiles::secondsAt(double share, double tolerance, std::optional<double> guessS) {
    constexpr double shortestS = 1e-12;
    constexpr double longestS = 1e30;
    constexpr double usualS = 0.002;
    settledShare_ = 0;
    open_.resize(nodes_.size());
    for (NodeIndex node = 0; node < open_.size(); ++node)
        open_[node] = {node};
    if (nodes_.empty() || (guessS == 0.0 && narrow(0, share) > 0))
        return 0;

    // Widen by ever larger factors until the answer is between two times. The search is in their logarithms.
    struct Tried {
        double logS;
        double excess;
    };
    const auto excessAt = [&](double logS) { return narrow(std::exp(logS), share); };
    const bool hasGuess = guessS.value_or(0) > 0;
    const double logTolerance = std::log1p(tolerance);
    Tried high{std::log(hasGuess ? *guessS : usualS), 0};
    high.excess = excessAt(high.logS);
    Tried low = high;
    for (double stride = hasGuess ? logTolerance : 0.5; low.excess > 0 || high.excess < 0; stride *= 2) {
        if (low.logS < std::log(shortestS) || high.logS > std::log(longestS))
            return low.excess > 0 ? 0 : longestS;
        if (low.excess > 0)
            high = std::exchange(low, {low.logS - stride, excessAt(low.logS - stride)});
        else
            low = std::exchange(high, {high.logS + stride, excessAt(high.logS + stride)});
    }
    const auto isNarrow = [&](double from, double to) { return to - from <= 1.001 * logTolerance; };
    std::uintmax_t mostTries = 200;
    const auto [fromLogS, toLogS] =
        boost::math::tools::toms748_solve(excessAt, low.logS, high.logS, low.excess, high.excess, isNarrow, mostTries);
    return std::exp((fromLogS + toLogS) / 2);
}

} // namespace hotlab
