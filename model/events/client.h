#pragma once

#include "model/events/stores.h"

namespace hotlab::events {

/// Sends a request's legs to the store, retries each on its own, and gathers the answers.
class Client {
public:
    Client(World& world, Names& names, Stores& stores)
        : world_(&world), names_(&names), stores_(&stores), patterns_(world.keys.grouping().size()) {}

    /// Returns whether the request's outcome is certain. If not, it is held for its retries.
    bool send(Request& request);
    /// Returns the request once its outcome is certain.
    std::optional<Request> retry(const Event& event);

private:
    /// What one kind of request to a group's keys asks, until the settings or any names change.
    struct Pattern {
        std::uint64_t namingNumber = 0;
        Ask ask;         // before the price of a name's contents
        double load = 0; // that one such leg a second puts on each of its shards
        int firstLeg = 0;
        int legs = 1;
        double calls = 1;
        bool drawsSalt = false; // so its legs differ from request to request
        bool isPriced = false;
    };

    const Pattern& patternOf(const Request& request);
    Pattern newPatternOf(const Request& request) const;
    /// These make the first attempts, and return how many there were.
    int askKey(Request& request);
    int askIndex(Request& request);
    Ask askFor(const Request& request, const Event& leg, const NamePrice& price);
    /// One attempt at a leg. Returns whether a retry is to follow, which it makes `leg`.
    bool attempt(Request& request, Event& leg, const Ask& ask, const NamePrice& price);
    /// Makes `leg` the retry of an attempt that failed at this time, if the client would send one.
    bool plansRetry(const Request& request, Event& leg, double failedS);
    bool budgetAllows();

    World* world_;
    Names* names_;
    Stores* stores_;
    std::vector<std::array<Pattern, 4>>
        patterns_;               // of each group: reads and writes, of its names and of its cache entries
    std::vector<Event> retries_; // kept for its memory
    double budget_ = 0;
};

} // namespace hotlab::events
