#include "model/engine/outlooks.h"

#include "model/engine/demand_map.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hotlab {
namespace {

/// A route's legs, averaged by their shares.
struct LegMeans {
    double share = 0;
    double fails = 0;
    double steadyS = 0;
    double chanceS = 0;

    void add(const LegMeans& other) {
        share += other.share;
        fails += other.fails;
        steadyS += other.steadyS;
        chanceS += other.chanceS;
    }
};

/// The largest of n exponentials is this many times their mean: the harmonic number, for any n from 1.
double slowestOf(double n) {
    if (n <= 1 || n == 2)
        return n <= 1 ? 1 : 1.5;
    return std::log(n + 0.5) + 0.5772 + 0.0173 / n;
}

/// Most reads ask one name or two.
double power(double base, double exponent) {
    if (exponent == 1 || exponent == 2)
        return exponent == 1 ? base : base * base;
    return std::pow(base, exponent);
}

class RouteReader {
public:
    RouteReader(const Store& store, bool timed) : store_(&store), timed_(timed) {}

    Prospect whole(const Route& route, Op op) {
        if (!route.footprint)
            return {};
        if (!store_->anyFails() && !(timed_ && op == Read))
            return {route.fails ? 0.0 : 1.0};
        if (route.asksAll)
            return ofAllLegs(route, op);
        if (op == Write)
            return {route.fails ? 0 : 1 - std::min(1.0, failsOfWrites(*route.footprint))};
        const PerCompany<LegMeans>& means = meansOf(route);
        LegMeans all = means[Calm];
        all.add(means[Troubled]);
        Prospect prospect = ofDrawnLegs(route, all, route.names);
        if (route.names > 1 && means[Troubled].share > 0) {
            const double troubled = 1 - power(1 - std::min(1.0, means[Troubled].share), route.names);
            prospect.takesS = std::max(prospect.takesS, troubled * means[Troubled].steadyS / means[Troubled].share);
        }
        return prospect;
    }

    /// Divides a band's keys by whether any leg of their read is on a troubled place.
    void byCompany(const Route& route, Outlook& outlook) {
        const Prospect all = whole(route, Read);
        outlook.fetch = {all, all};
        const PerCompany<LegMeans>& means = meansOf(route);
        const double calm = means[Calm].share;
        if (calm <= 0 || means[Troubled].share <= 0)
            return;
        outlook.otherLegsCalm = power(calm, route.names - 1);
        outlook.troubled = std::max(1 - outlook.otherLegsCalm * calm, 1e-12);
        outlook.fetch[Calm] = ofDrawnLegs(route, means[Calm], route.names);
        outlook.fetch[Troubled] = ofDrawnLegs(route, means[Troubled], route.names * means[Troubled].share);
        outlook.fetch[Troubled].ok =
            std::clamp((all.ok - (1 - outlook.troubled) * outlook.fetch[Calm].ok) / outlook.troubled, 0.0, 1.0);
    }

private:
    double serviceS(const Route& route, const Leg& leg) const {
        return route.work * leg.cost * store_->capacity().service().operationS;
    }

    Prospect ofAllLegs(const Route& route, Op op) const {
        double logOk = 0;
        double slowestS = 0;
        double chanceS = 0;
        for (const Leg& leg : route.footprint->legs) {
            const PlaceOutcome& place = store_->outcomes()[leg.place];
            logOk += place.fails[op] > 0 ? route.names * leg.share * std::log1p(-place.fails[op]) : 0;
            slowestS = std::max(slowestS,
                                place.steadyS + place.queueS + legsTogether(route, leg.share) * serviceS(route, leg));
            chanceS += leg.share * (place.queueS + serviceS(route, leg));
        }
        const double places = std::min(route.names, static_cast<double>(route.footprint->legs.size()));
        return {route.fails ? 0 : std::exp(logOk),
                store_->baseLatencyS() + slowestS + (slowestOf(places) - 1) * chanceS};
    }

    Prospect ofDrawnLegs(const Route& route, const LegMeans& means, double legs) const {
        const double fails = std::min(1.0, means.fails / means.share);
        const double ok = legs <= 1 || fails == 0 ? 1 - fails : power(1 - fails, legs);
        const double places = std::min(legs, static_cast<double>(route.footprint->legs.size()));
        return {route.fails ? 0 : ok,
                store_->baseLatencyS() + (means.steadyS + means.chanceS * slowestOf(places)) / means.share};
    }

