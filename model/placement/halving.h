#pragma once

#include <optional>
#include <span>

namespace hotlab {

/// One stretch of a shard's keys, in their order.
struct Piece {
    double load = 0;
    bool divisible = false;
};

struct Halving {
    std::size_t piece = 0; // the first that is not wholly before the cut
    double within = 0;     // how much of it is
    double loadBefore = 0;
};

/// The cut that halves the load as nearly as the pieces allow; none if every cut leaves next to nothing on one side.
std::optional<Halving> halve(std::span<const Piece> pieces);

} // namespace hotlab
