#include "model/fluid/store/demand_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab::fluid {
namespace {

/// A flow that has moved by less than this is not added up again.
constexpr double unmovedFlowShare = 1e-4;

void addArrivals(Demand& place, Op op, const Arrivals& arrivals, const Charge& charge, double cost, double names,
                 bool hops) {
    const double workOfEach = charge.work * cost;
    place.bytes[op] += arrivals.legs * charge.bytes;

    place.requests[op] += arrivals.legs;
    place.work[op] += arrivals.legs * workOfEach;
    place.workSecondMoment[op] += (arrivals.legs + arrivals.siblings / 2) * workOfEach * workOfEach;
    if (hops)
        place.hoppingWork[op] += arrivals.legs * workOfEach;
    if (names == 1)
        return;
    place.gatheredWork[op] += arrivals.legs * workOfEach;
    place.gatherSiblings[op] += arrivals.legs * workOfEach * (names - 1);
    place.batchedWork[op] += arrivals.batched * workOfEach;
    place.batchSiblings[op] += arrivals.siblings * workOfEach;
}

/// Most of the background asks one name, and lands everywhere. Going through the places in order is then the quickest.
void addLoneRequests(std::vector<PerHealth<double>>& sums, std::span<const double> shareByPlace,
                     PerHealth<double> perS) {
    sums.resize(std::max(sums.size(), shareByPlace.size()));
    for (std::size_t place = 0; place < shareByPlace.size(); ++place) {
        const double share = shareByPlace[place];
        sums[place] = {sums[place][Calm] + perS[Calm] * share, sums[place][Troubled] + perS[Troubled] * share};
    }
}

} // namespace

void DemandMap::update(const Keyspace& keys, std::span<const GroupFlow> flows, const Store& store,
                       double hoppingBelowS) {
    tier_ = &store.tier();
    bool changed = places_.size() != store.outcomes().size();
    places_.resize(store.outcomes().size());
    const bool newTroubles = !std::ranges::equal(store.outcomes(), troubled_, {}, &PlaceOutcome::troubled);
    if (newTroubles) {
        troubled_.clear();
        std::ranges::transform(store.outcomes(), std::back_inserter(troubled_), &PlaceOutcome::troubled);
    }

    const std::span<const std::size_t> groups = keys.inUse();
    const std::size_t hotKeys = keys.catalog().hotKeyCount();
    for (const Op op : bothOps) {
        collect(op, groups.first(hotKeys), keys, flows, hoppingBelowS);
        changed = updateLayer(op, hotLayer_, newTroubles, store.outcomes()) || changed;
        collect(op, groups.subspan(hotKeys), keys, flows, hoppingBelowS);
        changed = updateLayer(op, backgroundLayer_, newTroubles, store.outcomes()) || changed;
    }
    gathers_.clear();
    if (store.anyFails())
        findGathers();
    if (!changed)
        return;
    for (std::size_t place = 0; place < places_.size(); ++place) {
        places_[place] = backgroundLayer_.places[place];
        places_[place].add(hotLayer_.places[place]);
    }
    if (tier_->limitBy(Dimension::LockTime) != nullptr)
        findLocks(keys, flows);
    findWorkLeft(store);
    large_.clear();
    for (const Op op : bothOps)
        if (tier_->rule() == Discipline::TokenBucket)
            findLargeRequests(op, store.outcomes());
}

void DemandMap::update(std::span<const RouteFlow> queries, std::span<const Demand> inBackground, const Store& store) {
    *this = {};
    tier_ = &store.tier();
    hotLayer_.places = places_ = {inBackground.begin(), inBackground.end()};
    for (const RouteFlow& query : queries)
        streams_.push_back({.route = &query.route, .perS = {query.perS, query.perS}});
    fillHotLayer(Read, store.outcomes());
    hotLayer_.streams[Read].swap(streams_);
    places_ = hotLayer_.places;
    if (store.anyFails())
        findGathers();
    findLargeRequests(Read, store.outcomes());
}

void DemandMap::findWorkLeft(const Store& store) {
    workLeft_.assign(store.plan().tiers.size(), {});
    const auto add = [this](std::span<const Charge> charges, std::size_t place, double legs) {
        for (const Charge& charge : charges) {
            workLeft_[charge.tier].resize(places_.size());
            workLeft_[charge.tier][place] += legs * charge.work;
        }
    };
    for (const Stream& stream : hotLayer_.streams[Write])
        if (!stream.inBackground.empty())
            forEachLeg(stream, store.outcomes(), [&](const Leg& leg, const Arrivals& arrivals) {
                add(stream.inBackground, leg.place, arrivals.legs);
            });
    for (const BackgroundSpread& spread : background_)
        for (std::size_t place = 0; !spread.inBackground.empty() && place < spread.arrivals.size(); ++place)
            add(spread.inBackground, place, spread.arrivals[place].legs);
}

