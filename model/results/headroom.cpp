#include "model/results/headroom.h"

#include "model/base/zipf.h"
#include "model/results/blame.h"
#include "model/results/simulate.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

constexpr double widestFactor = 1e6;
constexpr int mostScales = 24;
/// How near to the limit the search comes.
constexpr double scaleTolerance = 0.005;

LimitUse fullestShard(const Run& run, const Totals& totals) {
    LimitUse fullest{.strain = {.shard = 0, .op = Write}};
    const auto weigh = [&](TierIndex tier, int shard, const Peak& peak) {
        if (peak.firstLoad > fullest.share)
            fullest = {LimitUse::Of::Shard, peak.firstLoad, peak.atS, {tier, shard, Write, peak.firstLoad, peak.load}};
    };
    for (int shard = 0; shard < std::ssize(totals.shards); ++shard)
        weigh(Table, shard, totals.shards[shard].peak);
    for (int shard = 0; shard < std::ssize(totals.indexPeaks); ++shard)
        weigh(Index, shard, totals.indexPeaks[shard]);

    Strain& strain = fullest.strain;
    const int shard = *strain.shard;
    const Frame& frame = run.frameAt(fullest.atS - instantS);
    if (strain.tier == Index) {
        strain.op = totals.tally.fullerWayOfIndex(shard);
    } else if (shard < std::ssize(frame.shards)) {
        strain.op = frame.shards[shard].load[Read] > frame.shards[shard].load[Write] ? Read : Write;
        strain.dimension = frame.shards[shard].dimension;
    }
    for (const HotName& name : frame.tally.hotNames)
        if (fullest.key.empty() && name.group.has_value() == (strain.tier == Table) &&
            std::ranges::count(name.shards, shard) > 0)
            fullest.key = name.name;
    return fullest;
}

void addContents(std::vector<LimitUse>& limits, const Run& run, const Totals& totals) {
    const ContentRules& rules = totals.atEnd->plan->contents;
    LimitUse size{LimitUse::Of::NameSize, totals.backgroundMb / rules.mostMb, totals.span.toS, {}, backgroundKey(1)};
    LimitUse tombstones{LimitUse::Of::Tombstones, 0, totals.span.toS};
    for (std::size_t key = 0; key < totals.fullestNames.size(); ++key) {
        const auto weigh = [&](LimitUse& use, double share) {
            if (share > use.share)
                std::tie(use.share, use.key) = std::pair{share, run.scenario.start.workload.hotKeys[key].key};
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

/// A run at one scale.
struct ScaledRun {
    Headroom at;
    bool fails = false;

    ScaledRun(const Run& run, double factor) {
        const Totals totals = totalsOf(run, {0, run.scenario.start.durationS});
        const LimitUse fullest = std::ranges::max(limitsIn(run, totals), {}, &LimitUse::share);
        at = {factor, fullest, run.frameAt(fullest.atS - instantS).snapshot.plan, run.scenario.start.cluster.kind};
        fails = unwantedFailedShare(totals.tally) >= healthyFailedShare;
    }

    double share() const { return at.limit.share; }
    bool isOver() const { return fails || share() > fullLoad; }
};

/// Where the load would be just under the limit, if it went on as a power of the traffic.
double nextScale(const ScaledRun& last, const std::optional<ScaledRun>& earlier) {
    constexpr double longestStride = 100;
    if (last.share() <= 0)
        return last.at.factor * (last.isOver() ? 1 / longestStride : longestStride);
    if (last.fails && last.share() <= 1) // requests fail before the limit: at its very edge, or well before it
        return last.at.factor * (last.share() > 1 - scaleTolerance ? 0.97 : 0.5);
    double power = 1;
    if (earlier && earlier->share() > 0)
        power = std::log(last.share() / earlier->share()) / std::log(last.at.factor / earlier->at.factor);
    const double stride = std::pow((1 - scaleTolerance / 2) / last.share(), 1 / std::clamp(power, 0.05, 20.0));
    return last.at.factor * (earlier ? std::clamp(stride, 1 / longestStride, longestStride) : stride);
}

} // namespace

std::vector<LimitUse> limitsIn(const Run& run, const Totals& totals) {
    std::vector<LimitUse> limits{fullestShard(run, totals)};
    const auto tables = std::span(totals.gaugePeaks).subspan(TableReadLoad);
    if (const Peak& peak = *std::ranges::max_element(tables, {}, &Peak::firstLoad); peak.firstLoad > 0)
        limits.push_back({LimitUse::Of::WholeTable, peak.firstLoad, peak.atS,
                          strainOf(static_cast<Gauge>(&peak - totals.gaugePeaks.data()), peak)});
    addContents(limits, run, totals);
    return limits;
}

double unwantedFailedShare(const Tally& tally) {
    const Sums<OfTraffic> all = allTraffic(tally);
    return std::max(shareOf(unwantedFailures(tally, Read), all(OfTraffic::Asked, Read)),
                    shareOf(unwantedFailures(tally, Write), all(OfTraffic::Asked, Write)));
}

Headroom headroomOf(const Scenario& scenario, const Checkpoint& checkpoint) {
    return headroomOf(
        *simulate(scenario, {.checkpoint = checkpoint, .engine = EngineChoice::Fluid, .withLatency = false}),
        checkpoint);
}

Headroom headroomOf(const Run& run, const Checkpoint& checkpoint) {
    const auto runAt = [&](double factor) {
        return ScaledRun(*simulate(withTrafficScaled(run.scenario, factor),
                                   {.checkpoint = checkpoint, .engine = EngineChoice::Fluid, .withLatency = false}),
                         factor);
    };
    ScaledRun last = run.engine == Engine::Fluid ? ScaledRun(run, 1) : runAt(1);
    std::optional<ScaledRun> earlier;
    double under = 0;
    double over = never;
    Headroom best = last.at;
    for (int scales = 1; scales < mostScales; ++scales) {
        if (!last.isOver() && last.share() > 1 - scaleTolerance) {
            last.at.factor /= last.share();
            last.at.limit.share = 1;
            return last.at;
        }
        (last.isOver() ? over : under) = last.at.factor;
        if (last.isOver() || over == never)
            best = last.at;
        if (over < under * (1 + scaleTolerance) || under >= widestFactor || over <= 1 / widestFactor)
            break;
        double next = std::clamp(nextScale(last, earlier), 1 / widestFactor, widestFactor);
        // Halving is slow but sure, so it takes over where the guesses are not.
        if (under > 0 && over != never && (next <= under || next >= over || (scales > 4 && scales % 2 == 1)))
            next = std::sqrt(under * over);
        earlier = std::exchange(last, runAt(next));
    }
    best.factor = over == never ? never : under;
    return best;
}

Scenario withTrafficScaled(Scenario scenario, double factor) {
    scenario.start.workload.scale *= factor;
    for (Change& change : scenario.changes)
        for (Assignment& assignment : change.set)
            if (assignment.pointer == "/workload/scale")
                std::get<double>(assignment.value) *= factor;
    return scenario;
}

} // namespace hotlab
