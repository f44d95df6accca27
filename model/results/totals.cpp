#include "model/results/totals.h"

#include "model/run/health.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// Frames shorter than a second are judged a second's worth at a time.
template <typename RowsOf, typename LevelOf = std::identity>
std::vector<Peak> worstSeconds(std::span<const Frame> frames, RowsOf rowsOf, LevelOf levelOf = {}) {
    std::vector<Peak> sure;
    LevelWindow second;
    LevelWindow whole;
    const Frame* oldest = frames.data();
    for (const Frame& frame : frames) {
        whole.add(std::invoke(rowsOf, frame), frame.lengthS(), levelOf);
        second.add(std::invoke(rowsOf, frame), frame.lengthS(), levelOf);
        for (; fillsASecond(second.lengthS() - oldest->lengthS()); ++oldest)
            second.add(std::invoke(rowsOf, *oldest), -oldest->lengthS(), levelOf);
        if (!fillsASecond(second.lengthS()) && &frame != &frames.back())
            continue;
        sure.resize(second.rows());
        for (std::size_t row = 0; row < sure.size(); ++row) {
            const Peak now = second.at(row);
            sure[row].load = std::max(sure[row].load, now.load - now.chance);
            if (now.firstPasses(sure[row].firstLoad))
                sure[row] = {sure[row].load, now.firstLoad - now.chance, frame.span.toS};
        }
    }
    // The mean of the whole span is surer than any one second of it.
    for (std::size_t row = 0; row < sure.size(); ++row) {
        const Peak mean = whole.at(row);
        Peak& peak = sure[row];
        const double surely = std::max(peak.firstLoad, mean.firstLoad - mean.chance);
        peak.load = std::max(peak.load, mean.load);
        peak.firstLoad = std::max(peak.firstLoad, mean.firstLoad);
        peak.chance = peak.firstLoad - surely;
        peak.atS = peak.atS > 0 ? peak.atS : frames.back().span.toS;
    }
    return sure;
}

void addShards(std::vector<ShardTotals>& shards, const Frame& frame, TierIndex tier, double part) {
    shards.resize(std::max(shards.size(), frame.tiers[tier].size()));
    for (int i = 0; i < std::ssize(frame.tiers[tier]); ++i) {
        const ShardFrame& shard = frame.tiers[tier][i];
        const double seconds = frame.lengthS() * part;
        for (const Op op : bothOps)
            shards[i].load[op] += shard.load[op] * seconds;
        shards[i].seconds += shard.inUseS < frame.lengthS() / fullLoad ? shard.inUseS * part : seconds;
        shards[i].requests += shard.requests * part;
        shards[i].failed += shard.failed * part;
        if (shard.level.peak > shards[i].heaviest)
            std::tie(shards[i].dimension, shards[i].heaviestOp, shards[i].heaviest) =
                std::tuple{shard.dimension, shard.busierOp(), shard.level.peak};
    }
}

/// Each counts for the part of it that the span covers, so many times.
void addFrames(Totals& totals, std::span<const Frame> frames, Span span, double times) {
    double part = 0;
    for (const Frame& frame : frames) {
        part += times * partCovered(frame, span);
        if (&frame != &frames.back() && std::next(&frame)->tally == frame.tally)
            continue;
        totals.tally.add(*frame.tally, part);
        for (TierIndex tier = Table; tier < totals.tiers.size(); ++tier)
            addShards(totals.tiers[tier], frame, tier, part);
        part = 0;
    }
}

/// Frames may cut a short burst in two. Where that would hide an incident, its load comes from the traces.
void addTracedPeaks(Totals& totals, const Run& run) {
    const auto raise = [&](Signal signal, double threshold, auto peakOf) {
        for (const Trace::Piece& piece : run.traces[signal].piecesIn(totals.span))
            if (Peak* peak = peakOf(static_cast<std::size_t>(piece.row));
                piece.value > threshold && peak != nullptr && !peak->firstPasses(threshold))
                *peak = {std::max(peak->load, piece.value), piece.value, piece.span.toS};
    };
    const auto ofShard = [&](TierIndex tier, std::size_t shard) {
        return shard < totals.tiers[tier].size() ? &totals.tiers[tier][shard].peak : nullptr;
    };
    const std::size_t indexes = totals.tiers.size() - 1;
    raise(ShardLoad, healthyLoad, [&](std::size_t row) { return ofShard(Table, row); });
    raise(IndexLoad, healthyLoad, [&](std::size_t row) { return ofShard(1 + row % indexes, row / indexes); });
    raise(TableLoad, fullLoad, [&](std::size_t row) { return &totals.gaugePeaks[firstMeterGauge + row]; });
}

