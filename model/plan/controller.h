#pragma once

#include "model/plan/plan.h"

#include <functional>

namespace hotlab {

struct TierUsage {
    PerOp<double> consumedPerS = {};
    PerOp<double> sustainedPerS = {}; // without what chance, or a moment's slack, adds to that
    std::vector<bool> atLimit = {};   // of each shard: whether its own limit binds
};

/// What an engine saw in a stretch of time.
struct Usage {
    Span span;
    std::vector<TierUsage> tiers = {};
    bool fromSample = false; // the stretch was not stepped through, so a shard may have been at its limit unseen
    bool renamed = false;    // keys took new names at its start
};

/// What loads the shards that are due to split.
struct ShardHeat {
    std::vector<HotShard> hot;
    std::vector<double> loads; // of every shard
};
using HeatSurvey = std::function<ShardHeat(TierIndex, std::span<const int> due)>;

/// Watches usage and, at a time that it names, changes the plan.
class Controller {
public:
    virtual ~Controller() = default;
    virtual std::unique_ptr<Controller> clone() const = 0;

    /// Puts what it has decided so far into the settings, before they are compiled.
    virtual void adjust(Cluster& /*cluster*/) {}
    /// Or into a plan that was just compiled.
    virtual void amend(const Settings& /*settings*/, Plan& /*plan*/) {}
    virtual void watch(const Plan& plan, const Usage& usage) = 0;
    /// When it acts, if usage stays as it last was.
    virtual double dueS() const = 0;
    /// May give a tier of the present plan a new layout. Any other decision it keeps for `adjust` or `amend`.
    virtual void act(double timeS, Plan& plan, const HeatSurvey& survey) = 0;
};

} // namespace hotlab
