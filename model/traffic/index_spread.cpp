#include "model/traffic/index_spread.h"

#include <fmt/format.h>

namespace hotlab {

IndexSpread spreadOf(const Tier& index, double timeS) {
    const IndexKeys& keys = index.keys;
    const Placement& placement = index.layout->placement();
    const bool byTime = keys.stepS != never;
    IndexSpread spread{{}, placement.shares(), byTime ? nextPeriodS(timeS, keys.stepS) : never};
    // Names that keep changing are hashed again and again, so fewer of them are.
    const double mostHashed = byTime ? 1024 : 65536;
    if (static_cast<double>(keys.values) * keys.salts > mostHashed)
        return spread;
    for (int value = 0; value < keys.values; ++value)
        for (int salt = 0; salt < keys.salts; ++salt)
            spread.names.push_back(fmt::format("{}:{}{}", keys.prefix, byTime ? periodAt(timeS, keys.stepS) : value,
                                               keys.salts > 1 ? fmt::format("#{}", salt) : ""));
    std::ranges::fill(spread.shares, 0);
    for (const std::string& name : spread.names)
        spread.shares[placement.placeOf(name)] += 1 / static_cast<double>(spread.names.size());
    return spread;
}

} // namespace hotlab
