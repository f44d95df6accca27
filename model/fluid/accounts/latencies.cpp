#include "model/fluid/accounts/latencies.h"
#include "model/base/chance.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace hotlab::fluid {
namespace {

/// A mix keeps every place above this share, and one in turn for each such share of the lighter ones. Places of many
/// copies are more alike, and take more memory.
double finestShareOf(const Layout& layout) {
    return std::max(1, layout.copies() / 3) / 400.0;
}

/// Of a read's legs, one in this many stands for the rest. Only a ring has so many, and each node is still met
/// eight times or more.
std::size_t strideOver(std::size_t legs, const Layout& layout) {
    return 1 + legs / std::max(512, 16 * layout.shardCount() / layout.copies());
}

/// A retry that a smaller share of the requests needs is beyond any percentile that is shown.
constexpr double rarestRetry = 1e-4;

double longestWaitS(const Tier& tier) {
    const Resource& limit = tier.limitOn(Write);
    return limit.rule == Discipline::TokenBucket ? 0 : limit.timeoutS;
}

/// Distributions are coarse and slow to make, so they follow only the moves that would show in a percentile.
bool waitsAlike(const ShardAnswer& a, const ShardAnswer& b) {
    constexpr double sameBacklog = 0.01;
    constexpr double sameQueue = 0.02;
    constexpr double sameOdds = 0.1;
    const double floorS = sameBacklog * b.wait.backlogS;
    const auto near = [floorS](double x, double y, double share) { return std::abs(x - y) <= share * y + floorS; };
    const auto failsAlike = [&](Op op) {
        return std::abs(a.failed[op] - b.failed[op]) <= sameOdds * b.failed[op] * (1 - b.failed[op]);
    };
    const bool locksAlike =
        a.dimension != Dimension::LockTime || std::abs(a.load[Write] - b.load[Write]) <= sameQueue * b.load[Write];
    return locksAlike && failsAlike(Read) && failsAlike(Write) && near(a.wait.queueS, b.wait.queueS, sameQueue) &&
           near(a.wait.backlogS, b.wait.backlogS, 0) && near(a.wait.backlogSpreadS, b.wait.backlogSpreadS, sameQueue) &&
           std::abs(a.wait.busy - b.wait.busy) < sameQueue;
}

} // namespace

bool Latencies::follow(const Store& store) {
    store_ = &store;
    constexpr double sameBudget = 0.01;
    bool moved = std::abs(store.retries().allowed() - allowed_) > sameBudget * allowed_;
    allowed_ = moved ? store.retries().allowed() : allowed_;
    inShards_.resize(store.answers().size());
    for (std::size_t shard = 0; shard < inShards_.size(); ++shard)
        if (!waitsAlike(store.answers()[shard], inShards_[shard].answer)) {
            inShards_[shard].answer = store.answers()[shard];
            inShards_[shard].known.clear();
            moved = true;
        }
    if (moved)
        retried_.clear();
    return moved;
}

DistributionId Latencies::ofRead(const Route& route, const Store& store) {
    follow(store);
    return ofRoute(route, {Read, route.serviceS});
}

void Latencies::update(const Keyspace& keys, const Store& store, const DemandMap& demand) {
    constexpr int manySteps = 400; // more than a minute has, unless stampedes cut it up
    constexpr std::size_t manyDistributions = 20'000;
    usesMemo_ = ++steps_ > manySteps && distributions_->size() > manyDistributions;
    if (usesMemo_)
        memo_.follow(store);
    keys_ = &keys;
    demand_ = &demand;
    if (follow(store)) {
        hot_.clear();
        background_.clear();
    }
}

template <typename Make>
DistributionId Latencies::recalledOrMade(std::uint64_t route, std::span<const Leg> legs, const Service& service,
                                         Make make) {
    if (!usesMemo_ || service.locks)
        return make();
    LatencyMemo::Entry& entry = memo_.entryFor(route, legs, service.op);
    return entry.isDue() ? entry.distribution = make() : entry.distribution;
}

DistributionId Latencies::of(std::size_t group, Path path) {
    const Route& route = keys_->routesOf(group).paths[path];
    if (!keys_->groups()[group].hotKey)
        return ofBackground(keys_->groups()[group].family, path, route.names);
    hot_.resize(std::max(hot_.size(), group + 1));
    std::optional<DistributionId>& distribution = hot_[group][path];
    const Service service{opOf(path), route.serviceS, path == Put && route.charge.lockS > 0, group};
    if (!distribution)
        distribution = recalledOrMade(group * PathCount + path, route.footprint->legs, service,
                                      [&] { return ofRoute(route, service); });
    return *distribution;
}

