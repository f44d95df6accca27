#include "model/results/headroom.h"

#include "model/results/blame.h"
#include "model/results/simulate.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

LimitUse fullestShard(const Run& run, const Totals& totals) {
    LimitUse fullest{.limitLoad = {.shard = 0, .op = Write}};
    for (TierIndex tier = Table; tier < totals.tiers.size(); ++tier)
        for (int shard = 0; shard < std::ssize(totals.tiers[tier]); ++shard)
            if (const Peak& peak = totals.tiers[tier][shard].peak; peak.firstLoad > fullest.share)
                fullest = {
                    LimitUse::Of::Shard, peak.firstLoad, peak.atS, {tier, shard, Write, peak.firstLoad, peak.load}};
    LimitLoad& limitLoad = fullest.limitLoad;
    const int shard = *limitLoad.shard;
    const Frame& frame = run.frameAt(fullest.atS - instantS);
    if (const std::vector<ShardFrame>& shards = frame.tiers[limitLoad.tier]; shard < std::ssize(shards)) {
        limitLoad.op = shards[shard].busierOp();
        limitLoad.dimension = shards[shard].dimension;
    }
    for (const HotName& name : frame.tally->hotNames)
        if (fullest.key.empty() && name.tier == limitLoad.tier && std::ranges::count(name.shards, shard) > 0)
            fullest.key = name.name;
    return fullest;
}

void addContents(std::vector<LimitUse>& limits, const Run& run, const Totals& totals) {
    const ContentRules& rules = totals.atEnd->plan->contents;
    LimitUse size{LimitUse::Of::NameSize, 0, totals.span.toS};
    LimitUse tombstones{LimitUse::Of::Tombstones, 0, totals.span.toS};
    for (std::size_t key = 0; key < totals.fullestNames.size(); ++key) {
        const auto weigh = [&](LimitUse& use, double share) {
            if (share > use.share)
                std::tie(use.share, use.key) = std::pair{share, sourceAt(run.scenario.start, key).name()};
        };
        weigh(size, totals.fullestNames[key].megabytes / rules.mostMb);
        // Tombstones harm only reads.
        if (rules.tombstones && totals.tally.traffic[key].sums(OfTraffic::Asked, Read) > 0)
            weigh(tombstones, totals.fullestNames[key].tombstones / rules.tombstones->failAbove);
    }
    for (const LimitUse& use : {size, tombstones})
        if (use.share > 0)
            limits.push_back(use);
}

/// A limit is reached when it is full, or when requests fail or records expire. A crash or a pause is no matter of
/// traffic.
Thresholds limitsUnder(const Standard& standard) {
    Thresholds limits = Standard{.allowLimited = standard.allowLimited}.thresholds();
    limits[ShardLoad] = limits[IndexLoad] = fullLoad;
    limits[BacklogWait] = limits[LostSoFar] = never;
    return limits;
}

Headroom headroomIn(ScaleSearch& search, const Standard& standard) {
    // A limit's place is an estimate, where the scale that passes is a promise.
    constexpr double mostAttempts = mostAttemptsJudged / 3;
    const Thresholds limits = limitsUnder(standard);
    const ScaleSearch::Edge edge = search.edgeOf(limits, mostAttempts);
    const Run& run = *edge.nearest;
    LimitUse limit = std::ranges::max(limitsIn(run, totalsOf(run, run.whole())), {}, &LimitUse::share);
    const Run& failing = edge.failingByCounts ? *edge.failingByCounts : run;
    const Trace::Piece refused = failing.traces[KeyRefused].worstIn(failing.span);
    if (edge.filled > 0)
        limit.share = 1;
    else if (refused.value > limits[KeyRefused])
        limit = {LimitUse::Of::Cap, 1, refused.span.toS, {}, sourceAt(run.scenario.start, refused.row / 2).name()};
    else if (worstOf(failing, ExpiredSoFar) > limits[ExpiredSoFar])
        limit = {LimitUse::Of::Retention, 1};
    return {edge.filled > 0 ? edge.under / edge.filled : edge.under, limit,
            run.frameAt(limit.atS - instantS).snapshot.plan, run.scenario.start.cluster.kind};
}

} // namespace

std::vector<LimitUse> limitsIn(const Run& run, const Totals& totals) {
    std::vector<LimitUse> limits{fullestShard(run, totals)};
    const auto tables = std::span(totals.gaugePeaks).subspan(firstMeterGauge);
    if (const Peak& peak = *std::ranges::max_element(tables, {}, &Peak::firstLoad); peak.firstLoad > 0)
        limits.push_back({LimitUse::Of::WholeTable, peak.firstLoad, peak.atS,
                          limitLoadOf(static_cast<std::size_t>(&peak - totals.gaugePeaks.data()), peak)});
    addContents(limits, run, totals);
    return limits;
}

Headroom headroomOf(const Scenario& scenario, const Standard& standard, const Judgement& judgement,
                    const Checkpoint& checkpoint) {
    ScaleSearch search(scenario, standard, judgement, checkpoint);
    return headroomIn(search, standard);
}

Headroom headroomOf(const Scenario& scenario, const Standard& standard, const Checkpoint& checkpoint) {
    const std::shared_ptr<const Run> fluid =
        runToHorizon(scenario, standard.horizonS,
                     {.checkpoint = checkpoint, .withLatency = false, .outageShare = standard.outageShare()});
    return headroomOf(scenario, standard, judge(fluid, standard, checkpoint), checkpoint);
}

Margins marginsOf(const Scenario& scenario, const Standard& standard, const Judgement& judgement,
                  const Checkpoint& checkpoint) {
    ScaleSearch search(scenario, standard, judgement, checkpoint);
    const double passesUpTo = search.edgeOf(standard.thresholds(), mostAttemptsJudged).under;
    Headroom headroom = headroomIn(search, standard);
    // The two searches draw different samples of requests, and no limit is reached at a scale that passes.
    headroom.factor = standard.maxFailed ? headroom.factor : std::max(headroom.factor, passesUpTo);
    return {headroom, passesUpTo};
}

} // namespace hotlab
