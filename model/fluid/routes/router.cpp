#include "model/fluid/routes/router.h"

#include "model/scenario/timeline.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {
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

} // namespace

void Router::weigh(std::span<const KeyGroup> groups, const KeyGrouping& grouping) {
    backgrounds_.resize(settings_->families.size());
    for (Background& background : backgrounds_) {
        background.headKeys = 0;
        background.tails.clear();
    }
    for (const KeyGroup& group : groups) {
        if (group.hotKey || group.keys == 0)
            continue;
        const int parts = backgrounds_[group.family].parts = grouping.partsFor(group.family);
        const double worth = group.share / parts / group.keys * places_->layout().placement().shardCount();
        if (worth >= (group.firstRank < cheapRanks / parts ? cheapHeadWorth : headWorth) || group.keys == 1)
            backgrounds_[group.family].headKeys =
                std::max(backgrounds_[group.family].headKeys, group.firstRank + group.keys - 1);
    }
}

double Router::backgroundAllowance(const KeyGroup& band, const Naming& naming) const {
    const double parts = backgrounds_[band.family].parts;
    return hashAllowance(lifeS(band, naming), 200 / parts, 12, 1024 / parts);
}

double Router::lifeS(const KeyGroup& group, const Naming& naming) const {
    return std::min(naming.buckets.on ? familyOf(group).mitigations.bucket.sizeS : never,
                    naming.timestamp ? familyOf(group).workload.timestampS : never);
}

Hashing Router::hashingOf(const KeyGroup& group, const Naming& naming) const {
    const double readNames = naming.buckets.count() * naming.salts.asked();
    if (group.hotKey) {
        const double allowance = hashAllowance(lifeS(group, naming), 2000, 256, 8192);
        return {naming.salts.written <= std::max(allowance, 1024.0), readNames <= allowance};
    }
    const double lastRank = group.firstRank + group.keys - 1;
    const double allowance = backgroundAllowance(group, naming);
    const bool inHead = lastRank <= backgrounds_[group.family].headKeys || naming.salts.asked() > 1;
    return {inHead && lastRank * naming.salts.written <= allowance, inHead && lastRank * readNames <= allowance};
}

std::shared_ptr<const Footprint> Router::spread(const KeyGroup& group, const Naming& naming, double namesOfAKey) {
    // Where keys are sorted, the tail's shares depend on where it starts, and short-lived names start it early.
    const double hashedKeys =
        std::min<double>(backgrounds_[group.family].headKeys, backgroundAllowance(group, naming) / namesOfAKey);
    const int firstRank = std::min(static_cast<int>(hashedKeys) + 1, familyOf(group).workload.keys);
    std::shared_ptr<const Footprint>& footprint =
        group.hotKey ? everywhere_ : backgrounds_[group.family].tails[firstRank];
    if (!footprint) {
        for (const auto& [place, share] :
             group.hotKey ? places_->ofManyNames() : places_->ofTail(familyOf(group).workload, firstRank))
            legs_.add(place, share);
        footprint = legs_.take(group.hotKey.has_value());
    }
    return footprint;
}

/// For keys under their own names, which stay where they are when the skew changes.
void Router::addPlainLegs(const KeyGroup& band, const Naming& naming) {
    const int end = band.firstRank + band.keys;
    std::vector<int>& placeOfRank = backgrounds_[band.family].placeOfRank;
    placeOfRank.resize(std::max<std::size_t>(placeOfRank.size(), end), -1);
    KeyNames names(sourceAt(*settings_, band.source), places_->layout(), naming, "");
    const double skew = familyOf(band).workload.skew;
    double keyShare = band.firstKeyShare;
    for (int rank = band.firstRank; rank < end; keyShare *= nextOverThis(rank++, skew)) {
        if (placeOfRank[rank] >= 0) {
            legs_.add(places_->numberOf(placeOfRank[rank]), keyShare);
            continue;
        }
        names.setRank(rank);
        const std::span<const PlaceShare> places = names.placesOf(0, 0);
        legs_.addName(places, keyShare);
        placeOfRank[rank] = places.size() == 1 ? places.front().place : -1;
    }
}

