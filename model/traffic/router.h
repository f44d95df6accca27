#pragma once

#include "model/placement/places.h"
#include "model/traffic/key_groups.h"
#include "model/traffic/key_names.h"
#include "model/traffic/route.h"

#include <functional>
#include <map>

namespace hotlab {

/// How many of a group's names are really hashed. The rest are spread by each place's share.
struct Hashing {
    bool writes = true;
    bool reads = true;
};

/// Turns groups of keys into routes, by bucket, salt and placement. Made anew when the layout or the settings that
/// name keys change; its arguments must outlive it.
class Router {
public:
    Router(const Settings& settings, Places& places, std::span<const KeyGroup> groups);

    /// What a read of one bucket and salt costs, relative to the mean.
    using PriceOfName = std::function<double(std::int64_t, int)>;
    Routes routesOf(const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName = {});
    Hashing hashingOf(const KeyGroup& group, const Naming& naming) const;

private:
    double lifeS(const Naming& naming) const;
    template <typename Visit>
    void forEachKeyOf(const KeyGroup& group, const Naming& naming, Visit visit) const {
        forEachKey(*settings_, places_->layout(), group, naming, visit);
    }
    void addLeg(int place, double share, double cost);
    /// For places under the layout's numbers.
    void addLegs(std::span<const PlaceShare> places, double share, double cost = 1);
    std::shared_ptr<const Footprint> takeFootprint(bool withShards);
    std::shared_ptr<const Footprint> spread(const KeyGroup& group, const Naming& naming, double namesOfAKey);
    void routeWrites(Routes& routes, const KeyGroup& group, const Naming& naming);
    void routeReads(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName);
    void routeCacheEntries(Routes& routes, const KeyGroup& group, const Naming& naming);

    const Settings* settings_;
    Places* places_;

    int headKeys_ = 0;
    std::map<int, std::shared_ptr<const Footprint>> tails_; // by first rank
    std::shared_ptr<const Footprint> everywhere_;
    std::vector<Leg> legs_;
    std::vector<int> legOfPlace_;
};

} // namespace hotlab
