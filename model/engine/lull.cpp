#include "model/engine/lull.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

/// A rate that moves by no more than this in a step is under 0.1% off at the end of a lull.
constexpr double stillShare = 1e-4;
constexpr double stepsInALull = 9.5;

} // namespace

bool Lull::note(std::span<const GroupFlow> flows, std::size_t hotKeys, Versions versions, double stepS) {
    constexpr std::size_t ratesEach = 3;
    std::vector<double> rates(ratesEach * (hotKeys + 1));
    for (std::size_t group = 0; group < flows.size(); ++group) {
        const std::span<double> its = std::span(rates).subspan(ratesEach * std::min(group, hotKeys));
        its[0] += flows[group].fetchesPerS;
        its[1] += flows[group].writes.sent;
        its[2] += flows[group].writes.increments + flows[group].writes.lost;
    }
    const double tolerance = stillShare * (1 + std::exchange(lastCoveredS_, 0) / stepS);
    const bool still = versions == versions_ && std::ranges::equal(rates, rates_, [&](double now, double before) {
                           return std::abs(now - before) <= tolerance * now;
                       });
    rates_ = std::move(rates);
    versions_ = versions;
    stepS_ = stepS;
    leftS_ = still ? stepsInALull * stepS : 0;
    return still;
}

double Lull::end() {
    leftS_ = 0;
    lastCoveredS_ += coveredS_;
    return std::exchange(coveredS_, 0);
}

} // namespace hotlab
