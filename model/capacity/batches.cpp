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
    double z = 1 - failed / (1 - share + share * (legs + 1) / 2); // the first step, from 1
    for (int round = 0; round < 30 && z < 1 - 1e-6; ++round) {
        const double gap = 1 - z;
        const double power = std::pow(z, legs);
        const double overLegs = 1 / (legs * gap * gap);
        const double mean = z * (1 - power) * gap * overLegs; // of z, z^2 ... z^legs
        const double slope = (1 - power * (1 + legs * gap)) * overLegs;
        const double step = ((1 - share) * z + share * mean - (1 - failed)) / (1 - share + share * slope);
        z -= step;
        // The next step would be about the square of this one.
        if (legs * step * step < 1e-5 * (1 - z))
            break;
    }
    return 1 - z;
}

} // namespace hotlab
