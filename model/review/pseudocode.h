#pragma once

#include "model/scenario/scenario.h"

namespace hotlab {

/// How one key is stored under a design.
struct KeyFormat {
    std::string keys;    // those that it applies to
    std::string pattern; // "KEY:BUCKET#SALT"
    std::string example; // "post:24:17#3"
};

/// The salted keys, then the rest, then the index's key where that is salted.
std::vector<KeyFormat> keyFormatsOf(const Settings& settings);

/// The write and the read under these settings, line by line.
std::vector<std::string> pseudocodeOf(const Settings& settings);

} // namespace hotlab