    /// Of many places, only the unwell ones differ by enough to look at. Visits them, or all legs, and returns the
    /// share of the rest.
    template <typename Visit>
    double forEachLeg(const Footprint& footprint, Visit visit) const {
        const std::span<const PlaceOutcome> outcomes = store_->outcomes();
        if (footprint.shareByPlace.empty()) {
            for (const Leg& leg : footprint.legs)
                visit(outcomes[leg.place], leg);
            return 0;
        }
        double wellShare = 1;
        for (const int place : store_->unwell()) {
            const double share = place < std::ssize(footprint.shareByPlace) ? footprint.shareByPlace[place] : 0;
            visit(outcomes[place], {place, share});
            wellShare -= share;
        }
        return wellShare;
    }

    double failsOfWrites(const Footprint& footprint) const {
        double fails = 0;
        forEachLeg(footprint,
                   [&](const PlaceOutcome& place, const Leg& leg) { fails += leg.share * place.fails[Write]; });
        return fails;
    }

    /// A route is often asked about twice, so the last answer is kept.
    const PerCompany<LegMeans>& meansOf(const Route& route) {
        if (lastRead_ != nullptr && *lastRead_ == route)
            return lastMeans_;
        const double operationS = route.work * store_->capacity().service().operationS;
        const auto meansAt = [&](const PlaceOutcome& place, const Leg& leg, double shareOfOne) {
            const double eachS = operationS * leg.cost;
            return LegMeans{leg.share, leg.share * place.fails[Read],
                            leg.share * (place.steadyS + (route.names - 1) * shareOfOne * eachS),
                            leg.share * (place.queueS + eachS)};
        };
        LegMeans calm;
        LegMeans troubled;
        const double wellShare = forEachLeg(*route.footprint, [&](const PlaceOutcome& place, const Leg& leg) {
            if (place.troubled)
                troubled.add(meansAt(place, leg, leg.share));
            else
                calm.add(meansAt(place, leg, leg.share));
        });
        if (wellShare > 1e-6)
            calm.add(meansAt({.queueS = store_->wellQueueS()}, {0, wellShare},
                             1 / static_cast<double>(route.footprint->legs.size())));
        lastRead_ = &route;
        return lastMeans_ = {calm, troubled};
    }

    const Store* store_;
    bool timed_;
    const Route* lastRead_ = nullptr;
    PerCompany<LegMeans> lastMeans_;
};

} // namespace

void Outlooks::update(const Keyspace& keys, const Store& store, bool forCache) {
    if (keysVersion_ == keys.version() && storeVersion_ == store.version() && forCache_ == forCache)
        return;
    keysVersion_ = keys.version();
    storeVersion_ = store.version();
    forCache_ = forCache;
    outlooks_.resize(keys.groups().size());
    RouteReader reader(store, forCache);
    std::optional<std::size_t> lastBand;
    for (const std::size_t group : keys.inUse()) {
        const Routes& routes = keys.routesOf(group);
        if (keys.groups()[group].keys > 1) {
            // The tail's bands share their routes, and so their outlook.
            const std::optional<std::size_t> before = std::exchange(lastBand, group);
            if (before && keys.routesOf(*before).paths == routes.paths) {
                outlooks_[group] = outlooks_[*before];
                continue;
            }
        }
        Outlook& outlook = outlooks_[group] = {};
        const bool hasCompanies = forCache && store.anyTroubled() && keys.groups()[group].keys > 1;
        if (hasCompanies && routes.pointShare == 0) {
            reader.byCompany(routes.paths[Gather], outlook);
        } else {
            const Prospect gather = reader.whole(routes.paths[Gather], Read);
            const Prospect point = reader.whole(routes.paths[PointRead], Read);
            outlook.fetch.fill({gather.ok + (point.ok - gather.ok) * routes.pointShare,
                                gather.takesS + (point.takesS - gather.takesS) * routes.pointShare});
        }
        outlook.putOk = reader.whole(routes.paths[Put], Write).ok;
        if (routes.paths[CacheGet].footprint) {
            outlook.cacheGet = reader.whole(routes.paths[CacheGet], Read);
            outlook.cachePutOk = reader.whole(routes.paths[CachePut], Write).ok;
        }
    }
}

} // namespace hotlab
