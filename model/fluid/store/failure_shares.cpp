#include "model/fluid/store/failure_shares.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

double failsAlone(const Demand& demand, const Resource& limit, double failed) {
    double work = 0;
    double batched = 0;
    double siblings = 0;
    for (const Op op : bothOps)
        if (limit.counts(op)) {
            work += demand.work[op];
            batched += demand.batchedWork[op];
            siblings += demand.batchSiblings[op];
        }
    return batched > 0 ? loneFailures(failed, batched / work, 1 + siblings / batched) : failed;
}

/// The work that comes alone, divided by the rest; 0 if there is no rest.
double loneWorkOverRest(const Demand& demand, const Resource& limit, PerOp<bool> hasLegs, bool retriesComeAlone) {
    double alone = 0;
    double rest = 0;
    for (const Op op : bothOps)
        if (limit.counts(op)) {
            const double retried = retriesComeAlone ? demand.retriedWork[op] : 0;
            alone += hasLegs[op] ? retried : demand.work[op];
            rest += hasLegs[op] ? demand.work[op] - retried : 0;
        }
    return rest > 0 ? alone / rest : 0;
}

/// A limit on the whole table meets all the legs of a request together, wherever they are going.
double failsAloneAbove(Op op, const Tier& tier, std::span<const Demand> demands, double refusedAbove) {
    if (refusedAbove <= 0)
        return 0;
    Demand all;
    for (const Demand& demand : demands)
        all.add(op, demand, 1);
    all.batchedWork[op] = all.gatheredWork[op];
    all.batchSiblings[op] = all.gatherSiblings[op];
    return failsAlone(all, tier.limitOn(op), refusedAbove);
}

} // namespace

// The j-th of the legs that arrive together passes with chance z^j, and a lone request with z.
double loneFailures(double failed, double batched, double legs) {
    if (failed <= 0 || failed >= 1)
        return failed;
    constexpr int mostRounds = 30;
    constexpr double negligible = 1e-6;
    // The work that passes is convex in z, so Newton's method from above stays above.
    double z = 1 - failed / (1 - batched + batched * (legs + 1) / 2); // the first step, from 1
    for (int round = 0; round < mostRounds && z < 1 - negligible; ++round) {
        const double gap = 1 - z;
        const double power = std::pow(z, legs);
        const double overLegs = 1 / (legs * gap * gap);
        const double mean = z * (1 - power) * gap * overLegs; // of z, z^2 ... z^legs
        const double slope = (1 - power * (1 + legs * gap)) * overLegs;
        const double step = ((1 - batched) * z + batched * mean - (1 - failed)) / (1 - batched + batched * slope);
        z -= step;
        // The next step would be about the square of this one.
        if (legs * step * step < 10 * negligible * (1 - z))
            break;
    }
    return 1 - z;
}

void FailureShares::update(const Tier& tier, std::span<const Demand> demands, std::span<const ShardAnswer> answers,
                           PerOp<double> refusedAbove, bool retriesComeAlone) {
    alone.resize(answers.size());
    std::ranges::transform(answers, alone.begin(), &ShardAnswer::failed);
    first = byOwnLimit = alone;
    share(Read, tier, demands, refusedAbove[Read], retriesComeAlone);
    const auto hasCopies = [](const Demand& demand) { return demand.gatheredWork[Write] > 0; };
    if (!tier.limitOn(Write).counts(Read) && std::ranges::any_of(demands, hasCopies))
        share(Write, tier, demands, refusedAbove[Write], retriesComeAlone);
}

void FailureShares::share(Op op, const Tier& tier, std::span<const Demand> demands, double refusedAbove,
                          bool retriesComeAlone) {
    const Resource& limit = tier.limitOn(op);
    const double aloneAbove = failsAloneAbove(op, tier, demands, refusedAbove);
    for (std::size_t shard = 0; shard < demands.size(); ++shard) {
        const Demand& demand = demands[shard];
        const double failed = first[shard][op];
        if (failed <= 0)
            continue;
        byOwnLimit[shard][op] = refusedAbove < 1 ? std::max(0.0, 1 - (1 - failed) / (1 - refusedAbove)) : 0;
        const double lone = 1 - (1 - aloneAbove) * (1 - failsAlone(demand, limit, byOwnLimit[shard][op]));
        const bool hasCopies = demand.batchedWork[Write] > 0 || op == Write;
        const PerOp<bool> hasLegs{!hasCopies || demand.batchedWork[Read] > 0, hasCopies};
        // What the lone requests are spared falls on the others.
        const double ofRest =
            std::clamp(failed + (failed - lone) * loneWorkOverRest(demand, limit, hasLegs, retriesComeAlone), 0.0, 1.0);
        for (const Op each : bothOps)
            if (limit.counts(each)) {
                alone[shard][each] = lone;
                first[shard][each] = hasLegs[each] ? ofRest : lone;
            }
    }
}

} // namespace hotlab::fluid
