#include "model/traffic/index_spread.h"

#include "model/base/zipf.h"

#include <fmt/format.h>

namespace hotlab {

IndexSpread spreadOf(const Tier& index, double timeS) {
    const IndexKeys& keys = index.keys;
    const Placement& placement = index.layout->placement();
    const bool byTime = keys.stepS != never;
    IndexSpread spread{{}, 1, placement.shares(), byTime ? nextPeriodS(timeS, keys.stepS) : never};
    // Names that keep changing are hashed again and again, so fewer of them are. Of very many, only a skewed head is.
    const int mostHashed = byTime ? 1024 : 65536;
    constexpr int longestHead = 4096;
    const int head = keys.skew > 0 ? longestHead / keys.salts : 0;
    const int hashed = keys.values <= mostHashed / keys.salts ? keys.values : head;
    if (hashed == 0)
        return spread;
    const Zipf zipf(keys.values, keys.skew);
    spread.restShare = hashed < keys.values ? zipf.shareOf(hashed + 1, keys.values) : 0;
    for (double& share : spread.shares)
        share *= spread.restShare;
    for (int value = 0; value < hashed; ++value)
        for (int salt = 0; salt < keys.salts; ++salt) {
            std::string name = fmt::format("{}:{}{}", keys.prefix, byTime ? periodAt(timeS, keys.stepS) : value,
                                           keys.salts > 1 ? fmt::format("#{}", salt) : "");
            const int partition = placement.placeOf(name);
            spread.names.push_back({std::move(name), partition, zipf.shareOf(value + 1) / keys.salts});
            spread.shares[partition] += spread.names.back().share;
        }
    return spread;
}

} // namespace hotlab
