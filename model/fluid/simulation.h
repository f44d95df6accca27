#pragma once

#include "model/fluid/accounts/accounts.h"
#include "model/fluid/options.h"
#include "model/fluid/store/stores.h"
#include "model/run/recorder.h"

namespace hotlab::fluid {

/// A cycle of which one turn was stepped through, to stand for several more.
struct SampledCycle {
    double turnS = 0;
    bool holdsHops = false;         // names move within a turn, or from one to the next
    std::vector<double> burstTtlsS; // of the cache entries that expire within a turn
    std::vector<Burst> drifting;    // against each other; any others keep their places in the turn
};

/// The state of a run, and one step of it. The Stepper decides where steps end.
class Simulation {
public:
    /// The settings must stay in place for the whole run; `configure` says when they have changed.
    Simulation(const Settings& settings, Run& run, Recorder& recorder, const Options& options,
               const Checkpoint& checkpoint);

    void configure(double timeS);
    /// Makes what is due happen: a controller's new plan, new names, cache expiries. Returns whether any rate has
    /// jumped.
    bool prepare(double timeS);
    /// Where a change of settings at `stopS` cuts the step short, the time before it is recorded as if the step had
    /// gone on, so that the change leaves no mark there. Returns whether anything moved since the last step.
    bool step(Span planned, double stopS);
    /// Until when a sample can stand for the time after it, before a controller would act.
    double standsUntilS(const Tally& sample, double fromS);
    /// Moves slow state across the time that a sample stands for, and records that time, as `step` does.
    void skip(const Tally& sample, const SampledCycle& cycle, Span planned, double stopS);

    Handover handOver(double timeS) const;
    /// Forgets all that was worked out from the plan and the routes. This is the only way in which that is dropped.
    void dropDerived() { derived_ = Derived(run_->distributions); }
    /// Names that move at least this often count as hopping.
    void setHoppingBelow(double periodS) { hoppingBelowS_ = periodS; }
    double hoppingBelowS() const { return hoppingBelowS_; }

    /// Of the last step.
    const Tally& tally() const { return tally_; }
    const Planner& planner() const { return planner_; }
    const Keyspace& keys() const { return keys_; }
    const Caches& caches() const { return state_.caches; }
    const Stores& stores() const { return state_.stores; }
    const Store& store() const { return stores().table(); }

private:
    /// What time moves.
    struct State { // NOLINT(bugprone-exception-escape): as for Store
        Stores stores;
        WriteBuffers buffers = {};
        Caches caches = {};
        DelayLine exposure = {};
        std::vector<GroupFlow> flows = {};
    };

    /// What is kept only to save time. It holds for one plan and one set of routes, and each part compares its other
    /// inputs with those that it last saw.
    struct Derived {
        explicit Derived(Distributions& distributions) : latencies(distributions) {}

        DemandMap demand;
        Responses responses;
        Latencies latencies;
    };

    void adoptPlan(double timeS);
    void followRoutes();
    template <typename Move>
    void pass(const Tally& tally, Span planned, double stopS, Move move);
    bool move(Span step);
    void flow(Span step);
    bool flowsHaveMoved();
    CacheClient cacheClientOf(std::size_t group, double timeS) const;
    PerHealth<CacheShares> stepCache(std::size_t group, Span step);
    Usage usageOf(const Tally& sample, Span span) const;

    const Settings* settings_;
    Run* run_;
    Recorder* recorder_;
    Planner planner_;
    Keyspace keys_;
    State state_;
    Derived derived_;
    Tally tally_;
    std::vector<double> lastRates_;
    int crashedServers_;
    std::optional<Span> timed_;
    double hoppingBelowS_ = 0;
    bool renamed_ = false; // since the controllers last looked
};

} // namespace hotlab::fluid
