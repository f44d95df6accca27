#include "model/import/traffic/measured_traffic.h"

#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/base/zipf.h"
#include "model/import/tally/key_checker.h"
#include "model/import/tally/key_tally.h"
#include "model/systems/planner.h"
#include "model/systems/system.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <set>
#include <utility>

namespace hotlab {
namespace {

// For traffic that was measured by where it landed: on numbered partitions, or on one node.

bool landsOn(const Placement& placement, std::string_view name, int shard) {
    return std::ranges::count(placement.copiesOf(placement.placeOf(name)), shard) > 0;
}

/// What every partition has at least is many keys' traffic, which more partitions would spread.
void moveEvenPartToBackground(MeasuredTraffic& traffic, int shards) {
    const auto named = static_cast<double>(traffic.keys.size());
    for (std::size_t piece = 0; piece < traffic.pieces.size(); ++piece)
        for (const Op op : bothOps) {
            double& background = traffic.families.front().background[piece][op];
            double even = named < shards ? background / (shards - named) : never;
            for (const KeyTraffic& key : traffic.keys)
                even = std::min(even, key.rates[piece][op]);
            for (KeyTraffic& key : traffic.keys)
                key.rates[piece][op] -= even;
            background += even * named;
        }
    std::erase_if(traffic.keys, [&](const KeyTraffic& key) { return traffic.meanOf(key.rates) == PerOp<double>{}; });
}

/// Of the busiest key's nodes, the one that holds most of the measured traffic under its real names.
int measuredNodeOf(const MeasuredTraffic& traffic, const Placement& placement) {
    if (traffic.keys.empty())
        return 0;
    return std::ranges::max(placement.copiesOf(placement.placeOf(traffic.keys.front().key.key)), {}, [&](int node) {
        double perS = 0;
        for (const KeyTraffic& key : traffic.keys)
            if (const PerOp<double> mean = traffic.meanOf(key.rates); landsOn(placement, key.key.key, node))
                perS += mean[Read] + mean[Write];
        return perS;
    });
}

double backgroundShareOn(const Workload& workload, const Placement& placement, int node) {
    constexpr int hashedRanks = 20000;
    const Zipf zipf(workload.keys, workload.skew);
    double share = 0;
    for (int rank = 1; rank <= std::min(workload.keys, hashedRanks); ++rank)
        share += landsOn(placement, backgroundKey(workload.keyPrefix, rank), node) ? zipf.shareOf(rank) : 0;
    const double tail = workload.keys > hashedRanks ? zipf.shareOf(hashedRanks + 1, workload.keys) : 0;
    const std::vector<double> shares = placement.shares();
    for (int place = 0; place < std::ssize(shares); ++place)
        share +=
            shares[place] > 0 && std::ranges::count(placement.copiesOf(place), node) > 0 ? tail * shares[place] : 0;
    return share;
}

/// Grows the background until the node gets all that was measured, and returns by how much.
double widenBackground(const MeasuredTraffic& traffic, FamilyTraffic& family, const Placement& placement, int node) {
    const double nodesEach = static_cast<double>(placement.shardCount()) / placement.copies();
    family.keys *= nodesEach;
    family.busiestPerS /= nodesEach;
    // A few keys may happen to miss the node, and the others would then be given far more than it had.
    constexpr double minOfItsShare = 0.9;
    if (backgroundShareOn(traffic.shapeOf(family), placement, node) * nodesEach < minOfItsShare) {
        family.keys = std::max(family.keys, KeyTally::keysOfAWholeTable);
        family.busiestPerS = 0;
    }
    const double factor = 1 / backgroundShareOn(traffic.shapeOf(family), placement, node);
    multiplyRates(family.background, {factor, factor});
    family.busiestPerS *= factor;
    return factor;
}

} // namespace

std::string nameOnShard(const Placement& placement, const std::string& name, int shard, std::set<std::string>& taken,
                        bool mayKeep) {
    if (mayKeep && landsOn(placement, name, shard))
        return name;
    constexpr int maxTries = 200'000;
    const std::string_view stem = cutUtf8(name, limits::textBytes - 16);
    for (int number = 2; number < maxTries; ++number) {
        // Redis hashes only the first tag of a name that has one.
        std::string other =
            placement.scatters(name) ? fmt::format("{}~{}", stem, number) : fmt::format("{{{}}}{}", number, stem);
        if (landsOn(placement, other, shard) && taken.insert(other).second)
            return other;
    }
    throw InputError(fmt::format("shard {} owns too few keys to be given the measured traffic", shard));
}

void placeOnPartitions(MeasuredTraffic& traffic, const Settings& settings, ImportNotes& notes) {
    const PlanPtr plan = Planner(settings).plan();
    const Placement& placement = plan->layout().placement();
    const Vocabulary& words = systemOf(settings.cluster.kind).words;
    if (placement.copies() > 1 || !placement.scatters(words.shard))
        throw InputError("traffic by partition number needs a cluster that hashes each key to one shard; choose "
                         "another kind or one copy, or give --keys-are keys");
    std::set<std::string> taken;
    for (KeyTraffic& key : traffic.keys) {
        const int number = partitionNumberOf(key.key.key).value_or(-1);
        if (number < 0)
            throw InputError(cited(key.key.key) + " is not a partition's number; correct or delete its row");
        if (number >= placement.shardCount())
            throw InputError(words.sizePointer, fmt::format("the file has partition {}, so there must be at least {}",
                                                            number, number + 1));
        key.key.key = nameOnShard(placement, fmt::format("{}-{}", words.shard, number), number, taken);
        key.staysHot = true;
    }
    const std::vector<double> shares = placement.shares();
    if (std::ranges::max(shares) < 1.01 * std::ranges::min(shares))
        moveEvenPartToBackground(traffic, placement.shardCount());
    constexpr double keysForAnEvenShard = 10000;
    traffic.families.front().keys = keysForAnEvenShard * placement.shardCount();
    traffic.families.front().busiestPerS = 0;
    notes.push_back(fmt::format(
        "The file gives traffic by {0}, not by key. The rate that every {0} reaches becomes background, and a {0}'s "
        "traffic above that becomes one stand-in key that lands on it. The real keys may be more, or fewer and hotter.",
        words.shard));
}

void keepOnOneNode(MeasuredTraffic& traffic, Settings& settings, ImportNotes& notes) {
    Cluster& cluster = settings.cluster;
    // On a ring, each copy needs a node.
    if (cluster.shards == 1 && compilePlan(settings).table().copies.readReplicas == 1)
        cluster.shards = cluster.replicas;
    const PlanPtr plan = Planner(settings).plan();
    const Placement& placement = plan->layout().placement();
    const Vocabulary& words = systemOf(cluster.kind).words;
    const double readShare = plan->table().isUnavailable() ? 1 : plan->table().shareOfACopy(Read);
    if (placement.shardCount() == 1 && readShare == 1) {
        notes.push_back(fmt::format("The capture shows one node, so the cluster is that one node, with the rates as "
                                    "they were measured. To see its traffic spread out, add {} in the lab.",
                                    words.shards));
        return;
    }
    const int node = measuredNodeOf(traffic, placement);
    std::set<std::string> taken;
    for (const KeyTraffic& key : traffic.keys)
        taken.insert(key.key.key);
    int renamed = 0;
    for (KeyTraffic& key : traffic.keys) {
        renamed += landsOn(placement, key.key.key, node) ? 0 : 1;
        key.key.key = nameOnShard(placement, key.key.key, node, taken);
        multiplyRates(key.rates, {1 / readShare, 1});
    }
    notes.push_back(fmt::format("The capture shows one node, which is {} {} here and keeps its measured load. The hot "
                                "keys of the other nodes are not known.",
                                words.shard, node));
    if (renamed > 0)
        notes.push_back(fmt::format("Keys whose names would land elsewhere in this cluster are renamed so that they "
                                    "stay on that node; there are {}.",
                                    renamed));
    if (readShare < 1)
        notes.push_back(
            fmt::format("That node answers {} of its keys' reads, so the reads are {:.3g} times those measured.",
                        formatPercent(readShare), 1 / readShare));
    double mostFactor = 0;
    for (FamilyTraffic& family : traffic.families) {
        std::string& prefix = family.family.workload.keyPrefix;
        if (!family.hashTag.empty())
            prefix = nameOnShard(placement, prefix, node, taken);
        else if (traffic.allPerS(family.background) > 0 && placement.shardCount() > placement.copies())
            mostFactor = std::max(mostFactor, widenBackground(traffic, family, placement, node));
        const double beforePerS = traffic.allPerS(family.background);
        multiplyRates(family.background, {1 / readShare, 1});
        family.busiestPerS *= beforePerS > 0 ? traffic.allPerS(family.background) / beforePerS : 1;
    }
    if (mostFactor > 0)
        notes.push_back(fmt::format("The other {} are taken to have as much background traffic as that node, so the "
                                    "background is up to {:.3g} times what was measured.",
                                    words.shards, mostFactor));
}

void gatherMonotonicKeys(MeasuredTraffic& traffic, const Settings& settings, ImportNotes& notes) {
    if (!systemOf(settings.cluster.kind).words.hash.empty())
        return;
    for (std::size_t number = 0; number < traffic.families.size(); ++number) {
        FamilyTraffic& family = traffic.families[number];
        if (traffic.allPerS(family.background) == 0)
            continue;
        const HotKey newest{.key = family.family.workload.keyPrefix + "~newest", .timestamp = true};
        traffic.keys.push_back({newest, std::exchange(family.background, RateCurve(traffic.pieces.size())), number});
        notes.push_back(fmt::format("The keys follow the clock, and this store sorts its keys, so the newest are all "
                                    "in one place. {} stands for them.",
                                    cited(newest.key)));
    }
}

} // namespace hotlab
