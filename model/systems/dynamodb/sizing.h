#pragma once

#include "model/scenario/scenario.h"

namespace hotlab::dynamo {

constexpr double readUnitBytes = 4096;
constexpr double partitionReadUnits = 3000;
constexpr double partitionWriteUnits = 1000;

/// The partitions that these units a second need.
double partitionsFor(double readUnits, double writeUnits);
/// The partitions that the table's capacity, pre-warming and previous peak need.
double partitionsNeeded(const Cluster& cluster);
double startingPartitions(const Cluster& cluster);
double startingPartitions(const Cluster& cluster, const GlobalIndex& index);

double readUnits(double bytes, bool strong);
double writeUnits(double bytes);

} // namespace hotlab::dynamo