void Router::routeWrites(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName) {
    Route& put = routes.paths[Put];
    put.names = naming.salts.namesForAWrite();
    const std::vector<double> shares = writeShares(familyOf(group).mitigations.salt, naming.salts);
    KeyGroup first = group;
    first.keys = 1;
    bool scatters = true;
    forEachKeyOf(first, naming, [&](KeyNames& names, double /*keyShare*/) { scatters = names.scatters(); });
    routes.hopsEveryS = scatters && lifeS(group, naming) != never ? lifeS(group, naming) : 0;

    if (!hashingOf(group, naming).writes && (scatters || !group.hotKey)) {
        put.footprint = spread(group, naming, 1);
        return;
    }
    if (!group.hotKey && !naming.buckets.on && naming.salts.written == 1)
        addPlainLegs(group, naming);
    else
        forEachKeyOf(group, naming, [&](KeyNames& names, double keyShare) {
            for (int salt = 0; salt < naming.salts.written; ++salt)
                legs_.addName(names.placesOf(naming.buckets.last, salt), keyShare * shares[salt],
                              priceOfName && naming.salts.keepsOldName ? priceOfName(Write, naming.buckets.last, salt)
                                                                       : 1);
        });
    put.footprint = legs_.take(group.hotKey.has_value());
    put.asksAll = put.names > 1 && group.keys == 1;
}

/// Without `allBuckets` they do not scatter, and the current one stands for them all.
std::shared_ptr<const Footprint> Router::footprintOfReads(const KeyGroup& group, const Naming& naming, bool allBuckets,
                                                          const PriceOfName& priceOfName) {
    const BucketWindow& buckets = naming.buckets;
    forEachKeyOf(group, naming, [&](KeyNames& names, double keyShare) {
        for (std::int64_t bucket = allBuckets ? buckets.first : buckets.last; bucket <= buckets.last; ++bucket)
            for (int salt = 0; salt < naming.salts.asked(); ++salt)
                legs_.addName(names.placesOf(bucket, salt), keyShare,
                              priceOfName ? priceOfName(Read, bucket, salt) : 1);
    });
    return legs_.take(group.hotKey.has_value());
}

void Router::routeReads(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName) {
    const BucketWindow& buckets = naming.buckets;
    Route& gather = routes.paths[Gather];
    gather.names = buckets.count() * naming.salts.asked();
    const bool hashed = hashingOf(group, naming).reads;
    if (gather.names == 1 && !priceOfName) {
        gather.footprint = routes.paths[Put].footprint;
    } else if (hashed || (group.hotKey && routes.hopsEveryS == 0)) {
        gather.footprint = footprintOfReads(group, naming, hashed, hashed ? priceOfName : PriceOfName());
        gather.asksAll = group.keys == 1;
    } else {
        gather.footprint = spread(group, naming, buckets.count());
    }
    const bool saltsScatter = familyOf(group).mitigations.salt.position == SaltPosition::Prefix;
    const bool sorted = !group.hotKey && !places_->layout().placement().scatters(familyOf(group).workload.keyPrefix);
    if (sorted && !gather.asksAll)
        gather.neighbours = saltsScatter ? buckets.count() : gather.names;
    if (routes.pointShare > 0)
        routes.paths[PointRead] = {.footprint = buckets.count() == 1 ? routes.paths[Put].footprint : gather.footprint,
                                   .names = buckets.count(),
                                   .neighbours = sorted ? buckets.count() : 1};
}

void Router::routeCacheEntries(Routes& routes, const KeyGroup& group, const Naming& naming) {
    if (!group.hotKey && !hashingOf(group, naming).writes) {
        routes.paths[CacheGet].footprint = routes.paths[CachePut].footprint = spread(group, naming, 1);
        return;
    }
    forEachKeyOf(group, naming,
                 [&](KeyNames& names, double keyShare) { legs_.addName(names.placesOfCacheEntry(), keyShare); });
    routes.paths[CacheGet].footprint = routes.paths[CachePut].footprint = legs_.take(group.hotKey.has_value());
}

Routes Router::routesOf(const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName) {
    Routes routes;
    if (group.keys == 0)
        return routes;
    const Mitigations& mitigations = familyOf(group).mitigations;
    routes.pointShare = pointReadShare(mitigations.salt, naming.salts);
    routeWrites(routes, group, naming, priceOfName);
    routeReads(routes, group, naming, priceOfName);
    if (group.cached && mitigations.cache.location == CacheLocation::Cluster)
        routeCacheEntries(routes, group, naming);
    return routes;
}

} // namespace hotlab::fluid
