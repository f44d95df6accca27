#pragma once

#include "model/results/stored_names.h"

namespace hotlab {

/// One key's part of its group's traffic.
struct KeyRates {
    std::optional<std::size_t> hotKey;
    int rank = 0; // among the background keys; 0 for any other
    bool salted = false;
    bool inBand = false; // what the cache and the flush do to it is the mean of keys like it
    Data data = Data::Counter;
    Sums<OfGroup> perS;

    PerOp<double> at(OfGroup point) const { return {perS(point, Read), perS(point, Write)}; }
};

/// Over the few frames up to now, but none from before the latest change.
KeyRates ratesOf(const Run& run, const Instant& now, const std::string& key);

} // namespace hotlab
