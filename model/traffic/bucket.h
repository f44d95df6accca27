#pragma once

#include "model/base/time.h"
#include "model/scenario/scenario.h"

namespace hotlab {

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
