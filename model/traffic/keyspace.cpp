#include "model/traffic/keyspace.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

namespace hotlab {

void Keyspace::configure(const Settings& settings, std::shared_ptr<Places> places, const Capacity& capacity,
                         double timeS) {
    settings_ = &settings;
    const Workload& workload = settings.workload;
    const Mitigations& mitigations = settings.mitigations;
    groups_ = keyGroupsOf(settings);
    states_.resize(groups_.size());
    Basis basis{std::move(places), workload.timestampS, mitigations.bucket.sizeS, mitigations.salt,
                mitigations.cache.ttlS > 0 && mitigations.cache.location == CacheLocation::Cluster};
    basis.salt.n = 0; // each group's Naming has its own
    const bool renamed = basis != basis_;
    if (renamed) {
        restartNewNames(basis, timeS);
        basis_ = std::move(basis);
        router_.emplace(settings, *basis_.places);
    }
    if (const std::pair now{workload.keys, workload.skew}; std::exchange(keysAndSkew_, now) != now || renamed) {
        router_->weigh(groups_);
        for (State& state : states_)
            state.naming.reset();
    }

    backgroundSeen_ = backgroundSeen_ || workload.readsPerS + workload.writesPerS > 0;
    inUse_.clear();
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        const KeyGroup& group = groups_[index];
        if (group.hotKey || (backgroundSeen_ && group.keys > 0))
            inUse_.push_back(index);
        for (const Op op : bothOps)
            states_[index].work[op] = capacity.workOf(op, group.itemBytes, group.costOps);
    }
    growing_ =
        std::ranges::any_of(workload.hotKeys, [&](const HotKey& key) { return isPricedByContents(settings, key); });
    namedUntilS_ = 0;
}

void Keyspace::restartNewNames(const Basis& basis, double timeS) {
    const bool saltsRenamed =
        basis.salt.separator != basis_.salt.separator || basis.salt.position != basis_.salt.position;
    for (State& state : states_)
        if (basis.bucketS != basis_.bucketS || (saltsRenamed && state.naming && state.naming->salts.written > 1))
            state.growth.restart(timeS);
}

void Keyspace::rename(double timeS) {
    if (timeS < namedUntilS_ - instantS)
        return;
    const Settings& settings = *settings_;
    const Bucket& bucket = settings.mitigations.bucket;
    namedUntilS_ = std::min({nextPeriodS(timeS, dayS), nextPeriodS(timeS, settings.workload.timestampS),
                             bucket.sizeS > 0 ? nextBucketEventS(bucket, timeS) : never});
    for (const std::size_t index : inUse_) {
        const KeyGroup& group = groups_[index];
        State& state = states_[index];
        const std::uint64_t before = version_;
        const HotKey* key = group.hotKey ? &settings.workload.hotKeys[index] : nullptr;
        const Naming naming = namingAt(settings, key != nullptr && key->timestamp,
                                       state.saltHistory.at(settings.mitigations, group.salted, timeS), timeS);
        if (naming != state.naming) {
            if (state.naming && state.naming->salts.everUsed == 1 && naming.salts.written > 1)
                state.growth.restart(timeS);
            state.naming = naming;
            state.routes = router_->routesOf(group, naming);
            state.routedPrice = 0;
            const Hashing hashing = router_->hashingOf(group, naming);
            namesHashed_ += group.keys * ((hashing.writes ? naming.salts.written : 0) +
                                          (hashing.reads ? state.routes.paths[Gather].names : 0));
            ++version_;
        }
        if (!key || !isPricedByContents(settings, *key))
            setWork(state, {});
        else if (state.routedPrice == 0)
            reprice(index, timeS);
        if (!key && version_ != before)
            backgroundVersion_ = version_;
    }
}

void Keyspace::reprice(double timeS) {
    for (std::size_t key = 0; growing_ && key < settings_->workload.hotKeys.size(); ++key)
        if (isPricedByContents(*settings_, settings_->workload.hotKeys[key]))
            reprice(key, timeS);
}

