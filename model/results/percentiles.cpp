#include "model/results/percentiles.h"

#include "model/base/chance.h"
#include "model/base/limits.h"

#include <algorithm>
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
double quorumWithin(const Distribution& quorum, DoneBy doneBy) {
    std::array<double, limits::replicas> chances{};
    for (std::size_t copy = 0; copy < quorum.parts.size(); ++copy)
        chances[copy] = std::max(quorum.parts[copy].weight, 1e-9) * doneBy(copy);
    return quorumChance(quorum.op, quorum.needed, std::span(chances).first(quorum.parts.size()));
}

} // namespace

Percentiles::Percentiles(const Distributions& distributions, Mixture mixture) : distributions_(&distributions) {
    gatherTerms(mixture);
    double total = 0;
    for (const MixtureTerm& term : mixture)
        total += term.weight;
    for (const MixtureTerm& term : mixture)
        if (term.weight > 1e-9 * total)
            terms_.emplace_back(include(term.distribution, 0), term.weight / total);
    values_.resize(nodes_.size());
}

std::size_t Percentiles::include(DistributionId id, double laterS) {
    const Distribution& distribution = (*distributions_)[id];
    if (distribution.form == Distribution::Form::Later)
        return include(distribution.parts.front().distribution, laterS + distribution.time.fixedS);
    if (const auto known = included_.find({laterS, id}); known != included_.end())
        return known->second;
    std::vector<std::size_t> parts;
    parts.reserve(distribution.parts.size());
    for (const MixtureTerm& part : distribution.parts)
        parts.push_back(include(part.distribution, laterS));
    nodes_.push_back({&distribution, laterS, parts_.size()});
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    if (distribution.form == Distribution::Form::Quorum)
        nodes_.back().everAnswers = quorumWithin(distribution, [](std::size_t /*copy*/) { return 1.0; });
    return included_[{laterS, id}] = nodes_.size() - 1;
}

double Percentiles::cdfOf(const Node& node, double seconds) const {
    const Distribution& distribution = *node.distribution;
    const auto parts = std::span(parts_).subspan(node.firstPart, distribution.parts.size());
    double result = 0;
    switch (distribution.form) {
    case Distribution::Form::InShard:
        return shardCdf(distribution.time, seconds);
    case Distribution::Form::Mix:
        for (std::size_t i = 0; i < parts.size(); ++i)
            result += distribution.parts[i].weight * values_[parts[i]];
        return std::min(result, 1.0);
    case Distribution::Form::Slowest:
        result = 1;
        for (std::size_t i = 0; i < parts.size() && result > 1e-12; ++i)
            if (values_[parts[i]] < 1)
                result *= distribution.parts[i].weight == 1 ? values_[parts[i]]
                                                            : std::pow(values_[parts[i]], distribution.parts[i].weight);
        return result;
    case Distribution::Form::Quorum:
        if (const double first = values_[parts.front()];
            (first == 0 || first == 1) &&
            std::ranges::all_of(parts, [&](std::size_t part) { return values_[part] == first; }))
            return first;
        return std::min(1.0, quorumWithin(distribution, [&](std::size_t copy) { return values_[parts[copy]]; }) /
                                 node.everAnswers);
    case Distribution::Form::Between:
    case Distribution::Form::Later:
        break;
    }
    return twoUniformsCdf(seconds - distribution.time.fixedS, distribution.time.spreadS, distribution.time.serviceS);
}

double Percentiles::shareWithin(double seconds) {
    for (std::size_t i = 0; i < nodes_.size(); ++i)
        values_[i] = cdfOf(nodes_[i], seconds - nodes_[i].laterS);
    double share = 0;
    for (const auto& [node, weight] : terms_)
        share += weight * values_[node];
    return share;
}

double Percentiles::secondsAt(double share, double tolerance, double nearS) {
    constexpr double shortestS = 1e-12;
    constexpr double longestS = 1e30;
    if (terms_.empty() || (nearS <= 0 && shareWithin(0) >= share))
        return 0;
    double lowS = nearS > 0 ? nearS : 0.002;
    double highS = lowS;
    const bool isBelow = shareWithin(lowS) >= share;
    // Widen by ever larger factors until the answer is between the two, then halve. There may be steps in the way.
    for (double factor = 1 + tolerance; lowS > shortestS && highS < longestS; factor *= factor) {
        const double nextS = isBelow ? lowS / factor : highS * factor;
        (isBelow ? highS : lowS) = std::exchange(isBelow ? lowS : highS, nextS);
        if ((shareWithin(nextS) >= share) != isBelow)
            break;
    }
    if (isBelow && lowS <= shortestS && shareWithin(shortestS) >= share)
        return 0;
    while (highS > lowS * (1 + 1.001 * tolerance)) {
        const double middleS = std::sqrt(lowS * highS);
        (shareWithin(middleS) >= share ? highS : lowS) = middleS;
    }
    return std::sqrt(lowS * highS);
}

} // namespace hotlab
