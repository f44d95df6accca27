#include "model/fluid/simulation.h"

#include "model/run/hot_names.h"

#include <algorithm>

namespace hotlab::fluid {

Simulation::Simulation(const Settings& settings, Run& run, Recorder& recorder, const Options& options,
                       const Checkpoint& checkpoint)
    : settings_(&settings), run_(&run), recorder_(&recorder), planner_(settings, checkpoint),
      keys_(run.scenario), state_{Stores(options.standIns)}, derived_(run.distributions),
      tally_(Tally::blankFor(run.scenario)), crashedServers_(settings.client.crashedServers), timed_(options.timed) {
    state_.flows.resize(tally_.groups.size());
}

void Simulation::configure(double timeS) {
    const Settings& settings = *settings_;
    planner_.configure(timeS);
    adoptPlan(timeS);
    state_.caches.configure(settings, keys_.groups(), timeS);
    const int crashed = settings.client.crashedServers - std::exchange(crashedServers_, settings.client.crashedServers);
    if (crashed > 0) {
        const double share = std::min(1.0, static_cast<double>(crashed) / settings.client.appServers);
        state_.buffers.crash(share, state_.flows.size());
        state_.caches.crash(share);
    }
}

void Simulation::adoptPlan(double timeS) {
    if (planner_.plan() != keys_.catalog().plan()) {
        state_.stores.configure(planner_.plan());
        dropDerived();
    }
    keys_.configure(*settings_, planner_.plan(), store().places(), timeS);
}

void Simulation::followRoutes() {
    if (store().places()->takeNew())
        state_.stores.table().followPlaces(keys_.placesInUse());
    dropDerived();
}

bool Simulation::prepare(double timeS) {
    // A split goes by the names that made the heat, unless a change has just replaced them.
    bool rerouted = keys_.catalog().namedUntilS() == 0 && keys_.rename(timeS);
    if (rerouted)
        followRoutes();
    const HeatSurvey survey = [&](TierIndex tier, std::span<const int> due) {
        return surveyHeat(keys_.catalog(), tally_, timeS, tier, due);
    };
    const bool replanned = planner_.control(timeS, survey);
    if (replanned)
        adoptPlan(timeS);
    if (keys_.rename(timeS)) {
        followRoutes();
        rerouted = true;
    }
    renamed_ = renamed_ || rerouted;

    bool jumped = replanned || rerouted;
    if (caches().anyOn()) {
        derived_.responses.update(keys_, store(), true);
        for (const std::size_t group : keys_.inUse())
            if (keys_.groups()[group].keys == 1 && caches().on(group))
                jumped = state_.caches.turn(group, cacheClientOf(group, timeS), timeS) || jumped;
        state_.caches.rankBursts();
    }
    return jumped;
}

/// Moves the state across a stretch, and records the tally for it.
template <typename Move>
void Simulation::pass(const Tally& tally, Span planned, double stopS, Move move) {
    const bool isCutShort = stopS < planned.toS - instantS;
    const Span passed{planned.fromS, isCutShort ? stopS : planned.toS};
    std::optional<State> start = isCutShort ? std::optional(state_) : std::nullopt;
    const Stocks before = stores().stocks();
    move(planned);
    const Stocks after = stores().stocks();
    recorder_->add(tally, planner_.plan(), passed.toS, &tally == &tally_, [&](double timeS) {
        const double part = std::min(1.0, (timeS - planned.fromS) / planned.lengthS());
        Snapshot snapshot = snapshotOf(keys_.catalog(), timeS);
        snapshot.stocks = {std::lerp(before.waiting, after.waiting, part), after.queueing,
                           std::lerp(before.lagS, after.lagS, part), std::lerp(before.bankShare, after.bankShare, part),
                           before.lagS + after.lagS > 0 ? after.catchUpS + (1 - part) * planned.lengthS() : 0};
        snapshot.burstCycleS = caches().cycleS();
        return snapshot;
    });
    if (start) {
        state_ = std::move(*start);
        dropDerived();
        move(passed);
    }
    state_.buffers.noteRecorded(passed.lengthS() / planned.lengthS());
    for (std::size_t key = 0; key < keys_.catalog().sources().size(); ++key)
        keys_.catalog().recordWrites(key, tally.traffic[key].sums[OfTraffic::Stored] * passed.lengthS() / tally.seconds,
                                     passed);
    Usage usage = &tally == &tally_ ? stores().usageIn(passed) : usageOf(tally, passed);
    usage.renamed = std::exchange(renamed_, false);
    planner_.watch(usage);
}

bool Simulation::step(Span planned, double stopS) {
    const double middleS = planned.fromS + planned.lengthS() / 2;
    bool moved = keys_.lookBackTo(store().anyFails() ? middleS - store().retries().failsAfterS() : never);
    moved = keys_.reprice(middleS) || moved;
    if (moved)
        followRoutes();
    pass(tally_, planned, stopS, [&](Span span) { moved = move(span) || moved; });
    return flowsHaveMoved() || moved;
}

bool Simulation::move(Span step) {
    flow(step);
    derived_.demand.update(keys_, state_.flows, store(), hoppingBelowS_);
    const bool moved = state_.stores.step(derived_.demand, step);
    derived_.responses.update(keys_, store(), caches().anyOn());

    tally_.clear();
    tally_.seconds = step.lengthS();
    const bool isTimed = timed_ && step.toS > timed_->fromS && step.fromS < timed_->toS;
    stores().record(tally_, step.lengthS(), hoppingBelowS_, isTimed ? &run_->distributions : nullptr);
    recordAccounts(
        {*settings_, keys_, caches(), store(), derived_.responses, derived_.demand, state_.flows, step, hoppingBelowS_},
        state_.exposure, isTimed ? &derived_.latencies : nullptr, tally_);
    tally_.cluster[OfCluster::Unflushed] += state_.buffers.unflushed() * step.lengthS();

    return moved;
}

/// Each hot key counts on its own, and each background as a whole.
bool Simulation::flowsHaveMoved() {
    constexpr double stillShare = 1e-3;
    constexpr std::size_t ratesEach = 3;
    std::vector<double> rates(ratesEach * tally_.traffic.size());
    for (const std::size_t group : keys_.inUse()) {
        const GroupFlow& flow = state_.flows[group];
        const std::span<double> its = std::span(rates).subspan(ratesEach * keys_.groups()[group].source);
        its[0] += flow.fetchesPerS;
        its[1] += flow.writes.sent;
        its[2] += flow.writes.increments + flow.writes.lost;
    }
    lastRates_.swap(rates);
    return !std::ranges::equal(lastRates_, rates,
                               [](double now, double before) { return std::abs(now - before) <= stillShare * now; });
}

CacheClient Simulation::cacheClientOf(std::size_t group, double timeS) const {
    const KeyGroup& keys = keys_.groups()[group];
    const Routes& routes = keys_.routesOf(group);
    const Route& gather = routes.paths[Gather];
    const Response& response = derived_.responses.of(group);
    const double writesPerS = tally_.seconds > 0 ? state_.flows[group].writes.sent : keys.askedPerS[Write];
    return {.keys = keys.keys,
            .readsPerS = keys.askedPerS[Read] * keys.admitted * response.cacheGet.ok *
                         (1 - keys_.catalog().standbyOf(group).shareAt(timeS)),
            .writesPerS = writesPerS * response.putOk,
            .loadPerFetch = routes.fanOut() * gather.footprint->largestShare * gather.load,
            .legs = gather.footprint->legs,
            .retries = &store().retries().schedule(),
            .response = &response};
}

PerHealth<CacheShares> Simulation::stepCache(std::size_t group, Span step) {
    const double middleS = (step.fromS + step.toS) / 2;
    const Standby& standby = keys_.catalog().standbyOf(group);
    const double aside = standby.shareAt(middleS);
    PerHealth<CacheShares> all = state_.caches.step(group, cacheClientOf(group, middleS), step.fromS, step.lengthS());
    for (CacheShares& shares : all)
        shares = {std::lerp(shares.missing, standby.missShare(), aside),
                  std::lerp(shares.fetching, standby.missShare(), aside)};
    return all;
}

void Simulation::flow(Span step) {
    derived_.responses.update(keys_, store(), caches().anyOn());
    const std::vector<FlushedWrites>& writes = state_.buffers.step(*settings_, keys_.groups(), step);
    for (const std::size_t group : keys_.inUse()) {
        const KeyGroup& keys = keys_.groups()[group];
        const Routes& routes = keys_.routesOf(group);
        const Response& response = derived_.responses.of(group);
        const double readsPerS = keys.askedPerS[Read] * keys.admitted;
        GroupFlow& flow = state_.flows[group];
        flow.writes = writes[group];
        flow.readsPerS = readsPerS * response.cacheGet.ok;
        flow.cache = keys.cached ? stepCache(group, step) : PerHealth<CacheShares>{};
        const PerHealth<double> fetches{flow.readsPerS * flow.cache[Calm].fetching,
                                        flow.readsPerS * flow.cache[Troubled].fetching};
        flow.fetchesPerS = response.weighted(fetches);

        const auto evenly = [](double perS) { return PathFlow{{perS, perS}}; };
        const double full = 1 - routes.pointShare;
        flow.paths = {};
        flow.paths[Gather] = {{fetches[Calm] * full, fetches[Troubled] * full}, response.otherLegsCalm};
        flow.paths[PointRead] = evenly(flow.fetchesPerS * routes.pointShare);
        flow.paths[Put] = evenly(flow.writes.sent);
        if (routes.paths[CacheGet].footprint) {
            const double fills = response.weighted(
                {fetches[Calm] * response.fetch[Calm].ok, fetches[Troubled] * response.fetch[Troubled].ok});
            const double drops =
                keys_.catalog().mitigationsOf(group).cache.invalidateOnWrite ? flow.writes.sent * response.putOk : 0;
            flow.paths[CacheGet] = evenly(readsPerS);
            flow.paths[CachePut] = evenly(fills + drops);
        }
    }
}

/// Only a shard that the sample kept at its limit gets hotter.
Usage Simulation::usageOf(const Tally& sample, Span span) const {
    constexpr double keptAtLimit = 0.98; // what chance turns away at a full shard leaves it idle for moments
    Usage usage = stores().usageIn(span);
    usage.fromSample = true;
    std::vector<bool>& atLimit = usage.tiers[Table].atLimit;
    for (std::size_t shard = 0; shard < atLimit.size(); ++shard)
        atLimit[shard] =
            atLimit[shard] && store().tier().loadOf(sample.tiers[Table].shards[shard].ofBoth(OfShard::Admitted)) >
                                  keptAtLimit * sample.seconds;
    for (TierIndex tier = Table; tier < usage.tiers.size(); ++tier) {
        TierUsage& its = usage.tiers[tier];
        if (sample.tiers[tier].hops)
            its.atLimit.assign(its.atLimit.size(), false);
        for (const Op op : bothOps)
            its.consumedPerS[op] = sample.tiers[tier].units[op] / sample.seconds;
    }
    return usage;
}

Handover Simulation::handOver(double timeS) const {
    Handover handover{timeS, {planner_, *settings_}, keys_.catalog()};
    stores().handOver(handover);
    caches().handOver(handover);
    return handover;
}

double Simulation::standsUntilS(const Tally& sample, double fromS) {
    planner_.watch(usageOf(sample, {fromS, fromS}));
    return planner_.dueS();
}

void Simulation::skip(const Tally& sample, const SampledCycle& cycle, Span planned, double stopS) {
    double hopping = 0;
    for (const Sums<OfShard>& shard : sample.tiers[Table].shards)
        hopping += (shard(OfShard::HoppingAdmitted, Read) + shard(OfShard::HoppingAdmitted, Write)) / sample.seconds;
    // A turn's own work, and a few turns' hopping work on one shard, are the cycle's swing and no trend.
    constexpr double turnsOnOneShard = 4;
    const double swingS = cycle.turnS * (1 + (cycle.holdsHops ? turnsOnOneShard * hopping : 0));
    pass(sample, planned, stopS, [&](Span span) {
        state_.stores.skip(sample, span, swingS);
        state_.exposure.postpone(span.lengthS());
        for (const double ttlS : cycle.burstTtlsS)
            state_.caches.postponeBursts(span.lengthS(), ttlS);
        state_.caches.driftBursts(span, cycle.drifting);
        flow(span);
    });
}

} // namespace hotlab::fluid
