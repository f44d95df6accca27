#pragma once

#include "model/traffic/cache.h"
#include "model/traffic/flush.h"
#include "model/traffic/outlook.h"
#include "model/traffic/route.h"

namespace hotlab {

/// Requests a second along one route. A band's rate is given as if all its keys were in that company.
struct PathFlow {
    PerCompany<double> perS{};
    double otherLegsCalm = 1;
};

/// What is left of a group's traffic after its cap, the flush and the cache.
struct GroupFlow {
    double readsPerS = 0; // that look in the cache, or go straight to the store
    PerCompany<CacheShares> cache;
    FlushedWrites writes;
    std::array<PathFlow, PathCount> paths;
    double fetchesPerS = 0;
};

constexpr Op opOf(Path path) {
    return path == Put || path == CachePut ? Write : Read;
}

} // namespace hotlab
