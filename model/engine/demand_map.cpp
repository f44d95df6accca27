#include "model/engine/demand_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {

bool DemandMap::update(const Keyspace& keys, std::span<const GroupFlow> flows, const Store& store,
                       double hoppingBelowS) {
    const bool rerouted = std::exchange(keysVersion_, keys.version()) != keys.version();
    const bool backgroundRerouted =
        std::exchange(backgroundVersion_, keys.backgroundVersion()) != keys.backgroundVersion();
    const bool newOutcomes = std::exchange(storeVersion_, store.version()) != store.version();
    replication_ = &store.replication();
    bool changed = places_.size() != store.outcomes().size();
    places_.resize(store.outcomes().size());
    const std::span<const std::size_t> groups = keys.inUse();
    const std::size_t hotKeys = keys.hotKeyCount();
    for (const Op op : bothOps) {
        collect(op, groups.first(hotKeys), keys, flows, hoppingBelowS);
        changed = relay(op, hotLayer_, rerouted, newOutcomes, store.outcomes()) || changed;
        collect(op, groups.subspan(hotKeys), keys, flows, hoppingBelowS);
        changed = relay(op, backgroundLayer_, backgroundRerouted, newOutcomes, store.outcomes()) || changed;
    }
    if (!changed)
        return false;
    places_ = backgroundLayer_.places;
    for (std::size_t place = 0; place < places_.size(); ++place)
        for (const Op op : bothOps)
            places_[place].add(op, hotLayer_.places[place], 1);
    return true;
}

bool DemandMap::relay(Op op, Layer& layer, bool rerouted, bool newOutcomes, std::span<const PlaceOutcome> outcomes) {
    const auto isSame = [newOutcomes](const Stream& a, const Stream& b) {
        const auto near = [&](Company company) {
            return std::abs(a.perS[company] - b.perS[company]) <= 1e-4 * a.perS[company];
        };
        return a.route == b.route && a.hops == b.hops && near(Calm) && near(Troubled) &&
               !(newOutcomes && b.perS[Calm] != b.perS[Troubled]);
    };
    layer.places.resize(places_.size());
    if (!rerouted && std::ranges::equal(streams_, layer.laid[op], isSame))
        return false;
    for (Demand& place : layer.places)
        place.clear(op);
    if (&layer == &backgroundLayer_)
        std::erase_if(background_, [op](const BackgroundSpread& spread) { return opOf(spread.path) == op; });
    for (const Stream& stream : streams_)
        lay(stream, outcomes, layer.places);
    layer.laid[op].swap(streams_);
    return true;
}

void DemandMap::collect(Op op, std::span<const std::size_t> groups, const Keyspace& keys,
                        std::span<const GroupFlow> flows, double hoppingBelowS) {
    streams_.clear();
    for (const Path path : {Gather, PointRead, Put, CacheGet, CachePut}) {
        if (opOf(path) != op)
            continue;
        for (const std::size_t group : groups) {
            const PathFlow& flow = flows[group].paths[path];
            if (flow.perS[Calm] + flow.perS[Troubled] <= 0)
                continue;
            const Routes& routes = keys.routesOf(group);
            // A troubled place hears only from troubled keys; a calm one also from those that are troubled elsewhere.
            const double onCalm = flow.perS[Troubled] + (flow.perS[Calm] - flow.perS[Troubled]) * flow.otherLegsCalm;
            const Stream stream{&routes.paths[path],
                                path,
                                !keys.groups()[group].hotKey,
                                path < CacheGet && routes.hopsEveryS > 0 && routes.hopsEveryS <= hoppingBelowS,
                                {onCalm, flow.perS[Troubled]}};
            // The tail's bands share one route.
            Stream* last = streams_.empty() ? nullptr : &streams_.back();
            if (last && last->path == path && last->hops == stream.hops && *last->route == *stream.route)
                last->perS = {last->perS[Calm] + onCalm, last->perS[Troubled] + stream.perS[Troubled]};
            else
                streams_.push_back(stream);
        }
    }
}

std::vector<double>& DemandMap::spreadFor(const Stream& stream) {
    for (BackgroundSpread& spread : background_)
        if (spread.path == stream.path && spread.names == stream.route->names)
            return spread.requests;
    background_.push_back({stream.path, stream.route->names, stream.route->work, std::vector<double>(places_.size())});
    return background_.back().requests;
}

void DemandMap::lay(const Stream& stream, std::span<const PlaceOutcome> outcomes, std::span<Demand> places) {
    const Route& route = *stream.route;
    const Op op = opOf(stream.path);
    const bool byCompany = stream.perS[Calm] != stream.perS[Troubled];
    double* background = stream.background ? spreadFor(stream).data() : nullptr;
    const PerCompany<double> legsPerS{stream.perS[Calm] * route.names, stream.perS[Troubled] * route.names};
    const double work = route.work;
    const Mates mates = replication_->matesAtAShard(route.names);
    const bool batched = route.names > 1;
    for (const Leg leg : route.footprint->legs) {
        const double requests = legsPerS[byCompany && outcomes[leg.place].troubled ? Troubled : Calm] * leg.share;
        const double each = work * leg.cost;
        const double all = requests * each;
        const double others =
            batched ? mates.anywhere + mates.ofEachAtItsPlace * (legsTogether(route, leg.share) - 1) : 0;
        Demand& place = places[leg.place];
        place.requests[op] += requests;
        place.work[op] += all;
        place.lumpiness[op] += all * each * (1 + others / 2);
        if (stream.hops)
            place.hoppingWork[op] += all;
        if (others > 0) {
            place.batchedWork[op] += all;
            place.batchMates[op] += all * others;
        }
        if (background)
            background[leg.place] += requests;
    }
}

} // namespace hotlab
