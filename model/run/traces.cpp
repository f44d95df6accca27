#include "model/run/traces.h"

#include <algorithm>

namespace hotlab {

namespace {

/// Values that differ by less than this share are one value, worked out twice.
constexpr double roundingShare = 1e-6;

} // namespace

Trace::Piece Trace::Piece::within(Span seen) const {
    const Span shared{std::max(span.fromS, seen.fromS), std::min(span.toS, seen.toS)};
    return laterValue > value && span.toS + 1 < seen.toS + instantS ? Piece{shared, laterValue, laterRow}
                                                                    : Piece{shared, value, row};
}

void Trace::add(Piece piece) {
    if (!(piece.value + piece.laterValue > 0))
        return;
    if (!pieces_.empty()) {
        Piece& last = pieces_.back();
        piece.span.fromS = std::max(piece.span.fromS, last.span.toS);
        if (last.row == piece.row && last.value == piece.value && last.laterValue + piece.laterValue == 0 &&
            piece.span.fromS < last.span.toS + instantS) {
            last.span.toS = piece.span.toS;
            return;
        }
    }
    pieces_.push_back(piece);
}

std::span<const Trace::Piece> Trace::overlapping(Span span) const {
    const auto first = std::ranges::partition_point(
        pieces_, [&](const Piece& piece) { return piece.span.toS < span.fromS + instantS; });
    const auto end = std::partition_point(first, pieces_.end(),
                                          [&](const Piece& piece) { return piece.span.fromS < span.toS - instantS; });
    return {first, end};
}

std::vector<Trace::Piece> Trace::piecesIn(Span span) const {
    std::vector<Piece> pieces;
    std::ranges::transform(overlapping(span), std::back_inserter(pieces),
                           [span](const Piece& piece) { return piece.within(span); });
    return pieces;
}

Trace::Piece Trace::worstIn(Span span) const {
    Piece worst{span};
    for (const Piece& piece : overlapping(span))
        if (const Piece seen = piece.within(span); seen.value > worst.value * (1 + roundingShare))
            worst = seen;
    return worst;
}

} // namespace hotlab
