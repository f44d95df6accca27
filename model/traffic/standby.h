#pragma once

#include "model/traffic/key_groups.h"

namespace hotlab {

/// The warm cache that takes some of one group's reads while a new or emptied one warms up. Assumed: it holds what the
/// traffic before that time kept in it, and learns nothing from any more.
class Standby {
public:
    /// `before` is the group under the last settings, or as it is now at the start.
    void configure(const Settings& settings, const KeyGroup& before, const KeyGroup& now, double timeS);

    /// Of the group's reads, at this time.
    double shareAt(double timeS) const {
        return timeS < sinceS_ + cache_.warmUpS ? 1 - (timeS - sinceS_) / cache_.warmUpS : 0;
    }
    /// Of those, the ones that go on to the store.
    double missShare() const { return missShare_; }

private:
    Cache cache_;
    double sinceS_ = 0;
    double readsBeforePerS_ = 0;
    double missShare_ = 1;
};

} // namespace hotlab
