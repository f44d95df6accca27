#include "model/results/blame.h"

#include <algorithm>

namespace hotlab {
namespace {

/// Under `events` a backlog counts only past this many services: a healthy shard's queue is longer by chance for one
/// request in 200,000.
constexpr double servicesByChance = 60;

/// A second's worth of frames, or one longer frame.
class Second {
public:
    Second(const Run& run, std::span<const Frame> frames)
        : frames_(frames), table_(&frames.back().snapshot.plan->table()), tally_(frames.front().tally->blank()),
          chanceWaitS_(run.engine == Engine::Events ? servicesByChance / table_->limitPerS(Write) : 0),
          tiers_(tally_.tiers.size()) {
        for (const Frame& frame : frames) {
            for (TierIndex tier = Table; tier < tiers_.size(); ++tier)
                tiers_[tier].add(frame.tiers[tier], frame.lengthS(), &ShardFrame::level);
            gauges_.add(frame.gauges, frame.lengthS());
            tally_.addSums(*frame.tally, 1);
            for (const HotName& name : frame.tally->hotNames)
                tally_.noteHotName(name);
        }
    }

    /// `part` of its failures are the span's own, and not those of the second before.
    void addTo(Blame& blame, double part) {
        const std::optional<causes::RetryStorm> storm = retryStorm();
        const std::optional<causes::FanOut> fan = fanOut();
        if (storm && (!blame.retryStorm || storm->limitLoad.load > blame.retryStorm->limitLoad.load))
            blame.retryStorm = storm;
        if (fan && (!blame.fanOut || fan->limitLoad.firstLoad > blame.fanOut->limitLoad.firstLoad))
            blame.fanOut = fan;

        const Attempts attempts = failedAttempts(blame);
        double failures = part * (unwantedFailures(tally_, Read) + unwantedFailures(tally_, Write));
        for (const Frame& frame : frames_)
            if (frame.refusedAsUnavailable > 0) {
                const Tier& table = frame.unavailable->table();
                blame.unavailable = {table.copies.needed, table.layout->copies()};
                blame.refusedAsUnavailable += part * frame.refusedAsUnavailable;
                failures = std::max(0.0, failures - part * frame.refusedAsUnavailable);
            }
        if (attempts.all <= 0)
            return;
        const auto charge = [&](VerdictKind kind, double failedAttempts) {
            blame.failures[kind] += failures * failedAttempts / attempts.all;
        };
        const Peak mean = gauges_.at(meanLoadGauge);
        const bool isFull = meanLoadBeside(tally_.hotNames, mean.firstLoad - mean.chance, *table_) > healthyLoad;
        charge(VerdictKind::RetryStorm, storm ? attempts.all : 0);
        charge(VerdictKind::FanOut, fan ? attempts.all : 0);
        charge(VerdictKind::HotKey, attempts.byHotKeys);
        charge(VerdictKind::Undersized, isFull ? attempts.all - attempts.byIndex : attempts.byTableLimits);
        charge(VerdictKind::HotShard, attempts.byHotShards);
        charge(VerdictKind::Backlog, attempts.byBacklogs);
        blame.unexplained += storm || isFull ? 0 : failures * attempts.unexplained / attempts.all;
    }

private:
    struct Attempts {
        double all = 0;
        double byTableLimits = 0;
        double byIndex = 0; // by the indexes' partitions; they are among the next two as well
        double byHotKeys = 0;
        double byHotShards = 0;
        double byBacklogs = 0;
        double unexplained = 0;
    };

