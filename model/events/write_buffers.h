#pragma once

#include "model/events/world.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab::events {

/// The increments that the app servers have merged and not yet sent.
class WriteBuffers {
public:
    explicit WriteBuffers(World& world) : world_(&world) {}

    /// Takes an increment. The first in a buffer puts its flush on the agenda.
    void hold(Key key, int server);
    /// Empties a buffer. Returns the increments that it held.
    double flush(Key key, int server);
    /// Loses what the marked servers hold.
    void crash(const std::vector<bool>& servers);
    /// Adds the time that increments have spent in memory to the tally.
    void count();

private:
    World* world_;
    boost::unordered_flat_map<std::uint64_t, double> buffers_; // by key and server
    double held_ = 0;
    double countedUntilS_ = 0;
};

} // namespace hotlab::events
