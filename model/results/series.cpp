#include "model/results/series.h"

#include "model/results/noise.h"
#include "model/results/percentiles.h"
#include "model/results/simulate.h"
#include "model/results/totals.h"
#include "model/scenario/profile.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Rates have no chance in them, so their plots get that of a Poisson count. It decides nothing, and is in no report.
class Decoration {
public:
    Decoration(const Run& run, bool wanted)
        : on_(wanted && run.engine == Engine::Fluid),
          noise_(run.scenario.start.seed, bothOps.size() + run.frames.back().shards().size()) {}

    /// The requests sent, above or below the expected count.
    double moreSent(Op op, double sent) { return on_ ? sent * (noise_.chanceOf(op, static_cast<float>(sent)) - 1) : 0; }

    /// With the chance of a second's count, so that a short frame does not make a calm shard flicker.
    void addTo(std::span<float> loads, const Frame& frame) {
        const Tier& table = frame.snapshot.plan->table();
        const auto perSecond = static_cast<float>(1 / std::min(1.0, frame.lengthS()));
        for (std::size_t shard = 0; on_ && shard < loads.size(); ++shard) {
            if (loads[shard] <= 0)
                continue;
            const ShardFrame& its = frame.shards()[shard];
            const auto mean = static_cast<float>(table.loadOf({its.load[Read], its.load[Write]}));
            // Rounding must not take it below 0, which would mean that the shard does not exist.
            loads[shard] = std::max(
                0.0F, loads[shard] + mean * (noise_.chanceOf(bothOps.size() + shard, its.requests * perSecond) - 1));
        }
    }

private:
    bool on_;
    Noise noise_;
};

void addTraffic(Series& series, const Frame& frame, Decoration& decoration) {
    const Tally& tally = *frame.tally;
    const Sums<OfTraffic> all = allTraffic(tally);
    for (const Op op : bothOps) {
        const double asked = all(OfTraffic::Asked, op);
        const double sent = tally.cluster(OfCluster::Sent, op);
        const double more = decoration.moreSent(op, sent);
        series.askedPerS[op].push_back((asked > 0 ? asked + more * asked / std::max(asked, sent) : 0) / tally.seconds);
        series.sentPerS[op].push_back((sent + more) / tally.seconds);
        series.failedShare[op].push_back(shareOf(all(OfTraffic::Failed, op), asked));
    }
    series.hotKeySentPerS.resize(tally.hotKeys);
    for (std::size_t key = 0; key < tally.hotKeys; ++key)
        for (const Op op : bothOps)
            series.hotKeySentPerS[key][op].push_back(tally.traffic[key].sums(OfTraffic::Sent, op) / tally.seconds);
    series.hotKeysFailedShare.push_back(failedShareOf(sumOf(tally.ofHotKeys())));
    series.backgroundFailedShare.push_back(failedShareOf(sumOf(tally.ofBackgrounds())));
    series.allFailedShare.push_back(failedShareOf(all));
    series.refusedPerS.push_back(all[OfTraffic::Refused] / tally.seconds);
    series.hitShare.push_back(shareOf(all[OfTraffic::Hits], all(OfTraffic::Asked, Read)));
}

void addLevels(Series& series, const Frame& frame) {
    const Sums<OfCluster>& cluster = frame.tally->cluster;
    const double first = cluster[OfCluster::FirstAttempts];
    series.backlog.push_back(frame.snapshot.stocks.waiting + frame.snapshot.stocks.queueing);
    series.lostWrites.push_back((series.lostWrites.empty() ? 0 : series.lostWrites.back()) +
                                cluster[OfCluster::LostWrites]);
    series.repeatedWrites.push_back((series.repeatedWrites.empty() ? 0 : series.repeatedWrites.back()) +
                                    cluster[OfCluster::RepeatedWrites]);
    series.unflushedWrites.push_back(cluster[OfCluster::Unflushed] / frame.tally->seconds);
    series.retryAmplification.push_back(first > 0 ? 1 + cluster[OfCluster::Retries] / first : 1);
    NameContents most;
    for (const NameContents& name : frame.snapshot.fullestNames)
        most = {std::max(most.megabytes, name.megabytes), std::max(most.tombstones, name.tombstones)};
    series.tombstones.push_back(most.tombstones);
    series.largestNameMb.push_back(most.megabytes);
}

double meanShareIn(const std::vector<ProfileStep>& shares, Span span) {
    double sum = 0;
    for (double timeS = std::max(span.fromS, shares.front().fromS); timeS < span.toS;) {
        const Stair stair = stairAt(shares, timeS);
        sum += stair.times[Read] * (std::min(stair.untilS, span.toS) - timeS);
        timeS = stair.untilS;
    }
    return sum / (span.toS - span.fromS);
}

bool isProvisioned(const Frame& frame) {
    return frame.snapshot.plan->table().overallLimit().isPrepaid;
}