    std::optional<causes::RetryStorm> retryStorm() const {
        if (tally_.cluster[OfCluster::Retries] == 0)
            return std::nullopt;
        bool firstAttemptsFit = true;
        LimitLoad worst{.load = fullLoad};
        const auto look = [&](const Peak& peak, const LimitLoad& limitLoad) {
            firstAttemptsFit = firstAttemptsFit && peak.firstLoad + peak.chance <= fullLoad;
            // The chance in all the attempts is larger than in the first by the root of their ratio.
            if (peak.load > worst.load &&
                peak.load - peak.chance * std::sqrt(peak.load / std::max(peak.firstLoad, 1e-9)) > fullLoad)
                worst = limitLoad;
        };
        for (TierIndex tier = Table; tier < tiers_.size(); ++tier) {
            const std::vector<ShardFrame>& last = frames_.back().tiers[tier];
            for (int shard = 0; shard < std::ssize(last); ++shard) {
                const Peak peak = tiers_[tier].at(shard);
                look(peak, {tier, shard, last[shard].busierOp(), peak.firstLoad, peak.load, last[shard].dimension});
            }
        }
        for (std::size_t gauge = firstMeterGauge; gauge < gauges_.rows(); ++gauge)
            look(gauges_.at(gauge), limitLoadOf(gauge, gauges_.at(gauge)));
        return firstAttemptsFit && worst.op ? std::optional(causes::RetryStorm{worst}) : std::nullopt;
    }

    std::optional<causes::FanOut> fanOut() const {
        const Sums<OfTraffic> all = allTraffic(tally_);
        if (all(OfTraffic::Sent, Read) <= fullLoad * all[OfTraffic::ReadsAtStore])
            return std::nullopt;
        // A group's load is what it would put on each copy of one name.
        PerOp<double> first{};
        double withOneName = 0;
        for (const Frame& frame : frames_)
            for (const ShardFrame& shard : frame.shards())
                for (const Op op : bothOps)
                    first[op] += (shard.load[op] - shard.retriedLoad[op]) * frame.lengthS();
        for (const GroupLoads& group : tally_.groups)
            withOneName += (group.stored[Read] + group.cached[Read]) * table_->layout->copies() *
                           table_->layout->shardsInUse() / table_->servers();
        if (first[Read] <= 0)
            return std::nullopt;

        const double names = all(OfTraffic::Sent, Read) / all[OfTraffic::ReadsAtStore];
        const auto tips = [&](std::size_t gauge, double share, double threshold) -> std::optional<causes::FanOut> {
            const Peak peak = gauges_.at(gauge);
            if (!peak.firstPasses(threshold) || peak.firstLoad * share > threshold)
                return std::nullopt;
            return causes::FanOut{limitLoadOf(gauge, peak), names, peak.firstLoad * share};
        };
        if (auto ofTable = tips(gaugeOf(Table, Read), withOneName / first[Read], fullLoad))
            return ofTable;
        const double share = table_->loadOf({withOneName, first[Write]}) / table_->loadOf(first);
        const auto overloads = tips(meanLoadGauge, share, fullLoad);
        return overloads ? overloads : tips(meanLoadGauge, share, healthyLoad);
    }

    bool holdsHotName(int shard, const Peak& peak) const {
        constexpr double nearly = 0.9; // a name that has moved on left about its own load on each shard that it met
        return std::ranges::any_of(tally_.hotNames, [&](const HotName& name) {
            return name.group &&
                   (name.isOnServerOf(shard, table_->leaders) || (name.moves && peak.firstLoad > nearly * name.load));
        });
    }

    /// A shard's failed attempts: all, and those behind work from earlier. Notes the longest such backlog.
    std::pair<double, double> failuresAt(int shard, const Peak& peak, Blame& blame) const {
        double failed = 0;
        double failedBehind = 0;
        for (const Frame& frame : frames_) {
            if (shard >= std::ssize(frame.shards()))
                continue;
            const ShardFrame& its = frame.shards()[shard];
            failed += its.failed;
            const double chance = chanceDeviations * std::sqrt(its.level.variance);
            const bool isBehind =
                its.waitS > chanceWaitS_ && peak.load + peak.chance <= fullLoad && its.level.peak - chance <= fullLoad;
            failedBehind += isBehind ? its.failed : 0;
            if (isBehind && (its.waitS > healthyWaitS || its.failed > healthyFailedShare * its.requests) &&
                (!blame.backlog || its.waitS > blame.backlog->waitS))
                blame.backlog = {shard, its.waitS};
        }
        return {failed, failedBehind};
    }

