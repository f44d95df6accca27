#pragma once

#include "model/events/store.h"

namespace hotlab::events {

/// Sends a request's legs to the store, retries each on its own, and gathers the answers.
class Client {
public:
    Client(World& world, Names& names, Store& store) : world_(&world), names_(&names), store_(&store) {}

    /// Returns whether the request's outcome is certain. If not, it is held for its retries.
    bool send(Request& request);
    /// Returns the request once its outcome is certain.
    std::optional<Request> retry(const Event& event);

private:
    /// One attempt at a leg. Returns whether a retry is to follow, which it makes `leg`.
    bool attempt(Request& request, Event& leg, GroupLoads* firstLoads);
    bool budgetAllows();

    World* world_;
    Names* names_;
    Store* store_;
    std::vector<Event> retries_; // kept for its memory
    double budget_ = 0;
};

} // namespace hotlab::events
