#include "model/run/second_meter.h"

#include <algorithm>

namespace hotlab {

void SecondMeter::add(std::span<const Reading> readings, double forS) {
    if (std::exchange(frameEnded_, false))
        peaks_.clear();
    sums_.resize(std::max(sums_.size(), readings.size()));
    const auto fill = [&](double partS) {
        for (std::size_t i = 0; i < readings.size(); ++i) {
            sums_[i].load += readings[i].load * partS;
            sums_[i].firstLoad += readings[i].firstLoad * partS;
            sums_[i].variance += readings[i].variance * partS;
        }
        filledS_ += partS;
        if (filledS_ >= 1 - instantS)
            closeSecond();
    };
    const double firstS = std::min(forS, 1 - filledS_);
    fill(firstS);
    if (forS > firstS)
        fill(std::min(forS - firstS, 1.0));
}

void SecondMeter::closeSecond() {
    peaks_.resize(sums_.size());
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        const Reading sum = std::exchange(sums_[i], {});
        const double chance = chanceDeviations * std::sqrt(sum.variance);
        peaks_[i].peak = std::max(peaks_[i].peak, static_cast<float>(sum.load - chance));
        peaks_[i].firstPeak = std::max(peaks_[i].firstPeak, static_cast<float>(sum.firstLoad - chance));
    }
    filledS_ = 0;
}

void SecondMeter::endFrame() {
    closeSecond();
    frameEnded_ = true;
}

} // namespace hotlab
