#pragma once

#include "model/base/chance.h"
#include "model/placement/hashes.h"

namespace hotlab {

/// The hash of some cells, with one more. Rows are told apart by this alone, so it has 64 bits on every machine: the
/// standard hashes have 32 in a browser, where two of 80,000 rows would share one as often as not.
inline std::uint64_t withCell(std::uint64_t hash, std::string_view cell) {
    return mixedBits(hash + 1) ^ tokenOffset(cell);
}

} // namespace hotlab