void addProjection(Totals& totals, const Run& run, const Projection& projection) {
    const Span repeated{std::max(0.0, run.span.toS - projection.repeatedS), run.span.toS};
    const double times = (projection.horizonS - std::max(totals.span.fromS, run.span.toS)) / repeated.lengthS();
    addFrames(totals, run.framesIn(repeated), repeated, times);
    for (std::size_t key = 0; key < totals.fullestNames.size(); ++key)
        totals.fullestNames[key].raiseTo(projection.fullestNames[key]);
}

} // namespace

Peak LevelWindow::at(std::size_t row) const {
    const Sum& sum = sums_[row];
    // Retries bring their own share of the chance, which the first attempts are spared.
    const double variance =
        sum.variance > 0 && sum.load > 0 ? sum.variance * std::max(0.0, sum.firstLoad / sum.load) : 0;
    return {sum.load / lengthS_, sum.firstLoad / lengthS_, 0, chanceDeviations * std::sqrt(variance) / lengthS_};
}

Totals totalsOf(const Run& run, Span span) {
    const std::span<const Frame> frames = run.framesIn(span);
    Totals totals;
    totals.span = span;
    totals.tally = frames.front().tally->blank();
    totals.tiers.resize(totals.tally.tiers.size());
    totals.atEnd = &frames.back().snapshot;
    totals.fullestNames.resize(totals.atEnd->fullestNames.size());
    addFrames(totals, frames, span, 1);
    for (const Frame& frame : frames) {
        for (std::size_t key = 0; key < totals.fullestNames.size(); ++key)
            totals.fullestNames[key].raiseTo(frame.snapshot.fullestNames[key]);

        totals.stalenessS = std::max(totals.stalenessS, frame.snapshot.stalenessS);
        totals.keepsOrder = totals.keepsOrder && frame.snapshot.keepsOrder;
    }
    for (TierIndex tier = Table; tier < totals.tiers.size(); ++tier) {
        const std::vector<Peak> peaks = worstSeconds(
            frames, [tier](const Frame& frame) { return std::span(frame.tiers[tier]); }, &ShardFrame::level);
        for (std::size_t shard = 0; shard < peaks.size(); ++shard)
            totals.tiers[tier][shard].peak = peaks[shard];
    }
    totals.gaugePeaks = gaugePeaksOf(frames);
    addTracedPeaks(totals, run);
    if (const Projection* projection = run.projectionFor(span))
        addProjection(totals, run, *projection);
    return totals;
}

std::vector<Peak> gaugePeaksOf(std::span<const Frame> frames) {
    return worstSeconds(frames, &Frame::gauges);
}

double Totals::hottestLoad() const {
    double hottest = 0;
    for (const std::vector<ShardTotals>& tier : tiers)
        for (const ShardTotals& shard : tier)
            hottest = std::max(hottest, shard.peak.load);
    return hottest;
}

double failedShareOf(const Sums<OfTraffic>& sums) {
    return shareOf(sums(OfTraffic::Failed, Read) + sums(OfTraffic::Failed, Write),
                   sums(OfTraffic::Asked, Read) + sums(OfTraffic::Asked, Write));
}

double stampedeCycleS(const Run& run, const Frame& frame) {
    double cycleS = 2 * frame.snapshot.burstCycleS <= run.scenario.start.durationS ? frame.snapshot.burstCycleS : 0;
    for (const Change& change : run.scenario.changes)
        if (change.atS < frame.span.toS)
            cycleS = std::min(cycleS, frame.span.toS - change.atS);
    return cycleS;
}

// A short frame's count would make a calm shard flicker, so it shows only as far as it stands out from its second's.
float shownLoad(const Run& run, const Frame& frame, int shard) {
    if (shard >= std::ssize(frame.shards()) || !frame.snapshot.layout().inUse(shard))
        return -1;
    const Level& level = frame.shards()[shard].level;
    if (run.engine == Engine::Fluid)
        return level.peak;
    double load = 0;
    double variance = 0;
    double count = 0;
    for (auto earlier = std::make_reverse_iterator(run.frames.begin() + (&frame - run.frames.data()) + 1);
         earlier != run.frames.rend() && shard < std::ssize(earlier->shards()) &&
         !fillsASecond(frame.span.toS - earlier->span.toS);
         ++earlier, ++count) {
        load += earlier->shards()[shard].level.peak;
        variance += earlier->shards()[shard].level.variance;
    }
    constexpr double deviationsShown = 3;
    const double away = level.peak - load / count;
    const double byChance = deviationsShown * deviationsShown * variance / count;
    return static_cast<float>(level.peak - away * (away * away > byChance ? byChance / (away * away) : 1));
}

} // namespace hotlab
