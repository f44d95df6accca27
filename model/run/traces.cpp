#include "model/run/traces.h"

#include <algorithm>

namespace hotlab {

namespace {

/// Values that differ by less than this share are one value, worked out twice.
constexpr double roundingShare = 1e-6;

} // namespace

void Trace::add(Piece piece) {
    if (!(piece.value > 0))
        return;
    if (!pieces_.empty()) {
        Piece& last = pieces_.back();
        piece.span.fromS = std::max(piece.span.fromS, last.span.toS);
        if (last.row == piece.row && last.value == piece.value && piece.span.fromS < last.span.toS + instantS) {
            last.span.toS = piece.span.toS;
            return;
        }
    }
    pieces_.push_back(piece);
}

std::span<const Trace::Piece> Trace::piecesIn(Span span) const {
    const auto first = std::ranges::partition_point(
        pieces_, [&](const Piece& piece) { return piece.span.toS < span.fromS + instantS; });
    const auto end = std::partition_point(first, pieces_.end(),
                                          [&](const Piece& piece) { return piece.span.fromS < span.toS - instantS; });
    return {first, end};
}

Trace::Piece Trace::worstIn(Span span) const {
    Piece worst{span};
    for (const Piece& piece : piecesIn(span))
        if (piece.value > worst.value * (1 + roundingShare))
            worst = piece;
    worst.span = {std::max(worst.span.fromS, span.fromS), std::min(worst.span.toS, span.toS)};
    return worst;
}

} // namespace hotlab
