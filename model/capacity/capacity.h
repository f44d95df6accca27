#pragma once

#include "model/engine/operation.h"
#include "model/placement/layout.h"
#include "model/scenario/timeline.h"

#include <algorithm>

namespace hotlab {

/// What one shard or place is asked for, each second. Work is in operations, or in DynamoDB's units.
struct Demand {
    PerOp<double> requests{};
    PerOp<double> work{};
    PerOp<double> hoppingWork{}; // the part whose names keep moving
    PerOp<double> lumpiness{};   // the sum of squared work, which sets how long a queue gets by chance

    PerOp<double> batchedWork{}; // the part that arrives together with other legs of its read
    PerOp<double> batchMates{};  // that, times how many others

    PerOp<double> retriedWork{};

    void clear(Op op) {
        requests[op] = work[op] = hoppingWork[op] = lumpiness[op] = batchedWork[op] = batchMates[op] = 0;
    }
    void add(Op op, const Demand& other, double share) {
        batchedWork[op] += other.batchedWork[op] * share;
        batchMates[op] += other.batchMates[op] * share;
        retriedWork[op] += other.retriedWork[op] * share;
        requests[op] += other.requests[op] * share;
        work[op] += other.work[op] * share;
        hoppingWork[op] += other.hoppingWork[op] * share;
        lumpiness[op] += other.lumpiness[op] * share;
    }
};

/// The time in a shard: a backlog, anywhere in a range; if the shard is busy, an exponential queue; then the service.
struct Wait {
    double backlogS = 0;
    double backlogSpreadS = 0;
    double busy = 0;
    double queueS = 0;
    double backlogAtEndS = 0;
};

/// A shard's answer to a step's demand.
struct ShardAnswer {
    PerOp<double> failed{}; // share of the requests
    PerOp<double> load{};
    Wait wait;
    bool atLimit = false;
};

/// What holds for all shards of a cluster.
struct Service {
    PerOp<double> limit{};
    bool limitIsShared = true; // reads and writes add up; or else each has its own
    double operationS = 0;     // to serve one unit of work
    double longestWaitS = 0;
    double failureS = 0; // how long a request takes to fail

    double loadOf(const PerOp<double>& load) const {
        return limitIsShared ? load[Read] + load[Write] : std::max(load[Read], load[Write]);
    }
};

enum class Throttle : std::uint8_t { KeyRange, Provisioned, AccountLimit, MaxOnDemand };
enum Resource : std::size_t { TableRead, TableWrite, IndexWrite, ResourceCount };
constexpr std::size_t throttleCount = 4;

/// A step's figures for the cluster as a whole. Rates are for a second.
struct ClusterFigures {
    double served = 0;
    double waiting = 0;  // requests in backlogs, at the step's end
    double queueing = 0; // and those in queues by chance
    double lagS = 0;
    bool atRest = false; // the same demand would get the same answers, for ever

    // DynamoDB
    std::array<double, ResourceCount> units{};
    std::array<double, ResourceCount> tableLoad{};
    std::array<std::array<double, throttleCount>, ResourceCount> throttled{};
    double usdPerMonth = 0;
    double bankShare = 1;
    std::vector<double> indexLoads;
    std::string busiestIndexName;
    double busiestIndexLoad = 0;
    int busiestIndexPartition = 0;
};

/// What shards can take. A step is tried as often as retries need, and the last try is then committed.
class Capacity {
public:
    virtual ~Capacity() = default;

    /// The settings must stay in place until the next call.
    virtual void configure(const Settings& settings, int shards) = 0;
    /// What the placement should have room for.
    virtual int shardsWanted(const Cluster& cluster, double timeS) = 0;
    virtual double workOf(Op op, int itemBytes, double costOps) const = 0;
    const Service& service() const { return service_; }

    /// `answers` still holds the last try's, so those that stand may be left.
    virtual void tryStep(std::span<const Demand> shards, double fromS, double stepS,
                         std::span<ShardAnswer> answers) = 0;
    virtual const ClusterFigures& commit() = 0;
    /// Moves banks and backlogs across time that is not stepped through, at the loads that a sample admitted. Up to
    /// `swingS` seconds' worth of a backlog belongs to the cycle that was sampled, and stays.
    virtual void skip(std::span<const PerOp<double>> admittedLoads, double fromS, double lengthS, double swingS) = 0;
    /// How long the last step could go on before a limit starts to bind.
    virtual double steadyForS() const { return never; }

protected:
    Service service_;
};

std::unique_ptr<Capacity> serverQueues();
std::unique_ptr<Capacity> consumerQueues();
std::unique_ptr<Capacity> dynamoTable();

} // namespace hotlab
