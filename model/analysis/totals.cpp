#include "model/analysis/totals.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

/// Frames shorter than a second are judged a second's worth at a time.
template <typename LevelsOf>
std::vector<Peak> worstSeconds(std::span<const Frame> frames, LevelsOf levelsOf) {
    std::vector<Peak> peaks;
    std::vector<double> sums;
    double windowS = 0;
    const auto slide = [&](const Frame& frame, double sign) {
        const auto levels = levelsOf(frame);
        sums.resize(std::max(sums.size(), levels.size()));
        for (std::size_t i = 0; i < levels.size(); ++i)
            sums[i] += sign * levels[i] * frame.lengthS();
        windowS += sign * frame.lengthS();
    };
    const Frame* oldest = frames.data();
    for (const Frame& frame : frames) {
        slide(frame, 1);
        while (windowS - oldest->lengthS() >= 1 - 1e-6)
            slide(*oldest++, -1);
        if (windowS < 1 - 1e-6 && &frame != &frames.back())
            continue;
        peaks.resize(sums.size());
        for (std::size_t i = 0; i < sums.size(); ++i)
            if (sums[i] / windowS > peaks[i].load)
                peaks[i] = {sums[i] / windowS, frame.span.toS};
    }
    return peaks;
}

void addShards(std::vector<ShardTotals>& shards, const Frame& frame, double part) {
    shards.resize(std::max(shards.size(), frame.shards.size()));
    for (int i = 0; i < std::ssize(frame.shards); ++i) {
        const ShardFrame& shard = frame.shards[i];
        const double seconds = frame.lengthS() * part;
        for (const Op op : bothOps)
            shards[i].load[op] += shard.load[op] * shard.chance[op] * seconds;
        shards[i].seconds += frame.standing.layout->inUse(i) || shard.requests > 0 ? seconds : 0;
        shards[i].requests += shard.requests * part;
        shards[i].failed += shard.failed * part;
    }
}

} // namespace

Totals totalsOf(const Run& run, Span span) {
    const std::span<const Frame> frames = run.framesIn(span);
    Totals totals;
    totals.span = span;
    totals.tally = frames.front().tally.blank();
    totals.atEnd = &frames.back().standing;
    totals.fullestNames.resize(totals.atEnd->fullestNames.size());
    for (const Frame& frame : frames) {
        const double coveredS = std::min(frame.span.toS, span.toS) - std::max(frame.span.fromS, span.fromS);
        const double part = coveredS > 0 ? coveredS / frame.lengthS() : 1;
        totals.tally.add(frame.tally, part);
        addShards(totals.shards, frame, part);
        for (const Op op : bothOps)
            totals.sentByChance[op] += frame.sentByChance[op] * part;
        for (std::size_t key = 0; key < totals.fullestNames.size(); ++key) {
            const NameContents& now = frame.standing.fullestNames[key];
            NameContents& most = totals.fullestNames[key];
            most = {std::max(most.megabytes, now.megabytes), std::max(most.tombstones, now.tombstones)};
        }
        totals.stalenessS = std::max(totals.stalenessS, frame.standing.stalenessS);
        totals.keepsOrder = totals.keepsOrder && frame.standing.keepsOrder;
    }
    const std::vector<Peak> peaks = worstSeconds(frames, [](const Frame& frame) {
        std::vector<float> levels(frame.shards.size());
        std::ranges::transform(frame.shards, levels.begin(), &ShardFrame::peak);
        return levels;
    });
    for (std::size_t shard = 0; shard < peaks.size(); ++shard)
        totals.shards[shard].peak = peaks[shard];
    totals.indexPeaks = worstSeconds(frames, [](const Frame& frame) { return std::span(frame.indexPeaks); });
    std::ranges::copy(worstSeconds(frames, [](const Frame& frame) { return std::span(frame.gaugePeaks); }),
                      totals.gaugePeaks.begin());
    return totals;
}

Sums<OfTraffic> allTraffic(const Tally& tally) {
    Sums<OfTraffic> all;
    for (const TrafficTally& traffic : tally.traffic)
        all.add(traffic.sums, 1);
    return all;
}

double failedShareOf(const Sums<OfTraffic>& sums) {
    return shareOf(sums(OfTraffic::Failed, Read) + sums(OfTraffic::Failed, Write),
                   sums(OfTraffic::Asked, Read) + sums(OfTraffic::Asked, Write));
}

double askedChance(double asked, double sent, double sentByChance) {
    return asked > 0 ? std::max(0.0, 1 + sentByChance / std::max(asked, sent)) : 1;
}

double stampedeCycleS(const Run& run, const Frame& frame) {
    double cycleS = 2 * frame.standing.burstCycleS <= run.scenario.start.durationS ? frame.standing.burstCycleS : 0;
    for (const Change& change : run.scenario.changes)
        if (change.atS < frame.span.toS)
            cycleS = std::min(cycleS, frame.span.toS - change.atS);
    return cycleS;
}

float shownLoad(const Frame& frame, int shard) {
    if (shard >= std::ssize(frame.shards) || !frame.standing.layout->inUse(shard))
        return -1;
    const ShardFrame& its = frame.shards[shard];
    const Service& service = frame.standing.service;
    const double mean = service.loadOf({its.load[Read], its.load[Write]});
    const double drawn = service.loadOf({its.load[Read] * its.chance[Read], its.load[Write] * its.chance[Write]});
    // With the noise of a second's count, so that a short frame does not make a calm shard flicker.
    return static_cast<float>(its.peak + (drawn - mean) * std::sqrt(std::min(1.0, frame.lengthS())));
}

} // namespace hotlab
