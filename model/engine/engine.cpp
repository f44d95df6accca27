#include "model/engine/engine.h"

#include <algorithm>
#include <utility>

namespace hotlab {

Engine::Engine(const Settings& settings, Run& run, const Checkpoint& checkpoint)
    : settings_(&settings), run_(&run), store_(settings, checkpoint), accounts_(run.laws),
      recorder_(settings.seed, settings.workload.hotKeys.size(), keyGroupsOf(settings).size()),
      flows_(recorder_.tally().groups.size()), crashedServers_(settings.client.crashedServers) {}

void Engine::configure(double timeS) {
    endLull();
    const Settings& settings = *settings_;
    const PlacementPtr before = store_.placement();
    store_.configure(settings, timeS);
    static const KindSet resizable = fieldAt("/cluster/shards").setting->kinds;
    if (resizable.has(settings.cluster.kind) && before->shardCount() != store_.placement()->shardCount())
        run_->resizes.push_back({timeS, before, store_.placement()});
    keys_.configure(settings, store_.places(), store_.capacity(), timeS);
    caches_.configure(settings, flows_.size(), timeS);
    const int crashed = settings.client.crashedServers - std::exchange(crashedServers_, settings.client.crashedServers);
    if (crashed > 0) {
        const double share = std::min(1.0, static_cast<double>(crashed) / settings.client.appServers);
        buffers_.crash(share, flows_.size());
        caches_.crash(share);
    }
}

bool Engine::prepare(double timeS) {
    const std::uint64_t version = keys_.version();
    const bool wasSplit = split(timeS);
    if (store_.grow(timeS) || wasSplit)
        keys_.configure(*settings_, store_.places(), store_.capacity(), timeS);
    keys_.rename(timeS);
    followPlaces();
    bool jumped = keys_.version() != version;
    if (jumped)
        store_.reconsiderSplits();
    outlooks_.update(keys_, store_, caches_.on());
    if (caches_.on())
        for (const std::size_t group : keys_.inUse())
            if (keys_.groups()[group].keys == 1)
                jumped = caches_.turn(group, cacheClientOf(group), timeS) || jumped;
    if (jumped)
        endLull();
    return jumped;
}

void Engine::step(double fromS, double toS) {
    const double stepS = toS - fromS;
    keys_.reprice(fromS + stepS / 2);
    followPlaces();
    const auto versions = [this] { return Lull::Versions{keys_.version(), store_.version()}; };
    const bool inLull = lull_.covers(versions(), stepS);
    if (inLull) {
        lull_.cover(stepS);
    } else {
        if (const double coveredS = lull_.end(); coveredS > 0)
            flow(fromS - coveredS, fromS);
        flow(fromS, toS);
    }
    const bool demandChanged = !inLull && demand_.update(keys_, flows_, store_, hoppingBelowS_);
    store_.step(demand_.places(), demandChanged, fromS, toS);
    outlooks_.update(keys_, store_, caches_.on());

    Tally& tally = recorder_.tally();
    recorder_.recordShards(store_, stepS);
    const StepView view{*settings_, keys_, caches_, store_, outlooks_, demand_, flows_, {fromS, toS}, hoppingBelowS_};
    if (inLull && lull_.covers(versions(), 0)) {
        tally.add(lull_.accounts(), stepS / lull_.stepS());
        accounts_.postpone(stepS);
    } else if (!inLull && !caches_.isYoung(fromS) && lull_.note(flows_, keys_.hotKeyCount(), versions(), stepS)) {
        accounts_.record(view, lull_.accounts() = tally.blank());
        tally.add(lull_.accounts(), 1);
    } else {
        accounts_.record(view, tally);
    }
    tally.cluster[OfCluster::Unflushed] += buffers_.unflushed() * stepS;
    tally.indexHops =
        settings_->cluster.index.key == IndexKey::Time && settings_->workload.timestampS <= hoppingBelowS_;
    for (std::size_t key = 0; key < settings_->workload.hotKeys.size(); ++key)
        keys_.recordWrites(key, flows_[key].writes.sent * outlooks_.of(key).putOk * stepS, fromS, toS);
    nowS_ = toS;
    placeSteps_ += static_cast<double>(demand_.places().size() + 4 * keys_.inUse().size());
}

void Engine::followPlaces() {
    if (store_.places()->takeNew())
        store_.followPlaces(keys_.placesInUse());
}

// Nothing moved by enough to matter, so the buffers go on from where they were.
void Engine::endLull() {
    buffers_.postpone(lull_.end());
}

void Engine::setHoppingBelow(double periodS) {
    if (std::exchange(hoppingBelowS_, periodS) != periodS)
        endLull();
}

CacheClient Engine::cacheClientOf(std::size_t group) const {
    const KeyGroup& keys = keys_.groups()[group];
    const Routes& routes = keys_.routesOf(group);
    const Route& gather = routes.paths[Gather];
    const Outlook& outlook = outlooks_.of(group);
    const double writesPerS = nowS_ > 0 ? flows_[group].writes.sent : keys.askedPerS[Write];
    return {.keys = keys.keys,
            .readsPerS = keys.askedPerS[Read] * keys.admitted * outlook.cacheGet.ok,
            .writesPerS = writesPerS * outlook.putOk,
            .loadPerFetch = routes.fanOut() * gather.footprint->largestShare * gather.work *
                            store_.replication().shareOf(Read) / store_.capacity().service().limit[Read],
            .failedFetchS = store_.retries().plan().givesUpAfterS(),
            .outlook = &outlook};
}

void Engine::flow(double fromS, double toS) {
    const std::vector<FlushedWrites>& writes = buffers_.step(*settings_, keys_.groups(), fromS, toS);
    for (const std::size_t group : keys_.inUse()) {
        const KeyGroup& keys = keys_.groups()[group];
        const Routes& routes = keys_.routesOf(group);
        const Outlook& outlook = outlooks_.of(group);
        const double readsPerS = keys.askedPerS[Read] * keys.admitted;
        GroupFlow& flow = flows_[group];
        flow.writes = writes[group];
        flow.readsPerS = readsPerS * outlook.cacheGet.ok;
        flow.cache =
            caches_.on() ? caches_.step(group, cacheClientOf(group), fromS, toS - fromS) : PerCompany<CacheShares>{};
        const PerCompany<double> fetches{flow.readsPerS * flow.cache[Calm].fetching,
                                         flow.readsPerS * flow.cache[Troubled].fetching};
        flow.fetchesPerS = outlook.weighted(fetches);

        const auto evenly = [](double perS) { return PathFlow{{perS, perS}}; };
        const double full = 1 - routes.pointShare;
        flow.paths = {};
        flow.paths[Gather] = {{fetches[Calm] * full, fetches[Troubled] * full}, outlook.otherLegsCalm};
        flow.paths[PointRead] = evenly(flow.fetchesPerS * routes.pointShare);
        flow.paths[Put] = evenly(flow.writes.sent);
        if (routes.paths[CacheGet].footprint) {
            const double fills = outlook.weighted(
                {fetches[Calm] * outlook.fetch[Calm].ok, fetches[Troubled] * outlook.fetch[Troubled].ok});
            const double drops = settings_->mitigations.cache.invalidateOnWrite ? flow.writes.sent * outlook.putOk : 0;
            flow.paths[CacheGet] = evenly(readsPerS);
            flow.paths[CachePut] = evenly(fills + drops);
        }
    }
}

bool Engine::split(double timeS) {
    const std::vector<int> due = store_.takeShardsDueToSplit();
    if (due.empty())
        return false;
    // The names that made the heat, unless a change has just replaced them.
    if (!keys_.isNamed())
        keys_.rename(timeS);
    // Each shard splits by the kind of load that it has more of, where the two have separate limits.
    const Service& service = store_.capacity().service();
    const auto bindingLoad = [&](int shard, const PerOp<double>& load) {
        const PerOp<double>& all = store_.answers()[shard].load;
        return service.limitIsShared ? service.loadOf(load) : load[all[Read] > all[Write] ? Read : Write];
    };
    const auto firstAttempts = [&](int shard) {
        const PerOp<double>& work = demand_.places()[shard].work;
        return bindingLoad(shard, {work[Read] / service.limit[Read], work[Write] / service.limit[Write]});
    };
    std::vector<HotShard> hot;
    std::vector<int> indexOfShard(store_.layout()->shardCount(), -1);
    for (const int shard : due) {
        indexOfShard[shard] = static_cast<int>(hot.size());
        hot.push_back({.shard = shard, .otherLoad = shard < std::ssize(demand_.places()) ? firstAttempts(shard) : 0});
    }
    for (const std::size_t group : keys_.inUse()) {
        const bool divisible = keys_.groups()[group].data == Data::Collection;
        keys_.forEachHashedName(group, loadsOf(keys_.routesOf(group), flows_[group], store_),
                                [&](const std::string& name, int shard, PerOp<double> loads) {
                                    if (indexOfShard[shard] < 0)
                                        return;
                                    HotShard& its = hot[indexOfShard[shard]];
                                    const double load = bindingLoad(shard, loads);
                                    its.names.push_back({name, load, divisible && !name.ends_with(cacheName(""))});
                                    its.otherLoad = std::max(0.0, its.otherLoad - load);
                                });
    }
    return store_.split(std::move(hot));
}

void Engine::skip(const Tally& sample, double fromS, double lengthS, double periodS, bool coversBursts) {
    endLull();
    std::vector<PerOp<double>> admitted;
    admitted.reserve(sample.shards.size());
    double hopping = 0;
    for (const Sums<OfShard>& shard : sample.shards) {
        admitted.push_back(
            {shard(OfShard::Admitted, Read) / sample.seconds, shard(OfShard::Admitted, Write) / sample.seconds});
        hopping += (shard(OfShard::HoppingAdmitted, Read) + shard(OfShard::HoppingAdmitted, Write)) / sample.seconds;
    }
    // A few periods' worth of hopping work on one shard is the cycle's own swing, and no trend.
    store_.skip(admitted, fromS, lengthS, 4 * hopping * periodS);
    accounts_.postpone(lengthS);
    if (coversBursts)
        caches_.postponeBursts(lengthS);
    flow(fromS, fromS + lengthS);
    for (std::size_t key = 0; key < settings_->workload.hotKeys.size(); ++key)
        keys_.recordWrites(key, sample.traffic[key].sums[OfTraffic::Stored] * lengthS / sample.seconds, fromS,
                           fromS + lengthS);
    nowS_ = fromS + lengthS;
}

void Engine::endFrame() {
    run_->frames.push_back(recorder_.endFrame(standing(), store_.replication()));
}

void Engine::repeatFrame(Span span, double periodS) {
    skip(recorder_.lastTally(), span.fromS, span.toS - span.fromS, periodS, true);
    recorder_.repeatFrame(span, run_->frames.back());
    keys_.rename(span.toS - 2 * instantS);
    followPlaces();
    endFrame();
}

Standing Engine::standing() const {
    const Mitigations& mitigations = settings_->mitigations;
    const ClusterFigures& figures = store_.figures();
    Standing standing{.layout = store_.layout(),
                      .service = store_.capacity().service(),
                      .fullestNames = {},
                      .salts = {},
                      .waiting = figures.waiting,
                      .queueing = figures.queueing,
                      .lagS = figures.lagS,
                      .bankShare = figures.bankShare,
                      .burstCycleS = caches_.cycleS()};
    bool buffers = false;
    for (const std::size_t group : keys_.inUse()) {
        const Salts& salts = keys_.namingOf(group).salts;
        buffers = buffers || flows_[group].writes.buffered > 0;
        if (salts.written > 1 && mitigations.salt.choice != SaltChoice::Weekday && flows_[group].writes.sent > 0)
            standing.keepsOrder = false;
        if (keys_.groups()[group].hotKey) {
            standing.fullestNames.push_back(keys_.fullestNameOf(group, nowS_));
            standing.salts.push_back(salts);
        }
    }
    standing.stalenessS = (mitigations.cache.invalidateOnWrite ? 0 : mitigations.cache.ttlS) +
                          (buffers ? mitigations.flush.intervalS : 0);
    return standing;
}

} // namespace hotlab
