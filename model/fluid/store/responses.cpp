#include "model/fluid/store/responses.h"

#include "model/fluid/store/demand_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace hotlab::fluid {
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
    constexpr double fitAtOne = 0.0173; // makes the approximation exact at 1
    return std::log(n + 0.5) + std::numbers::egamma + fitAtOne / n;
}

/// Most reads ask one name or two.
double power(double base, double exponent) {
    if (exponent == 1 || exponent == 2)
        return exponent == 1 ? base : base * base;
    return std::pow(base, exponent);
}

/// Whether a response from one would serve for the other.
bool outcomesAlike(const PlaceOutcome& a, const PlaceOutcome& b) {
    constexpr double sameShare = 1e-5;    // a read of many legs multiplies any error in it
    constexpr double sameBacklog = 0.002; // a stampede grows with it
    constexpr double sameQueue = 0.01;
    const auto near = [](double x, double y, double share) { return std::abs(x - y) <= share * y; };
    return near(a.fails[Read], b.fails[Read], sameShare) && near(a.fails[Write], b.fails[Write], sameShare) &&
           near(a.steadyS, b.steadyS, sameBacklog) && near(a.queueS, b.queueS, sameQueue) && a.troubled == b.troubled;
}

class RouteReader {
public:
    RouteReader(const Store& store, bool timed) : store_(&store), timed_(timed) {}

    SuccessAndLatency whole(const Route& route, Op op) {
        if (!route.footprint)
            return {};
        if (!store_->anyFails() && !(timed_ && op == Read))
            return {route.passes};
        if (route.asksAll)
            return ofAllLegs(route, op);
        if (op == Write)
            return {route.passes * power(1 - std::min(1.0, failsOfWrites(*route.footprint)), route.names)};
        const PerHealth<LegMeans>& means = meansOf(route);
        LegMeans all = means[Calm];
        all.add(means[Troubled]);
        SuccessAndLatency result = ofDrawnLegs(route, all, route.draws());
        if (route.draws() > 1 && means[Troubled].share > 0) {
            const double troubled = 1 - power(1 - std::min(1.0, means[Troubled].share), route.draws());
            result.takesS = std::max(result.takesS, troubled * means[Troubled].steadyS / means[Troubled].share);
        }
        return result;
    }

    /// Divides a band's keys by whether any leg of their read is on a troubled place.
    void byHealth(const Route& route, Response& response) {
        const SuccessAndLatency all = whole(route, Read);
        response.fetch = {all, all};
        const PerHealth<LegMeans>& means = meansOf(route);
        const double calm = means[Calm].share;
        if (calm <= 0 || means[Troubled].share <= 0)
            return;
        response.otherLegsCalm = power(calm, route.draws() - 1);
        response.troubled = std::max(1 - response.otherLegsCalm * calm, 1e-12);
        response.fetch[Calm] = ofDrawnLegs(route, means[Calm], route.draws());
        response.fetch[Troubled] = ofDrawnLegs(route, means[Troubled], route.draws() * means[Troubled].share);
        response.fetch[Troubled].ok =
            std::clamp((all.ok - (1 - response.troubled) * response.fetch[Calm].ok) / response.troubled, 0.0, 1.0);
    }

private:
    static double serviceS(const Route& route, const Leg& leg) { return route.serviceS * leg.cost; }

    SuccessAndLatency ofAllLegs(const Route& route, Op op) const {
        double logOk = 0;
        double slowestS = 0;
        double chanceS = 0;
        for (const Leg& leg : route.footprint->legs) {
            const PlaceOutcome& place = store_->outcomes()[leg.place];
            logOk += place.fails[op] > 0 ? route.names * leg.share * std::log1p(-place.fails[op]) : 0;
            slowestS = std::max(slowestS, place.steadyS + place.queueS +
                                              store_->inTurn(legsTogether(route, leg.share)) * serviceS(route, leg));
            chanceS += leg.share * (place.queueS + serviceS(route, leg));
        }
        const double places = std::min(route.names, static_cast<double>(route.footprint->legs.size()));
        return {route.passes * allPass(route, op, std::exp(logOk)),
                store_->plan().baseLatencyS + slowestS + (slowestOf(places) - 1) * chanceS};
    }

    /// The correlation between the last attempts of legs to these places. Jitter parts a request's retries, and then
    /// only its first attempts share their fate.
    double correlationAmong(Op op, std::span<const int> places) const {
        std::vector<int> shards;
        double attempts = 0;
        double weights = 0;
        for (const int place : places) {
            std::ranges::copy(store_->places()->shardsOf(place), std::back_inserter(shards));
            const double fails = store_->outcomes()[place].fails[op];
            attempts += fails * store_->retries().attemptsOfAFailure(Retries::laneOf(place, op));
            weights += fails;
        }
        const bool together = !store_->retries().schedule().hasJitter;
        return weights > 0 ? store_->fateOf(op).among(shards) / (together ? 1 : attempts / weights) : 0;
    }

