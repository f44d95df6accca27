#pragma once

#include "model/events/world.h"
#include "model/run/handover.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab::events {

/// One family's cache entries, wherever the settings put them, and the fills that readers are waiting for.
class CacheEntries {
public:
    enum class Found : std::uint8_t { Nothing, Fresh, Stale };

    /// A fill that others wait for instead of reading the store themselves.
    struct Flight {
        std::optional<Outcome> outcome; // once it is certain
        std::vector<double> waitersS;   // when those who came before that were asked
    };

    CacheEntries(World& world, std::size_t family) : world_(&world), family_(family) {}

    void configure();
    /// Starts warm. The handover must stay in place.
    void goOnFrom(const Handover& from) { warm_ = on() && !from.cache.empty() ? &from : nullptr; }
    bool on() const { return cache_.ttlS > 0; }
    const Cache& settings() const { return cache_; }

    /// Whose cache an app server uses: its own, or that of `anyServer`.
    int holderFor(int server) const { return cache_.location == CacheLocation::App ? server : anyServer; }
    Found lookUp(Key key, int holder);
    void keep(Key key, int holder, double tookS);
    /// The store has taken a write.
    void noteWrite(Key key);
    /// An app server restarts without its own cache.
    void restart(int server);

    /// The flight for an entry, and whether it has only now begun. Valid until the next begins or ends.
    std::pair<Flight*, bool> join(Key key, int holder);
    Flight* flightOf(Key key, int holder);
    void endFlight(Key key, int holder) { flights_.erase(key.on(holder)); }

private:
    struct Entry {
        double filledS = -1;
        double expiresS = -1;
        double tookS = 0;
        double writtenS = -1; // in the entry for any server
    };

    Entry& entryFor(std::uint64_t id);
    void drawWarmEntry(Key key, int holder);

    World* world_;
    std::size_t family_;
    Cache cache_;
    const Handover* warm_ = nullptr; // while entries from before the start may be left
    boost::unordered_flat_map<std::uint64_t, Entry> entries_;
    boost::unordered_flat_map<std::uint64_t, Flight> flights_;
    std::vector<double> restartedS_; // by app server, up to the last that has
    double longestTtlS_ = 0;
    std::size_t sweepAbove_ = 0;
};

} // namespace hotlab::events