DistributionId Latencies::later(DistributionId distribution, double byS) {
    const std::array parts{MixtureTerm{distribution, 1}};
    if (usesMemo_ && byS > 0)
        byS = memo_.delayLike(byS);
    return byS > 0 ? distributions_->add({.form = Distribution::Form::Later, .time = {.fixedS = byS}}, parts)
                   : distribution;
}

DistributionId Latencies::partOf(double fetchS) {
    return distributions_->add({.form = Distribution::Form::Between, .time = {.spreadS = fetchS}});
}

DistributionId Latencies::ofRoute(const Route& route, const Service& service) {
    if (!route.asksAll)
        return ofDrawn(route.footprint->legs, service, route.names, route.neighbours);
    const std::span<const Leg> all = route.footprint->legs;
    const std::size_t stride = strideOver(all.size(), store_->layout());
    legs_.clear();
    for (std::size_t index = 0; index < all.size(); index += stride) {
        const Leg& leg = all[index];
        const double together = legsTogether(route, leg.share);
        legs_.push_back({ofLeg(leg.place, service.times(leg.cost), together),
                         static_cast<double>(stride) * route.names * leg.share / together});
    }
    return distributions_->addCombined(Distribution::Form::Slowest, legs_);
}

DistributionId Latencies::ofBackground(std::size_t family, Path path, double names) {
    for (const Known& known : background_)
        if (known.family == family && known.path == path && known.names == names)
            return known.distribution;
    for (const BackgroundSpread& spread : demand_->background()) {
        if (spread.family != family || spread.path != path || spread.names != names)
            continue;
        double total = 0;
        for (const Arrivals& arrivals : spread.arrivals)
            total += arrivals.legs;
        std::vector<Leg> legs(spread.arrivals.size());
        const double shareOfALeg = 1 / total;
        for (int place = 0; place < std::ssize(legs); ++place)
            legs[place] = {place, spread.arrivals[place].legs * shareOfALeg};
        const Service service{opOf(path), spread.serviceS, path == Put && spread.charge.lockS > 0};
        const std::uint64_t route = mixedBits(std::bit_cast<std::uint64_t>(names) + family * PathCount + path);
        background_.push_back({family, path, names, recalledOrMade(route, legs, service, [&] {
                                   return ofDrawn(legs, service, names, spread.neighbours);
                               })});
        return background_.back().distribution;
    }
    return Distributions::instant;
}

DistributionId Latencies::ofDrawn(std::span<const Leg> legs, const Service& service, double names, double neighbours) {
    double together = neighbours;
    for (const Leg& leg : legs)
        together += (names - neighbours) * leg.share * leg.share;
    const auto succeeding = [&](const Leg& leg) {
        return leg.share * (1 - store_->outcomes()[leg.place].fails[service.op]);
    };
    const auto healthOf = [&](const Leg& leg) { return store_->outcomes()[leg.place].troubled ? Troubled : Calm; };
    PerHealth<double> finest{finestShareOf(store_->layout()),
                             legs.size() <= 1024 ? 0 : finestShareOf(store_->layout())};
    double start = 0.5;
    if (usesMemo_) { // a percentile then mixes many steps, so each needs fewer places, as long as they take turns
        constexpr double placesOfEachHealth = 48;
        finest = {};
        for (const Leg& leg : legs)
            finest[healthOf(leg)] += succeeding(leg) / placesOfEachHealth;
        start = std::fmod(steps_ * std::numbers::phi, 1);
    }
    PerHealth<double> lighter{start * finest[Calm], start * finest[Troubled]};
    legs_.clear();
    for (const Leg& leg : legs) {
        const ShardHealth health = healthOf(leg);
        double share = succeeding(leg);
        if (share < finest[health]) {
            lighter[health] += share;
            share = lighter[health] >= finest[health] ? finest[health] : 0;
            lighter[health] -= share;
        }
        if (share > 0)
            legs_.push_back({ofLeg(leg.place, service.times(leg.cost), together), share});
    }
    if (legs_.empty())
        legs_.push_back({ofLeg(legs.front().place, service, together), 1});
    const DistributionId leg = distributions_->addCombined(Distribution::Form::Mix, legs_);
    std::array slowest{MixtureTerm{leg, names / together}};
    return names == 1 ? leg : distributions_->addCombined(Distribution::Form::Slowest, slowest);
}