std::vector<IndexRow> indexRowsOf(const Run& run) {
    std::vector<IndexRow> rows;
    for (TierIndex tier = Table + 1; tier < run.frames.front().tiers.size(); ++tier) {
        std::size_t partition = 0;
        for (const Frame& frame : run.frames)
            for (; partition < frame.tiers[tier].size(); ++partition)
                rows.push_back({tier, partition});
    }
    return rows;
}

/// Null while it does not exist.
const ShardFrame* partitionIn(const Frame& frame, IndexRow row) {
    return row.partition < frame.tiers[row.tier].size() ? &frame.tiers[row.tier][row.partition] : nullptr;
}

void addCapacity(Series& series, const Frame& frame) {
    const Tier& table = frame.snapshot.plan->table();
    for (const Op op : bothOps) {
        // Loads are shares of the capacity, which may have changed within the frame; a partition's limit has not.
        double units = 0;
        for (const ShardFrame& shard : frame.shards())
            units += (shard.load[op] - shard.retriedLoad[op]) * table.limitPerS(op);
        series.askedUnits[op].push_back(units);
        series.capacityUnits[op].push_back(isProvisioned(frame) ? table.tableLimitOn(op)->perS : 0);
    }
}

void extendSpells(std::vector<HotSpell>& spells, std::size_t& firstOpen, const Run& run, const Frame& frame) {
    while (firstOpen < spells.size() && spells[firstOpen].span.toS < frame.span.fromS)
        ++firstOpen;
    for (const HotName& name : frame.tally->hotNames) {
        if (!name.group || frame.shards()[name.shard()].level.peak <= 1)
            continue;
        const std::span<HotSpell> open = std::span(spells).subspan(firstOpen);
        const auto same = std::ranges::find_if(open, [&](const HotSpell& spell) {
            return spell.shard == name.shard() && spell.name == name.name && spell.span.toS >= frame.span.fromS;
        });
        HotSpell& spell =
            same == open.end() ? spells.emplace_back(HotSpell{frame.span, name.shard(), name.name}) : *same;
        spell.span.toS = frame.span.toS;
        spell.load = std::max<double>(spell.load, shownLoad(run, frame, name.shard()));
    }
}

Mixture latencyIn(std::span<const Frame> frames, Op op) {
    Mixture mixture;
    for (const Frame& frame : frames)
        for (const TrafficTally& traffic : frame.tally->traffic)
            mixture.insert(mixture.end(), traffic.latency[op].begin(), traffic.latency[op].end());
    gatherTerms(mixture);
    return mixture;
}

bool isSameMixture(const Mixture& one, const Mixture& other) {
    return std::ranges::equal(one, other, [](const MixtureTerm& a, const MixtureTerm& b) {
        return a.distribution == b.distribution && std::abs(a.weight - b.weight) <= 1e-6 * a.weight;
    });
}

void addMeanRates(FrameMeans& means, const Tally& tally) {
    const auto bothPerS = [&](const Sums<OfTraffic>& sums, OfTraffic name) {
        return (sums(name, Read) + sums(name, Write)) / tally.seconds;
    };
    const Sums<OfTraffic> all = allTraffic(tally);
    const Sums<OfTraffic> hot = sumOf(tally.ofHotKeys());
    for (const Op op : bothOps)
        means.failedPerS[op].push_back(all(OfTraffic::Failed, op) / tally.seconds);
    means.hotKeysAskedPerS.push_back(bothPerS(hot, OfTraffic::Asked));
    means.hotKeysFailedPerS.push_back(bothPerS(hot, OfTraffic::Failed));
    means.backgroundAskedPerS.push_back(bothPerS(sumOf(tally.ofBackgrounds()), OfTraffic::Asked));
    means.backgroundFailedPerS.push_back(bothPerS(sumOf(tally.ofBackgrounds()), OfTraffic::Failed));
    means.hitsPerS.push_back(all[OfTraffic::Hits] / tally.seconds);
    means.firstAttemptsPerS.push_back(tally.cluster[OfCluster::FirstAttempts] / tally.seconds);
    means.retriesPerS.push_back(tally.cluster[OfCluster::Retries] / tally.seconds);
}

void addMeanLoads(FrameMeans& means, const Frame& frame, const Totals& whole, std::span<const IndexRow> indexRows) {
    const Tier& table = frame.snapshot.plan->table();
    const Tally& tally = *frame.tally;
    for (std::size_t row = 0; row < means.shards.rows; ++row) {
        const ShardFrame shard = row < frame.shards().size() ? frame.shards()[row] : ShardFrame();
        const double load = table.partOfLoad({shard.load[Read], shard.load[Write]}, whole.shards()[row].load);
        means.shards.loads.push_back(shard.inUseS > 0 ? static_cast<float>(load * frame.lengthS() / shard.inUseS) : -1);
    }
    for (const IndexRow row : indexRows) {
        const ShardFrame* partition = partitionIn(frame, row);
        means.indexPartitions.loads.push_back(
            partition != nullptr ? partition->load[whole.tiers[row.tier][row.partition].busierOp()] : 0);
    }
    if (table.tableLimitOn(Write) == nullptr)
        return;
    const auto& limits = whole.tally.tiers[Table].whole;
    const Op fuller = limits[Read][OfLimit::Load] > limits[Write][OfLimit::Load] ? Read : Write;
    means.tableLoad.push_back(tally.tiers[Table].whole[fuller][OfLimit::Load] / tally.seconds);
}

} // namespace

