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

/// The keys of one family that hold one kind of data, in a change of design. The hand-off is written for each such set.
struct KeySet {
    std::string name; // "likes:*"
    Data data = Data::Counter;
    std::vector<Source> sources; // in the new design
    Treatment was;
    Treatment is;
    bool isAStream = false;
    // How the new design can corrupt the data; empty where it cannot.
    std::string_view saltsBreak;
    std::string_view bucketsBreak;

    /// Whether a read must fetch names from before the change, beside those that the model counts. Unlike the price's
    /// `leavesDataBehind`, it holds for a key's first salts too, and never for data that the rollout moves.
    bool readsOldNames() const;
};

/// Without the backgrounds that have neither traffic nor salts. Both settings have the same keys.
std::vector<KeySet> keySetsOf(const Settings& from, const Settings& to);

} // namespace hotlab
