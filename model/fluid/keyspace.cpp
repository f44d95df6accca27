#include "model/fluid/keyspace.h"

#include <algorithm>
#include <unordered_set>

namespace hotlab::fluid {

void Keyspace::configure(const Settings& settings, const PlanPtr& plan, std::shared_ptr<Places> places, double timeS) {
    const bool wasLaidOut = places == places_;
    places_ = std::move(places);
    const bool reweighed = catalog_.configure(settings, plan, timeS);
    if (!wasLaidOut)
        router_.emplace(settings, *places_);
    if (reweighed)
        router_->weigh(groups());
    routed_.resize(groups().size());
    priced_.clear();
    for (std::size_t key = 0; key < catalog_.hotKeyCount(); ++key)
        if (catalog_.isPriced(key))
            priced_.push_back(key);
    isNewlyConfigured_ = true;
}

bool Keyspace::rename(double timeS) {
    const std::vector<std::size_t> renamed = catalog_.rename(timeS);
    for (const std::size_t group : renamed)
        routed_[group] = {router_->routesOf(groups()[group], catalog_.namingOf(group))};
    bool changed = !renamed.empty();
    if (std::exchange(isNewlyConfigured_, false) || changed)
        for (const std::size_t group : inUse())
            changed = (catalog_.isPriced(group) ? reprice(group, timeS) : setWork(group, {})) || changed;
    return changed;
}

bool Keyspace::reprice(double timeS) {
    bool changed = false;
    for (const std::size_t key : priced_)
        changed = reprice(key, timeS) || changed;
    return changed;
}

bool Keyspace::setWork(std::size_t group, NamePrice price) {
    const PerOp<Operation>& operations = catalog_.plan()->operationsOf(groups()[group].hotKey);
    bool changed = false;
    const auto set = [&](Path path, double work, bool fails) {
        Route& route = routed_[group].routes.paths[path];
        changed = changed || route.work != work || route.fails != fails;
        route.work = work;
        route.fails = fails;
    };
    set(Gather, operations[Read].work * price.read, price.readsFail);
    set(PointRead, operations[Read].work * price.read, price.readsFail);
    set(Put, operations[Write].work * price.write, false);
    set(CacheGet, operations[Read].work, false);
    set(CachePut, operations[Write].work, false);
    return changed;
}

bool Keyspace::reprice(std::size_t hotKey, double timeS) {
    constexpr std::int64_t mostBucketsPriced = 32; // evenly spaced, they stand for the rest
    constexpr double reweighingShare = 0.01;       // legs are weighed again once their mean price has moved so far
    const Naming& naming = catalog_.namingOf(hotKey);
    const int days = catalog_.settings().mitigations.salt.choice == SaltChoice::Weekday ? naming.salts.written : 1;
    NamePrice price = catalog_.priceOfName(hotKey, naming.buckets.last, naming.salts.today, timeS);
    const std::int64_t buckets = naming.buckets.last - naming.buckets.first + 1;
    const std::int64_t sample = std::min(buckets, mostBucketsPriced);
    price.read = 0;
    for (std::int64_t i = 0; i < sample; ++i)
        for (int day = 0; day < days; ++day) {
            const NamePrice older =
                catalog_.priceOfName(hotKey, naming.buckets.first + (2 * i + 1) * buckets / (2 * sample), day, timeS);
            price.read += older.read / static_cast<double>(sample * days);
            price.readsFail = price.readsFail || older.readsFail;
        }
    Routed& routed = routed_[hotKey];
    if (buckets * days > 1 && std::abs(price.read - routed.price) > reweighingShare * price.read)
        routed = {router_->routesOf(groups()[hotKey], naming,
                                    [&](std::int64_t bucket, int salt) {
                                        return catalog_.priceOfName(hotKey, bucket, salt, timeS).read / price.read;
                                    }),
                  price.read};
    return setWork(hotKey, price);
}

std::vector<bool> Keyspace::placesInUse() const {
    std::vector<bool> used(places_->count());
    std::unordered_set<const Footprint*> seen{nullptr};
    for (const std::size_t group : inUse())
        for (const Route& route : routesOf(group).paths)
            if (seen.insert(route.footprint.get()).second)
                for (const Leg& leg : route.footprint->legs)
                    used[leg.place] = true;
    return used;
}

} // namespace hotlab::fluid
