#pragma once

#include "model/results/simulate.h"

namespace hotlab {

/// The load of the hottest shard, an index's partitions included, in the span that the window's tiles would describe
/// at this time. It takes a rough run of the scenario's draft that ends there.
double hottestLoadAt(const Scenario& scenario, double timeS, const Checkpoint& checkpoint = {});

} // namespace hotlab
