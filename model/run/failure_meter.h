#pragma once

#include "model/run/run.h"

namespace hotlab {

/// The share of the reads, and of the writes, that fail in the worst second.
class FailureMeter {
public:
    explicit FailureMeter(Engine engine) : isCounted_(engine == Engine::Events) {}

    /// The tally's rates hold for so long.
    void add(const Tally& tally, const Plan& plan, double forS);
    /// Of the seconds that have ended since the last call.
    PerOp<float> takeWorst() { return std::exchange(worst_, {}); }

private:
    struct Second {
        double endS = 0;
        double asked = 0;
    };

    void endSecond(double failsWithinS);

    bool isCounted_;
    double nowS_ = 0;
    double filledS_ = 0;
    PerOp<double> asked_{};
    PerOp<double> failed_{};
    PerOp<std::vector<Second>> busiest_; // the recent seconds that no later one has outdone
    PerOp<float> worst_{};
};

} // namespace hotlab
