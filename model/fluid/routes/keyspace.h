#pragma once

#include "model/fluid/routes/router.h"
#include "model/traffic/key_catalog.h"

namespace hotlab::fluid {

/// The routes of every group of keys. Hashes again only the groups whose names have changed.
class Keyspace {
public:
    explicit Keyspace(const Scenario& scenario) : catalog_(scenario) {}

    /// The settings must stay in place until the next call. A call to `rename` must follow.
    void configure(const Settings& settings, const PlanPtr& plan, std::shared_ptr<Places> places, double timeS);

    // Each returns whether any route has changed.
    /// Brings names and routes up to a time.
    bool rename(double timeS);
    /// Brings the prices that depend on a name's contents up to a time.
    bool reprice(double timeS);

    /// Requests fail at their last attempt, at the places that they first went to. Says when those that end now began.
    bool lookBackTo(double timeS);

    KeyCatalog& catalog() { return catalog_; }
    const KeyCatalog& catalog() const { return catalog_; }
    std::span<const KeyGroup> groups() const { return catalog_.groups(); }
    std::span<const std::size_t> inUse() const { return catalog_.inUse(); }
    const Routes& routesOf(std::size_t group) const { return routed_[group].routes; }
    /// The routes that the requests which end now had taken.
    const Routes& earlierRoutesOf(std::size_t group) const {
        return earlier_[group].empty() ? routesOf(group) : earlier_[group].front().routes;
    }
    /// Whether prices may move with time alone.
    bool isGrowing() const { return !priced_.empty(); }
    /// Of each place, whether any route leads there.
    std::vector<bool> placesInUse() const;

private:
    struct Routed {
        Routes routes;
        double price = 0; // of a read, when its legs were last weighed by their own prices
    };

    struct Earlier {
        Routes routes;
        double untilS = 0;
    };

    void remember(std::size_t group, double timeS);
    /// `fullShare` of the writes go to a name that is full.
    bool setWork(std::size_t group, NamePrice price, double fullShare);
    bool reprice(std::size_t hotKey, double timeS);

    KeyCatalog catalog_;
    std::shared_ptr<Places> places_;
    std::optional<Router> router_;
    std::vector<Routed> routed_;
    std::vector<std::vector<Earlier>> earlier_; // of each group, the oldest first
    std::vector<std::size_t> priced_;
    bool isNewlyConfigured_ = false;
};

} // namespace hotlab::fluid
