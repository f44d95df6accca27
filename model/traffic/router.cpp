#include "model/traffic/router.h"

#include "model/scenario/timeline.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// A background key is hashed if it is worth this much of a shard's mean load, or the smaller share while that is
/// cheap.
constexpr double headWorth = 0.003;
constexpr double cheapHeadWorth = 0.0003;
constexpr int cheapRanks = 20000;

/// The names that may be hashed each time that they change, by how long they live: so the same for any length of run.
double hashAllowance(double lifeS, double perS, double atLeast, double atMost) {
    return lifeS == never ? never : std::clamp(perS * lifeS, atLeast, atMost);
}

double backgroundAllowance(double lifeS) {
    return hashAllowance(lifeS, 200, 12, 1024);
}

} // namespace

Router::Router(const Settings& settings, Places& places, std::span<const KeyGroup> groups)
    : settings_(&settings), places_(&places), legOfPlace_(places.count(), -1) {
    for (const KeyGroup& group : groups) {
        if (group.hotKey || group.keys == 0)
            continue;
        const double worth = group.share / group.keys * places.layout().placement().shardCount();
        if (worth >= (group.firstRank < cheapRanks ? cheapHeadWorth : headWorth) || group.keys == 1)
            headKeys_ = std::max(headKeys_, group.firstRank + group.keys - 1);
    }
}

double Router::lifeS(const Naming& naming) const {
    return std::min(naming.buckets.on ? settings_->mitigations.bucket.sizeS : never,
                    naming.timestamp ? settings_->workload.timestampS : never);
}

Hashing Router::hashingOf(const KeyGroup& group, const Naming& naming) const {
    const double life = lifeS(naming);
    const double readNames = naming.buckets.count() * naming.salts.asked();
    if (group.hotKey) {
        const double allowance = hashAllowance(life, 2000, 256, 8192);
        return {naming.salts.written <= std::max(allowance, 1024.0), readNames <= allowance};
    }
    const double lastRank = group.firstRank + group.keys - 1;
    const double allowance = backgroundAllowance(life);
    const bool inHead = lastRank <= headKeys_ || naming.salts.asked() > 1;
    return {inHead && lastRank * naming.salts.written <= allowance, inHead && lastRank * readNames <= allowance};
}

void Router::addLeg(int place, double share, double cost) {
    if (place >= std::ssize(legOfPlace_))
        legOfPlace_.resize(places_->count(), -1);
    int& index = legOfPlace_[place];
    if (index < 0) {
        index = static_cast<int>(legs_.size());
        legs_.push_back({place, 0, 0});
    }
    legs_[index].share += share;
    legs_[index].cost += share * cost;
}

void Router::addLegs(std::span<const PlaceShare> places, double share, double cost) {
    for (const PlaceShare& place : places)
        addLeg(places_->numberOf(place.place), place.share * share, cost);
}

std::shared_ptr<const Footprint> Router::takeFootprint(bool withShards) {
    auto footprint = std::make_shared<Footprint>();
    double total = 0;
    for (const Leg& leg : legs_)
        total += leg.share;
    std::vector<std::uint16_t> shards;
    footprint->legs.reserve(legs_.size());
    for (const Leg& leg : legs_) {
        legOfPlace_[leg.place] = -1;
        if (leg.share == 0)
            continue;
        footprint->legs.push_back({leg.place, leg.share / total, leg.cost / leg.share});
        footprint->largestShare = std::max(footprint->largestShare, leg.share / total);
        if (withShards)
            shards.insert(shards.end(), places_->shardsOf(leg.place).begin(), places_->shardsOf(leg.place).end());
    }
    legs_.clear();
    if (!withShards && footprint->legs.size() >= std::max<std::size_t>(32, legOfPlace_.size() / 8)) {
        footprint->shareByPlace.resize(legOfPlace_.size());
        for (const Leg& leg : footprint->legs)
            footprint->shareByPlace[leg.place] = static_cast<float>(leg.share);
    }
    if (withShards) {
        std::ranges::sort(shards);
        footprint->shards = std::make_shared<const std::vector<std::uint16_t>>(
            shards.begin(), std::unique(shards.begin(), shards.end()));
    }
    return footprint;
}

