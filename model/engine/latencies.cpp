#include "model/engine/latencies.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// A mix keeps every place above this share, and one in turn for each such share of the lighter ones. Places of many
/// copies are more alike, and dearer to keep.
double finestShareOf(const Layout& layout) {
    return std::max(1, layout.copies() / 3) / 400.0;
}

/// Of a read's legs, one in this many stands for the rest. Only a ring has so many, and each node is still met
/// eight times or more.
std::size_t strideOver(std::size_t legs, const Layout& layout) {
    return 1 + legs / std::max(512, 16 * layout.shardCount() / layout.copies());
}

} // namespace

void Latencies::update(const Keyspace& keys, const Store& store, const DemandMap& demand) {
    keys_ = &keys;
    store_ = &store;
    demand_ = &demand;
    if (keysVersion_ == keys.version() && storeVersion_ == store.waitsVersion())
        return;
    keysVersion_ = keys.version();
    storeVersion_ = store.waitsVersion();
    hot_.clear();
    background_.clear();
    retried_.clear();
    inShards_.resize(store.answers().size());
}

LawId Latencies::of(std::size_t group, Path path) {
    const Route& route = keys_->routesOf(group).paths[path];
    if (!keys_->groups()[group].hotKey)
        return ofBackground(path, route.names);
    hot_.resize(std::max(hot_.size(), group + 1));
    std::optional<LawId>& law = hot_[group][path];
    if (!law)
        law = ofRoute(route, opOf(path));
    return *law;
}

LawId Latencies::later(LawId law, double byS) {
    return byS > 0 ? laws_->add({.form = Law::Form::Later, .time = {.fixedS = byS}, .parts = {{law, 1}}}) : law;
}

LawId Latencies::partOf(double fetchS) {
    return laws_->add({.form = Law::Form::Between, .time = {.spreadS = fetchS}});
}

LawId Latencies::ofRoute(const Route& route, Op op) {
    if (!route.asksAll)
        return ofDrawn(route.footprint->legs, op, route.names, route.work);
    const std::span<const Leg> all = route.footprint->legs;
    const std::size_t stride = strideOver(all.size(), *store_->layout());
    Mixture legs;
    legs.reserve(all.size() / stride + 1);
    for (std::size_t index = 0; index < all.size(); index += stride) {
        const Leg& leg = all[index];
        const double together = legsTogether(route, leg.share);
        legs.push_back({ofLeg(leg.place, op, route.work * leg.cost, together),
                        static_cast<double>(stride) * route.names * leg.share / together});
    }
    return laws_->addCombined(Law::Form::Slowest, std::move(legs));
}

LawId Latencies::ofBackground(Path path, double names) {
    for (const Known& known : background_)
        if (known.path == path && known.names == names)
            return known.law;
    for (const BackgroundSpread& spread : demand_->background()) {
        if (spread.path != path || spread.names != names)
            continue;
        double total = 0;
        for (const Arrivals& arrivals : spread.arrivals)
            total += arrivals.legs;
        std::vector<Leg> legs(spread.arrivals.size());
        const double shareOfALeg = 1 / total;
        for (int place = 0; place < std::ssize(legs); ++place)
            legs[place] = {place, spread.arrivals[place].legs * shareOfALeg};
        background_.push_back({path, names, ofDrawn(legs, opOf(path), names, spread.work)});
        return background_.back().law;
    }
    return LatencyLaws::instant;
}

LawId Latencies::ofDrawn(std::span<const Leg> legs, Op op, double names, double work) {
    double together = 1;
    for (const Leg& leg : legs)
        together += (names - 1) * leg.share * leg.share;
    const double finestShare = finestShareOf(*store_->layout());
    Mixture parts;
    parts.reserve(std::min<std::size_t>(legs.size(), 512));
    double lighter = finestShare / 2;
    for (const Leg& leg : legs) {
        const PlaceOutcome& outcome = store_->outcomes()[leg.place];
        double share = leg.share * (1 - outcome.fails[op]);
        if (share < finestShare && !(outcome.troubled && legs.size() <= 1024)) {
            lighter += share;
            share = lighter >= finestShare ? finestShare : 0;
            lighter -= share;
        }
        if (share > 0)
            parts.push_back({ofLeg(leg.place, op, work * leg.cost, together), share});
    }
    if (parts.empty())
        parts.push_back({ofLeg(legs.front().place, op, work, together), 1});
    const LawId leg = laws_->addCombined(Law::Form::Mix, std::move(parts));
    return names == 1 ? leg : laws_->addCombined(Law::Form::Slowest, {{leg, names / together}});
}

