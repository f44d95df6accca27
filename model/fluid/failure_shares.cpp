#include "model/fluid/failure_shares.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

double failsAlone(const Demand& demand, const Tier& tier, double failed) {
    const double batched = demand.batchedWork[Read];
    if (failed <= 0 || failed >= 1 || batched <= 0)
        return failed;
    const double share = batched / (demand.work[Read] + (tier.limitOn(Read).counts(Write) ? demand.work[Write] : 0));
    const double legs = 1 + demand.batchSiblings[Read] / batched;
    return loneFailures(failed, share, legs);
}

/// A limit on the whole table meets all the legs of a read together, wherever they are going.
double failsAloneAbove(const Tier& tier, std::span<const Demand> demands, double refusedAbove) {
    if (refusedAbove <= 0)
        return 0;
    Demand all;
    for (const Demand& demand : demands)
        all.add(Read, demand, 1);
    all.batchedWork[Read] = all.gatheredWork[Read];
    all.batchSiblings[Read] = all.gatherSiblings[Read];
    return failsAlone(all, tier, refusedAbove);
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
                           double refusedAbove, bool retriesComeAlone) {
    alone.resize(answers.size());
    std::ranges::transform(answers, alone.begin(), &ShardAnswer::failed);
    first = byOwnLimit = alone;
    const bool oneLimit = tier.limitOn(Read).counts(Write);
    const double aloneAbove = failsAloneAbove(tier, demands, refusedAbove);
    for (std::size_t shard = 0; shard < answers.size(); ++shard) {
        const Demand& demand = demands[shard];
        const double failed = answers[shard].failed[Read];
        if (failed <= 0)
            continue;
        byOwnLimit[shard][Read] = refusedAbove < 1 ? std::max(0.0, 1 - (1 - failed) / (1 - refusedAbove)) : 0;
        const double lone = alone[shard][Read] =
            1 - (1 - aloneAbove) * (1 - failsAlone(demand, tier, byOwnLimit[shard][Read]));
        if (oneLimit)
            alone[shard][Write] = first[shard][Write] = lone;
        // What the lone requests are spared falls on the other reads.
        const double loneReads = retriesComeAlone ? demand.retriedWork[Read] : 0;
        const double loneWork = loneReads + (oneLimit ? demand.work[Write] : 0);
        if (const double rest = demand.work[Read] - loneReads; rest > 0)
            first[shard][Read] = std::clamp(failed + (failed - lone) * loneWork / rest, 0.0, 1.0);
    }
}

} // namespace hotlab::fluid
