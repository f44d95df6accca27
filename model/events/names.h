#pragma once

#include "model/events/world.h"
#include "model/placement/places.h"

#include <boost/random/discrete_distribution.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

namespace hotlab::events {

/// Finds where a key's stored names land. A key's names are numbered bucket by bucket, and within each by salt: these
/// numbers are a request's legs.
class Names {
public:
    explicit Names(World& world) : world_(&world) {}

    static constexpr int cacheEntry = -1; // as a leg

    /// Follows new settings or a new plan.
    void configure(const PlanPtr& plan);
    /// Brings the names up to now.
    void rename() {
        if (world_->nowS >= world_->keys.namedUntilS() - instantS)
            renameNow();
    }

    int firstLegOfLastBucket(Key key) const;
    /// For a key with salts. Of copies, the first.
    int saltToWrite(Key key, int server);
    int placeOf(Key key, int leg) {
        const int* known = keptPlaceOf(key, leg);
        return known != nullptr && *known >= 0 ? *known : lookUp(key, leg);
    }
    NamePrice priceOf(Key key, int leg) const {
        return key.rank == 0 && leg != cacheEntry && world_->keys.isPriced(key.group) ? priceByContents(key, leg)
                                                                                      : NamePrice();
    }
    /// One number for each stored name.
    std::uint64_t tagOf(Key key, int leg) const { return spell(key, leg).tag; }
    /// To one stored name, by the rates that are asked.
    double expectedWritesPerS(Key key, int leg) const;
    /// Changes when the settings or any names do.
    std::uint64_t namingNumber() const { return namingNumber_; }
    std::span<const int> shardsOf(int place) const { return places_->shardsOf(place); }
    /// Changes when places take new numbers.
    std::uint16_t layoutNumber() const { return layoutNumber_; }

private:
    struct Spelling {
        std::int64_t bucket = 0;
        int salt = 0;
        std::uint64_t tag = 0;
    };

    struct FamilyNames {
        std::vector<int> plainPlaces; // by rank, for the background keys that are stored under their own names; or -1
        int lastSaltedRank = 0;       // that has ever been
        std::vector<double> saltWeights;
        boost::random::discrete_distribution<int> weightedSalts;
    };

    /// Where the place of a name is kept, for those that are asked for most; it is -1 until then. Null for the others.
    int* keptPlaceOf(Key key, int leg) {
        if (FamilyNames& family = families_[key.family];
            leg == 0 && key.rank > family.lastSaltedRank && key.rank < std::ssize(family.plainPlaces))
            return &family.plainPlaces[key.rank];
        std::vector<int>& places = placesOfLegs_[key.group];
        // A retry may be for a key that its band has since lost.
        const bool isKept =
            leg - cacheEntry < std::ssize(places) && key.rank == world_->keys.groups()[key.group].firstRank;
        return isKept ? &places[leg - cacheEntry] : nullptr;
    }
    Spelling spell(Key key, int leg) const;
    void renameNow();
    void forgetNamesOf(std::size_t group);
    int lookUp(Key key, int leg);
    NamePrice priceByContents(Key key, int leg) const;
    std::span<const PlaceShare> locate(Key key, const Spelling& name);

    World* world_;
    std::optional<Places> places_;
    std::uint16_t layoutNumber_ = 0;
    std::uint64_t namingNumber_ = 0;
    std::vector<FamilyNames> families_;
    std::uint64_t basisTag_ = 0; // part of every tag, and new whenever any name might land elsewhere
    boost::unordered_flat_map<std::uint64_t, int> known_; // the places of the names that were hashed last, by tag

    std::vector<std::vector<int>> placesOfLegs_;    // of each group with one key, from its cache entry on
    std::vector<std::optional<KeyNames>> spellers_; // of each group

    boost::unordered_flat_map<std::uint64_t, int> lastSalts_; // in a round robin, by key and app server
};

} // namespace hotlab::events
