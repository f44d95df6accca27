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
/// The window of a read for the latest items, which reach back so far. To keep the moments at which names change few,
/// that is rounded to an eighth of a bucket.
Bucket windowForLatest(Bucket bucket, double reachS);

/// When a bucket next starts, or may fall out of a read's window. Buckets must be on.
double nextBucketEventS(const Bucket& bucket, double timeS);

} // namespace hotlab
