#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// How one key is stored under a design.
struct KeyFormat {
    std::string keys;    // those that it applies to
    std::string pattern; // "KEY:BUCKET#SALT"
    std::string example; // "post:24:17#3"
};

/// For each family that has salts or buckets, its salted keys and the rest. Then each index's key that is salted.
std::vector<KeyFormat> keyFormatsOf(const Settings& settings);

/// The write and the read of each set of keys, line by line. `from` are those under which the stored data was written.
std::vector<std::string> pseudocodeOf(const Settings& from, const Settings& settings);

} // namespace hotlab
