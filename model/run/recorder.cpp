#include "model/run/recorder.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Where shards share a server, each shows that server's load.
Tally withServersLoads(Tally tally, const Leaders& leaders) {
    std::vector<Sums<OfShard>>& shards = tally.tiers[Table].shards;
    std::vector<Sums<OfShard>> servers(shards.size());
    for (std::size_t shard = 0; shard < servers.size(); ++shard)
        servers[leaders.of(shard)].add(shards[shard], 1);
    for (std::size_t shard = 0; shard < servers.size(); ++shard)
        for (const OfShard name : {OfShard::Load, OfShard::RetriedLoad, OfShard::Variance})
            for (const Op op : bothOps)
                shards[shard](name, op) = servers[leaders.of(shard)](name, op);
    return tally;
}

Dimension dimensionOf(const Sums<OfShard>& sums, double seconds) {
    if (sums[OfShard::ByBytes] + sums[OfShard::ByLock] <= seconds / 2)
        return Dimension::Work;
    return sums[OfShard::ByBytes] > sums[OfShard::ByLock] ? Dimension::Bytes : Dimension::LockTime;
}

Reading readingOf(const Sums<OfLimit>& sums, double seconds) {
    return {sums[OfLimit::Load] / seconds, (sums[OfLimit::Load] - sums[OfLimit::RetriedLoad]) / seconds,
            sums[OfLimit::Variance] / seconds};
}

} // namespace

Recorder::Recorder(Run& run, std::vector<double> frameEndsS, double startS)
    : run_(&run), endsS_(std::move(frameEndsS)), frameStartS_(startS), nowS_(startS),
      tally_(Tally::blankFor(run.scenario)), readings_(tally_.tiers.size() + 1), meters_(readings_.size()),
      failures_(run.engine) {
    run.frames.reserve(endsS_.size());
    if (run.engine == Engine::Fluid)
        rates_.emplace(run);
}

void Recorder::add(const Tally& counted, const PlanPtr& plan, double toS, bool wasSteppedThrough,
                   const SnapshotAt& snapshotAt) {
    const Leaders& leaders = plan->table().leaders;
    const std::optional<Tally> shared =
        leaders.any() ? std::optional(withServersLoads(counted, leaders)) : std::nullopt;
    const Tally& tally = shared ? *shared : counted;
    const Span span{nowS_, toS};
    double lastWholeS = 0; // the length of the last frame, if this tally alone filled it
    while (!isDone() && nowS_ < toS) {
        const bool endsFrame = frameEndS() <= toS + instantS;
        const double partS = (endsFrame ? frameEndS() : toS) - nowS_;
        const bool repeats = endsFrame && std::abs(partS - lastWholeS) < 1e-10 * partS;
        lastWholeS = nowS_ == frameStartS_ ? partS : 0;
        failures_.add(tally, *plan, partS);
        if (!repeats)
            addToFrame(tally, plan, partS, wasSteppedThrough);
        nowS_ = endsFrame ? frameEndS() : toS;
        if (endsFrame)
            endFrame(snapshotAt(nowS_), repeats);

        if (toS - nowS_ <= instantS)
            break;
    }
    if (span.lengthS() > 0)
        watch(tally, *plan, span, wasSteppedThrough, snapshotAt);
    if (rates_ && isDone())
        rates_->finish();
}

void Recorder::addToFrame(const Tally& tally, const PlanPtr& plan, double forS, bool wasSteppedThrough) {
    tally_.add(tally, forS / tally.seconds);
    addPlanTime(tally, plan, forS);
    if (wasSteppedThrough && frameEndS() - frameStartS_ > 1) {
        read(tally, *plan);
        for (std::size_t list = 0; list < meters_.size(); ++list)
            meters_[list].add(readings_[list], forS);
    }
}

