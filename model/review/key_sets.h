#pragma once

#include "model/scenario/sources.h"

namespace hotlab {

/// What one design does to some keys.
struct Treatment {
    std::vector<std::string> salted;
    /// Only what bears on them: a cache or a flush that passes them by is off, and so is a salt that none of them has.
    Mitigations mitigations;

    bool isSalted() const { return !salted.empty(); }
    bool hasCopies() const { return isSalted() && mitigations.salt.choice == SaltChoice::Copies; }
    bool hasBuckets() const { return mitigations.bucket.sizeS > 0; }
    bool isCached() const { return mitigations.cache.ttlS > 0; }
    bool isMerged() const { return mitigations.flush.intervalS > 0; }
    bool operator==(const Treatment&) const = default;
};

/// The keys of one family that hold one kind of data. The hand-off is written for each such set.
struct KeySet {
    std::string name; // "likes:*"
    Data data = Data::Counter;
    std::vector<std::size_t> sources; // by number

    /// The settings have the same keys as those that it is from.
    Treatment treatmentIn(const Settings& settings) const;
};

/// Without the backgrounds that have neither traffic nor salts.
std::vector<KeySet> keySetsOf(const Settings& settings);

} // namespace hotlab
