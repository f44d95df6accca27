#include "model/engine/demand_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

void addArrivals(Demand& place, Op op, const Arrivals& arrivals, double workOfEach, bool hops) {
    place.requests[op] += arrivals.legs;
    place.work[op] += arrivals.legs * workOfEach;
    place.hoppingWork[op] += hops ? arrivals.legs * workOfEach : 0;
    place.lumpiness[op] += (arrivals.legs + arrivals.mates / 2) * workOfEach * workOfEach;
    place.batchedWork[op] += arrivals.batched * workOfEach;
    place.batchMates[op] += arrivals.mates * workOfEach;
}

} // namespace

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
        layBackground(op, outcomes);
    else
        layHotKeys(op, outcomes);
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

std::vector<Arrivals>& DemandMap::spreadFor(const Stream& stream) {
    for (BackgroundSpread& spread : background_)
        if (spread.path == stream.path && spread.names == stream.route->names)
            return spread.arrivals;
    background_.push_back(
        {stream.path, stream.route->names, stream.route->work, stream.hops, std::vector<Arrivals>(places_.size())});
    return background_.back().arrivals;
}

template <typename Take>
void DemandMap::forEachLeg(const Stream& stream, std::span<const PlaceOutcome> outcomes, Take take) const {
    const Route& route = *stream.route;
    const PerCompany<double> legsPerS{stream.perS[Calm] * route.names, stream.perS[Troubled] * route.names};
    const bool byCompany = legsPerS[Calm] != legsPerS[Troubled];
    const Mates mates = replication_->matesAtAShard(route.names);
    for (const Leg leg : route.footprint->legs) {
        const double legs =
            legsPerS[byCompany ? static_cast<std::size_t>(outcomes[leg.place].troubled) : Calm] * leg.share;
        const double others = mates.anywhere + mates.ofEachAtItsPlace * (legsTogether(route, leg.share) - 1);
        take(leg, Arrivals{legs, others > 0 ? legs : 0, legs * others});
    }
}

void DemandMap::layHotKeys(Op op, std::span<const PlaceOutcome> outcomes) {
    for (const Stream& stream : streams_)
        forEachLeg(stream, outcomes, [&](const Leg& leg, const Arrivals& arrivals) {
            addArrivals(hotLayer_.places[leg.place], op, arrivals, stream.route->work * leg.cost, stream.hops);
        });
}

/// All background keys cost the same and hop alike, so their legs are added up first.
void DemandMap::layBackground(Op op, std::span<const PlaceOutcome> outcomes) {
    std::erase_if(background_, [op](const BackgroundSpread& spread) { return opOf(spread.path) == op; });
    for (const Stream& stream : streams_)
        forEachLeg(stream, outcomes, [sums = std::span(spreadFor(stream))](const Leg& leg, const Arrivals& arrivals) {
            Arrivals& sum = sums[leg.place];
            sum = {sum.legs + arrivals.legs, sum.batched + arrivals.batched, sum.mates + arrivals.mates};
        });
    for (const BackgroundSpread& spread : background_)
        for (std::size_t place = 0; opOf(spread.path) == op && place < spread.arrivals.size(); ++place)
            addArrivals(backgroundLayer_.places[place], op, spread.arrivals[place], spread.work, spread.hops);
}

} // namespace hotlab
