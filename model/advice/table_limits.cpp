#include "model/advice/table_limits.h"

#include "model/scenario/setting.h"
#include "model/systems/system.h"

namespace hotlab {
namespace {

/// With a tenth to spare, rounded up to two digits.
double roomFor(double asked) {
    const double wanted = 1.1 * asked;
    const double step = std::pow(10, std::max(0.0, std::floor(std::log10(wanted)) - 1));
    return std::ceil(wanted / step / fullLoad) * step;
}

/// Raises one limit after another, since a second may lie behind the first.
void raiseLimits(Settings& settings, const PerOp<double>& askedPerS) {
    for (bool raised = true; std::exchange(raised, false);)
        for (const Plan plan = compilePlan(settings); const Tier& tier : plan.tiers)
            for (const Op op : bothOps)
                if (const Resource* limit = tier.tableLimitOn(op);
                    limit && !raised && askedPerS[op] > limit->perS * fullLoad) {
                    fieldAt(limit->pointer).set(settings, roomFor(askedPerS[op]));
                    raised = true;
                }
}

} // namespace

void fitTableLimits(std::vector<Settings>& states, const Checkpoint& checkpoint) {
    Settings fitted = states.front();
    for (const Settings& state : states) {
        // What is asked of a table with no limit but its partitions', and so no retries.
        Settings roomy = withoutSplits(state);
        roomy.client.maxAttempts = 1;
        systemOf(state.cluster.kind).liftTableLimits(roomy);
        const Settled settled = settle(roomy, checkpoint);
        const auto askedOf = [&](Gauge gauge, Op op) {
            return settled.totals.gaugePeaks[gauge].load * settled.report.plan->table().tableLimitOn(op)->perS;
        };
        raiseLimits(fitted, {askedOf(TableReadLoad, Read), askedOf(TableWriteLoad, Write)});
    }
    for (Settings& state : states)
        state.cluster = fitted.cluster;
}

} // namespace hotlab
