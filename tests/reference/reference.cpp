#include "tests/reference/reference.h"

#include "model/scenario/timeline.h"
#include "tests/reference/application.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace hotlab::reference {
namespace {

void refuseWhatIsNotCovered(const Settings& settings) {
    const Cluster& cluster = settings.cluster;
    const bool unusualKey = std::ranges::any_of(settings.workload.hotKeys,
                                                [](const HotKey& key) { return key.timestamp || key.deleteShare > 0; });
    if (unusualKey || cluster.tombstones.expireAfterS > 0 || cluster.index.key != IndexKey::None ||
        cluster.growAfterS > 0 || settings.client.retryBudgetShare > 0 || settings.client.crashedServers > 0)
        throw std::invalid_argument("the reference does not cover timestamp keys, tombstones, a "
                                    "global index, on-demand growth, a retry budget or crashes");
}

/// Rejection sampling: the curve min(1, x^-skew) over (0, keys) lies above each rank's weight on (rank - 1, rank).
int zipfRank(World& world) {
    const double skew = world.settings.workload.skew;
    const double keys = world.settings.workload.keys;
    const double power = 1 - skew;
    const double area = 1 + (power == 0 ? std::log(keys) : std::expm1(power * std::log(keys)) / power);
    for (;;) {
        const double beyondOne = world.uniform() * area - 1;
        if (beyondOne < 0)
            return 1;
        const double x = std::exp(power == 0 ? beyondOne : std::log1p(power * beyondOne) / power);
        const double rank = std::min(keys, std::floor(x) + 1);
        if (world.uniform() < std::pow(x / rank, skew))
            return static_cast<int>(rank);
    }
}

/// Poisson arrivals at the present rates.
void arriveUntil(double endS, World& world, Application& application) {
    const Workload& workload = world.settings.workload;
    std::vector<double> cumulativePerS{workload.readsPerS, workload.writesPerS};
    for (const HotKey& key : workload.hotKeys)
        cumulativePerS.insert(cumulativePerS.end(), {key.readsPerS, key.writesPerS});
    std::partial_sum(cumulativePerS.begin(), cumulativePerS.end(), cumulativePerS.begin());
    const double totalPerS = cumulativePerS.back();
    while (totalPerS > 0) {
        const double nextS = world.nowS() + world.exponential(1 / totalPerS);
        if (nextS >= endS)
            break;
        world.runUntil(nextS);
        const auto source = static_cast<int>(std::ranges::upper_bound(cumulativePerS, world.uniform() * totalPerS) -
                                             cumulativePerS.begin());
        application.take(source < 2 ? -zipfRank(world) : source / 2 - 1, source % 2 == 0 ? Read : Write);
    }
    world.runUntil(endS);
}

} // namespace

Figures simulateRequests(const Scenario& scenario, Span span, unsigned stream) {
    World world(scenario.start, span, stream);
    Store store(world);
    Naming naming(world);
    StoreClient client(world, store, naming);
    ReadCache cache(world, client);
    Application application(world, client, cache);
    Timeline timeline(scenario);

    // Traffic goes on past the span until its requests have ended, so that their retries meet the same load.
    while (world.nowS() < span.toS || world.tally.unanswered > 0) {
        const double nowS = world.nowS();
        timeline.advanceTo(nowS);
        // A ramp is a staircase of at least 200 steps, each at the value of its middle.
        const double nextSecondS = std::floor(nowS) + 1;
        const double endS = std::min({nextSecondS, timeline.nextEventS(), nowS + timeline.shortestRampS() / 200});
        timeline.advanceTo((nowS + endS) / 2);
        const Settings before = std::exchange(world.settings, timeline.settings());
        refuseWhatIsNotCovered(world.settings);
        naming.settingsChanged();
        if (before.cluster != world.settings.cluster)
            store.clusterChanged(before.cluster);
        if (world.settings.mitigations.cache.timesEmptied > before.mitigations.cache.timesEmptied)
            cache.empty();

        arriveUntil(endS, world, application);
        store.stood(nowS);
        if (endS == nextSecondS)
            store.endSecond();
    }
    return world.tally.figures(scenario.start);
}

} // namespace hotlab::reference
