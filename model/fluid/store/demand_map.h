#pragma once

#include "model/fluid/flows/flows.h"
#include "model/fluid/limits/chance_refusals.h"
#include "model/fluid/routes/keyspace.h"
#include "model/fluid/store/store.h"

#include <algorithm>

namespace hotlab::fluid {

/// The legs that come to a place in a second.
struct Arrivals {
    double legs = 0;
    double batched = 0;  // those that meet another leg of their request at a shard
    double siblings = 0; // the others that they meet, in all
};

/// One background's traffic on routes that ask the same number of names.
struct BackgroundSpread {
    std::size_t family = 0;
    Path path = Gather;
    double names = 1;
    double neighbours = 1;
    Charge charge;
    double serviceS = 0;
    bool hops = false;
    std::span<const Charge> inBackground;
    std::vector<Arrivals> arrivals; // on each place
    /// While it is being added up: the requests of one name that a place gets if it is calm, and if it is troubled.
    std::vector<PerHealth<double>> lonePerS = {};
};

/// Reads of one route.
struct RouteFlow {
    Route route;
    double perS = 0;
};

/// The first attempts on each place: every flow added up along its route. Good for one plan and one set of routes.
class DemandMap {
public:
    /// Names that move at least every `hoppingBelowS` count as hopping.
    void update(const Keyspace& keys, std::span<const GroupFlow> flows, const Store& store, double hoppingBelowS);

    /// For an index: its queries, beside the work that it does in the background on each place.
    void update(std::span<const RouteFlow> queries, std::span<const Demand> inBackground, const Store& store);

    std::span<const Demand> places() const { return places_; }
    /// Only while requests fail, since only then do they matter.
    std::span<const GatherStream> gathers() const { return gathers_; }
    /// Those that are busy enough to matter, in the order of their places.
    std::span<const LockedNames> locks() const { return locks_; }
    /// On each place, of the requests that are large beside what a token bucket saves up. Empty if there are none.
    std::span<const PerOp<SizeMoments>> largeRequests() const { return large_; }
    /// The work that the first writes on each place leave for another tier.
    std::span<const double> workLeftFor(TierIndex tier) const { return workLeft_[tier]; }
    std::span<const BackgroundSpread> background() const { return background_; }

private:
    struct Stream {
        const Route* route = nullptr;
        Path path = Gather;
        bool hops = false;
        double admitted = 1;      // the share that a cap lets through, which evens out its arrivals
        PerHealth<double> perS{}; // on calm places, and on troubled ones
        std::span<const Charge> inBackground = {};
        std::size_t family = 0;
    };
    /// The hot keys' demand, or the background's: one often stays while the other moves.
    struct Layer {
        std::vector<Demand> places;
        PerOp<std::vector<Stream>> streams;
    };
    void collect(Op op, std::span<const std::size_t> groups, const Keyspace& keys, std::span<const GroupFlow> flows,
                 double hoppingBelowS);
    void findGathers();
    void findWorkLeft(const Store& store);
    void findLargeRequests(Op op, std::span<const PlaceOutcome> outcomes);
    void findLocks(const Keyspace& keys, std::span<const GroupFlow> flows);
    bool updateLayer(Op op, Layer& layer, bool newTroubles, std::span<const PlaceOutcome> outcomes);
    template <typename Take>
    void forEachLeg(const Stream& stream, std::span<const PlaceOutcome> outcomes, Take take) const;
    void fillHotLayer(Op op, std::span<const PlaceOutcome> outcomes);
    void fillBackgroundLayer(Op op, std::span<const PlaceOutcome> outcomes);
    BackgroundSpread& spreadFor(const Stream& stream);

    const Tier* tier_ = nullptr;
    std::vector<bool> troubled_; // of each place, when the layers were filled
    std::vector<Demand> places_;
    std::vector<BackgroundSpread> background_;
    std::vector<GatherStream> gathers_;
    std::vector<LockedNames> locks_;
    std::vector<PerOp<SizeMoments>> large_;
    std::vector<std::vector<double>> workLeft_;
    std::vector<Stream> streams_;
    Layer hotLayer_;
    Layer backgroundLayer_;
};

/// How many of one request's legs meet at a leg's place, on average. They queue there together.
inline double legsTogether(const Route& route, double share) {
    return route.asksAll ? std::max(1.0, route.names * share)
                         : route.neighbours + (route.names - route.neighbours) * share;
}

} // namespace hotlab::fluid
