#pragma once

#include "model/scenario/timeline.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {

/// A rate, and how many seconds of it can be saved up.
struct Allowance {
    double perS = never;
    double savedS = 0;

    double size() const { return savedS > 0 ? perS * savedS : 0; }
};

/// A token bucket. It counts what has been spent, so it starts full.
class UnitBank {
public:
    /// The highest rate that it can keep up for a step.
    double mostPerS(const Allowance& allowance, double stepS) const { return allowance.perS + left(allowance) / stepS; }
    /// Returns whether what is left has moved by more than rounding.
    bool spend(const Allowance& allowance, double perS, double stepS, double swingS = 0) {
        const double least = std::min({spent_, allowance.size(), swingS > 0 ? allowance.perS * swingS : 0});
        const double before =
            std::exchange(spent_, std::clamp(spent_ + (perS - allowance.perS) * stepS, least, allowance.size()));
        return std::abs(spent_ - before) > 1e-12 * allowance.perS * stepS;
    }
    double shareLeft(const Allowance& allowance) const {
        return allowance.size() > 0 ? left(allowance) / allowance.size() : 0;
    }
    double lastsS(const Allowance& allowance, double perS) const {
        const double forS = perS > allowance.perS ? left(allowance) / (perS - allowance.perS) : never;
        return forS > 1e-3 ? forS : never;
    }

private:
    double left(const Allowance& allowance) const { return std::max(0.0, allowance.size() - spent_); }

    double spent_ = 0;
};

} // namespace hotlab
