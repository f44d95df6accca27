#pragma once

#include "model/fluid/limits/capacity.h"

namespace hotlab::fluid {

/// What comes to one queue in a step, in seconds of its time.
struct Offer {
    double load = 0;
    double requests = 0;         // a second
    double serviceS = 0;         // the mean, weighted by itself
    double waitChance = 0;       // that a request finds it busy, with no backlog
    double timesOutByChance = 0; // where more is known of its requests than these means
    double trustInMeans = 1;     // from 1, where the higher of the two counts, to 0, where that alone does
};

/// One FIFO queue, under the rule and the timeout of a resource.
struct Queue {
    /// Takes a step. In a log, the share that "fails" is what expires by chance; see Retention for the rest.
    ShardAnswer answer(const Resource& limit, const Offer& offer, double stepS);

    double backlogS = 0;
    double backlogRequests = 0;
    double queueS = 0; // the mean wait by chance

    // Of the last step.
    double load = 0;
    double meanBacklogS = 0;
    double served = 0;   // requests a second
    double queueing = 0; // requests that wait by chance
};

/// Adds up what waits in the queues.
Stocks stocksOf(std::span<const Queue> queues, const Resource& limit);

} // namespace hotlab::fluid
