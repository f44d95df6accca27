#pragma once

#include "model/scenario/scenario.h"

#include <algorithm>
#include <cmath>

namespace hotlab::dynamo {

constexpr double readUnitBytes = 4096;
constexpr double partitionReadUnits = 3000;
constexpr double partitionWriteUnits = 1000;

/// The partitions that these units a second need.
inline double partitionsFor(double readUnits, double writeUnits) {
    return std::max(std::ceil(readUnits / partitionReadUnits), std::ceil(writeUnits / partitionWriteUnits));
}

/// The partitions that the table's capacity, pre-warming and previous peak need.
inline double partitionsNeeded(const Cluster& cluster) {
    const double warmed = partitionsFor(cluster.warmReadUnits, cluster.warmWriteUnits);
    if (cluster.billing == Billing::Provisioned)
        return std::max(warmed, partitionsFor(cluster.rcu, cluster.wcu));
    return std::max({4.0, warmed, partitionsFor(2 * cluster.peakReadUnits, 2 * cluster.peakWriteUnits)});
}

inline double startingPartitions(const Cluster& cluster) {
    if (cluster.partitions == 0)
        return partitionsNeeded(cluster);
    return std::max<double>(cluster.partitions, partitionsFor(cluster.warmReadUnits, cluster.warmWriteUnits));
}

inline double startingPartitions(const Cluster& cluster, const GlobalIndex& index) {
    return std::max(index.partitions > 0 ? index.partitions : startingPartitions(cluster),
                    partitionsFor(index.warmReadUnits, index.warmWriteUnits));
}

inline double readUnits(double bytes, bool strong) {
    return std::ceil(bytes / readUnitBytes) * (strong ? 1 : 0.5);
}

inline double writeUnits(double bytes) {
    return std::ceil(bytes / 1024);
}

} // namespace hotlab::dynamo
