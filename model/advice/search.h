#pragma once

#include "model/advice/levers.h"

namespace hotlab {

struct Pull {
    const Lever* lever = nullptr;
    std::size_t rung = 0;
};
using Pulls = std::vector<Pull>;

/// What came of a set of pulls. Unless it works, the figures are of the first state that it failed.
struct Trial {
    bool works = false;
    Settings settings;              // of the heaviest state, with the pulls applied
    std::optional<Settled> settled; // none if the pulls break a limit
    std::optional<double> safePlacements;
};

/// Tries pulls by running the model.
class Search {
public:
    Search(std::vector<Settings> states, Checkpoint checkpoint)
        : states_(std::move(states)), checkpoint_(std::move(checkpoint)) {}

    /// The gentlest rungs at which these levers work together, if there are any.
    std::optional<std::pair<Pulls, Trial>> gentlest(std::span<const Lever* const> levers);
    /// The trial with the least load of all that failed.
    const std::optional<Trial>& nearestMiss() const { return nearestMiss_; }
    int runs() const { return runs_; }

private:
    std::vector<Settings> statesUnder(const Pulls& pulls) const;
    Trial attempt(const Pulls& pulls);
    void judge(const Settings& state, Trial& trial);
    double hottestName(const Pulls& pulls);
    bool coolNames(Pulls& pulls, std::size_t pull);
    std::optional<Trial> scan(Pulls& pulls, std::size_t pull);
    void relax(Pulls& pulls, std::size_t pull, std::size_t lowest, Trial& best);

    std::vector<Settings> states_;
    Checkpoint checkpoint_;
    std::optional<Trial> nearestMiss_;
    int runs_ = 0;
};

} // namespace hotlab
