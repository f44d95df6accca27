#include "model/systems/lever.h"

#include <cmath>

namespace hotlab {

std::vector<double> wholeRungs(double least, double most, double growth) {
    std::vector<double> rungs;
    for (auto rung = static_cast<std::int64_t>(least); static_cast<double>(rung) <= most;
         rung += std::max<std::int64_t>(1, std::llround(static_cast<double>(rung) * growth)))
        rungs.push_back(static_cast<double>(rung));
    return rungs;
}

} // namespace hotlab
