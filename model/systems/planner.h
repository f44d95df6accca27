#pragma once

#include "model/plan/controller.h"

namespace hotlab {

/// Shards joined or left because a setting said so.
struct ResizeRecord {
    double atS = 0;
    PlacementPtr before;
    PlacementPtr after;
};

/// Keeps a run's plan in step with its settings and its controllers. Both engines use it.
class Planner {
public:
    /// The settings must stay in place for the whole run; `configure` says when they have changed.
    explicit Planner(const Settings& settings, Checkpoint checkpoint = {});
    /// Goes on from where another is, with settings of its own.
    Planner(const Planner& other, const Settings& settings, Checkpoint checkpoint = {});

    /// The same object for as long as nothing in it changes.
    const PlanPtr& plan() const { return plan_; }
    const std::vector<ResizeRecord>& resizes() const { return resizes_; }

    void configure(double timeS);
    void watch(const Usage& usage);
    /// When a controller next acts, if usage stays as it last was.
    double dueS() const;
    /// Lets those that are due act. Returns whether the plan has changed.
    bool control(double timeS, const HeatSurvey& survey);

private:
    /// Compiles a plan whose tiers go on from these. Returns the shards that the settings themselves ask for.
    int replan(const Plan& before);

    const Settings* settings_;
    Checkpoint checkpoint_;
    std::vector<std::unique_ptr<Controller>> controllers_;
    PlanPtr plan_;
    std::vector<ResizeRecord> resizes_;
};

} // namespace hotlab
