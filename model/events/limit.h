#pragma once

#include "model/run/tally.h"

namespace hotlab::events {

/// One resource as token buckets: one for each shard, or one for the table.
struct Limit {
    /// It counts what has been spent, so it starts full.
    struct Bucket {
        double spent = 0;
        double atS = 0;
        double lastFullS = 0;
    };

    Resource resource;
    TierIndex tier = Table;
    double perS = 0;
    double size = 0;
    std::vector<Bucket> buckets;

    Bucket& at(int shard, double nowS);
    bool refuses(int shard, double nowS) { return at(shard, nowS).spent >= size; }
    /// What is left in its emptiest bucket, as a share. It moves no clock, which could round differently for other
    /// frames.
    double bankShare(double nowS) const;
    /// A shard is at its limit while its own bucket is never full.
    void noteAtLimit(Span span, std::vector<bool>& atLimit);
};

/// A tier's limits on reads or on writes, the shards' own first. They go on from those `before`.
std::vector<Limit> limitsOf(const Plan& plan, TierIndex tierIndex, Op op, std::vector<Limit> before, double nowS);

inline void addLoad(Sums<OfLimit>& sums, double load, bool isRetry) {
    sums[OfLimit::Load] += load;
    sums[OfLimit::RetriedLoad] += isRetry ? load : 0;
    sums[OfLimit::Variance] += load * load;
}

} // namespace hotlab::events
