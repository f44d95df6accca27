#pragma once

#include "model/import/measurement.h"
#include "model/import/tally/sample_log.h"

namespace hotlab {

/// The equal steps into which samples are sorted. Only the last may be up to half a step longer or shorter.
struct TimeGrid {
    double firstS = -never; // a sample outside these two is an outlier
    double lastS = never;
    double stepS = never;
    double slackS = 0;             // by which a sample may be early for its step
    std::vector<double> shares{1}; // of the whole time

    bool holds(const KeySample& sample) const {
        return !sample.hasTime() || (sample.timeS >= firstS && sample.timeS <= lastS);
    }
    /// Of a sample that has a time.
    std::size_t stepOf(const KeySample& sample) const {
        return shares.size() == 1
                   ? 0
                   : std::min(static_cast<std::size_t>((sample.timeS - firstS + slackS) / stepS), shares.size() - 1);
    }
    /// The same, where the steps are joined into so many windows.
    std::size_t windowOf(const KeySample& sample, std::size_t windows) const {
        return stepOf(sample) * windows / shares.size();
    }
};

/// What a sample's amount belongs to.
enum class Sampling : std::uint8_t {
    Requests, // the moment of its time
    Series,   // the interval until its key's next sample, if those come evenly
    Counted,  // the same, in a log: its times are those of requests even if no key comes twice
};

/// Sets the measurement's period, samples and step, or says why the times leave the period open. Throws InputError for
/// rates at uneven times.
TimeGrid gridOf(const SampleLog& log, Sampling sampling, Measurement& measurement);

} // namespace hotlab