/// Sizes are in bytes where those have a limit, and otherwise in units of work.
void DemandMap::findLargeRequests(Op op, std::span<const PlaceOutcome> outcomes) {
    constexpr double largeShare = 0.01; // smaller ones are refused by chance only within 2% of the limit
    const Dimension counted = tier_->bytesPerS(op) == never ? Dimension::Work : Dimension::Bytes;
    double leastSaved = never;
    for (const Resource& bucket : tier_->resources)
        if (bucket.counts(op) && bucket.dimension == counted)
            leastSaved = std::min(leastSaved, tier_->perSOf(bucket) * bucket.burstS);
    const auto sizeOf = [counted](const Charge& charge) {
        return counted == Dimension::Bytes ? charge.bytes : charge.work;
    };
    const auto add = [&](std::size_t place, double perS, double size) {
        large_.resize(places_.size());
        large_[place][op].add(perS, size);
    };
    for (const Stream& stream : hotLayer_.streams[op])
        if (const double size = sizeOf(stream.route->charge); size >= largeShare * leastSaved)
            forEachLeg(stream, outcomes,
                       [&](const Leg& leg, const Arrivals& arrivals) { add(leg.place, arrivals.legs, size); });
    for (const BackgroundSpread& spread : background_)
        if (const double size = sizeOf(spread.charge); opOf(spread.path) == op && size >= largeShare * leastSaved)
            for (std::size_t place = 0; place < spread.arrivals.size(); ++place)
                add(place, spread.arrivals[place].legs, size);
}

/// A group's names on a place count as so many of its busiest.
void DemandMap::findLocks(const Keyspace& keys, std::span<const GroupFlow> flows) {
    constexpr double idleLoad = 0.005; // such a lock adds a four-hundredth to its writes' time
    locks_.clear();
    for (const std::size_t group : keys.inUse()) {
        const Route& route = keys.routesOf(group).paths[Put];
        const double perS = flows[group].paths[Put].perS[Calm] * route.names;
        const double busiestPerS = perS / route.names * keys.catalog().busiestOf(group).share[Write];
        if (busiestPerS * route.charge.lockS < idleLoad)
            continue;
        for (const Leg& leg : route.footprint->legs)
            if (const double eachPerS = std::min(busiestPerS, perS * leg.share);
                eachPerS * route.charge.lockS >= idleLoad)
                locks_.push_back({leg.place, keys.groups()[group].hotKey, perS * leg.share / eachPerS,
                                  eachPerS / places_[leg.place].requests[Write], route.charge.lockS});
    }
    std::ranges::stable_sort(locks_, {}, &LockedNames::place);
}

/// Where legs are drawn, two places have in common only the pairs of different legs.
void DemandMap::findGathers() {
    for (const Op op : bothOps)
        for (const Stream& stream : hotLayer_.streams[op]) {
            const Route& route = *stream.route;
            if (route.names == 1)
                continue;
            GatherStream& gather = gathers_.emplace_back(GatherStream{
                op,
                stream.perS[Calm] * stream.admitted * stream.admitted * (route.asksAll ? 1 : 1 - 1 / route.draws()),
                {}});
            for (const Leg& leg : route.footprint->legs)
                gather.work.push_back({leg.place, route.names * leg.share * route.charge.work * leg.cost});
        }
    for (const BackgroundSpread& spread : background_) {
        double legsPerS = 0;
        for (const Arrivals& arrivals : spread.names > 1 ? std::span(spread.arrivals) : std::span<const Arrivals>())
            legsPerS += arrivals.legs;
        if (legsPerS == 0)
            continue;
        const double requestsPerS = legsPerS / spread.names;
        GatherStream& gather = gathers_.emplace_back(
            GatherStream{opOf(spread.path), requestsPerS * (1 - spread.neighbours / spread.names), {}});
        const double workOfALeg = spread.charge.work / requestsPerS;
        gather.work.resize(spread.arrivals.size());
        for (int place = 0; place < std::ssize(spread.arrivals); ++place)
            gather.work[place] = {place, spread.arrivals[place].legs * workOfALeg};
    }
}