std::shared_ptr<const Footprint> Router::spread(const KeyGroup& group, const Naming& naming, double namesOfAKey) {
    // Where keys are sorted, the tail's shares depend on where it starts, and short-lived names start it early.
    const double hashedKeys = std::min<double>(headKeys_, backgroundAllowance(lifeS(naming)) / namesOfAKey);
    const int firstRank = std::min(static_cast<int>(hashedKeys) + 1, settings_->workload.keys);
    std::shared_ptr<const Footprint>& footprint = group.hotKey ? everywhere_ : tails_[firstRank];
    if (!footprint) {
        for (const auto& [place, share] :
             group.hotKey ? places_->ofManyNames() : places_->ofTail(settings_->workload, firstRank))
            addLeg(place, share, 1);
        footprint = takeFootprint(group.hotKey.has_value());
    }
    return footprint;
}

void Router::routeWrites(Routes& routes, const KeyGroup& group, const Naming& naming) {
    const std::vector<double> shares = writeShares(settings_->mitigations.salt, naming.salts);
    const auto fullest = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
    routes.fullestSalt = shares[fullest];

    bool scatters = places_->layout().placement().scatters("key:");
    KeyGroup first = group;
    first.keys = 1;
    forEachKeyOf(first, naming, [&](KeyNames& names, double keyShare) {
        const PlaceShare most = std::ranges::max(names.placesOf(naming.buckets.last, fullest), {}, &PlaceShare::share);
        routes.busiest = {names.name(), most.place, keyShare * most.share * shares[fullest],
                          keyShare * most.share * (1 - routes.pointShare * (1 - shares[fullest]))};
        scatters = names.scatters();
    });
    routes.hopsEveryS = scatters && lifeS(naming) != never ? lifeS(naming) : 0;

    if (!hashingOf(group, naming).writes && (scatters || !group.hotKey)) {
        routes.paths[Put].footprint = spread(group, naming, 1);
        return;
    }
    forEachKeyOf(group, naming, [&](KeyNames& names, double keyShare) {
        for (int salt = 0; salt < naming.salts.written; ++salt)
            addLegs(names.placesOf(naming.buckets.last, salt), keyShare * shares[salt]);
    });
    routes.paths[Put].footprint = takeFootprint(group.hotKey.has_value());
}

void Router::routeReads(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName) {
    const BucketWindow& buckets = naming.buckets;
    Route& gather = routes.paths[Gather];
    gather.names = buckets.count() * naming.salts.asked();
    const bool hashed = hashingOf(group, naming).reads;
    if (gather.names == 1 && !priceOfName) {
        gather.footprint = routes.paths[Put].footprint;
    } else if (hashed || (group.hotKey && routes.hopsEveryS == 0)) {
        // Where buckets do not scatter, the current one stands for them all.
        const std::int64_t first = hashed ? buckets.first : buckets.last;
        const bool priced = hashed && priceOfName;
        forEachKeyOf(group, naming, [&](KeyNames& names, double keyShare) {
            for (std::int64_t bucket = first; bucket <= buckets.last; ++bucket)
                for (int salt = 0; salt < naming.salts.asked(); ++salt)
                    addLegs(names.placesOf(bucket, salt), keyShare, priced ? priceOfName(bucket, salt) : 1);
        });
        gather.footprint = takeFootprint(group.hotKey.has_value());
        gather.asksAll = group.keys == 1;
    } else {
        gather.footprint = spread(group, naming, buckets.count());
    }
    if (routes.pointShare > 0)
        routes.paths[PointRead] = {.footprint = buckets.count() == 1 ? routes.paths[Put].footprint : gather.footprint,
                                   .names = buckets.count()};
}

void Router::routeCacheEntries(Routes& routes, const KeyGroup& group, const Naming& naming) {
    if (!group.hotKey && !hashingOf(group, naming).writes) {
        routes.paths[CacheGet].footprint = routes.paths[CachePut].footprint = spread(group, naming, 1);
        return;
    }
    forEachKeyOf(group, naming, [&](KeyNames& names, double keyShare) {
        const std::span<const PlaceShare> places = names.placesOfCacheEntry();
        if (routes.cacheEntry.name.empty())
            routes.cacheEntry = {names.name(), places.front().place, keyShare, keyShare};
        addLegs(places, keyShare);
    });
    routes.paths[CacheGet].footprint = routes.paths[CachePut].footprint = takeFootprint(group.hotKey.has_value());
}

Routes Router::routesOf(const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName) {
    Routes routes;
    if (group.keys == 0)
        return routes;
    const Mitigations& mitigations = settings_->mitigations;
    routes.pointShare = pointReadShare(mitigations.salt, naming.salts);
    routeWrites(routes, group, naming);
    routeReads(routes, group, naming, priceOfName);
    if (mitigations.cache.ttlS > 0 && mitigations.cache.location == CacheLocation::Cluster)
        routeCacheEntries(routes, group, naming);
    return routes;
}

} // namespace hotlab
