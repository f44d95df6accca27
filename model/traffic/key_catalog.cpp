#include "model/traffic/key_catalog.h"

#include <algorithm>

namespace hotlab {

bool KeyCatalog::configure(const Settings& settings, PlanPtr plan, double timeS) {
    settings_ = &settings;
    plan_ = std::move(plan);
    sources_ = sourcesOf(settings);
    const std::vector<KeyGroup> before = std::exchange(groups_, grouping_.groupsOf(settings));
    states_.resize(groups_.size());
    backgroundSeen_.resize(settings.families.size());
    Basis basis{plan_->table().layout, {}, plan_->table().reserved};
    for (const auto& [workload, mitigations] : settings.families) {
        if (workload.readsPerS + workload.writesPerS > 0)
            backgroundSeen_[basis.families.size()] = true;
        basis.families.push_back({workload.timestampS, mitigations.bucket.sizeS, mitigations.salt,
                                  mitigations.cache.ttlS > 0 && mitigations.cache.location == CacheLocation::Cluster});
        basis.families.back().salt.n = 0; // each group's Naming has its own
    }
    basis_.families.resize(basis.families.size());
    const bool rebased = basis != basis_;
    const bool reweighed = !std::ranges::equal(before, groups_, {}, &KeyGroup::share, &KeyGroup::share);
    inUse_.clear();
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        State& state = states_[group];
        const std::size_t family = groups_[group].family;
        if (groups_[group].hotKey || (backgroundSeen_[family] && groups_[group].keys > 0))
            inUse_.push_back(group);
        const Spelling& was = basis_.families[family];
        const Spelling& is = basis.families[family];
        const bool saltsRenamed = is.salt.separator != was.salt.separator || is.salt.position != was.salt.position ||
                                  is.salt.keepsOldName != was.salt.keepsOldName;
        if (is.bucketS != was.bucketS || (saltsRenamed && state.naming.salts.written > 1))
            state.growth.restart(timeS);
        state.firstWritesPerS =
            state.firstWritesPerS.value_or(groups_[group].askedPerS[Write] * groups_[group].admitted);
        state.standby.configure(settings, (before.empty() ? groups_ : before)[group], groups_[group], timeS);
        state.isNamed = state.isNamed && !rebased && !reweighed;
    }
    basis_ = std::move(basis);
    namedUntilS_ = 0;
    return rebased || reweighed;
}

std::vector<std::size_t> KeyCatalog::rename(double timeS) {
    if (timeS < namedUntilS_ - instantS)
        return {};
    namedUntilS_ = nextPeriodS(timeS, dayS);
    for (const Source& source : sources_) {
        if (source.key().timestamp)
            namedUntilS_ = std::min(namedUntilS_, nextPeriodS(timeS, source.workload().timestampS));
        if (const Bucket& bucket = source.mitigations().bucket; !source.isHot() && bucket.sizeS > 0)
            namedUntilS_ = std::min(namedUntilS_, nextBucketEventS(bucket, timeS));
    }
    std::vector<std::size_t> renamed;
    for (const std::size_t group : inUse_) {
        State& state = states_[group];
        Naming naming =
            namingAt(sourceOf(group), state.saltHistory.at(mitigationsOf(group), groups_[group].salted, timeS), timeS);
        naming.buckets = bucketsAt(windowOf(group, timeS), timeS);
        if (state.isNamed && naming == state.naming)
            continue;
        if (state.naming.salts.everUsed == 1 && naming.salts.written > 1)
            naming.salts.keepsOldName ? state.growth.addSalts(timeS) : state.growth.restart(timeS);
        state.naming = naming;
        state.isNamed = true;
        findBusiest(group);
        renamed.push_back(group);
    }
    return renamed;
}

/// The background keeps no record of its writes, so there they are taken to have come at the present rate.
Bucket KeyCatalog::windowOf(std::size_t group, double timeS) const {
    const Bucket& bucket = mitigationsOf(group).bucket;
    const KeyGroup& keys = groups_[group];
    if (bucket.sizeS == 0 || bucket.read == BucketRead::Window || isOneItem(keys.data))
        return bucket;
    const double items = plan_->chargeOf(keys.source, Read).items;
    const State& state = states_[group];
    return windowForLatest(bucket, keys.hotKey ? state.allSalts.reachOf(items, timeS, state.firstWritesPerS.value_or(0))
                                               : items * keys.keys / keys.askedPerS[Write]);
}

void KeyCatalog::findBusiest(std::size_t group) {
    State& state = states_[group];
    const Salt& salt = mitigationsOf(group).salt;
    const std::vector<double> shares = writeShares(salt, state.naming.salts);
    const auto fullest = static_cast<int>(std::ranges::max_element(shares) - shares.begin());
    state.fullestSalt = shares[fullest] * state.naming.salts.namesForAWrite();
    const double readShare = 1 - pointReadShare(salt, state.naming.salts) * (1 - shares[fullest]);

    KeyGroup first = groups_[group];
    first.keys = 1;
    forEachKey(sourceOf(group), *basis_.layout, first, state.naming, [&](KeyNames& names, double keyShare) {
        const PlaceShare most =
            std::ranges::max(names.placesOf(state.naming.buckets.last, fullest), {}, &PlaceShare::share);
        state.busiest = {
            names.name(), most.place, {keyShare * most.share * readShare, keyShare * most.share * state.fullestSalt}};
        state.cacheEntry = {};
        if (first.cached && basis_.families[first.family].cacheInCluster) {
            const int place = names.placesOfCacheEntry().front().place;
            state.cacheEntry = {names.name(), place, {keyShare, keyShare}};
        }
    });
}

void KeyCatalog::recordWrites(std::size_t source, double writes, Span span) {
    const std::size_t index = grouping_.groupOfSource(source);
    const KeyGroup& group = groups_[index];
    if (isOneItem(group.data))
        return;
    State& state = states_[index];
    state.allSalts.add(writes, span.fromS, span.toS);
    state.growth.add(writes * (group.hotKey ? 1 : group.share) * state.fullestSalt, span.fromS, span.toS);
}

NamePrice KeyCatalog::priceOfName(std::size_t hotKey, std::int64_t bucket, int salt, double timeS) const {
    return priceOf(plan_->contents, states_[hotKey].growth.contentsOf(sources_[hotKey], plan_->contents,
                                                                      namingOf(hotKey), bucket, salt, timeS));
}

NameContents KeyCatalog::fullestNameOf(std::size_t source, double timeS) const {
    const Source& keys = sources_[source];
    if (isOneItem(keys.data()))
        return {};
    const std::size_t group = grouping_.groupOfSource(source);
    Naming naming = namingAt(keys, namingOf(group).salts, timeS - 2 * instantS);
    const auto contents = [&](std::int64_t bucket) {
        return states_[group].growth.contentsOf(keys, plan_->contents, naming, bucket, naming.salts.today, timeS);
    };
    const NameContents current = contents(naming.buckets.last);
    NameContents previous = contents(std::max(naming.buckets.first, naming.buckets.last - 1));
    // A name that is no longer read still has its size.
    previous.megabytes = contents(naming.buckets.last - 1).megabytes;
    if (naming.timestamp) {
        --*naming.timestamp;
        previous.megabytes = std::max(
            previous.megabytes, contents(periodAt(static_cast<double>(*naming.timestamp) * keys.workload().timestampS,
                                                  std::max(keys.mitigations().bucket.sizeS, limits::shortestS)))
                                    .megabytes);
    }
    return {std::max(current.megabytes, previous.megabytes),
            keys.isHot() ? std::max(current.tombstones, previous.tombstones) : 0};
}

} // namespace hotlab