bool DemandMap::updateLayer(Op op, Layer& layer, bool newTroubles, std::span<const PlaceOutcome> outcomes) {
    const auto isSame = [newTroubles](const Stream& a, const Stream& b) {
        const auto near = [&](ShardHealth health) {
            return std::abs(a.perS[health] - b.perS[health]) <= unmovedFlowShare * a.perS[health];
        };
        return a.route == b.route && a.hops == b.hops && near(Calm) && near(Troubled) &&
               !(newTroubles && b.perS[Calm] != b.perS[Troubled]);
    };
    layer.places.resize(places_.size());
    if (std::ranges::equal(streams_, layer.streams[op], isSame))
        return false;
    for (Demand& place : layer.places)
        place.clear(op);
    if (&layer == &backgroundLayer_)
        fillBackgroundLayer(op, outcomes);
    else
        fillHotLayer(op, outcomes);
    layer.streams[op].swap(streams_);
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
                                keys.groups()[group].admitted,
                                {onCalm, flow.perS[Troubled]},
                                keys.catalog().plan()->operations[keys.groups()[group].source][op].inBackground(),
                                keys.groups()[group].family};
            // The tail's bands share one route.
            Stream* last = streams_.empty() ? nullptr : &streams_.back();
            if (last && last->path == path && last->family == stream.family && last->hops == stream.hops &&
                *last->route == *stream.route && std::ranges::equal(last->inBackground, stream.inBackground))
                last->perS = {last->perS[Calm] + onCalm, last->perS[Troubled] + stream.perS[Troubled]};
            else
                streams_.push_back(stream);
        }
    }
}

BackgroundSpread& DemandMap::spreadFor(const Stream& stream) {
    for (BackgroundSpread& spread : background_)
        if (spread.family == stream.family && spread.path == stream.path && spread.names == stream.route->names)
            return spread;
    background_.push_back({stream.family, stream.path, stream.route->names, stream.route->neighbours,
                           stream.route->charge, stream.route->serviceS, stream.hops, stream.inBackground,
                           std::vector<Arrivals>(places_.size())});
    return background_.back();
}

template <typename Take>
void DemandMap::forEachLeg(const Stream& stream, std::span<const PlaceOutcome> outcomes, Take take) const {
    const Route& route = *stream.route;
    const PerHealth<double> legsPerS{stream.perS[Calm] * route.names, stream.perS[Troubled] * route.names};
    const bool byHealth = legsPerS[Calm] != legsPerS[Troubled];
    const SiblingRequests siblings = siblingsAtAShard(*tier_, route.names);
    for (const Leg leg : route.footprint->legs) {
        const double legs =
            legsPerS[byHealth ? static_cast<std::size_t>(outcomes[leg.place].troubled) : Calm] * leg.share;
        const double others = siblings.anywhere + siblings.ofEachAtItsPlace * (legsTogether(route, leg.share) - 1);
        take(leg, Arrivals{legs, others > 0 ? legs : 0, legs * others});
    }
}

void DemandMap::fillHotLayer(Op op, std::span<const PlaceOutcome> outcomes) {
    for (const Stream& stream : streams_)
        forEachLeg(stream, outcomes, [&](const Leg& leg, const Arrivals& arrivals) {
            addArrivals(hotLayer_.places[leg.place], op, arrivals, stream.route->charge, leg.cost, stream.route->names,
                        stream.hops);
        });
}

/// A family's background keys cost the same and hop alike, so their legs are added up first.
void DemandMap::fillBackgroundLayer(Op op, std::span<const PlaceOutcome> outcomes) {
    std::erase_if(background_, [op](const BackgroundSpread& spread) { return opOf(spread.path) == op; });
    for (const Stream& stream : streams_) {
        BackgroundSpread& spread = spreadFor(stream);
        if (const std::span<const double> shares = stream.route->footprint->shareByPlace;
            stream.route->names == 1 && !shares.empty())
            addLoneRequests(spread.lonePerS, shares, stream.perS);
        else
            forEachLeg(stream, outcomes, [sums = std::span(spread.arrivals)](const Leg& leg, const Arrivals& arrivals) {
                Arrivals& sum = sums[leg.place];
                sum = {sum.legs + arrivals.legs, sum.batched + arrivals.batched, sum.siblings + arrivals.siblings};
            });
    }
    for (BackgroundSpread& spread : background_) {
        if (opOf(spread.path) != op)
            continue;
        for (std::size_t place = 0; place < spread.lonePerS.size(); ++place)
            spread.arrivals[place].legs += spread.lonePerS[place][outcomes[place].troubled ? Troubled : Calm];
        // Copies, so that the compiler need not read them again after each place is written.
        const auto [charge, names, hops] = std::tuple{spread.charge, spread.names, spread.hops};
        for (std::size_t place = 0; place < spread.arrivals.size(); ++place)
            addArrivals(backgroundLayer_.places[place], op, spread.arrivals[place], charge, 1, names, hops);
    }
}

} // namespace hotlab::fluid
