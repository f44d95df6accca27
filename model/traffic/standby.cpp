#include "model/traffic/standby.h"

#include <algorithm>
#include <utility>

namespace hotlab {

void Standby::configure(const Settings& settings, const KeyGroup& before, const KeyGroup& now, double timeS) {
    const Cache was = std::exchange(cache_, settings.families[now.family].mitigations.cache);
    if (cache_.warmUpS == 0)
        return;
    if (startsEmpty(was, cache_)) {
        sinceS_ = timeS;
        readsBeforePerS_ = before.askedPerS[Read] * before.admitted;
    }
    // An entry is absent until a read comes, and then present for its TTL or until a write drops it.
    const double keys = std::max(1, now.keys);
    const double caches = cache_.location == CacheLocation::App ? settings.client.appServers : 1;
    const double readsPerS = std::min(readsBeforePerS_, now.askedPerS[Read] * now.admitted) / keys / caches;
    const double dropsPerS = cache_.invalidateOnWrite ? now.askedPerS[Write] * now.admitted / keys : 0;
    const double presentS = dropsPerS > 0 ? -std::expm1(-dropsPerS * cache_.ttlS) / dropsPerS : cache_.ttlS;
    const double fetches = 1 + (cache_.refill == Refill::Naive ? readsPerS * cache_.refillMs / 1e3 : 0);
    missShare_ = fetches / (fetches + readsPerS * presentS);
}

} // namespace hotlab
