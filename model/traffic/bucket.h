#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// Times closer than this are the same time: a year of seconds is only exact to about 4 ns.
constexpr double instantS = 1e-7;

/// floor(t / period), where a time within an instant of the next period counts as in it.
std::int64_t periodAt(double timeS, double periodS);
double nextPeriodS(double timeS, double periodS);

/// The buckets that a read asks. Writes go to the last.
struct BucketWindow {
    bool on = false;
    std::int64_t first = 0;
    std::int64_t last = 0;

    double count() const { return static_cast<double>(last - first + 1); }
    bool operator==(const BucketWindow&) const = default;
};

BucketWindow bucketsAt(const Bucket& bucket, double timeS);
/// When a bucket next starts, or falls out of the read window. Buckets must be on.
double nextBucketEventS(const Bucket& bucket, double timeS);

} // namespace hotlab
