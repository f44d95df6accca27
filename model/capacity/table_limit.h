#pragma once

#include "model/capacity/capacity.h"
#include "model/capacity/unit_bank.h"

#include <algorithm>

namespace hotlab {

/// Assumed: every DynamoDB limit has at least this much slack.
constexpr double slackS = 1;

/// The limit on a whole table or index, one way.
struct TableLimit {
    Allowance allowance;
    Throttle reason = Throttle::Provisioned;
};

inline TableLimit tableLimit(const Cluster& cluster, double provisionedUnits) {
    if (cluster.billing == Billing::Provisioned)
        return {{provisionedUnits, std::max(cluster.burstS, slackS)}, Throttle::Provisioned};
    if (cluster.maxOnDemandUnits > 0 && cluster.maxOnDemandUnits <= cluster.quotaUnits)
        return {{cluster.maxOnDemandUnits, slackS}, Throttle::MaxOnDemand};
    return {{cluster.quotaUnits, slackS}, Throttle::AccountLimit};
}

inline double indexWcu(const Cluster& cluster) {
    return cluster.index.wcu > 0 ? cluster.index.wcu : cluster.wcu;
}

} // namespace hotlab
