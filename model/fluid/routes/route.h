#pragma once

#include "model/plan/operation.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace hotlab::fluid {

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
    std::vector<double> shareByPlace; // for a band of keys that reaches many places; empty otherwise
    std::shared_ptr<const std::vector<std::uint16_t>> shards; // those that it reaches; kept for hot keys only
};

/// How one request of the application becomes requests to places.
struct Route {
    std::shared_ptr<const Footprint> footprint; // null where nothing takes the route
    double names = 1;                           // that one request asks
    bool asksAll = false;                       // it asks just these legs, and not some drawn by their shares
    Charge charge = {};                         // of a request to one name

    double serviceS = 0; // that it takes there
    double load = 0;     // that one a second puts on each of its shards
    double passes = 1;   // the share that meets neither too many tombstones nor a name that is full

    double neighbours =
        1; // of the names that are drawn, so many at a time land together, as they do where keys are sorted

    double draws() const { return names / neighbours; }
    bool operator==(const Route&) const = default;
};

enum Path : std::size_t { Gather, PointRead, Put, CacheGet, CachePut, PathCount };

struct Routes {
    std::array<Route, PathCount> paths;
    double pointShare = 0;
    double hopsEveryS = 0; // how often its names move anywhere in the cluster; 0 if never

    /// The names that one read of the store asks, on average.
    double fanOut() const { return pointShare * paths[PointRead].names + (1 - pointShare) * paths[Gather].names; }
};

} // namespace hotlab::fluid
