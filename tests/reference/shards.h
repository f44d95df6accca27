#pragma once

#include "tests/reference/world.h"

#include <array>

namespace hotlab::reference {

/// What one shard made of one request.
struct Service {
    Outcome outcome;
    double busyS = 0;    // what the request asked of the shard, in seconds at its limit
    double ceilingS = 0; // the same for the ceiling whose heat splits it; 0 if the table's rate kept the request off
};

/// FIFO queues with exponential service. Kafka's have no timeout.
class Servers {
public:
    explicit Servers(World& world) : world_(&world) {}

    /// `copy` is 0 for the primary, or else one of the shard's own replicas.
    Service serve(int shard, int copy, double costOps);
    /// Shards that leave take their queues with them.
    void resize(int shards) { freeAtS_.resize(static_cast<std::size_t>(shards)); }

private:
    World* world_;
    std::vector<std::array<double, 16>> freeAtS_;
};

/// A token bucket that starts full.
class Allowance {
public:
    /// Tops up to now, and says whether this much is there.
    bool has(double amount, double nowS, double perS, double depth);
    void take(double amount) { left_ -= amount; }

private:
    double left_ = std::numeric_limits<double>::infinity();
    double toppedUpS_ = 0;
};

/// DynamoDB: a request takes its units only if its partition's ceiling and the table's rate both let it pass.
class Table {
public:
    explicit Table(World& world) : world_(&world) {}

    Service serve(int partition, Op op, int itemBytes);
    void resize(int partitions) { partitions_.resize(static_cast<std::size_t>(partitions)); }

private:
    struct Partition {
        PerOp<Allowance> ceiling;
        PerOp<Allowance> equalShare;
    };

    World* world_;
    std::vector<Partition> partitions_;
    PerOp<Allowance> table_;
};

} // namespace hotlab::reference
