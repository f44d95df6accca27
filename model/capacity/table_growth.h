#pragma once

#include "model/engine/operation.h"
#include "model/scenario/dynamo_sizing.h"
#include "model/scenario/limits.h"
#include "model/scenario/timeline.h"

#include <algorithm>
#include <deque>
#include <optional>

namespace hotlab {

/// How many partitions a table should have room for: what raised capacity or pre-warming asks, and on demand, some time
/// after each new peak, twice that peak.
class TableGrowth {
public:
    void observe(const Cluster& cluster, const PerOp<double>& unitsPerS, double timeS) {
        const double needed = dynamo::partitionsFor(2 * unitsPerS[Read] - 1e-6, 2 * unitsPerS[Write] - 1e-6);
        if (cluster.billing == Billing::OnDemand && cluster.growAfterS > 0 &&
            needed > (planned_.empty() ? wanted_ : planned_.back().partitions))
            planned_.push_back({timeS + cluster.growAfterS, needed});
    }

    int partitionsAt(const Cluster& cluster, double timeS) {
        // A number of partitions that the scenario gives stands until more capacity is asked for than at the start.
        const double needed = dynamo::partitionsNeeded(cluster);
        neededAtStart_ = neededAtStart_.value_or(needed);
        if (cluster.partitions == 0 || needed > *neededAtStart_)
            wanted_ = std::max(wanted_, needed);
        for (; !planned_.empty() && planned_.front().atS <= timeS + 1e-3; planned_.pop_front())
            wanted_ = std::max(wanted_, planned_.front().partitions);
        return static_cast<int>(std::min<double>(wanted_, limits::shards));
    }

    double nextS() const { return planned_.empty() ? never : planned_.front().atS; }

private:
    struct Plan {
        double atS, partitions;
    };
    std::optional<double> neededAtStart_;
    double wanted_ = 0;
    std::deque<Plan> planned_;
};

} // namespace hotlab