FrameMeans frameMeansOf(const Run& run) {
    const Totals whole = totalsOf(run, {0, run.frames.back().span.toS});
    FrameMeans means;
    means.shards.rows = whole.shards().size();
    const std::vector<IndexRow> indexRows = indexRowsOf(run);
    means.indexPartitions.rows = indexRows.size();
    for (const Frame& frame : run.frames) {
        addMeanRates(means, *frame.tally);
        addMeanLoads(means, frame, whole, indexRows);
        double& largestMb = means.hotKeysLargestNameMb.emplace_back();
        for (const NameContents& name : std::span(frame.snapshot.fullestNames).first(frame.tally->hotKeys))
            largestMb = std::max(largestMb, name.megabytes);
    }
    return means;
}

Series seriesOf(const Run& run, bool withNoise) {
    Series series;
    series.shards.rows = run.frames.back().shards().size();
    series.shards.loads.reserve(series.shards.rows * run.frames.size());
    series.indexRows = indexRowsOf(run);
    series.indexPartitions.rows = series.indexRows.size();
    const bool isTable = run.frames.front().snapshot.plan->table().tableLimitOn(Write) != nullptr;
    const bool savesUp = std::ranges::any_of(
        run.frames, [](const Frame& frame) { return !frame.snapshot.plan->table().overallLimit().bank.empty(); });
    const bool hasCapacity = std::ranges::any_of(run.frames, isProvisioned);
    Decoration decoration(run, withNoise);
    std::size_t firstOpenSpell = 0;
    for (const Frame& frame : run.frames) {
        series.timeS.push_back((frame.span.fromS + frame.span.toS) / 2);
        for (int shard = 0; shard < static_cast<int>(series.shards.rows); ++shard)
            series.shards.loads.push_back(shownLoad(run, frame, shard));
        decoration.addTo(std::span(series.shards.loads).last(series.shards.rows), frame);
        for (const IndexRow row : series.indexRows) {
            const ShardFrame* partition = partitionIn(frame, row);
            series.indexPartitions.loads.push_back(partition != nullptr ? partition->level.peak : -1);
        }
        extendSpells(series.hotSpells, firstOpenSpell, run, frame);
        addTraffic(series, frame, decoration);
        addLevels(series, frame);
        if (const Profile& measured = scenarioOf(run).measuredFailures)
            series.measuredFailedShare.push_back(meanShareIn(*measured, frame.span));
        if (isTable)
            series.tableLoad.push_back(
                std::max(frame.gauges[gaugeOf(Table, Read)].peak, frame.gauges[gaugeOf(Table, Write)].peak));
        if (hasCapacity)
            addCapacity(series, frame);
        if (savesUp)
            series.burstBankShare.push_back(frame.snapshot.stocks.bankShare);
    }
    // A ramp resizes many times; the picture has room for a few.
    const std::size_t together = (run.resizes.size() + 15) / 16;
    for (std::size_t i = 0; i < run.resizes.size(); i += together) {
        const Placement& before = *run.resizes[i].before;
        const Placement& after = *run.resizes[std::min(i + together, run.resizes.size()) - 1].after;
        series.resizes.push_back(
            {run.resizes[i].atS, before.shardCount(), after.shardCount(), movedShare(before, after)});
    }
    return series;
}

bool anySucceed(const Series& series, Op op, std::size_t frame) {
    return series.askedPerS[op][frame] > 0 && series.failedShare[op][frame] < 0.9999;
}

LatencySeries latencyOf(const Run& run, Op op, const Checkpoint& checkpoint) {
    constexpr std::size_t points = 150;
    constexpr double tolerance = 0.02;
    const std::size_t together = (run.frames.size() + points - 1) / points;
    LatencySeries series;
    double medianS = 0;
    double slowS = 0;
    Mixture lastMixture;
    Percentiles percentiles(run.distributions);
    for (std::size_t first = 0; first < run.frames.size(); first += together) {
        checkpoint.pass(1);
        const auto frames = std::span(run.frames).subspan(first, std::min(together, run.frames.size() - first));
        if (Mixture mixture = latencyIn(frames, op); !isSameMixture(mixture, lastMixture)) {
            lastMixture = mixture;
            percentiles.setMixture(std::move(mixture));
            // A value within the tolerance of the last is the same value, and the line stays straight.
            for (const auto& [share, lastS] : {std::pair{0.5, &medianS}, std::pair{0.99, &slowS}})
                if (const double nowS = percentiles.secondsAt(share, tolerance, *lastS);
                    std::abs(nowS - *lastS) > tolerance * *lastS)
                    *lastS = nowS;
        }
        series.timeS.push_back((frames.front().span.fromS + frames.back().span.toS) / 2);
        series.p50Ms.push_back(medianS * 1e3);
        series.p99Ms.push_back(std::max(medianS, slowS) * 1e3);
    }
    return series;
}

} // namespace hotlab
