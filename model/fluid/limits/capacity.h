#pragma once

#include "model/plan/controller.h"
#include "model/run/run.h"

#include <algorithm>

namespace hotlab::fluid {

/// Past this, e^-x is nothing beside 1.
constexpr double negligibleDecay = 25;

/// What one shard or place is asked for, each second. Work is in the units of the shard's own limit.
struct Demand {
    PerOp<double> requests{};
    PerOp<double> work{};
    PerOp<double> hoppingWork{};      // the part whose names keep moving
    PerOp<double> workSecondMoment{}; // the sum of squared work, which sets how long a queue gets by chance

    PerOp<double> batchedWork{};   // the part that arrives together with other legs of its request
    PerOp<double> batchSiblings{}; // that, times how many others

    PerOp<double> gatheredWork{};   // the part that is one of several legs, on any shards
    PerOp<double> gatherSiblings{}; // that, times how many others
    PerOp<double> retriedWork{};
    PerOp<double> hoppingRetried{};
    PerOp<double> bytes{};

    void clear(Op op) {
        requests[op] = work[op] = hoppingWork[op] = workSecondMoment[op] = batchedWork[op] = batchSiblings[op] =
            gatheredWork[op] = gatherSiblings[op] = bytes[op] = 0;
    }
    void add(Op op, const Demand& other, double share) {
        batchedWork[op] += other.batchedWork[op] * share;
        batchSiblings[op] += other.batchSiblings[op] * share;
        retriedWork[op] += other.retriedWork[op] * share;
        gatheredWork[op] += other.gatheredWork[op] * share;
        gatherSiblings[op] += other.gatherSiblings[op] * share;
        hoppingRetried[op] += other.hoppingRetried[op] * share;
        requests[op] += other.requests[op] * share;
        work[op] += other.work[op] * share;
        hoppingWork[op] += other.hoppingWork[op] * share;
        workSecondMoment[op] += other.workSecondMoment[op] * share;
        bytes[op] += other.bytes[op] * share;
    }
    /// Both operations at once. The argument is a copy so that the compiler can add them as one vector.
    void add(const Demand other, PerOp<double> shares = {1, 1}) { // NOLINT(performance-unnecessary-value-param)
        add(Read, other, shares[Read]);
        add(Write, other, shares[Write]);
    }
    /// The same requests, each so many times as much work.
    void scaleWork(Op op, double factor) {
        for (PerOp<double>* amount : {&work, &hoppingWork, &batchedWork, &batchSiblings, &gatheredWork, &gatherSiblings,
                                      &retriedWork, &hoppingRetried})
            (*amount)[op] *= factor;
        workSecondMoment[op] *= factor * factor;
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
    Dimension dimension = Dimension::Work; // that the load is of
    PerOp<double> failsAgain{};            // the least chance that a retry fails, where failures come in spells
};

// A tier's resources all follow one rule, and `Queues`, `Pools` and `TokenBuckets` answer for them through
// the same functions. A step is tried as often as retries need, and the last try is then committed. `skip` moves
// backlogs and banks across time that is not stepped through, at the loads that a sample admitted; up to `swingS`
// seconds' worth of either belongs to the cycle that was sampled, and stays.

} // namespace hotlab::fluid