LawId Latencies::inShard(int shard, double work, double together) {
    auto& [version, known] = inShards_[shard];
    if (version != store_->versionOf(shard))
        known.clear();
    version = store_->versionOf(shard);
    for (const InShard& each : known)
        if (each.work == work && std::abs(each.together - together) < 0.03 * together)
            return each.law;
    if (known.size() == decltype(known)::static_capacity)
        known.pop_back();
    return known.emplace_back(InShard{work, together, newInShard(shard, work, together)}).law;
}

// The last of k legs that arrive together is served after k services: their sum has the mean k and the spread sqrt(k).
LawId Latencies::newInShard(int shard, double work, double together) {
    const Service& service = store_->capacity().service();
    const Wait& wait = store_->answers()[shard].wait;
    const double eachS = work * service.operationS;
    const double spread = std::sqrt(together);
    const double fixedS = store_->baseLatencyS() + (together - spread) * eachS;
    return laws_->add({.form = Law::Form::InShard,
                       .time = {fixedS + wait.backlogS, wait.backlogSpreadS, eachS * spread, wait.busy, wait.queueS,
                                fixedS + service.longestWaitS + 4 * eachS * spread}});
}

LawId Latencies::ofLeg(int place, Op op, double work, double together) {
    const std::span<const int> shards = store_->places()->shardsOf(place);
    LawId attempt = inShard(shards.front(), work, together);
    const LawId first = attempt;
    if (shards.size() > 1) {
        Law quorum{.form = Law::Form::Quorum, .op = op, .needed = store_->replication().needed()};
        for (const int shard : shards)
            quorum.parts.push_back({inShard(shard, work, together), 1 - store_->answers()[shard].failed[op]});
        attempt = laws_->add(std::move(quorum));
    }
    const Retries& retries = store_->retries();
    if (retries.plan().retries.empty() || retries.attemptFails(Retries::laneOf(place, op)) < 1e-4)
        return attempt;

    // Where attempts fail, one that succeeds takes nearly always the same time.
    const ShardTime& typical = (*laws_)[first].time;
    return withRetries(attempt, place, op,
                       shards.size() > 1 ? store_->baseLatencyS() + store_->capacity().service().longestWaitS
                                         : typical.fixedS + typical.serviceS + typical.queueS);
}

LawId Latencies::withRetries(LawId attempt, int place, Op op, double successS) {
    const Retries& retries = store_->retries();
    const double fails = retries.attemptFails(Retries::laneOf(place, op));
    if (retried_.empty() || std::abs(successS - retriedSuccessS_) > 0.005 * successS) {
        retriedSuccessS_ = successS;
        retried_.clear();
    }
    const std::span<const Retry> plan = retries.plan().retries;
    Mixture attempts;
    attempts.reserve(plan.size() + 1);
    attempts.push_back({attempt, 1});
    for (std::size_t retry = 0; retry < plan.size(); ++retry) {
        const double weight = attempts.back().weight * fails * plan[retry].inTime * retries.allowed();
        if (weight < 1e-4)
            break;
        if (const SummedDelay& delay = plan[retry].afterFirst; retry == retried_.size())
            retried_.push_back(
                laws_->add({.form = Law::Form::Between, .time = {delay.minS + successS, delay.wideS, delay.narrowS}}));
        attempts.push_back({retried_[retry], weight});
    }
    return laws_->addCombined(Law::Form::Mix, std::move(attempts));
}

} // namespace hotlab
