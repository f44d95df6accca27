#include "model/systems/planner.h"

#include "model/plan/heat_splitter.h"
#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {

Planner::Planner(const Settings& settings, Checkpoint checkpoint)
    : settings_(&settings), checkpoint_(std::move(checkpoint)) {
    const std::size_t tiers = compilePlan(settings).tiers.size();
    for (TierIndex tier = Table; tier < tiers; ++tier)
        controllers_.push_back(std::make_unique<HeatSplitter>(tier));
    if (const auto ownControllers = systemOf(settings.cluster.kind).controllers)
        std::ranges::move(ownControllers(), std::back_inserter(controllers_));
    replan({});
}

Planner::Planner(const Planner& other, const Settings& settings, Checkpoint checkpoint)
    : settings_(&settings), checkpoint_(std::move(checkpoint)), plan_(other.plan_) {
    for (const auto& controller : other.controllers_)
        controllers_.push_back(controller->clone());
}

int Planner::replan(const Plan& before) {
    Settings settings = *settings_;
    for (const auto& controller : controllers_)
        controller->adjust(settings.cluster);
    Plan plan = compilePlan(settings);
    const int shardsSet = plan.table().shards;
    for (const auto& controller : controllers_)
        controller->amend(settings, plan);
    for (std::size_t index = 0; index < plan.tiers.size(); ++index) {
        Tier& tier = plan.tiers[index];
        if (!tier.exists())
            continue;
        tier.layout = index < before.tiers.size() ? before.tiers[index].layout : nullptr;
        const PlacementPtr placement =
            tier.layout ? tier.layout->sharedPlacement() : tier.place(*settings_, index, checkpoint_);
        Cluster wanted = settings_->cluster;
        wanted.shards = tier.shards;
        const PlacementPtr changed = placement->changedTo(wanted, checkpoint_);
        if (changed || !tier.layout || tier.dedicated != tier.layout->dedicatedCounts())
            tier.layout = std::make_shared<Layout>(changed ? changed : placement, tier.dedicated, tier.layout.get());
        tier.leaders = {tier.sharing, *tier.layout};
    }
    if (!plan_ || plan != *plan_)
        plan_ = std::make_shared<const Plan>(std::move(plan));
    return shardsSet;
}

void Planner::configure(double timeS) {
    const PlanPtr before = plan_;
    const bool setByHand = replan(*before) > 0;
    if (setByHand && before->layout().placement().shardCount() != plan_->layout().placement().shardCount())
        resizes_.push_back({timeS, before->layout().sharedPlacement(), plan_->layout().sharedPlacement()});
}

void Planner::watch(const Usage& usage) {
    for (const auto& controller : controllers_)
        controller->watch(*plan_, usage);
}

double Planner::dueS() const {
    double soonestS = never;
    for (const auto& controller : controllers_)
        soonestS = std::min(soonestS, controller->dueS());
    return soonestS;
}

bool Planner::control(double timeS, const HeatSurvey& survey) {
    if (dueS() > timeS + instantS)
        return false;
    const PlanPtr before = plan_;
    Plan acted = *before;
    for (const auto& controller : controllers_)
        if (controller->dueS() <= timeS + instantS)
            controller->act(timeS, acted, survey);
    replan(acted);
    return plan_ != before;
}

} // namespace hotlab
