#pragma once

#include "model/scenario/sources.h"
#include "model/traffic/salt.h"

#include <optional>

namespace hotlab {

/// What turns a key into its stored names at one time: `KEY[:TIMESTAMP][:BUCKET][#SALT]`.
struct Naming {
    std::optional<std::int64_t> timestamp;
    BucketWindow buckets;
    Salts salts;
    /// On average, since some reads may ask one salt only.
    double namesForARead(const Salt& salt) const {
        const double point = pointReadShare(salt, salts);
        return buckets.count() * (point + (1 - point) * salts.asked());
    }
    /// The names among which a read's items are divided.
    double partsOfARead(const Salt& salt) const { return buckets.count() * (dividesReads(salt) ? salts.asked() : 1); }
    bool operator==(const Naming&) const = default;
};

Naming namingAt(const Source& source, const Salts& salts, double timeS);

/// The key with its timestamp, if it has one. The digits are padded, so later names sort later.
std::string stampedKey(const std::string& key, const Naming& naming, double timestampS);
/// Overwrites `name`, to spare an allocation for each of many names.
void storedName(std::string& name, std::string_view key, const Naming& naming, std::int64_t bucket, const Salt& salt,
                int saltValue);
std::string cacheName(std::string_view key);

} // namespace hotlab
