#pragma once

#include "model/run/run.h"

#include <algorithm>

namespace hotlab {

/// One load over a stretch of time.
struct Reading {
    double load = 0;
    double firstLoad = 0; // of the first attempts alone
    double variance = 0;  // that counting single requests adds to the load's integral, in a second
};

/// Of each tier's shards, and last of the gauges.
using Readings = std::vector<std::vector<Reading>>;

/// The worst one-second mean of each of several loads, less what chance explains.
class SecondMeter {
public:
    void add(std::span<const Reading> readings, double forS);
    /// Ends a frame: no peak is below the frame's mean, and a part of a second counts as if the rest were idle. The
    /// peaks stand until something is added, since a frame that was skipped is like the time before it.
    Level levelOf(std::size_t index, const Reading& mean, double frameS) const {
        const Level worst = index < peaks_.size() ? peaks_[index] : Level();
        return {std::max(worst.peak, static_cast<float>(mean.load)),
                std::max(worst.firstPeak, static_cast<float>(mean.firstLoad)),
                static_cast<float>(mean.variance / frameS)};
    }
    void endFrame();

private:
    void closeSecond();

    std::vector<Reading> sums_;
    std::vector<Level> peaks_;
    double filledS_ = 0;
    bool frameEnded_ = false;
};

} // namespace hotlab
