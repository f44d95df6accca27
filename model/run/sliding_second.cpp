#include "model/run/sliding_second.h"

#include "model/run/health.h"

#include <algorithm>
#include <tuple>

namespace hotlab {

// The mean is a straight line between the times at which either edge of the window meets the edge of a step, so the
// window is moved from one such time to the next.
void SlidingSecond::add(std::span<const double> rows, Span span, double sampleS) {
    sums_.resize(std::max(sums_.size(), rows.size()));
    steps_.push_back({{span}, {rows.begin(), rows.end()}, sampleS, span.lengthS()});
    for (double toEnterS = span.lengthS(); toEnterS > 0;) {
        Step& oldest = steps_.front();
        const bool leaves = emptyS_ <= 0;
        const double byS = std::min(toEnterS, leaves ? oldest.leftS : emptyS_);
        toEnterS -= byS;
        (leaves ? oldest.leftS : emptyS_) -= byS;
        if (leaves && steps_.size() == 1) { // it fills the window, which also clears the sums of their rounding
            std::ranges::fill(sums_, 0);
            std::ranges::copy(rows, sums_.begin());
        } else {
            for (std::size_t row = 0; row < rows.size(); ++row)
                sums_[row] += rows[row] * byS;
            for (std::size_t row = 0; leaves && row < oldest.rows.size(); ++row)
                sums_[row] -= oldest.rows[row] * byS;
        }
        credit(1, leaves ? std::span(oldest.rows) : std::span<const double>());
        if (leaves && oldest.leftS < instantS && steps_.size() > 1)
            writeOldest();
    }
}

void SlidingSecond::credit(double windowS, std::span<const double> leaving) {
    if (sums_.empty())
        return;
    const auto row = static_cast<int>(std::ranges::max_element(sums_) - sums_.begin());
    const double mean = sums_[row] / windowS;
    const auto valueIn = [row](std::span<const double> rows) { return row < std::ssize(rows) ? rows[row] : 0; };
    for (Step& step : steps_) {
        Trace::Piece& piece = step.piece;
        const double own = valueIn(step.rows);
        if (&step != &steps_.back()) {
            if (std::min(own, mean) > std::max(piece.value, piece.laterValue) * fullLoad)
                std::tie(piece.laterValue, piece.laterRow) = std::pair{std::min(own, mean), row};
        } else {
            // A step that raises the mean is to blame for it, however low it is itself.
            const double value = own > valueIn(leaving) * fullLoad ? mean : std::min(own, mean);
            if (value > piece.value)
                std::tie(piece.value, piece.row) = std::pair{value, row};
        }
    }
}

void SlidingSecond::writeOldest() {
    Trace::Piece piece = steps_.front().piece;
    if (const double sampleS = steps_.front().sampleS; sampleS > 0)
        if (const Trace::Piece worst = trace_->worstIn({piece.span.fromS - sampleS, piece.span.fromS});
            worst.value > piece.value)
            piece = {piece.span, worst.value, worst.row};
    trace_->add(piece);
    steps_.pop_front();
}

void SlidingSecond::finish() {
    if (emptyS_ > 0)
        credit(1 - emptyS_, {});
    while (!steps_.empty())
        writeOldest();
}

} // namespace hotlab
