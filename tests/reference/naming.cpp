#include "tests/reference/naming.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hotlab::reference {

void Naming::settingsChanged() {
    Salt& salt = world_->settings.mitigations.salt;
    if (salt.choice == SaltChoice::Weekday)
        salt.n = std::min(salt.n, 7);
    if (salt.n < std::ssize(cumulativeWeights_))
        loweredS_ = world_->nowS();
    mostSalts_ = std::max(mostSalts_, salt.n);
    cumulativeWeights_ = salt.weights;
    cumulativeWeights_.resize(static_cast<std::size_t>(salt.n), 1);
    std::partial_sum(cumulativeWeights_.begin(), cumulativeWeights_.end(), cumulativeWeights_.begin());
}

std::string Naming::plainName(KeyId key) const {
    return key >= 0 ? world_->hotKey(key)->key : "key:" + std::to_string(-key);
}

std::string Naming::nameToWrite(KeyId key, int server) {
    const std::string name = inBucket(key, bucketAt(world_->nowS()));
    return isSalted(key) && world_->settings.mitigations.salt.n > 1 ? withSalt(name, pickSalt(key, server)) : name;
}

std::vector<std::string> Naming::namesToRead(KeyId key) {
    const Mitigations& mitigations = world_->settings.mitigations;
    const Salt& salt = mitigations.salt;
    const bool saltedNow = isSalted(key) && salt.n > 1;
    const std::int64_t oldest = bucketAt(world_->nowS() - mitigations.bucket.readWindowS);
    if (oldest > bucketAt(loweredS_ - 1e-6)) // no bucket that was written under the old salts is read any more
        mostSalts_ = salt.n;
    int firstSalt = 0;
    int salts = isSalted(key) && mostSalts_ > 1 ? mostSalts_ : 0;
    if (saltedNow && salt.choice == SaltChoice::Attribute && world_->uniform() < salt.pointReadShare) {
        firstSalt = world_->below(salt.n);
        salts = 1;
    }
    std::vector<std::string> names;
    const std::int64_t newest = bucketAt(world_->nowS());
    for (std::int64_t bucket = oldest; bucket <= newest; ++bucket) {
        const std::string name = inBucket(key, bucket);
        if (!saltedNow)
            names.push_back(name);
        for (int index = firstSalt; index < firstSalt + salts; ++index)
            names.push_back(withSalt(name, index));
    }
    return names;
}

bool Naming::isSalted(KeyId key) const {
    return key >= 0 ? world_->hotKey(key)->salted : -key <= world_->settings.mitigations.salt.topKeys;
}

int Naming::pickSalt(KeyId key, int server) {
    const Salt& salt = world_->settings.mitigations.salt;
    switch (salt.choice) {
    case SaltChoice::RoundRobin: {
        int& last = lastSalts_.try_emplace(World::onServer(key, server), world_->below(salt.n)).first->second;
        last = (last + 1) % salt.n;
        return last;
    }
    case SaltChoice::Weights: {
        const auto picked = std::ranges::lower_bound(cumulativeWeights_, world_->uniform() * cumulativeWeights_.back());
        return static_cast<int>(picked - cumulativeWeights_.begin());
    }
    case SaltChoice::Weekday:
        return static_cast<int>(world_->nowS() / 86400) % 7 % salt.n;
    case SaltChoice::Random:
    case SaltChoice::Attribute:
        break;
    }
    return world_->below(salt.n);
}

std::int64_t Naming::bucketAt(double timeS) const {
    const double sizeS = world_->settings.mitigations.bucket.sizeS;
    return sizeS > 0 ? static_cast<std::int64_t>(std::floor(timeS / sizeS)) : 0;
}

std::string Naming::inBucket(KeyId key, std::int64_t bucket) const {
    const bool bucketed = world_->settings.mitigations.bucket.sizeS > 0;
    return bucketed ? plainName(key) + ":" + std::to_string(bucket) : plainName(key);
}

std::string Naming::withSalt(const std::string& name, int salt) const {
    const Salt& settings = world_->settings.mitigations.salt;
    return settings.position == SaltPosition::Prefix ? std::to_string(salt) + settings.separator + name
                                                     : name + settings.separator + std::to_string(salt);
}

} // namespace hotlab::reference
