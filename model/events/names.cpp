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
    const bool isNew = world_->keys.configure(*world_->settings, plan, world_->nowS) || !places_;
    if (isNew) {
        basisTag_ = mixedBits(basisTag_ + 1);
        spellers_.clear();
        placesOfLegs_.clear();
    }
    const LayoutPtr& layout = plan->table().layout;
    if (!places_ || &places_->layout() != layout.get()) {
        places_.emplace(layout);
        ++layoutNumber_;
    }
    families_.resize(world_->settings->families.size());
    for (std::size_t family = 0; family < families_.size(); ++family) {
        const auto& [workload, mitigations] = world_->settings->families[family];
        FamilyNames& names = families_[family];
        const int most = mostPlainPlaces / static_cast<int>(families_.size());
        if (isNew)
            names.plainPlaces.assign(mitigations.bucket.sizeS > 0 ? 0 : std::min(workload.keys, most) + 1, -1);
        names.lastSaltedRank = std::max(names.lastSaltedRank, mitigations.salt.topKeys);
        if (mitigations.salt.choice == SaltChoice::Weights) {
            names.saltWeights = writeShares(mitigations.salt, {.written = mitigations.salt.n});
            names.weightedSalts = {names.saltWeights.begin(), names.saltWeights.end()};
        }
    }
    spellers_.resize(world_->keys.groups().size());
    placesOfLegs_.resize(spellers_.size());
    renameNow();
    for (const std::size_t group : isNew ? world_->keys.inUse() : std::span<const std::size_t>())
        forgetNamesOf(group);
}

void Names::renameNow() {
    ++namingNumber_;
    for (const std::size_t group : world_->keys.rename(world_->nowS))
        forgetNamesOf(group);
}

void Names::forgetNamesOf(std::size_t group) {
    constexpr double mostLegsKept = 1024;
    const Naming& naming = world_->keys.namingOf(group);
    const double legs = std::min(mostLegsKept, 1 + naming.buckets.count() * naming.salts.asked());
    spellers_[group].reset();
    placesOfLegs_[group].assign(world_->keys.groups()[group].keys == 1 ? static_cast<std::size_t>(legs) : 0, -1);
}

int Names::firstLegOfLastBucket(Key key) const {
    const Naming& naming = world_->keys.namingOf(key.group);
    return static_cast<int>(naming.buckets.last - naming.buckets.first) * naming.salts.asked();
}

int Names::saltToWrite(Key key, int server) {
    const Naming& naming = world_->keys.namingOf(key.group);
    const int salts = naming.salts.written;
    switch (world_->mitigationsOf(key).salt.choice) {
    case SaltChoice::RoundRobin: {
        const auto [last, isNew] = lastSalts_.try_emplace(key.on(server), 0);
        last->second = isNew ? world_->draws.below(salts) : (last->second + 1) % salts;
        return last->second;
    }
    case SaltChoice::Weights:
        return world_->draws.from(families_[key.family].weightedSalts);
    case SaltChoice::Weekday:
        return naming.salts.today;
    case SaltChoice::Copies:
        return 0;
    case SaltChoice::Random:
    case SaltChoice::Attribute:
        break;
    }
    return world_->draws.below(salts);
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
    const std::vector<double>& weights = families_[key.family].saltWeights;
    const bool isWeighted = salts.written > 1 && world_->mitigationsOf(key).salt.choice == SaltChoice::Weights;
    return group.askedPerS[Write] * group.admitted *
           (isWeighted ? group.firstKeyShare * weights[leg % salts.asked() % weights.size()]
                       : world_->keys.busiestOf(key.group).share[Write]);
}

int Names::lookUp(Key key, int leg) {
    const Spelling name = spell(key, leg);
    auto known = known_.find(name.tag);
    if (known == known_.end()) {
        const std::span<const PlaceShare> parts = locate(key, name);
        if (parts.size() > 1) { // a split has cut through the name's items
            double left = world_->draws.uniform();
            const auto part = std::ranges::find_if(parts.first(parts.size() - 1),
                                                   [&](const PlaceShare& its) { return (left -= its.share) < 0; });
            return places_->numberOf(part->place);
        }
        if (known_.size() == mostKnownNames)
            known_.clear();
        known = known_.emplace(name.tag, places_->numberOf(parts.front().place)).first;
    }
    if (int* kept = keptPlaceOf(key, leg))
        *kept = known->second;
    return known->second;
}

std::span<const PlaceShare> Names::locate(Key key, const Spelling& name) {
    std::optional<KeyNames>& speller = spellers_[key.group];
    const Source& source = world_->keys.sourceOf(key.group);
    if (!speller)
        speller.emplace(source, places_->layout(), world_->keys.namingOf(key.group), source.key().key);
    if (!source.isHot())
        speller->setRank(key.rank);
    return name.salt == cacheEntry ? speller->placesOfCacheEntry() : speller->placesOf(name.bucket, name.salt);
}

NamePrice Names::priceByContents(Key key, int leg) const {
    const Naming& naming = world_->keys.namingOf(key.group);
    const int salts = naming.salts.asked();
    return world_->keys.priceOfName(key.group, std::min(naming.buckets.last, naming.buckets.first + leg / salts),
                                    leg % salts, world_->nowS);
}

} // namespace hotlab::events