/// A frame may hold several plans, so what depends on the plan is added up as it goes.
void Recorder::addPlanTime(const Tally& tally, const PlanPtr& plan, double forS) {
    if (plan->table().isUnavailable()) {
        const Sums<OfTraffic> all = allTraffic(tally);
        unavailable_ = plan;
        refusedAsUnavailable_ +=
            (all(OfTraffic::Failed, Read) + all(OfTraffic::Failed, Write) - all[OfTraffic::Refused]) * forS /
            tally.seconds;
    }
    inUseS_.resize(plan->layout().shardCount());
    for (int shard = 0; shard < std::ssize(inUseS_); ++shard)
        inUseS_[shard] += plan->layout().inUse(shard) ? forS : 0;
    for (std::size_t meter = 0; meter < plan->meters(); ++meter) {
        const Op op = opOfMeter(meter);
        if (const Resource* limit = plan->limitOf(meter); limit != nullptr && limit->isPrepaid)
            tally_.cluster(OfCluster::PrepaidUnits, op) += limit->perS * forS;
        else
            tally_.cluster(OfCluster::MeteredUnits, op) +=
                tally.tiers[tierOfMeter(meter)].units[op] / tally.seconds * forS;
    }
}

void Recorder::watch(const Tally& tally, const Plan& plan, Span span, bool wasSteppedThrough,
                     const SnapshotAt& snapshotAt) {
    if (rates_) {
        read(tally, plan);
        rates_->add(tally, plan, readings_, span, wasSteppedThrough ? 0 : tally.seconds);
    }
    if (!plan.contents.hasALimit())
        return;
    // A bucket may fill and be left behind within one frame.
    const Snapshot snapshot = snapshotAt(span.toS);
    const bool isWithinAFrame = nowS_ > frameStartS_;
    double share = 0;
    fullestNames_.resize(isWithinAFrame ? snapshot.fullestNames.size() : 0);
    for (std::size_t key = 0; key < snapshot.fullestNames.size(); ++key) {
        const NameContents& contents = snapshot.fullestNames[key];
        share = std::max(share, contents.shareOf(plan.contents, tally.traffic[key].sums(OfTraffic::Asked, Read) > 0));
        if (isWithinAFrame)
            fullestNames_[key].raiseTo(contents);
    }
    if (rates_)
        rates_->noteContents(share, span);
}

void Recorder::read(const Tally& tally, const Plan& plan) {
    const double perSecond = 1 / tally.seconds;
    std::vector<Reading>& gauges = readings_.back();
    gauges.assign(1, {});
    for (TierIndex index = Table; index < plan.tiers.size(); ++index) {
        const Tier& tier = plan.tierOrTable(index);
        readings_[index].clear();
        for (const Sums<OfShard>& shard : tally.tiers[index].shards) {
            const PerOp<double> load = shard.ofBoth(OfShard::Load);
            const PerOp<double> retried = shard.ofBoth(OfShard::RetriedLoad);
            readings_[index].push_back(
                {tier.loadOf(load) * perSecond,
                 tier.loadOf({load[Read] - retried[Read], load[Write] - retried[Write]}) * perSecond,
                 tier.partOfLoad(shard.ofBoth(OfShard::Variance), load) * perSecond});
        }
        for (const Sums<OfLimit>& limit : tally.tiers[index].whole)
            gauges.push_back(readingOf(limit, tally.seconds));
    }
    // One read's legs are counted on several shards at once, so at worst their chances add up in full.
    const double ofEach = 1.0 / plan.layout().shardsInUse();
    Reading& mean = gauges[meanLoadGauge];
    for (const Reading& reading : readings_[Table])
        mean = {mean.load + reading.load * ofEach, mean.firstLoad + reading.firstLoad * ofEach,
                mean.variance + reading.variance * ofEach};
}

