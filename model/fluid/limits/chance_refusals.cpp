#include "model/fluid/limits/chance_refusals.h"
#include "model/fluid/limits/capacity.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hotlab::fluid {

namespace {

/// The x other than 0 for which (e^x - 1) / x is `ratio`.
double decayForOneSize(double ratio) {
    constexpr int mostRounds = 30;
    // The function is convex, and Newton's method starts on the side from which it does not overshoot.
    double x = ratio > 1 ? 2 * std::log(ratio) : std::max(-1 / ratio, 4 * std::log(ratio) / ratio);
    for (int round = 0; round < mostRounds; ++round) {
        const double grown = std::expm1(x);
        const double step = (grown - ratio * x) / (grown + 1 - ratio);
        x -= step;
        if (std::abs(step) < 1e-6 * std::abs(x))
            break;
    }
    return x;
}

} // namespace

// The traffic counts as an even flow plus requests of one size, with the same three moments. Without a bound, the work
// ahead would pass the room with the chance T = C e^(-decay x room), by Cramer and Lundberg's approximation.
ChanceRefusals::ChanceRefusals(double load, const SizeMoments& sizes, double roomS) : roomS_(roomS) {
    constexpr double nearlyFull = 1e-3; // the formula is 0 / 0 at a load of exactly 1
    if (sizes.cubes <= 0)
        return;
    load_ = std::abs(1 - load) < nearlyFull ? 1 - nearlyFull : load;
    const double idle = 1 - load_;
    const double sizeS = sizes.cubes / sizes.squares;
    const double ofLarge = std::min(load_, sizes.squares / sizeS);
    if (ofLarge + idle < nearlyFull || ofLarge < 1e-12) // the even flow alone fills it, or is all that there is
        return;
    // At this decay or more nothing is refused by chance, and most shards are that far from their limit.
    const double farDecay = std::copysign(negligibleDecay * sizeS / roomS, idle);
    if (std::abs(idle / ofLarge) > std::abs(std::expm1(farDecay) / farDecay - 1))
        return;
    const double x = decayForOneSize(1 + idle / ofLarge);
    decayPerS_ = x / sizeS;
    tail_ = idle / (ofLarge * std::expm1(x) - idle);
    share_ = std::min(ofLarge, shareWith(roomS));
}

// With the bound, (1 - load) T / (1 - load T) of all requests are refused, on either side of a load of 1.
double ChanceRefusals::shareWith(double roomS) const {
    if (std::abs(decayPerS_) * roomS > negligibleDecay)
        return 0;
    const double tail = tail_ * std::exp(-decayPerS_ * roomS);
    const double refused = (1 - load_) * tail / (1 - load_ * tail);
    return std::clamp(1 - (1 - refused) * std::max(1.0, load_), 0.0, 1.0);
}

// A request that comes back later has in effect waited in line, so its delay counts as that much more room.
double ChanceRefusals::refusedAgain(const RetrySchedule& schedule) const {
    constexpr std::array thirds{1.0 / 6, 0.5, 5.0 / 6};
    if (share_ == 0 || schedule.retries.empty())
        return 0;
    const SummedDelay& delay = schedule.retries.back().afterFirst;
    double atLast = 0;
    for (const double wide : thirds)
        for (const double narrow : thirds)
            atLast += shareWith(roomS_ + delay.minS + wide * delay.wideS + narrow * delay.narrowS) / 9;
    return std::pow(atLast / shareWith(roomS_), 1 / static_cast<double>(schedule.retries.size()));
}

} // namespace hotlab::fluid
