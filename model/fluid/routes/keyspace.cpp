#include "model/fluid/routes/keyspace.h"

#include "model/fluid/flows/flows.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace hotlab::fluid {

namespace {

double serviceSOf(const Tier& tier, Op op, const Charge& charge) {
    if (tier.rule() == Discipline::TokenBucket)
        return 0;
    return std::max(charge.work / (tier.rule() == Discipline::Pool ? 1 : tier.limitPerS(op)),
                    charge.bytes / tier.bytesPerS(op));
}

/// The same routes, to the places that are so many further on.
Routes inPool(Routes routes, int offset) {
    for (Route& route : routes.paths)
        if (route.footprint && offset > 0) {
            auto moved = std::make_shared<Footprint>(*route.footprint);
            for (Leg& leg : moved->legs)
                leg.place += offset;
            route.footprint = std::move(moved);
        }
    return routes;
}

} // namespace

void Keyspace::configure(const Settings& settings, const PlanPtr& plan, std::shared_ptr<Places> places, double timeS) {
    const bool wasLaidOut = places == places_;
    places_ = std::move(places);
    const bool reweighed = catalog_.configure(settings, plan, timeS);
    if (!wasLaidOut) {
        router_.emplace(settings, *places_);
        routed_.clear();
        earlier_.clear();
    }
    if (reweighed)
        router_->weigh(groups(), catalog_.grouping());
    routed_.resize(groups().size());
    earlier_.resize(groups().size());
    priced_.clear();
    for (std::size_t key = 0; key < catalog_.hotKeyCount(); ++key)
        if (catalog_.isPriced(key))
            priced_.push_back(key);
    isNewlyConfigured_ = true;
}

bool Keyspace::rename(double timeS) {
    const std::vector<std::size_t> renamed = catalog_.rename(timeS);
    const Tier& table = catalog_.plan()->table();
    for (const std::size_t group : renamed)
        remember(group, timeS);
    for (const std::size_t group : renamed)
        routed_[group] = {
            inPool(router_->routesOf(groups()[group], catalog_.namingOf(group)),
                   static_cast<int>(table.poolNumberOf(groups()[group].hotKey)) * table.layout->shardCount())};
    bool changed = !renamed.empty();
    if (std::exchange(isNewlyConfigured_, false) || changed)
        for (const std::size_t group : inUse())
            changed = (catalog_.isPriced(group) ? reprice(group, timeS) : setWork(group, {}, 0)) || changed;
    return changed;
}

void Keyspace::remember(std::size_t group, double timeS) {
    constexpr std::size_t mostKept = 16; // names that hop more often than that within one request's retries even out
    std::vector<Earlier>& earlier = earlier_[group];
    if (groups()[group].keys > 1 || catalog_.plan()->retries.attempts == 1 || !routesOf(group).paths[Put].footprint)
        return;
    if (earlier.size() == mostKept)
        earlier.erase(earlier.begin());
    earlier.push_back({routesOf(group), timeS});
}

bool Keyspace::lookBackTo(double timeS) {
    std::size_t dropped = 0;
    for (std::vector<Earlier>& earlier : earlier_)
        dropped += std::erase_if(earlier, [timeS](const Earlier& its) { return its.untilS <= timeS; });
    return dropped > 0;
}

bool Keyspace::reprice(double timeS) {
    bool changed = false;
    for (const std::size_t key : priced_)
        changed = reprice(key, timeS) || changed;
    return changed;
}

