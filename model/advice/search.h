#pragma once

#include "model/advice/levers.h"

namespace hotlab {

struct Pull {
    const Lever* lever = nullptr;
    std::size_t rung = 0;
};
using Plan = std::vector<Pull>;

/// What came of a plan. Unless it works, the figures are of the first state that it failed.
struct Trial {
    bool works = false;
    Settings settings;              // of the heaviest state, with the plan applied
    std::optional<Settled> settled; // none if the plan breaks a limit
    std::optional<double> safePlacements;
};

/// Tries plans by running the model.
class Search {
public:
    Search(std::vector<Settings> states, Checkpoint checkpoint)
        : states_(std::move(states)), checkpoint_(std::move(checkpoint)) {}

    /// The gentlest rungs at which these levers work together, if there are any.
    std::optional<std::pair<Plan, Trial>> gentlest(std::span<const Lever* const> levers);
    /// The trial with the least load of all that failed.
    const std::optional<Trial>& nearestMiss() const { return nearestMiss_; }
    int runs() const { return runs_; }

private:
    std::vector<Settings> statesUnder(const Plan& plan) const;
    Trial attempt(const Plan& plan);
    void judge(const Settings& state, Trial& trial);
    double hottestName(const Plan& plan);
    bool coolNames(Plan& plan, std::size_t pull);
    std::optional<Trial> scan(Plan& plan, std::size_t pull);
    void relax(Plan& plan, std::size_t pull, std::size_t lowest, Trial& best);

    std::vector<Settings> states_;
    Checkpoint checkpoint_;
    std::optional<Trial> nearestMiss_;
    int runs_ = 0;
};

} // namespace hotlab