DistributionId Latencies::inShard(int shard, const Service& service, double together) {
    if (service.locks)
        return newInShard(shard, service, together);
    constexpr double sameCrowd = 0.03;
    auto& known = inShards_[shard].known;
    for (const InShard& each : known)
        if (each.serviceS == service.seconds && std::abs(each.together - together) < sameCrowd * together)
            return each.distribution;
    if (known.size() == decltype(ShardDistributions::known)::static_capacity)
        known.pop_back();
    return known.emplace_back(InShard{service.seconds, together, newInShard(shard, service, together)}).distribution;
}

// The last of k legs that arrive together is served after k services: their sum has the mean k and the spread sqrt(k).
DistributionId Latencies::newInShard(int shard, const Service& service, double together) {
    if (store_->tier().rule() == Discipline::Pool)
        return newInPool(shard, service, together);
    const Wait& wait = store_->answers()[shard].wait;
    const double eachS = service.seconds;
    const double spread = std::sqrt(together);
    const double fixedS = store_->plan().baseLatencyS + (together - spread) * eachS;
    return distributions_->add({.form = Distribution::Form::InShard,
                                .time = {fixedS + wait.backlogS, wait.backlogSpreadS, eachS * spread, wait.busy,
                                         wait.queueS, fixedS + longestWaitS(store_->tier()) + 4 * eachS * spread}});
}

// Its own time is fixed. Of the waits for a connection and for a lock, the longer keeps its shape.
DistributionId Latencies::newInPool(int place, const Service& service, double together) {
    const Wait& wait = store_->answers()[place].wait;
    LockWait longer = service.locks ? store_->lockWaitAt(place, service.hotKey) : LockWait();
    LockWait shorter{wait.busy, wait.queueS};
    const double fixedS = store_->plan().baseLatencyS + store_->inTurn(together) * service.seconds;
    const double mostS =
        fixedS + longestWaitS(store_->tier()) + (service.locks ? store_->tier().limitPerS(Write) * service.seconds : 0);
    if (shorter.chance * shorter.meanS > longer.chance * longer.meanS)
        std::swap(shorter, longer);
    return distributions_->add({.form = Distribution::Form::InShard,
                                .time = {fixedS + wait.backlogS + shorter.chance * shorter.meanS, wait.backlogSpreadS,
                                         0, longer.chance, longer.meanS, mostS}});
}

DistributionId Latencies::ofLeg(int place, const Service& service, double together) {
    const Op op = service.op;
    const std::span<const int> shards = store_->places()->shardsOf(place);
    DistributionId attempt = inShard(shards.front(), service, together);
    const DistributionId first = attempt;
    if (shards.size() > 1 && !store_->tier().isUnavailable()) {
        boost::container::static_vector<MixtureTerm, limits::replicas> copies;
        for (const int shard : shards)
            copies.push_back({inShard(shard, service, together), 1 - store_->answers()[shard].failed[op]});
        attempt =
            distributions_->add({.form = Distribution::Form::Quorum, .needed = store_->tier().copies.needed, .op = op},
                                {copies.data(), copies.size()});
    }
    const Retries& retries = store_->retries();
    if (retries.schedule().retries.empty() || retries.attemptFails(Retries::laneOf(place, op)) < rarestRetry)
        return attempt;

    // Where attempts fail, one that succeeds takes nearly always the same time.
    const ShardTime& typical = (*distributions_)[first].time;
    return withRetries(attempt, place, op,
                       shards.size() > 1 ? store_->plan().baseLatencyS + longestWaitS(store_->tier())
                                         : typical.fixedS + typical.serviceS + typical.queueS);
}

DistributionId Latencies::withRetries(DistributionId attempt, int place, Op op, double successS) {
    const Retries& retries = store_->retries();
    const double fails = retries.attemptFails(Retries::laneOf(place, op));
    constexpr double sameSuccess = 0.005;
    if (retried_.empty() || std::abs(successS - retriedSuccessS_) > sameSuccess * successS) {
        retriedSuccessS_ = successS;
        retried_.clear();
    }
    const std::span<const Retry> plan = retries.schedule().retries;
    attempts_.assign(1, {attempt, 1});
    for (std::size_t retry = 0; retry < plan.size(); ++retry) {
        const double weight = attempts_.back().weight * fails * plan[retry].inTime * retries.allowed();
        if (weight < rarestRetry)
            break;
        if (const SummedDelay& delay = plan[retry].afterFirst; retry == retried_.size())
            retried_.push_back(distributions_->add(
                {.form = Distribution::Form::Between, .time = {delay.minS + successS, delay.wideS, delay.narrowS}}));
        attempts_.push_back({retried_[retry], weight});
    }
    return distributions_->addCombined(Distribution::Form::Mix, attempts_);
}

} // namespace hotlab::fluid