bool Keyspace::setWork(std::size_t group, NamePrice price, double fullShare) {
    const Plan& plan = *catalog_.plan();
    const Tier& table = plan.table();
    const LoadScale scale = table.scaleIn(table.poolNumberOf(groups()[group].hotKey));
    bool changed = false;
    const auto set = [&](Path path, Charge charge, double factor, double failing) {
        const Op op = opOf(path);
        Route& route = routed_[group].routes.paths[path];
        const Route before = route;
        charge.work *= factor;
        route.charge = charge;
        route.serviceS = serviceSOf(table, op, charge);
        route.load = scale.of(op, charge);
        route.passes = 1 - failing;
        changed = changed || route != before;
    };
    set(Gather, catalog_.chargeOf(group, Read), price.read, price.readsFail ? 1 : 0);
    set(PointRead, catalog_.chargeOf(group, Read), price.read, price.readsFail ? 1 : 0);
    set(Put, catalog_.chargeOf(group, Write), price.write, fullShare);
    set(CacheGet, plan.chargeOf(groups()[group].source, Read), 1, 0);
    set(CachePut, plan.chargeOf(groups()[group].source, Write), 1, 0);
    return changed;
}

bool Keyspace::reprice(std::size_t hotKey, double timeS) {
    constexpr std::int64_t mostBucketsPriced = 32; // evenly spaced, they stand for the rest
    constexpr double reweighingShare = 0.01;       // legs are weighed again once their mean price has moved so far
    const Naming& naming = catalog_.namingOf(hotKey);
    const Salts& salts = naming.salts;
    // Salts fill alike, unless each has its own days or the first has the key's older data.
    const bool byDay = catalog_.mitigationsOf(hotKey).salt.choice == SaltChoice::Weekday;
    const bool firstIsOlder = !byDay && salts.keepsOldName && salts.written > 1;
    std::vector<double> saltShares(byDay ? salts.written : 1, 1.0 / (byDay ? salts.written : 1));
    NamePrice price = catalog_.priceOfName(hotKey, naming.buckets.last, salts.today, timeS);
    double fullShare = price.writesFail ? 1 : 0;
    if (firstIsOlder) {
        const NamePrice others = catalog_.priceOfName(hotKey, naming.buckets.last, 1, timeS);
        saltShares = {1.0 / salts.written, 1 - 1.0 / salts.written};
        price.write = std::lerp(price.write, others.write, saltShares[1]);
        if (!others.writesFail && !salts.areCopies)
            fullShare *= saltShares[0];
    }
    const std::int64_t buckets = naming.buckets.last - naming.buckets.first + 1;
    const std::int64_t sample = std::min(buckets, mostBucketsPriced);
    price.read = 0;
    for (std::int64_t i = 0; i < sample; ++i)
        for (int salt = 0; salt < std::ssize(saltShares); ++salt) {
            const NamePrice older =
                catalog_.priceOfName(hotKey, naming.buckets.first + (2 * i + 1) * buckets / (2 * sample), salt, timeS);
            price.read += older.read * saltShares[salt] / static_cast<double>(sample);
            price.readsFail = price.readsFail || older.readsFail;
        }
    Routed& routed = routed_[hotKey];
    if (buckets * std::ssize(saltShares) > 1 && std::abs(price.read - routed.price) > reweighingShare * price.read)
        routed = {router_->routesOf(groups()[hotKey], naming,
                                    [&](Op op, std::int64_t bucket, int salt) {
                                        const NamePrice its = catalog_.priceOfName(hotKey, bucket, salt, timeS);
                                        return op == Read ? its.read / price.read : its.write / price.write;
                                    }),
                  price.read};
    return setWork(hotKey, price, fullShare);
}

std::vector<bool> Keyspace::placesInUse() const {
    std::vector<bool> used(places_->count());
    boost::unordered_flat_set<const Footprint*> seen{nullptr};
    const auto mark = [&](const Routes& routes) {
        for (const Route& route : routes.paths)
            if (seen.insert(route.footprint.get()).second)
                for (const Leg& leg : route.footprint->legs)
                    used[leg.place] = true;
    };
    for (const std::size_t group : inUse()) {
        mark(routesOf(group));
        for (const Earlier& earlier : earlier_[group])
            mark(earlier.routes);
    }
    return used;
}

} // namespace hotlab::fluid
