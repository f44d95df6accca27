#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace hotlab {

/// The worst one-second mean of each of several levels.
class SecondMeter {
public:
    void add(std::span<const double> levels, double forS) {
        sums_.resize(std::max(sums_.size(), levels.size()));
        peaks_.resize(sums_.size());
        const auto fill = [&](double partS) {
            for (std::size_t i = 0; i < levels.size(); ++i)
                sums_[i] += levels[i] * partS;
            filledS_ += partS;
            if (filledS_ >= 1 - 1e-9)
                close();
        };
        const double firstS = std::min(forS, 1 - filledS_);
        fill(firstS);
        const double restS = forS - firstS;
        if (restS >= 1)
            fill(1);
        else if (restS > 0)
            fill(restS);
    }

    /// Ends a frame. No peak is below the frame's mean, and a part of a second counts as if the rest were idle.
    std::vector<float> takePeaks(std::span<const double> means) {
        close();
        peaks_.resize(means.size());
        std::vector<float> peaks(means.size());
        for (std::size_t i = 0; i < means.size(); ++i)
            peaks[i] = static_cast<float>(std::max(means[i], peaks_[i]));
        std::ranges::fill(peaks_, 0);
        return peaks;
    }

private:
    void close() {
        peaks_.resize(sums_.size());
        for (std::size_t i = 0; i < sums_.size(); ++i)
            peaks_[i] = std::max(peaks_[i], sums_[i]);
        std::ranges::fill(sums_, 0);
        filledS_ = 0;
    }

    std::vector<double> sums_;
    std::vector<double> peaks_;
    double filledS_ = 0;
};

} // namespace hotlab
