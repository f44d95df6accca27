#pragma once

#include "model/import/tally/key_tally.h"

#include <map>
#include <span>

// The steps of KeyTally::rankInto, in their order.

namespace hotlab {

/// Merges the plan's salted and bucketed names into their keys. Returns how the keys that it lists were stored.
std::map<KeyId, StoredAs> foldStoredNames(KeyTally& tally, const Settings& plan, std::vector<std::string>& notes);
/// The usual separator, repeated until no key is another key with a salt.
std::string freeSaltSeparator(const KeyIds& ids);

/// Takes the steps below, once no more keys are merged.
void describeKeys(const KeyTally& tally, std::map<KeyId, StoredAs> stored, const Answers& answers, double unlistedKeys,
                  Measurement& measurement);

/// A tally whose keys are final.
struct TalliedKeys {
    const KeyTally* tally;
    std::vector<std::string_view> names; // by KeyId
    bool areCounts;                      // of requests, so that chance explains some of their peaks

    /// Skips the samples whose times are outliers, and those of keys that were left out.
    template <typename Visit>
    void forEachSample(Visit visit) const {
        tally->log().forEach([&, &totals = tally->totals(), &grid = tally->grid()](const KeySample& sample) {
            if (totals[sample.key] != 0 && grid.holds(sample))
                visit(sample);
        });
    }
};

/// DynamoDB's, outside a transaction. A request of unknown size is taken to be small.
inline double unitsOf(const KeySample& sample) {
    return sample.sizeCode > 0 ? Sizes::of(sample.amount, sample.bytes(), opOf(sample.side)).units : sample.amount;
}

/// Those with the highest totals, the highest peaks, and the most costly requests.
std::vector<KeyId> busiestKeysOf(const TalliedKeys& keys);
/// The hash tags whose keys, apart from the `named` ones, add up to much traffic in all or for a moment. Redis keeps
/// each on one shard. The busiest is first.
std::vector<std::string_view> busyHashTagsOf(const TalliedKeys& keys, std::span<const KeyId> named);

/// Gives the measurement its groups, with only their prefixes and kinds of write so far, and returns each key's group.
/// A busy prefix is a group of its own, as is one that the answers or their plan name. The others are grouped by their
/// writes and their size. The keys of each of the busiest hash tags are grouped apart from all others.
std::vector<std::uint16_t> groupByPrefix(const TalliedKeys& keys, std::vector<std::string_view> busyTags,
                                         const Answers& answers, Measurement& measurement);

} // namespace hotlab
