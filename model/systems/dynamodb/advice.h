#pragma once

#include "model/systems/lever.h"

namespace hotlab::dynamo {

/// The last, of Family::Table, does nothing itself: the advisor then raises the table's limits to fit.
std::vector<Lever> tableLevers(const Settings& now, const Trouble& trouble);
void liftTableLimits(Settings& settings);
std::vector<std::string> tableAssumptions(const Settings& settings);

} // namespace hotlab::dynamo
