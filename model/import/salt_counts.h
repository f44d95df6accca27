#pragma once

#include "model/import/time_grid.h"

namespace hotlab {

/// A stored name that has been folded into a key.
struct SaltedName {
    KeyId name = 0;
    std::size_t key = 0; // among those that are asked about
    int salt = 0;
};

/// For each key, its reads and its writes by salt: in all or, if one salt stood out at some time by more than chance
/// explains, at that time. A hot salt that moves would otherwise look even. The log must not be renumbered yet.
std::vector<PerOp<std::vector<double>>> countsBySalt(std::span<const SaltedName> names, std::size_t keys,
                                                     const SampleLog& log, const TimeGrid& grid);

} // namespace hotlab
