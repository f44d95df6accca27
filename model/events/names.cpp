#include "model/events/names.h"

#include "model/base/chance.h"

namespace hotlab::events {

namespace {

/// More would take longer to clear, at each change of the layout, than they save.
constexpr int mostPlainPlaces = 1 << 18;
/// More would not stay in the processor's cache, and hashing a name again would be as quick as finding it.
constexpr std::size_t mostKnownNames = 100'000;

} // namespace

void Names::configure(const PlanPtr& plan) {
    if (world_->keys.configure(*world_->settings, plan, world_->nowS) || !places_) {
        basisTag_ = mixedBits(basisTag_ + 1);
        spellers_.clear();
        const bool hasBuckets = world_->settings->mitigations.bucket.sizeS > 0;
        plainPlaces_.assign(hasBuckets ? 0 : std::min(world_->settings->workload.keys, mostPlainPlaces) + 1, -1);
    }
    const LayoutPtr& layout = plan->table().layout;
    if (!places_ || &places_->layout() != layout.get()) {
        places_.emplace(layout);
        ++layoutNumber_;
    }
    const Salt& salt = world_->settings->mitigations.salt;
    lastSaltedRank_ = std::max(lastSaltedRank_, salt.topKeys);
    if (salt.choice == SaltChoice::Weights) {
        saltWeights_ = writeShares(salt, {.written = salt.n});
        weightedSalts_ = {saltWeights_.begin(), saltWeights_.end()};
    }
    spellers_.resize(world_->keys.groups().size());
    renameNow();
}

void Names::renameNow() {
    ++namingNumber_;
    for (const std::size_t group : world_->keys.rename(world_->nowS))
        spellers_[group].reset();
}

int Names::legToWrite(Key key, int server) {
    const Naming& naming = world_->keys.namingOf(key.group);
    const int salts = naming.salts.written;
    const int firstOfBucket = static_cast<int>(naming.buckets.last - naming.buckets.first) * naming.salts.asked();
    if (salts == 1)
        return firstOfBucket;
    switch (world_->settings->mitigations.salt.choice) {
    case SaltChoice::RoundRobin: {
        const auto [last, isNew] = lastSalts_.try_emplace(key.on(server), 0);
        last->second = isNew ? world_->draws.below(salts) : (last->second + 1) % salts;
        return firstOfBucket + last->second;
    }
    case SaltChoice::Weights:
        return firstOfBucket + world_->draws.from(weightedSalts_);
    case SaltChoice::Weekday:
        return firstOfBucket + naming.salts.today;
    case SaltChoice::Random:
    case SaltChoice::Attribute:
        break;
    }
    return firstOfBucket + world_->draws.below(salts);
}

Names::Spelling Names::spell(Key key, int leg) const {
    const Naming& naming = world_->keys.namingOf(key.group);
    const int salts = naming.salts.asked();
    // A retry may come after the key's names have become fewer.
    const std::int64_t bucket = std::min(naming.buckets.last, naming.buckets.first + (leg < salts ? 0 : leg / salts));
    const int salt = leg < salts ? leg : leg % salts;
    const int spelled = salt == cacheEntry ? unsalted - 1 : naming.salts.saltAt(salt);
    const std::uint64_t ofKey = mixedBits(key.on(spelled) + basisTag_);
    const std::uint64_t tag = mixedBits(ofKey + static_cast<std::uint64_t>(bucket) +
                                        mixedBits(static_cast<std::uint64_t>(naming.timestamp.value_or(-1))));
    return {bucket, salt, tag};
}

double Names::expectedWritesPerS(Key key, int leg) const {
    const KeyGroup& group = world_->keys.groups()[key.group];
    const Salts& salts = world_->keys.namingOf(key.group).salts;
    const bool isWeighted = salts.written > 1 && world_->settings->mitigations.salt.choice == SaltChoice::Weights;
    return group.askedPerS[Write] * group.admitted *
           (isWeighted ? group.firstKeyShare * saltWeights_[leg % salts.asked() % saltWeights_.size()]
                       : world_->keys.busiestOf(key.group).share[Write]);
}

int Names::lookUp(Key key, int leg) {
    const Spelling name = spell(key, leg);
    const auto known = known_.find(name.tag);
    return known != known_.end() ? known->second : locate(key, name);
}

int Names::locate(Key key, const Spelling& name) {
    std::optional<KeyNames>& speller = spellers_[key.group];
    const std::optional<std::size_t> hotKey = world_->keys.groups()[key.group].hotKey;
    if (!speller)
        speller.emplace(*world_->settings, places_->layout(), world_->keys.namingOf(key.group),
                        hotKey ? world_->settings->workload.hotKeys[*hotKey].key : "", hotKey);
    if (!hotKey)
        speller->setRank(key.rank);
    const std::span<const PlaceShare> parts =
        name.salt == cacheEntry ? speller->placesOfCacheEntry() : speller->placesOf(name.bucket, name.salt);
    if (parts.size() == 1) {
        if (known_.size() == mostKnownNames)
            known_.clear();
        const int place = known_[name.tag] = places_->numberOf(parts.front().place);
        if (name.salt == 0 && key.rank > lastSaltedRank_ && key.rank < std::ssize(plainPlaces_))
            plainPlaces_[key.rank] = place;
        return place;
    }
    // A split has cut through the name's items.
    double left = world_->draws.uniform();
    const auto part = std::ranges::find_if(parts.first(parts.size() - 1),
                                           [&](const PlaceShare& its) { return (left -= its.share) < 0; });
    return places_->numberOf(part->place);
}

NamePrice Names::priceByContents(Key key, int leg) const {
    const Naming& naming = world_->keys.namingOf(key.group);
    const int salts = naming.salts.asked();
    return world_->keys.priceOfName(key.group, std::min(naming.buckets.last, naming.buckets.first + leg / salts),
                                    leg % salts, world_->nowS);
}

} // namespace hotlab::events
