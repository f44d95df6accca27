#include "model/traffic/key_names.h"

namespace hotlab {

std::span<const PlaceShare> KeyNames::locate(int turn) {
    places_.clear();
    const Placement& placement = layout_->placement();
    if (!dedicated_.empty()) {
        // Names that share a hash tag share a slot, and no operator can part them.
        const bool oneSlot = !placement.scatters(key_) && !placement.hashOf(key_).empty();
        places_.push_back({dedicated_[oneSlot ? 0 : turn % dedicated_.size()], 1});
        return places_;
    }
    placement.addPlacesOf(name(), places_);
    for (PlaceShare& place : places_)
        place.place = layout_->placeFor(place.place);
    return places_;
}

void KeyNames::forEachLoad(const GroupLoads& loads, double keyShare, bool withOlderBuckets, const NameVisitor& visit) {
    const auto visitPlaces = [&](std::span<const PlaceShare> places, double read, double write) {
        for (const PlaceShare& place : places)
            visit(name(), place.place, {read * keyShare * place.share, write * keyShare * place.share});
    };
    const Salts& salts = naming_->salts;
    const BucketWindow& buckets = naming_->buckets;
    const std::vector<double> shares = writeShares(*salt_, salts);
    const double pointShare = pointReadShare(*salt_, salts);
    for (std::int64_t bucket = withOlderBuckets ? buckets.first : buckets.last; bucket <= buckets.last; ++bucket)
        for (int salt = 0; salt < salts.asked(); ++salt) {
            const double share = salt < salts.written ? shares[salt] : 0;
            visitPlaces(placesOf(bucket, salt), loads.stored[Read] * (1 - pointShare * (1 - share)),
                        bucket == buckets.last ? loads.stored[Write] * share * salts.namesForAWrite() : 0);
        }
    if (loads.cached[Read] > 0)
        visitPlaces(placesOfCacheEntry(), loads.cached[Read], loads.cached[Write]);
}

} // namespace hotlab
