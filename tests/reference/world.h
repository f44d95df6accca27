#pragma once

#include "tests/reference/tally.h"

#include <boost/random/mersenne_twister.hpp>
#include <functional>

namespace hotlab::reference {

/// A hot key's index, or minus a background key's rank.
using KeyId = int;

/// How a request ends. A queue knows that on arrival, so the time may lie ahead.
struct Outcome {
    bool ok = true;
    double atS = 0;
};

using Reply = std::function<void(Outcome)>;

/// What every part of the simulator shares: the clock and its agenda, the settings now, chance, and the tally.
class World {
public:
    World(const Settings& start, Span span, unsigned stream);

    double nowS() const { return nowS_; }
    void schedule(double atS, std::function<void()> action);
    /// Does all that is due, in order, and moves the clock on.
    void runUntil(double timeS);

    double uniform(); // in [0, 1)
    double exponential(double mean);
    int below(int count);

    /// Null for a background key.
    const HotKey* hotKey(KeyId key) const;
    Data dataOf(KeyId key) const;
    /// One number for a key on one app server.
    static std::int64_t onServer(KeyId key, int server) { return std::int64_t{key} * (1 << 20) + server; }

    Settings settings;
    Tally tally;

private:
    struct Event {
        double atS;
        std::uint64_t order;
        std::function<void()> action;
        bool operator>(const Event& other) const { return std::tie(atS, order) > std::tie(other.atS, other.order); }
    };

    double nowS_ = 0;
    std::uint64_t scheduled_ = 0;
    std::vector<Event> agenda_; // a heap, the soonest first
    boost::random::mt19937_64 random_;
};

} // namespace hotlab::reference
