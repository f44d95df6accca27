#pragma once

#include "model/import/tally/time_grid.h"

#include <span>

namespace hotlab {

/// A stored name of a key that a plan salts or buckets.
struct NameOfKey {
    KeyId name = 0;
    std::size_t key = 0; // among those that are asked about
    int salt = -1;       // if it has one
    bool hasBucket = false;
};

/// How each key's names were used. Its counts by salt are those in all, unless these would misstate the busiest salt's
/// peak by more than chance explains: a hot salt that moves would otherwise look even. The log must not be
/// renumbered yet.
std::vector<StoredAs> storedUseOf(std::span<const NameOfKey> names, std::size_t keys, const SampleLog& log,
                                  const TimeGrid& grid);

} // namespace hotlab