void Keyspace::setWork(State& state, NamePrice price) {
    const auto set = [this](Route& route, double work, bool fails) {
        version_ += route.work != work || route.fails != fails ? 1 : 0;
        route.work = work;
        route.fails = fails;
    };
    auto& paths = state.routes.paths;
    set(paths[Gather], state.work[Read] * price.read, price.readsFail);
    set(paths[PointRead], state.work[Read] * price.read, price.readsFail);
    set(paths[Put], state.work[Write] * price.write, false);
    set(paths[CacheGet], state.work[Read], false);
    set(paths[CachePut], state.work[Write], false);
}

void Keyspace::reprice(std::size_t hotKey, double timeS) {
    State& state = states_[hotKey];
    const Naming& naming = *state.naming;
    // Salts fill alike, unless each has its own days.
    const int days = settings_->mitigations.salt.choice == SaltChoice::Weekday ? naming.salts.written : 1;
    const auto priceOfName = [&](std::int64_t bucket, int salt) {
        Naming onItsDay = naming;
        onItsDay.salts.today = salt % days;
        return priceOf(settings_->cluster, state.growth.contentsOf(*settings_, settings_->workload.hotKeys[hotKey],
                                                                   onItsDay, bucket, timeS));
    };
    NamePrice price = priceOfName(naming.buckets.last, naming.salts.today);
    const std::int64_t buckets = naming.buckets.last - naming.buckets.first + 1;
    const std::int64_t sample = std::min<std::int64_t>(buckets, 32);
    price.read = 0;
    for (std::int64_t i = 0; i < sample; ++i)
        for (int day = 0; day < days; ++day) {
            const NamePrice older = priceOfName(naming.buckets.first + (2 * i + 1) * buckets / (2 * sample), day);
            price.read += older.read / static_cast<double>(sample * days);
            price.readsFail = price.readsFail || older.readsFail;
        }
    if (buckets * days == 1) {
        state.routedPrice = price.read;
    } else if (std::abs(price.read - state.routedPrice) > 0.01 * price.read) {
        state.routes = router_->routesOf(groups_[hotKey], naming, [&](std::int64_t bucket, int salt) {
            return priceOfName(bucket, salt).read / price.read;
        });
        state.routedPrice = price.read;
        ++version_;
    }
    setWork(state, price);
}

void Keyspace::recordWrites(std::size_t hotKey, double writes, double fromS, double toS) {
    if (groups_[hotKey].data != Data::Counter)
        states_[hotKey].growth.add(writes * states_[hotKey].routes.fullestSalt, fromS, toS);
}

NameContents Keyspace::fullestNameOf(std::size_t hotKey, double timeS) const {
    if (groups_[hotKey].data == Data::Counter)
        return {};
    const Naming& naming = namingOf(hotKey);
    const auto contents = [&](std::int64_t bucket) {
        return states_[hotKey].growth.contentsOf(*settings_, settings_->workload.hotKeys[hotKey], naming, bucket,
                                                 timeS);
    };
    const NameContents current = contents(naming.buckets.last);
    const NameContents previous = contents(std::max(naming.buckets.first, naming.buckets.last - 1));
    return {std::max(current.megabytes, previous.megabytes), std::max(current.tombstones, previous.tombstones)};
}

std::vector<bool> Keyspace::placesInUse() const {
    std::vector<bool> used(basis_.places->count());
    std::unordered_set<const Footprint*> seen{nullptr};
    for (const std::size_t group : inUse_)
        for (const Route& route : routesOf(group).paths)
            if (seen.insert(route.footprint.get()).second)
                for (const Leg& leg : route.footprint->legs)
                    used[leg.place] = true;
    return used;
}

void Keyspace::forEachHashedName(std::size_t group, const GroupLoads& loads, const NameVisitor& visit) const {
    const Naming& naming = namingOf(group);
    const Hashing hashing = router_->hashingOf(groups_[group], naming);
    if (!hashing.writes)
        return;
    forEachKey(*settings_, basis_.places->layout(), groups_[group], naming,
               [&](KeyNames& names, double keyShare) { names.forEachLoad(loads, keyShare, hashing.reads, visit); });
}

} // namespace hotlab
