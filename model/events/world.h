#pragma once

#include "model/events/agenda.h"
#include "model/events/counts.h"
#include "model/events/draws.h"

namespace hotlab::events {

/// What every part of the simulation shares.
struct World {
    World(const Scenario& scenario, const Settings& now, std::uint64_t ofRun)
        : settings(&now), seed(ofRun), draws(ofRun), keys(scenario), counts(scenario) {}

    const Plan& plan() const { return *keys.plan(); }

    const Mitigations& mitigationsOf(Key key) const { return settings->families[key.family].mitigations; }

    const Settings* settings;
    double nowS = 0;
    std::uint64_t seed;
    Draws draws;
    KeyCatalog keys;
    Agenda agenda;
    Counts counts;
};

} // namespace hotlab::events
