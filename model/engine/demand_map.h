#pragma once

#include "model/engine/flows.h"
#include "model/engine/store.h"
#include "model/traffic/keyspace.h"

#include <algorithm>

namespace hotlab {

/// The legs that come to a place in a second.
struct Arrivals {
    double legs = 0;
    double batched = 0; // those that meet another leg of their read at a shard
    double mates = 0;   // the others that they meet, in all
};

/// The background's traffic on routes that ask the same number of names.
struct BackgroundSpread {
    Path path = Gather;
    double names = 1;
    double work = 1;
    bool hops = false;
    std::vector<Arrivals> arrivals; // on each place
};

/// The first attempts on each place: every flow laid along its route.
class DemandMap {
public:
    /// Names that move at least every `hoppingBelowS` count as hopping. Returns whether the demand changed.
    bool update(const Keyspace& keys, std::span<const GroupFlow> flows, const Store& store, double hoppingBelowS);

    std::span<const Demand> places() const { return places_; }
    std::span<const BackgroundSpread> background() const { return background_; }

private:
    struct Stream {
        const Route* route = nullptr;
        Path path = Gather;
        bool hops = false;
        PerCompany<double> perS{}; // on calm places, and on troubled ones
    };
    /// The hot keys' demand, or the background's: one often stays while the other moves.
    struct Layer {
        std::vector<Demand> places;
        PerOp<std::vector<Stream>> laid;
    };
    void collect(Op op, std::span<const std::size_t> groups, const Keyspace& keys, std::span<const GroupFlow> flows,
                 double hoppingBelowS);
    bool relay(Op op, Layer& layer, bool rerouted, bool newOutcomes, std::span<const PlaceOutcome> outcomes);
    template <typename Take>
    void forEachLeg(const Stream& stream, std::span<const PlaceOutcome> outcomes, Take take) const;
    void layHotKeys(Op op, std::span<const PlaceOutcome> outcomes);
    void layBackground(Op op, std::span<const PlaceOutcome> outcomes);
    std::vector<Arrivals>& spreadFor(const Stream& stream);

    const Replication* replication_ = nullptr;
    std::vector<Demand> places_;
    std::vector<BackgroundSpread> background_;
    std::vector<Stream> streams_;
    Layer hotLayer_;
    Layer backgroundLayer_;
    std::uint64_t keysVersion_ = 0;
    std::uint64_t backgroundVersion_ = 0;
    std::uint64_t storeVersion_ = 0;
};

/// How many of one request's legs meet at a leg's place, on average. They queue there together.
inline double legsTogether(const Route& route, double share) {
    return route.asksAll ? std::max(1.0, route.names * share) : 1 + (route.names - 1) * share;
}

} // namespace hotlab