    /// Parts the failed attempts by what refused them.
    Attempts failedAttempts(Blame& blame) const {
        Attempts attempts;
        for (const Refusals& refusals : tally_.refusals) {
            attempts.all += refusals.tier != Table && refusals.op == Read ? refusals.count : 0;
            if (refusals.scope == Scope::Table)
                attempts.byTableLimits += refusals.count;
            else if (refusals.tier != Table)
                attempts.byIndex += refusals.count;
        }

        const double ofQueries = attempts.all; // which no shard of the table has counted
        Attempts atShards;
        for (int shard = 0; shard < static_cast<int>(tiers_[Table].rows()); ++shard) {
            const Peak peak = tiers_[Table].at(shard);
            auto [failed, failedBehind] = failuresAt(shard, peak, blame);
            attempts.all += failed;
            atShards.byBacklogs += failedBehind;
            failed -= failedBehind;
            if (failed <= 0)
                continue;
            if (holdsHotName(shard, peak))
                atShards.byHotKeys += failed;
            else
                (peak.firstLoad > healthyLoad ? atShards.byHotShards : atShards.unexplained) += failed;
        }

        // A shard's count also holds what the limits above it refused. Those are taken from the calmest shards first.
        double above = std::max(0.0, attempts.byTableLimits + attempts.byIndex - ofQueries);
        for (const auto part : {&Attempts::unexplained, &Attempts::byHotShards, &Attempts::byHotKeys}) {
            attempts.*part = std::max(0.0, atShards.*part - above);
            above -= atShards.*part - attempts.*part;
        }
        attempts.byBacklogs = atShards.byBacklogs;
        const bool indexHasHotName =
            std::ranges::any_of(tally_.hotNames, [](const HotName& name) { return !name.group; });
        (indexHasHotName ? attempts.byHotKeys : attempts.byHotShards) += attempts.byIndex;
        return attempts;
    }

    std::span<const Frame> frames_;
    const Tier* table_;
    Tally tally_;
    double chanceWaitS_;
    std::vector<LevelWindow> tiers_;
    LevelWindow gauges_;
};

} // namespace

Blame blameIn(const Run& run, Span span) {
    const std::span<const Frame> frames = run.framesIn(span);
    Blame blame;
    for (std::size_t first = 0, end = 0; first < frames.size(); first = end) {
        const auto lengthS = [&](std::size_t from) { return frames[end - 1].span.toS - frames[from].span.fromS; };
        for (++end; end < frames.size() && !fillsASecond(lengthS(first));)
            ++end;
        // What is left at the end is judged together with the frames before it.
        std::size_t start = first;
        while (start > 0 && !fillsASecond(lengthS(start)))
            --start;
        Second(run, frames.subspan(start, end - start)).addTo(blame, lengthS(first) / lengthS(start));
    }
    return blame;
}

double unwantedFailures(const Tally& tally, Op op) {
    double failures = allTraffic(tally)(OfTraffic::Failed, op);
    for (std::size_t key = 0; key < tally.traffic.size(); ++key)
        failures -= tally.refusedOf(key, op);
    return std::max(0.0, failures);
}

double meanLoadBeside(std::span<const HotName> names, double meanLoad, const Tier& table) {
    for (const HotName& name : names)
        meanLoad -= name.group ? name.load * table.layout->copies() / table.servers() : 0;
    return meanLoad;
}

LimitLoad limitLoadOf(std::size_t gauge, const Peak& peak) {
    if (gauge == meanLoadGauge)
        return {.firstLoad = peak.firstLoad, .load = peak.load};
    const std::size_t meter = gauge - firstMeterGauge;
    return {tierOfMeter(meter), {}, opOfMeter(meter), peak.firstLoad, peak.load};
}

} // namespace hotlab
