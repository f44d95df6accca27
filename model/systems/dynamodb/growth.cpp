#include "model/systems/dynamodb/growth.h"

#include "model/systems/dynamodb/sizing.h"

namespace hotlab::dynamo {

void TableGrowth::amend(const Settings& settings, Plan& plan) {
    const Cluster& cluster = settings.cluster;
    growAfterS_ = cluster.billing == Billing::OnDemand ? cluster.growAfterS : 0;
    // A number of partitions that the scenario gives stands until more capacity is asked for than at the start.
    const double needed = partitionsNeeded(cluster);
    neededAtStart_ = neededAtStart_.value_or(needed);
    if (cluster.partitions == 0 || needed > *neededAtStart_)
        wanted_ = std::max(wanted_, needed);
    plan.tiers[Table].shards = static_cast<int>(std::min<double>(wanted_, limits::shards));
    for (const TierIndex tier : plan.indexes()) {
        const GlobalIndex& index = cluster.indexes[tier - 1];
        plan.tiers[tier].shards = std::max(index.partitions == 0 ? plan.table().shards : 0,
                                           static_cast<int>(partitionsFor(index.warmReadUnits, index.warmWriteUnits)));
    }
}

void TableGrowth::watch(const Plan& /*plan*/, const Usage& usage) {
    constexpr double roundingUnits = 1e-6; // a peak that exactly fills some partitions does not ask for one more
    const PerOp<double>& unitsPerS = usage.tiers[Table].sustainedPerS;
    const double needed = partitionsFor(2 * unitsPerS[Read] - roundingUnits, 2 * unitsPerS[Write] - roundingUnits);
    if (growAfterS_ > 0 && needed > (planned_.empty() ? wanted_ : planned_.back().partitions))
        planned_.push_back({usage.span.fromS, needed});
}

void TableGrowth::act(double timeS, Plan& /*plan*/, const HeatSurvey& /*survey*/) {
    for (; dueS() <= timeS + instantS; planned_.pop_front())
        wanted_ = std::max(wanted_, planned_.front().partitions);
}

} // namespace hotlab::dynamo
