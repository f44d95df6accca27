#pragma once

#include "model/run/run.h"
#include "model/run/second_meter.h"
#include "model/run/sliding_second.h"

namespace hotlab {

/// Writes the traces of a fluid run.
class RateWatch {
public:
    explicit RateWatch(Run& run);

    /// The tally's rates, and these loads, hold throughout the span. See SlidingSecond for `sampleS`.
    void add(const Tally& tally, const Plan& plan, const Readings& loads, Span span, double sampleS);
    /// How full the fullest stored name is at the end of the span.
    void noteContents(double share, Span span);
    void finish();

private:
    /// The highest rate at which a row has lately been asked.
    struct Asked {
        double perS = 0;
        double atS = 0;
    };

    void addFailures(const Tally& tally, const Plan& plan, Span span, double sampleS);
    void addQueues(const Tally& tally, const Plan& plan, std::span<const Reading> loads, Span span);

    Traces* traces_;
    double flushS_ = 0;
    std::vector<SlidingSecond> seconds_; // for each Signal up to Fragility
    std::vector<double> rows_;
    std::vector<Asked> asked_;
    std::vector<double> recentLoads_; // of each shard, over about the last second
    double pausedForS_ = 0;
    double lost_ = 0;
    double expired_ = 0;
    double contents_ = 0;
};

} // namespace hotlab
