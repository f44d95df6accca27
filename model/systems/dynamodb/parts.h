#pragma once

#include "model/plan/controller.h"
#include "model/systems/lever.h"

namespace hotlab::dynamo {

// The parts of DynamoDB's System that have files of their own.

std::vector<std::unique_ptr<Controller>> tableControllers();

/// The last, of Remedy::Table, is pulled once the advisor has raised the table's limits to fit.
std::vector<Lever> tableLevers(const Settings& now, const Trouble& trouble);
std::vector<std::string> tableSteps(const Settings& from, const Settings& to);
double preWarmingUsd(const Cluster& from, const Cluster& to);
std::vector<std::string> tableAssumptions(const Settings& settings);

} // namespace hotlab::dynamo