    /// Given the chance if each place went its own way.
    double allPass(const Route& route, Op op, double ifIndependent) const {
        if (!store_->fateOf(op).any() || route.names == 1)
            return ifIndependent;
        std::vector<int> failing;
        for (const Leg& leg : route.footprint->legs)
            if (store_->outcomes()[leg.place].fails[op] > 0)
                failing.push_back(leg.place);
        const double correlation = correlationAmong(op, failing);
        if (correlation == 0)
            return ifIndependent;
        const CommonChance common(correlation, route.names);
        CommonChance::AtEach all;
        all.fill(1);
        const double replicas = store_->tier().copies.readReplicas;
        for (const Leg& leg : route.footprint->legs) {
            const double fails = store_->outcomes()[leg.place].fails[op];
            if (fails == 0)
                continue;
            // The legs to one server pass or fail as one. Those to a shard meet so many of its replicas.
            const double legs = route.names * leg.share;
            const double servers = legs > 1 ? replicas * (1 - std::pow(1 - 1 / replicas, legs)) : 1;
            const CommonChance::AtEach ofOne = common.passes(Threshold(power(1 - fails, legs / servers)));
            for (std::size_t point = 0; point < common.points(); ++point)
                all[point] *= power(ofOne[point], servers);
            if (constexpr double hopeless = 1e-9; common.meanOf(all) < hopeless)
                break;
        }
        return common.meanOf(all);
    }

    SuccessAndLatency ofDrawnLegs(const Route& route, const LegMeans& means, double legs) const {
        const double fails = std::min(1.0, means.fails / means.share);
        const double ok = legs <= 1 || fails == 0 ? 1 - fails : power(1 - fails, legs);
        const double places = std::min(legs, static_cast<double>(route.footprint->legs.size()));
        return {route.passes * ok,
                store_->plan().baseLatencyS + (means.steadyS + means.chanceS * slowestOf(places)) / means.share};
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
    const PerHealth<LegMeans>& meansOf(const Route& route) {
        if (lastRead_ != nullptr && *lastRead_ == route)
            return lastMeans_;
        const auto meansAt = [&](const PlaceOutcome& place, const Leg& leg, double shareOfOne) {
            const double eachS = serviceS(route, leg);
            return LegMeans{
                leg.share,
                leg.share *
                    (route.neighbours == 1 ? place.fails[Read] : 1 - power(1 - place.fails[Read], route.neighbours)),
                leg.share *
                    (place.steadyS + (route.neighbours - 1 + (route.names - route.neighbours) * shareOfOne) * eachS),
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
    PerHealth<LegMeans> lastMeans_;
};

} // namespace

SuccessAndLatency successAndLatencyOf(const Route& route, const Store& store) {
    return RouteReader(store, false).whole(route, Read);
}

void Responses::update(const Keyspace& keys, const Store& store, bool forCache) {
    if (forCache_ == forCache && std::ranges::equal(store.outcomes(), outcomes_, outcomesAlike))
        return;
    outcomes_.assign(store.outcomes().begin(), store.outcomes().end());
    forCache_ = forCache;
    responses_.resize(keys.groups().size());
    RouteReader reader(store, forCache);
    std::optional<std::size_t> lastBand;
    for (const std::size_t group : keys.inUse()) {
        const Routes& routes = keys.earlierRoutesOf(group);
        if (keys.groups()[group].keys > 1) {
            // The tail's bands share their routes, and so their response.
            const std::optional<std::size_t> before = std::exchange(lastBand, group);
            if (before && keys.routesOf(*before).paths == routes.paths) {
                responses_[group] = responses_[*before];
                continue;
            }
        }
        Response& response = responses_[group] = {};
        const bool variesByHealth = forCache && store.anyTroubled() && keys.groups()[group].keys > 1;
        if (variesByHealth && routes.pointShare == 0) {
            reader.byHealth(routes.paths[Gather], response);
        } else {
            const SuccessAndLatency gather = reader.whole(routes.paths[Gather], Read);
            const SuccessAndLatency point = reader.whole(routes.paths[PointRead], Read);
            response.fetch.fill({gather.ok + (point.ok - gather.ok) * routes.pointShare,
                                 gather.takesS + (point.takesS - gather.takesS) * routes.pointShare});
        }
        response.putOk = reader.whole(routes.paths[Put], Write).ok;
        if (routes.paths[CacheGet].footprint) {
            response.cacheGet = reader.whole(routes.paths[CacheGet], Read);
            response.cachePutOk = reader.whole(routes.paths[CachePut], Write).ok;
        }
    }
}

} // namespace hotlab::fluid
