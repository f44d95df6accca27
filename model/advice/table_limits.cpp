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
void raiseLimits(Settings& settings, const std::array<double, MeterCount>& askedPerS) {
    for (bool raised = true; std::exchange(raised, false);) {
        const Plan plan = compilePlan(settings);
        for (std::size_t meter = 0; meter < MeterCount && !raised; ++meter)
            if (const Resource* limit = plan.limitOf(meter);
                limit != nullptr && askedPerS[meter] > limit->perS * fullLoad) {
                fieldAt(limit->pointer).set(settings, roomFor(askedPerS[meter]));
                raised = true;
            }
    }
}

} // namespace

void fitTableLimits(std::vector<Settings>& states, const Checkpoint& checkpoint) {
    Settings fitted = states.front();
    for (const Settings& state : states) {
        // What is asked of a table with no limit but its partitions', and so no retries.
        Settings roomy = withoutRetries(withoutSplits(state));
        systemOf(state.cluster.kind).liftTableLimits(roomy);
        const Settled settled = settle(roomy, checkpoint);
        std::array<double, MeterCount> askedPerS{};
        for (std::size_t meter = 0; meter < MeterCount; ++meter)
            if (const Resource* limit = settled.report.plan->limitOf(meter))
                askedPerS[meter] = settled.totals.gaugePeaks[TableReadLoad + meter].load * limit->perS;
        raiseLimits(fitted, askedPerS);
    }
    for (Settings& state : states)
        state.cluster = fitted.cluster;
}

} // namespace hotlab
