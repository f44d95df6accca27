#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace hotlab {

/// The part of a route's requests that one place gets.
struct Leg {
    int place = 0;
    double share = 0;
    double cost = 1; // relative to the route's
};

/// Where a set of names lands. Shares add up to 1.
struct Footprint {
    std::vector<Leg> legs;
    double largestShare = 0;
    std::vector<float> shareByPlace; // for a band of keys that reaches many places; empty otherwise
    std::shared_ptr<const std::vector<std::uint16_t>> shards; // those that it reaches; kept for hot keys only
};

/// How one request of the application becomes requests to places.
struct Route {
    std::shared_ptr<const Footprint> footprint; // null where nothing takes the route
    double names = 1;                           // that one request asks
    bool asksAll = false;                       // it asks just these legs, and not some drawn by their shares
    double work = 1;                            // of a request to one name
    bool fails = false;                         // on too many tombstones

    bool operator==(const Route&) const = default;
};

enum Path : std::size_t { Gather, PointRead, Put, CacheGet, CachePut, PathCount };

/// The stored name of a group that takes the most traffic.
struct BusiestName {
    std::string name;
    int place = 0;
    double writeShare = 0; // of the group's writes
    double readShare = 0;  // of its reads that reach the store
};

struct Routes {
    std::array<Route, PathCount> paths;
    double pointShare = 0;
    double fullestSalt = 1; // the largest share of writes that one salt gets
    double hopsEveryS = 0;  // how often its names move anywhere in the cluster; 0 if never
    BusiestName busiest;
    BusiestName cacheEntry;

    /// The names that one read of the store asks, on average.
    double fanOut() const { return pointShare * paths[PointRead].names + (1 - pointShare) * paths[Gather].names; }
};

} // namespace hotlab
