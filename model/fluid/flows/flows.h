#pragma once

#include "model/fluid/flows/cache.h"
#include "model/fluid/flows/flush.h"
#include "model/fluid/flows/response.h"
#include "model/fluid/routes/route.h"

namespace hotlab::fluid {

/// Requests a second along one route. A band's rate is given as if all its keys were in that health.
struct PathFlow {
    PerHealth<double> perS{};
    double otherLegsCalm = 1;
};

/// What is left of a group's traffic after its cap, the flush and the cache.
struct GroupFlow {
    double readsPerS = 0; // that look in the cache, or go straight to the store
    PerHealth<CacheShares> cache;
    FlushedWrites writes;
    std::array<PathFlow, PathCount> paths;
    double fetchesPerS = 0;
};

constexpr Op opOf(Path path) {
    return path == Put || path == CachePut ? Write : Read;
}

} // namespace hotlab::fluid
