#pragma once

#include "model/engine/latencies.h"
#include "model/engine/outlooks.h"
#include "model/engine/run.h"
#include "model/traffic/caches.h"

namespace hotlab {

/// Everything that a step has worked out, for reading.
struct StepView {
    const Settings& settings;
    const Keyspace& keys;
    const Caches& caches;
    const Store& store;
    const Outlooks& outlooks;
    const DemandMap& demand;
    std::span<const GroupFlow> flows;
    Span span;
    double hoppingBelowS;
};

GroupLoads loadsOf(const Routes& routes, const GroupFlow& flow, const Store& store);

/// Charges each step's answers to the requests that the application made: what failed, and how long the rest took.
class Accounts {
public:
    explicit Accounts(LatencyLaws& laws) : latencies_(laws) {}

    void record(const StepView& step, Tally& tally);
    void postpone(double byS) { exposure_.postpone(byS); }

private:
    void recordReads(const StepView& step, std::size_t group, std::span<const double> exposed, TrafficTally& traffic);
    void recordReadLatency(const StepView& step, std::size_t group, double succeededPerS, Mixture& latency);
    void recordWrites(const StepView& step, std::size_t group, double exposed, TrafficTally& traffic);

    Latencies latencies_;
    DelayLine exposure_;
    std::vector<double> exposed_;
};

} // namespace hotlab
