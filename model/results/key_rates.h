#pragma once

#include "model/results/stored_names.h"

namespace hotlab {

/// One key's part of its group's traffic.
struct KeyRates {
    std::optional<std::size_t> hotKey;
    std::size_t source = 0; // see NamedKey
    int rank = 0;           // among the background keys; 0 for any other
    bool salted = false;
    bool inBand = false; // what the cache and the flush do to it is the mean of keys like it

    Sums<OfGroup> perS;
    std::optional<std::size_t> group; // none for a key that is not in the workload
    double partOfGroup = 1;

    PerOp<double> at(OfGroup point) const { return {perS(point, Read), perS(point, Write)}; }
    /// In one frame alone.
    double perSIn(const Frame& frame, OfGroup point, Op op) const {
        return group ? frame.tally->flows[*group](point, op) * partOfGroup / frame.tally->seconds : 0;
    }
};

/// Its mean rates over a span.
KeyRates ratesOf(const Run& run, const Instant& now, Span span, const std::string& key);

} // namespace hotlab
