#include "model/advice/table_fit.h"

#include "model/advice/settled.h"
#include "model/scenario/limits.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

void fitTableLimits(std::vector<Settings>& states) {
    Cluster fitted = states.front().cluster;
    for (const Settings& state : states) {
        // What is asked of a table with no limit but its partitions', and so no retries.
        Settings roomy = withoutSplits(state);
        roomy.client.maxAttempts = 1;
        roomy.cluster.billing = Billing::OnDemand;
        roomy.cluster.quotaUnits = limits::ratePerS;
        roomy.cluster.maxOnDemandUnits = 0;
        roomy.cluster.index = {};
        roomy.cluster.partitions = 256;
        const Settled settled = settle(roomy);
        const auto raise = [&](double& units, Gauge gauge) {
            const double asked = settled.totals.gaugePeaks[gauge].load * limits::ratePerS;
            if (asked <= units * 1.00001)
                return;
            // A tenth to spare, rounded up to two digits.
            const double step = std::pow(10, std::max(0.0, std::floor(std::log10(1.1 * asked)) - 1));
            units = std::ceil(1.1 * asked / step - 1e-4) * step;
        };
        if (fitted.billing == Billing::Provisioned) {
            raise(fitted.rcu, TableReadLoad);
            raise(fitted.wcu, TableWriteLoad);
            if (fitted.index.key != IndexKey::None && fitted.index.wcu > 0)
                raise(fitted.index.wcu, TableWriteLoad);
            continue;
        }
        for (const Gauge gauge : {TableReadLoad, TableWriteLoad}) {
            raise(fitted.quotaUnits, gauge);
            if (fitted.maxOnDemandUnits > 0)
                raise(fitted.maxOnDemandUnits, gauge);
        }
    }
    for (Settings& state : states)
        state.cluster = fitted;
}

} // namespace hotlab
