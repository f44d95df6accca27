#pragma once

#include "model/fluid/flows.h"
#include "model/fluid/keyspace.h"
#include "model/fluid/store.h"

namespace hotlab::fluid {

/// What a read along one route can expect.
Prospect prospectOf(const Route& route, const Store& store);

/// Each group's outlook, from its routes and what the places last answered. Good for one plan and one set of routes.
class Outlooks {
public:
    /// Times, and the division by health, are worked out only for a cache, since nothing else waits on them.
    void update(const Keyspace& keys, const Store& store, bool forCache);
    const Outlook& of(std::size_t group) const { return outlooks_[group]; }

private:
    std::vector<Outlook> outlooks_;
    std::vector<PlaceOutcome> outcomes_; // that the outlooks are from
    bool forCache_ = false;
};

} // namespace hotlab::fluid
