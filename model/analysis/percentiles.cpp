#include "model/analysis/percentiles.h"

#include "model/capacity/replication.h"
#include "model/traffic/delay_line.h"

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

} // namespace

Percentiles::Percentiles(const LatencyLaws& laws, Mixture mixture) : laws_(&laws) {
    gatherTerms(mixture);
    double total = 0;
    for (const LawTerm& term : mixture)
        total += term.weight;
    for (const LawTerm& term : mixture)
        if (term.weight > 1e-9 * total)
            terms_.emplace_back(include(term.law, 0), term.weight / total);
    values_.resize(nodes_.size());
}

std::size_t Percentiles::include(LawId id, double laterS) {
    const Law& law = (*laws_)[id];
    if (law.form == Law::Form::Later)
        return include(law.parts.front().law, laterS + law.time.fixedS);
    std::unordered_map<LawId, std::size_t>& included = included_[laterS];
    if (const auto known = included.find(id); known != included.end())
        return known->second;
    std::vector<std::size_t> parts;
    parts.reserve(law.parts.size());
    for (const LawTerm& part : law.parts)
        parts.push_back(include(part.law, laterS));
    nodes_.push_back({&law, laterS, parts_.size()});
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    return included[id] = nodes_.size() - 1;
}

double Percentiles::cdfOf(const Law& law, std::span<const std::size_t> parts, double seconds) const {
    double result = 0;
    switch (law.form) {
    case Law::Form::InShard:
        return shardCdf(law.time, seconds);
    case Law::Form::Mix:
        for (std::size_t i = 0; i < parts.size(); ++i)
            result += law.parts[i].weight * values_[parts[i]];
        return std::min(result, 1.0);
    case Law::Form::Slowest:
        result = 1;
        for (std::size_t i = 0; i < parts.size() && result > 1e-12; ++i)
            if (values_[parts[i]] < 1)
                result *=
                    law.parts[i].weight == 1 ? values_[parts[i]] : std::pow(values_[parts[i]], law.parts[i].weight);
        return result;
    case Law::Form::Quorum: {
        std::array<double, limits::replicas> ever{};
        std::array<double, limits::replicas> byNow{};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            ever[i] = std::max(law.parts[i].weight, 1e-9);
            byNow[i] = ever[i] * values_[parts[i]];
        }
        return std::min(1.0, quorumChance(law.op, law.needed, std::span(byNow).first(parts.size())) /
                                 quorumChance(law.op, law.needed, std::span(ever).first(parts.size())));
    }
    case Law::Form::Between:
    case Law::Form::Later:
        break;
    }
    return twoUniformsCdf(seconds - law.time.fixedS, law.time.spreadS, law.time.serviceS);
}

double Percentiles::shareWithin(double seconds) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Node& node = nodes_[i];
        values_[i] =
            cdfOf(*node.law, std::span(parts_).subspan(node.firstPart, node.law->parts.size()), seconds - node.laterS);
    }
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
