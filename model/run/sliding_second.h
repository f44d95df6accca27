#pragma once

#include "model/run/traces.h"

#include <deque>

namespace hotlab {

/// Writes a trace of the highest one-second mean of any of several rows. A step is given the value of the worst second
/// that it is part of. Unless it raises that second's mean, it is given no more than its own value, so that trouble
/// begins and ends in the trace where it really does.
class SlidingSecond {
public:
    explicit SlidingSecond(Trace& trace) : trace_(&trace) {}

    /// The rows have these values throughout the span. Where they are the means of a sample that has just been added,
    /// `sampleS` is its length, and its worst second stands for the span too.
    void add(std::span<const double> rows, Span span, double sampleS);
    /// Writes out the last second. A run that is shorter than a second is judged by its mean.
    void finish();

private:
    struct Step {
        Trace::Piece piece;
        std::vector<double> rows;
        double sampleS = 0;
        double leftS = 0; // of it, that is still to leave the window
    };

    void credit(double windowS, std::span<const double> leaving);
    void writeOldest();

    Trace* trace_;
    std::deque<Step> steps_;
    std::vector<double> sums_; // over the window
    double emptyS_ = 1;        // the part of the window that lies before the start
};

} // namespace hotlab
