#pragma once

#include "model/import/tally/amount.h"

namespace hotlab {

/// Curves over the same pieces of time.
struct Curves {
    std::vector<double> pieces; // each one's share of the whole time
    std::vector<Curve> curves;
};

/// The most that a curve's total would come to, if one of its pieces went on for the whole time.
double peakOfCurve(const Curve& curve, const std::vector<double>& pieces);

/// Joins pieces until each curve has only the steps that stand out, and all together have at most
/// `limits::importedPieces`. Sums stay as they are, and so does the height of each curve's highest spike. Where the
/// amounts are counts of requests, what chance explains is evened out.
Curves simplified(Curves fine, bool areCounts);

} // namespace hotlab
