#pragma once

#include "model/fluid/flows/flows.h"
#include "model/fluid/routes/keyspace.h"
#include "model/fluid/store/store.h"

namespace hotlab::fluid {

/// What a read along one route can expect.
SuccessAndLatency successAndLatencyOf(const Route& route, const Store& store);

/// Each group's response, from its routes and what the places last answered. Good for one plan and one set of routes.
class Responses {
public:
    /// Times, and the division by health, are worked out only for a cache, since nothing else waits on them.
    void update(const Keyspace& keys, const Store& store, bool forCache);
    const Response& of(std::size_t group) const { return responses_[group]; }

private:
    std::vector<Response> responses_;
    std::vector<PlaceOutcome> outcomes_; // that the responses are from
    bool forCache_ = false;
};

} // namespace hotlab::fluid
