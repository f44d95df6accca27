#pragma once

#include "model/plan/plan.h"

#include <algorithm>

namespace hotlab::fluid {

/// A rate, and how many seconds of it can be saved up.
struct Allowance {
    Allowance() = default;
    Allowance(const Tier& tier, const Resource& bucket) : perS(tier.perSOf(bucket)), size(perS * bucket.burstS) {}

    double perS = never;
    double size = 0;
};

/// A token bucket. It counts what has been spent, so it starts full.
class UnitBank {
public:
    /// The highest rate that it can keep up for a step.
    double mostPerS(const Allowance& allowance, double stepS) const { return allowance.perS + left(allowance) / stepS; }

    void spend(const Allowance& allowance, double perS, double stepS, double swingS = 0) {
        const double least = std::min({spent_, allowance.size, swingS > 0 ? allowance.perS * swingS : 0});
        spent_ = std::clamp(spent_ + (perS - allowance.perS) * stepS, least, allowance.size);
    }

    double shareLeft(const Allowance& allowance) const {
        return allowance.size > 0 ? left(allowance) / allowance.size : 1;
    }

    /// Until it is empty; `never` if it is already.
    double lastsS(const Allowance& allowance, double perS) const {
        const double forS = perS > allowance.perS ? left(allowance) / (perS - allowance.perS) : never;
        return forS > limits::shortestS ? forS : never;
    }

private:
    double left(const Allowance& allowance) const { return std::max(0.0, allowance.size - spent_); }

    double spent_ = 0;
};

/// From this share of its rate on, a token bucket is at its limit.
constexpr double bindingShare = 0.999;

} // namespace hotlab::fluid
