#include "model/engine/recorder.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hotlab {
namespace {

std::array<double, GaugeCount> gaugesOf(std::span<const double> loads, const Layout& layout,
                                        std::span<const double, ResourceCount> tableLoads) {
    return {std::reduce(loads.begin(), loads.end()) / layout.shardsInUse(), tableLoads[TableRead],
            tableLoads[TableWrite], tableLoads[IndexWrite]};
}

} // namespace

Recorder::Recorder(std::int64_t seed, std::size_t hotKeys, std::size_t groups) : noise_(seed) {
    tally_.traffic.resize(hotKeys + 1);
    tally_.groups.resize(groups);
    tally_.flows.resize(groups);
}

void Recorder::recordShards(const Store& store, double stepS) {
    const std::span<const Demand> demands = store.shardDemands();
    tally_.seconds += stepS;
    tally_.shards.resize(demands.size());
    const PerOp<double>& limit = store.capacity().service().limit;
    const PerOp<double> perWork{stepS / limit[Read], stepS / limit[Write]};
    PerOp<double> sent{};
    for (std::size_t shard = 0; shard < demands.size(); ++shard) {
        const Demand demand = demands[shard];
        const PerOp<double> failed = store.answers()[shard].failed;
        Sums<OfShard>& sums = tally_.shards[shard];
        for (const Op op : bothOps) {
            sent[op] += demand.requests[op];
            sums(OfShard::Requests, op) += demand.requests[op] * stepS;
            sums[OfShard::Failed] += demand.requests[op] * failed[op] * stepS;
            sums(OfShard::Load, op) += demand.work[op] * perWork[op];
            sums(OfShard::RetriedLoad, op) += demand.retriedWork[op] * perWork[op];
            sums(OfShard::Admitted, op) += demand.work[op] * perWork[op] * (1 - failed[op]);
            sums(OfShard::HoppingLoad, op) += demand.hoppingWork[op] * perWork[op];
            sums(OfShard::HoppingAdmitted, op) += demand.hoppingWork[op] * perWork[op] * (1 - failed[op]);
        }
    }
    for (const Op op : bothOps)
        tally_.cluster(OfCluster::Sent, op) += sent[op] * stepS * store.replication().sentForEach(op);

    const ClusterFigures& figures = store.figures();
    Sums<OfCluster>& cluster = tally_.cluster;
    cluster[OfCluster::Served] += figures.served * stepS;
    cluster[OfCluster::FirstAttempts] += store.retries().firstAttemptsPerS() * stepS;
    cluster[OfCluster::Retries] += store.retries().retriesPerS() * stepS;
    cluster[OfCluster::UsdPerMonth] += figures.usdPerMonth * stepS;
    for (std::size_t resource = 0; resource < ResourceCount; ++resource) {
        cluster(OfCluster::Units, resource) += figures.units[resource] * stepS;
        cluster(OfCluster::TableLoad, resource) += figures.tableLoad[resource] * stepS;
        for (std::size_t reason = 0; reason < throttleCount; ++reason)
            cluster(OfCluster::Throttled, resource * throttleCount + reason) +=
                figures.throttled[resource][reason] * stepS;
    }
    tally_.indexLoads.resize(std::max(tally_.indexLoads.size(), figures.indexLoads.size()));
    for (std::size_t partition = 0; partition < figures.indexLoads.size(); ++partition)
        tally_.indexLoads[partition] += figures.indexLoads[partition] * stepS;
    if (figures.busiestIndexLoad > healthyLoad)
        tally_.noteHotName({{}, figures.busiestIndexName, figures.busiestIndexPartition, figures.busiestIndexLoad});
    if (span_.toS - span_.fromS > 1)
        meter(store, stepS);
}

void Recorder::repeatFrame(Span span, const Frame& last) {
    span_ = span;
    tally_.add(last_, (span.toS - span.fromS) / last_.seconds);
    loads_.clear();
    for (const ShardFrame& shard : last.shards)
        loads_.push_back(shard.peak);
    shardMeter_.add(loads_, 1);
    indexMeter_.add(std::vector<double>(last.indexPeaks.begin(), last.indexPeaks.end()), 1);
    gaugeMeter_.add(std::vector<double>(last.gaugePeaks.begin(), last.gaugePeaks.end()), 1);
}

void Recorder::meter(const Store& store, double stepS) {
    loads_.clear();
    for (const ShardAnswer& answer : store.answers())
        loads_.push_back(store.capacity().service().loadOf(answer.load));
    shardMeter_.add(loads_, stepS);
    indexMeter_.add(store.figures().indexLoads, stepS);
    gaugeMeter_.add(gaugesOf(loads_, *store.layout(), store.figures().tableLoad), stepS);
}

Frame Recorder::endFrame(Standing standing, const Replication& replication) {
    Frame frame;
    frame.span = span_;
    frame.tally = std::exchange(tally_, tally_.blank());
    frame.standing = std::move(standing);
    Tally& tally = frame.tally;
    frame.shards.resize(frame.standing.layout->shardCount());
    loads_.assign(frame.shards.size(), 0);
    for (std::size_t i = 0; i < tally.shards.size(); ++i) {
        const Sums<OfShard>& sums = tally.shards[i];
        ShardFrame& shard = frame.shards[i];
        for (const Op op : bothOps) {
            const double requests = sums(OfShard::Requests, op);
            shard.load[op] = static_cast<float>(sums(OfShard::Load, op) / tally.seconds);
            shard.retriedLoad[op] = static_cast<float>(sums(OfShard::RetriedLoad, op) / tally.seconds);
            shard.chance[op] = noise_.chanceOf(i, requests);
            shard.requests += static_cast<float>(requests);
            frame.sentByChance[op] += requests * (shard.chance[op] - 1) * replication.sentForEach(op);
        }
        shard.failed = static_cast<float>(sums[OfShard::Failed]);
        loads_[i] = frame.standing.service.loadOf({shard.load[Read], shard.load[Write]});
    }
    if (frame.lengthS() > 1)
        last_ = tally;
    tally_.shards.swap(tally.shards);
    tally_.shards.clear();

    const std::vector<float> peaks = shardMeter_.takePeaks(loads_);
    for (std::size_t i = 0; i < peaks.size(); ++i)
        frame.shards[i].peak = peaks[i];
    std::array<double, ResourceCount> tableLoads{};
    for (std::size_t resource = 0; resource < ResourceCount; ++resource)
        tableLoads[resource] = tally.cluster(OfCluster::TableLoad, resource) / tally.seconds;
    frame.gaugePeaks = gaugeMeter_.takePeaks(gaugesOf(loads_, *frame.standing.layout, tableLoads));
    loads_.clear();
    for (const double load : tally.indexLoads)
        loads_.push_back(load / tally.seconds);
    frame.indexPeaks = indexMeter_.takePeaks(loads_);
    for (TrafficTally& traffic : tally.traffic)
        for (Mixture& latency : traffic.latency)
            gatherTerms(latency);
    return frame;
}

} // namespace hotlab
