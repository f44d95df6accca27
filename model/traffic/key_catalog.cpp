#include "model/traffic/key_catalog.h"

#include <algorithm>

namespace hotlab {

bool KeyCatalog::configure(const Settings& settings, PlanPtr plan, double timeS) {
    settings_ = &settings;
    plan_ = std::move(plan);
    const Workload& workload = settings.workload;
    const Mitigations& mitigations = settings.mitigations;
    const std::vector<KeyGroup> before = std::exchange(groups_, keyGroupsOf(settings));
    states_.resize(groups_.size());

    Basis basis{plan_->table().layout,
                workload.timestampS,
                mitigations.bucket.sizeS,
                mitigations.salt,
                mitigations.cache.ttlS > 0 && mitigations.cache.location == CacheLocation::Cluster,
                plan_->table().reserved};
    basis.salt.n = 0; // each group's Naming has its own
    const bool rebased = basis != basis_;
    const bool saltsRenamed =
        basis.salt.separator != basis_.salt.separator || basis.salt.position != basis_.salt.position;

    backgroundSeen_ = backgroundSeen_ || workload.readsPerS + workload.writesPerS > 0;
    const bool reweighed = !std::ranges::equal(before, groups_, {}, &KeyGroup::share, &KeyGroup::share);
    inUse_.clear();
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        State& state = states_[group];
        if (groups_[group].hotKey || (backgroundSeen_ && groups_[group].keys > 0))
            inUse_.push_back(group);
        if (basis.bucketS != basis_.bucketS || (saltsRenamed && state.naming.salts.written > 1))
            state.growth.restart(timeS);
        state.firstWritesPerS =
            state.firstWritesPerS.value_or(groups_[group].askedPerS[Write] * groups_[group].admitted);
        state.isNamed = state.isNamed && !rebased && !reweighed;
    }
    basis_ = std::move(basis);
    namedUntilS_ = 0;
    return rebased || reweighed;
}

std::vector<std::size_t> KeyCatalog::rename(double timeS) {
    if (timeS < namedUntilS_ - instantS)
        return {};
    const Settings& settings = *settings_;
    const Bucket& bucket = settings.mitigations.bucket;
    const bool stamped = std::ranges::any_of(settings.workload.hotKeys, &HotKey::timestamp);
    namedUntilS_ =
        std::min({nextPeriodS(timeS, dayS), stamped ? nextPeriodS(timeS, settings.workload.timestampS) : never,
                  bucket.sizeS > 0 ? nextBucketEventS(bucket, timeS) : never});
    std::vector<std::size_t> renamed;
    for (const std::size_t group : inUse_) {
        State& state = states_[group];
        Naming naming = namingAt(settings, groups_[group].hotKey && settings.workload.hotKeys[group].timestamp,
                                 state.saltHistory.at(settings.mitigations, groups_[group].salted, timeS), timeS);
        naming.buckets = bucketsAt(windowOf(group, timeS), timeS);
        if (state.isNamed && naming == state.naming)
            continue;
        if (state.naming.salts.everUsed == 1 && naming.salts.written > 1)
            state.growth.restart(timeS);
        state.naming = naming;
        state.isNamed = true;
        findBusiest(group);
        renamed.push_back(group);
    }
    return renamed;
}

/// The background keeps no record of its writes, so there they are taken to have come at the present rate.
Bucket KeyCatalog::windowOf(std::size_t group, double timeS) const {
    const Bucket& bucket = settings_->mitigations.bucket;
    const KeyGroup& keys = groups_[group];
    if (bucket.sizeS == 0 || bucket.read == BucketRead::Window || isOneItem(keys.data))
        return bucket;
    const double items = plan_->chargeOf(keys.hotKey, Read).items;
    const State& state = states_[group];
    return windowForLatest(bucket, keys.hotKey ? state.allSalts.reachOf(items, timeS, state.firstWritesPerS.value_or(0))
                                               : items * keys.keys / keys.askedPerS[Write]);
}

void KeyCatalog::findBusiest(std::size_t group) {
    State& state = states_[group];
    const Salt& salt = settings_->mitigations.salt;
    const std::vector<double> shares = writeShares(salt, state.naming.salts);
    const auto fullest = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
    state.fullestSalt = shares[fullest];
    const double readShare = 1 - pointReadShare(salt, state.naming.salts) * (1 - state.fullestSalt);

    KeyGroup first = groups_[group];
    first.keys = 1;
    forEachKey(*settings_, *basis_.layout, first, state.naming, [&](KeyNames& names, double keyShare) {
        const PlaceShare most =
            std::ranges::max(names.placesOf(state.naming.buckets.last, fullest), {}, &PlaceShare::share);
        state.busiest = {
            names.name(), most.place, {keyShare * most.share * readShare, keyShare * most.share * state.fullestSalt}};
        state.cacheEntry = {};
        if (basis_.cacheInCluster) {
            const int place = names.placesOfCacheEntry().front().place;
            state.cacheEntry = {names.name(), place, {keyShare, keyShare}};
        }
    });
}

void KeyCatalog::recordWrites(std::size_t traffic, double writes, Span span) {
    const KeyGroup& group = groups_[traffic];
    if (isOneItem(group.data))
        return;
    State& state = states_[traffic];
    state.allSalts.add(writes, span.fromS, span.toS);
    state.growth.add(writes * (group.hotKey ? 1 : group.share) * state.fullestSalt, span.fromS, span.toS);
}

bool KeyCatalog::isPriced(std::size_t group) const {
    const Workload& workload = settings_->workload;
    return group < workload.hotKeys.size() && isPricedByContents(workload, plan_->contents, workload.hotKeys[group]);
}

NamePrice KeyCatalog::priceOfName(std::size_t hotKey, std::int64_t bucket, int salt, double timeS) const {
    // Salts fill alike, unless each has its own days.
    Naming onItsDay = namingOf(hotKey);
    onItsDay.salts.today = salt % onItsDay.salts.written;
    return priceOf(plan_->contents,
                   states_[hotKey].growth.contentsOf(*settings_, plan_->contents, settings_->workload.hotKeys[hotKey],
                                                     onItsDay, bucket, timeS));
}

NameContents KeyCatalog::fullestNameOf(std::size_t group, double timeS) const {
    if (isOneItem(groups_[group].data))
        return {};
    const HotKey& key = settings_->workload.keyAt(group);
    Naming naming = namingAt(*settings_, key.timestamp, namingOf(group).salts, timeS - 2 * instantS);
    const auto contents = [&](std::int64_t bucket) {
        return states_[group].growth.contentsOf(*settings_, plan_->contents, key, naming, bucket, timeS);
    };
    const NameContents current = contents(naming.buckets.last);
    NameContents previous = contents(std::max(naming.buckets.first, naming.buckets.last - 1));
    // A name that is no longer read still has its size.
    previous.megabytes = contents(naming.buckets.last - 1).megabytes;
    if (naming.timestamp) {
        --*naming.timestamp;
        previous.megabytes =
            std::max(previous.megabytes,
                     contents(periodAt(static_cast<double>(*naming.timestamp) * settings_->workload.timestampS,
                                       std::max(basis_.bucketS, limits::shortestS)))
                         .megabytes);
    }
    return {std::max(current.megabytes, previous.megabytes), std::max(current.tombstones, previous.tombstones)};
}

} // namespace hotlab
