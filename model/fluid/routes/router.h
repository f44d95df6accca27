#pragma once

#include "model/fluid/routes/footprint_builder.h"
#include "model/traffic/key_groups.h"
#include "model/traffic/key_names.h"

#include <functional>
#include <map>

namespace hotlab::fluid {

/// How many of a group's names are really hashed. The rest are spread by each place's share.
struct Hashing {
    bool writes = true;
    bool reads = true;
};

/// Turns groups of keys into routes, by bucket, salt and placement. Made anew when the places change;
/// its arguments must outlive it.
class Router {
public:
    Router(const Settings& settings, Places& places) : settings_(&settings), places_(&places), legs_(places) {}

    /// Takes the popularity of the background keys: at first, and whenever it or the way to name them changes.
    void weigh(std::span<const KeyGroup> groups, const KeyGrouping& grouping);

    /// What a request to one bucket and salt costs, relative to the mean.
    using PriceOfName = std::function<double(Op, std::int64_t, int)>;
    Routes routesOf(const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName = {});

private:
    struct Background {
        int parts = 1; // it has one in so many of the backgrounds' load, and of the names that may be hashed
        int headKeys = 0;
        std::map<int, std::shared_ptr<const Footprint>> tails; // by first rank
        std::vector<int> placeOfRank; // the layout's, for a key under its own name and on one place; else -1
    };

    Hashing hashingOf(const KeyGroup& group, const Naming& naming) const;
    const Family& familyOf(const KeyGroup& group) const { return settings_->families[group.family]; }
    double backgroundAllowance(const KeyGroup& band, const Naming& naming) const;
    double lifeS(const KeyGroup& group, const Naming& naming) const;
    template <typename Visit>
    void forEachKeyOf(const KeyGroup& group, const Naming& naming, Visit visit) const {
        forEachKey(sourceAt(*settings_, group.source), places_->layout(), group, naming, visit);
    }
    std::shared_ptr<const Footprint> spread(const KeyGroup& group, const Naming& naming, double namesOfAKey);
    void addPlainLegs(const KeyGroup& band, const Naming& naming);
    void routeWrites(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName);
    std::shared_ptr<const Footprint> footprintOfReads(const KeyGroup& group, const Naming& naming, bool allBuckets,
                                                      const PriceOfName& priceOfName);
    void routeReads(Routes& routes, const KeyGroup& group, const Naming& naming, const PriceOfName& priceOfName);
    void routeCacheEntries(Routes& routes, const KeyGroup& group, const Naming& naming);

    const Settings* settings_;
    Places* places_;
    FootprintBuilder legs_;

    std::vector<Background> backgrounds_; // of each family
    std::shared_ptr<const Footprint> everywhere_;
};

} // namespace hotlab::fluid
