#include "model/placement/halving.h"

#include <algorithm>

namespace hotlab {

std::optional<Halving> halve(std::span<const Piece> pieces) {
    double total = 0;
    for (const Piece& piece : pieces)
        total += piece.load;
    Halving cut;
    while (cut.piece < pieces.size() && cut.loadBefore + pieces[cut.piece].load <= total / 2)
        cut.loadBefore += pieces[cut.piece++].load;
    if (cut.piece == pieces.size())
        return std::nullopt;
    const Piece& middle = pieces[cut.piece];
    if (middle.divisible)
        return Halving{cut.piece, (total / 2 - cut.loadBefore) / middle.load, total / 2};
    if (total - cut.loadBefore - middle.load > cut.loadBefore)
        cut = {cut.piece + 1, 0, cut.loadBefore + middle.load};
    if (std::min(cut.loadBefore, total - cut.loadBefore) < 1e-4 * total)
        return std::nullopt;
    return cut;
}

} // namespace hotlab
