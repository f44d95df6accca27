#pragma once

#include "model/fluid/accounts/latencies.h"
#include "model/fluid/flows/caches.h"
#include "model/fluid/store/responses.h"
#include "model/run/run.h"

namespace hotlab::fluid {

/// Everything that a step has worked out, for reading.
struct StepView {
    const Settings& settings;
    const Keyspace& keys;
    const Caches& caches;
    const Store& store;
    const Responses& responses;
    const DemandMap& demand;
    std::span<const GroupFlow> flows;
    Span span;
    double hoppingBelowS;
};

/// Charges a step's answers to the requests that the application made: what failed, and how long the rest took.
/// `exposure` remembers the requests that are still being retried. Without `latencies`, no request is timed.
void recordAccounts(const StepView& step, DelayLine& exposure, Latencies* latencies, Tally& tally);

} // namespace hotlab::fluid
