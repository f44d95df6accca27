#include "model/run/distributions.h"

#include "model/base/chance.h"

#include <algorithm>

namespace hotlab {
namespace {

/// The same for any order of the parts.
std::uint64_t keyOf(const Distribution& distribution, std::span<const MixtureTerm> parts) {
    const ShardTime& time = distribution.time;
    // What is small beside the rest of the time need not tell two distributions apart.
    const double floorS = time.fixedS / 128;
    const std::uint64_t form = static_cast<std::uint64_t>(distribution.form) + 8 * distribution.op +
                               16 * static_cast<std::uint64_t>(distribution.needed);
    const std::uint64_t first =
        coarse(time.fixedS, 7) << 40U | coarse(time.mostS, 7) << 20U | coarse(time.spreadS + floorS, 4);
    const std::uint64_t second = coarse(time.serviceS + floorS, 5) << 44U | coarse(time.busy + 0.25, 3) << 28U |
                                 coarse(time.queueS + floorS, 4) << 10U | form;
    std::uint64_t ofParts = 0;
    for (const MixtureTerm& term : parts)
        ofParts += mixedBits(coarse(term.weight, 6) << 32U | term.distribution);
    return mixedBits((mixedBits(first) + second) ^ ofParts);
}

} // namespace

void addTerm(Mixture& mixture, DistributionId distribution, double weight) {
    if (weight <= 0)
        return;
    const auto recent = mixture.end() - std::min<std::ptrdiff_t>(8, std::ssize(mixture));
    const auto same = std::ranges::find(recent, mixture.end(), distribution, &MixtureTerm::distribution);
    if (same == mixture.end())
        mixture.push_back({distribution, weight});
    else
        same->weight += weight;
}

void gatherTerms(Mixture& mixture) {
    std::ranges::sort(mixture, {}, &MixtureTerm::distribution);
    std::size_t kept = 0;
    for (const MixtureTerm& term : mixture) {
        if (kept > 0 && mixture[kept - 1].distribution == term.distribution)
            mixture[kept - 1].weight += term.weight;
        else
            mixture[kept++] = term;
    }
    mixture.resize(kept);
}

DistributionId Distributions::add(const Distribution& distribution, std::span<const MixtureTerm> parts) {
    const auto [known, isNew] = known_.try_emplace(keyOf(distribution, parts), static_cast<DistributionId>(size()));
    if (isNew) {
        distributions_.push_back(distribution);
        parts_.insert(parts_.end(), parts.begin(), parts.end());
        firstParts_.push_back(parts_.size());
    }
    return known->second;
}

DistributionId Distributions::addCombined(Distribution::Form form, std::span<MixtureTerm> parts) {
    indexOfPart_.resize(distributions_.size());
    std::uint32_t kept = 0;
    for (const MixtureTerm part : parts) {
        std::uint32_t& index = indexOfPart_[part.distribution];
        if (index < kept && parts[index].distribution == part.distribution)
            parts[index].weight += part.weight;
        else
            parts[index = kept++] = part;
    }
    parts = parts.first(kept);
    double total = 0;
    for (const MixtureTerm& part : parts)
        total += part.weight;
    if (total <= 0)
        return instant;
    if (parts.size() == 1 && (form == Distribution::Form::Mix || total == 1))
        return parts.front().distribution;
    if (form == Distribution::Form::Mix)
        for (MixtureTerm& part : parts)
            part.weight /= total;
    return add({.form = form}, parts);
}

} // namespace hotlab
