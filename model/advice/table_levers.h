#pragma once

#include "model/advice/levers.h"

namespace hotlab {

/// A DynamoDB table's own levers. The last, of Family::Table, does nothing until fitTableLimits follows it.
std::vector<Lever> tableLevers(const Cluster& cluster);

/// Raises a table's limits to what the states ask of it.
void fitTableLimits(std::vector<Settings>& states, const Checkpoint& checkpoint);

} // namespace hotlab
