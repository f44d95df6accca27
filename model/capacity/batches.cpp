#include "model/capacity/batches.h"

#include <cmath>

namespace hotlab {

double failsAlone(const Demand& demand, bool limitIsShared, double failed) {
    const double batched = demand.batchedWork[Read];
    if (failed <= 0 || failed >= 1 || batched <= 0)
        return failed;
    const double share = batched / (demand.work[Read] + (limitIsShared ? demand.work[Write] : 0));
    const double legs = 1 + demand.batchMates[Read] / batched;
    // The work that passes is convex in z, so Newton's method from above stays above.
    double z = 1;
    for (int round = 0; round < 30; ++round) {
        const double gap = 1 - z;
        const double power = round == 0 ? 1 : std::pow(z, legs);
        const double mean = gap < 1e-6 ? z : z * (1 - power) / (legs * gap); // of z, z^2 ... z^legs
        const double slope = gap < 1e-6 ? (legs + 1) / 2 : (1 - power * (1 + legs * gap)) / (legs * gap * gap);
        const double step = ((1 - share) * z + share * mean - (1 - failed)) / (1 - share + share * slope);
        z -= step;
        // The next step would be about the square of this one.
        if (gap + step < 1e-6 || legs * step * step < 1e-6 * (1 - z))
            break;
    }
    return 1 - z;
}

} // namespace hotlab
