#include "model/advice/luck.h"

#include "model/results/stored_names.h"
#include "model/systems/system.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <boost/random/discrete_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/taus88.hpp>
#include <numeric>

namespace hotlab {
namespace {

constexpr int placements = 1000;
constexpr std::size_t mostNamesThrown = 4096;
/// Lighter names than this are as good as spread evenly.
constexpr double lightestName = 0.005;

struct Throw {
    std::vector<PerOp<double>> names; // each one's load on every shard that holds it
    PerOp<double> rest{};             // on all shards together
};

Throw namesToThrow(const Settled& settled) {
    const Frame& frame = settled.run->frames.back();
    const Layout& layout = frame.snapshot.layout();
    Throw names;
    for (int shard = 0; shard < layout.placement().shardCount(); ++shard)
        for (const Op op : bothOps)
            names.rest[op] += frame.shards[layout.shardFor(shard)].load[op];
    const auto weight = [](const PerOp<double>& load) { return load[Read] + load[Write]; };
    forEachStoredName(*settled.run, frame.span.toS, [&](const StoredName& name) {
        if (weight(name.load) >= lightestName && !(name.hotKey && !layout.dedicatedTo(*name.hotKey).empty()))
            names.names.push_back(name.load);
    });
    std::ranges::stable_sort(names.names, std::greater<>(), weight);
    names.names.resize(std::min(names.names.size(), mostNamesThrown));
    for (const PerOp<double>& load : names.names)
        for (const Op op : bothOps)
            names.rest[op] = std::max(0.0, names.rest[op] - load[op] * layout.copies());
    return names;
}

/// What each of so many shards owns: as in the model, or a sum of exponential ranges where a ring's tokens are random.
std::vector<double> ownership(const Tier& table, int shards, boost::random::taus88& random) {
    const Layout& layout = *table.layout;
    std::vector<double> shares(shards, 1);
    if (shards == layout.placement().shardCount() && layout.copies() < shards)
        for (int shard = 0; shard < shards; ++shard)
            shares[shard] = table.randomTokens > 0
                                ? boost::random::gamma_distribution<>(table.randomTokens * layout.copies())(random)
                                : layout.shardShares()[layout.shardFor(shard)];
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares)
        share /= total;
    return shares;
}

} // namespace

std::string_view whyPlacementIsUnknown(const Settings& settings) {
    const System& system = systemOf(settings.cluster.kind);
    if (!system.whyPlacesAreUnknown.empty())
        return system.whyPlacesAreUnknown;
    const bool renamed =
        settings.mitigations.bucket.sizeS > 0 || std::ranges::any_of(settings.workload.hotKeys, &HotKey::timestamp);
    return !system.words.hash.empty() && renamed ? "the names change with time" : "";
}

double safeShareOfPlacements(const Settled& settled, int shards) {
    const Throw names = namesToThrow(settled);
    const Tier& table = settled.report.plan->table();
    const int copies = settled.totals.atEnd->layout().copies();
    boost::random::taus88 random;
    std::vector<PerOp<double>> loads(shards);
    std::vector<double> shares;
    boost::random::discrete_distribution<int> anyShard;
    int failures = 0;
    for (int trial = 1; trial <= placements; ++trial) {
        if (std::vector<double> drawn = ownership(table, shards, random); drawn != shares) {
            shares = std::move(drawn);
            anyShard = {shares.begin(), shares.end()};
        }
        bool fails = false;
        for (int shard = 0; shard < shards; ++shard) {
            loads[shard] = {names.rest[Read] * shares[shard], names.rest[Write] * shares[shard]};
            fails = fails || table.loadOf(loads[shard]) > 1;
        }
        for (auto name = names.names.begin(); name != names.names.end() && !fails; ++name)
            for (boost::container::static_vector<int, 16> holders; std::ssize(holders) < copies;) {
                const int shard = anyShard(random);
                if (std::ranges::count(holders, shard) > 0)
                    continue;
                holders.push_back(shard);
                loads[shard] = {loads[shard][Read] + (*name)[Read], loads[shard][Write] + (*name)[Write]};
                fails = fails || table.loadOf(loads[shard]) > 1;
            }
        failures += fails ? 1 : 0;
        // One standard error is kept in hand, so that a lucky sample is no better than a lucky hash.
        if (failures > (1 - safeEnough - 0.007) * placements)
            return std::min(safeEnough - 0.001, 1 - static_cast<double>(failures) / trial);
    }
    return 1 - static_cast<double>(failures) / placements;
}

} // namespace hotlab