/// Takes the tier's shards out of the frame's tally.
std::vector<ShardFrame> Recorder::shardFramesOf(TierIndex tier) {
    const double seconds = tally_.seconds;
    const auto mean = [seconds](double sum) { return static_cast<float>(sum / seconds); };
    std::vector<ShardFrame> shards(tally_.tiers[tier].shards.size());
    for (std::size_t shard = 0; shard < shards.size(); ++shard) {
        const Sums<OfShard>& sums = tally_.tiers[tier].shards[shard];
        shards[shard] = {
            .load = {mean(sums(OfShard::Load, Read)), mean(sums(OfShard::Load, Write))},
            .retriedLoad = {mean(sums(OfShard::RetriedLoad, Read)), mean(sums(OfShard::RetriedLoad, Write))},
            .level = meters_[tier].levelOf(shard, readings_[tier][shard], seconds),
            .requests = static_cast<float>(sums(OfShard::Requests, Read) + sums(OfShard::Requests, Write)),
            .failed = static_cast<float>(sums[OfShard::Failed]),
            .inUseS = static_cast<float>(tier == Table ? std::exchange(inUseS_[shard], 0) : seconds),
            .waitS = mean(sums[OfShard::WaitS]),
            .dimension = dimensionOf(sums, seconds)};
    }
    tally_.tiers[tier].shards.clear();
    return shards;
}

void Recorder::endFrame(Snapshot snapshot, bool repeatsTheLast) {
    Frame& frame = run_->frames.emplace_back();
    frame.span = {std::exchange(frameStartS_, nowS_), nowS_};
    frame.snapshot = std::move(snapshot);
    for (std::size_t key = 0; key < fullestNames_.size(); ++key)
        frame.snapshot.fullestNames[key].raiseTo(std::exchange(fullestNames_[key], {}));
    frame.worstFailedShare = failures_.takeWorst();
    if (repeatsTheLast)
        static_cast<FrameSums&>(frame) = *std::prev(run_->frames.end(), 2);
    else
        takeSums(frame);
}

void Recorder::takeSums(Frame& frame) {
    frame.unavailable = std::exchange(unavailable_, nullptr);
    frame.refusedAsUnavailable = std::exchange(refusedAsUnavailable_, 0);
    tally_.tiers[Table].shards.resize(frame.snapshot.layout().shardCount());
    read(tally_, *frame.snapshot.plan);
    for (SecondMeter& meter : meters_)
        meter.endFrame();
    if (frame.lengthS() <= 1)
        std::ranges::fill(meters_, SecondMeter());
    for (TierIndex tier = Table; tier < tally_.tiers.size(); ++tier)
        frame.tiers.push_back(shardFramesOf(tier));
    frame.gauges.reserve(readings_.back().size());
    for (const Reading& gauge : readings_.back())
        frame.gauges.push_back(meters_.back().levelOf(frame.gauges.size(), gauge, tally_.seconds));
    for (TrafficTally& traffic : tally_.traffic)
        for (Mixture& latency : traffic.latency)
            gatherTerms(latency);
    frame.tally = std::make_shared<const Tally>(tally_);
    tally_.clear();
}

Snapshot snapshotOf(const KeyCatalog& keys, double timeS) {
    Snapshot snapshot;
    snapshot.plan = keys.plan();
    snapshot.fullestNames.reserve(keys.sources().size());
    snapshot.salts.reserve(keys.hotKeyCount());
    bool readsLatest = false;
    for (const Source& source : keys.sources()) {
        const std::size_t group = keys.grouping().groupOfSource(source.number);
        const Salts& salts = keys.namingOf(group).salts;
        const Mitigations& mitigations = source.mitigations();
        const bool isWritten = source.perS()[Write] > 0 && !source.key().blocked;
        if (isWritten && salts.written > 1 && !keepsOrder(mitigations.salt))
            snapshot.keepsOrder = false;
        if (source.isHot())
            snapshot.salts.push_back(salts);
        // A background's size is of interest only where it has a limit.
        snapshot.fullestNames.push_back(source.isHot() || keys.plan()->contents.mostMb != never
                                            ? keys.fullestNameOf(source.number, timeS)
                                            : NameContents());
        if (source.isHot() || source.allPerS() > 0) {
            snapshot.caches = snapshot.caches || source.isCached();
            snapshot.stalenessS = std::max(snapshot.stalenessS, source.stalenessS());
        }
        readsLatest = readsLatest || mitigations.bucket.read == BucketRead::Latest;
    }
    for (std::size_t group = 0; readsLatest && group < keys.groups().size(); ++group)
        snapshot.buckets.push_back(keys.namingOf(group).buckets.count());
    return snapshot;
}

} // namespace hotlab
