#pragma once

#include "model/base/time.h"

#include <vector>

namespace hotlab {

/// The records in a log that their consumer will not reach in time, until they are lost. Both engines use it.
class Expiring {
public:
    /// They will be lost evenly in this span. Those within `grainS` of each other are kept together.
    void add(Span lost, double count, double grainS);
    /// Returns those that are lost by then.
    double takeUntil(double timeS);
    double held() const;
    /// When the rate of loss next changes.
    double nextTurnS(double nowS) const;

private:
    struct Batch {
        Span lost;
        double count = 0;
    };

    std::vector<Batch> batches_;
};

} // namespace hotlab
