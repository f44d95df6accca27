#pragma once

#include "model/events/stores.h"

namespace hotlab::events {

/// Sends a request's legs to the store, retries each on its own, and gathers the answers.
class Client {
public:
    Client(World& world, Names& names, Stores& stores) : world_(&world), names_(&names), stores_(&stores) {}

    /// Returns whether the request's outcome is certain. If not, it is held for its retries.
    bool send(Request& request);
    /// Returns the request once its outcome is certain.
    std::optional<Request> retry(const Event& event);

private:
    /// These make the first attempts, and return how many there were.
    int askKey(Request& request);
    int askIndex(Request& request);
    Ask askFor(const Request& request, const Event& leg, const NamePrice& price) const;
    /// One attempt at a leg. Returns whether a retry is to follow, which it makes `leg`.
    bool attempt(Request& request, Event& leg, GroupLoads* firstLoads);
    bool budgetAllows();

    World* world_;
    Names* names_;
    Stores* stores_;
    std::vector<Event> retries_; // kept for its memory
    double budget_ = 0;
};

} // namespace hotlab::events
