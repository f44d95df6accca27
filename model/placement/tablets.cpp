#include "model/base/zipf.h"
#include "model/placement/even_owners.h"
#include "model/placement/halving.h"
#include "model/placement/placements.h"

#include <algorithm>
#include <map>
#include <utility>

namespace hotlab {
namespace {

/// Each tablet's first row, and its node. The first starts at the empty name.
using TabletMap = std::map<std::string, int, std::less<>>;
/// A sample of the background keys, in sorted order. Each stands for the same amount of traffic.
using KeySamples = std::vector<std::string>;

/// A sample of one family's background keys from a rank on, in the order of their ranks.
class RankedSample {
public:
    /// `part` is its share of a full sample.
    RankedSample(const Workload& workload, int firstRank, int nodes, double part = 1)
        : prefix_(workload.keyPrefix), zipf_(workload.keys, workload.skew), head_(zipf_.shareOf(1, firstRank - 1)),
          size_(static_cast<int>(std::ceil(part * std::clamp(256 * nodes, 4096, 65536)))) {}

    int size() const { return size_; }
    std::string key(int i) const {
        return backgroundKey(prefix_, zipf_.rankAt(head_ + (1 - head_) * (i + 0.5) / size_));
    }

private:
    std::string_view prefix_;
    Zipf zipf_;
    double head_;
    int size_;
};

/// Of all families, by their background traffic or, if there is none, evenly.
KeySamples sampleKeys(std::span<const Family> families, int nodes) {
    double allPerS = 0;
    for (const Family& family : families)
        allPerS += family.workload.readsPerS + family.workload.writesPerS;
    KeySamples samples;
    for (const Family& family : families) {
        const Workload& workload = family.workload;
        const double part = allPerS > 0 ? (workload.readsPerS + workload.writesPerS) / allPerS
                                        : 1 / static_cast<double>(families.size());
        const RankedSample sample(workload, 1, nodes, part);
        for (int i = 0; i < sample.size(); ++i)
            samples.push_back(sample.key(i));
    }
    // The ranks with the same number of digits are in order already, so a few merges sort them all.
    for (auto sorted = samples.begin(); sorted != samples.end();) {
        const auto next = std::is_sorted_until(sorted, samples.end());
        std::inplace_merge(samples.begin(), std::exchange(sorted, next), next);
    }
    return samples;
}

std::vector<std::string> evenCutsOf(const KeySamples& samples, int nodes) {
    std::vector<std::string> cuts;
    auto sample = samples.begin();
    for (int node = 1; node < nodes; ++node) {
        const std::ptrdiff_t fairSamples = std::max<std::ptrdiff_t>(1, (samples.end() - sample) / (nodes - node + 1));
        sample = std::upper_bound(sample, samples.end(), sample[fairSamples - 1]);
        if (sample == samples.end())
            break;
        cuts.push_back(*sample);
    }
    return cuts;
}

int nodeOf(const TabletMap& tablets, std::string_view name) {
    return std::prev(tablets.upper_bound(name))->second;
}

class Tablets final : public Placement {
public:
    Tablets(TabletMap tablets, int nodes, std::shared_ptr<const KeySamples> samples)
        : tablets_(std::move(tablets)), nodes_(nodes), samples_(std::move(samples)) {}

    int shardCount() const override { return nodes_; }
    int placeOf(std::string_view name) const override { return nodeOf(tablets_, name); }
    bool scatters(std::string_view /*name*/) const override { return false; }
    std::vector<double> shares() const override { return sharesOfOwners(ownersOf(*samples_), nodes_); }
    std::vector<double> tailShares(const Workload& workload, int firstRank) const override {
        return sharesOfOwners(ownersOf(RankedSample(workload, firstRank, nodes_)), nodes_);
    }
    std::string hashOf(std::string_view /*name*/) const override { return {}; }

    std::string splitBefore(std::string_view name) const override {
        return std::prev(tablets_.upper_bound(name))->first;
    }

    // Names have no width, so each tablet is drawn as wide as the others.
    std::vector<Arc> arcs() const override {
        std::vector<Arc> arcs;
        const double width = 1 / static_cast<double>(tablets_.size());
        for (const auto& [start, node] : tablets_) {
            const double from = width * static_cast<double>(arcs.size());
            arcs.push_back({from, from + width, node});
        }
        return arcs;
    }
    double positionOf(std::string_view name) const override {
        const auto upTo = static_cast<double>(std::distance(tablets_.begin(), tablets_.upper_bound(name)));
        return (upTo - 0.5) / static_cast<double>(tablets_.size());
    }

    /// Background tablets even out over the nodes. Any other stays, unless its node has left.
    PlacementPtr changedTo(const Cluster& cluster, const Checkpoint& /*checkpoint*/) const override {
        if (cluster.shards == nodes_)
            return {};
        TabletMap tablets = tablets_;
        const KeySamples& samples = *samples_;
        tablets.try_emplace(samples.back() + "~", placeOf(samples.back() + "~"));
        const std::vector<int> owners = rebalanced(ownersOf(samples), cluster.shards);
        tablets.erase(tablets.lower_bound(samples.front()), tablets.upper_bound(samples.back()));
        for (std::size_t i = 0; i < samples.size(); ++i)
            if (i == 0 || owners[i] != owners[i - 1])
                tablets[samples[i]] = owners[i];
        for (auto& [start, node] : tablets)
            node %= cluster.shards;
        return std::make_shared<Tablets>(std::move(tablets), cluster.shards, samples_);
    }

    PlacementPtr split(std::span<const HotShard> hot, std::span<const double> loadsNow) const override {
        TabletMap tablets = tablets_;
        std::vector<double> loads(loadsNow.begin(), loadsNow.end());
        for (const HotShard& shard : hot)
            shed(shard, tablets, loads);
        return tablets == tablets_ ? nullptr : std::make_shared<Tablets>(std::move(tablets), nodes_, samples_);
    }

private:
    std::vector<int> ownersOf(const KeySamples& samples) const {
        std::vector<int> owners;
        for (auto tablet = tablets_.begin(); tablet != tablets_.end(); ++tablet)
            owners.resize(owners.size() + samplesIn(samples, tablet).size(), tablet->second);
        return owners;
    }

    /// Keys of one length are in order, so it only looks for where each run of them leaves its tablet.
    std::vector<int> ownersOf(const RankedSample& sample) const {
        std::vector<int> owners;
        for (int last = 0; last < sample.size(); ++last) {
            const std::string first = sample.key(last);
            const auto next = tablets_.upper_bound(first);
            const auto isInTheRun = [&](int i) {
                const std::string key = i < sample.size() ? sample.key(i) : "";
                return key.size() == first.size() && (next == tablets_.end() || key < next->first);
            };
            int stride = 1;
            for (; isInTheRun(last + stride); stride *= 2)
                last += stride;
            while ((stride /= 2) > 0)
                last += isInTheRun(last + stride) ? stride : 0;
            owners.resize(last + 1, std::prev(next)->second);
        }
        return owners;
    }

    std::span<const std::string> samplesIn(const KeySamples& samples, TabletMap::const_iterator tablet) const {
        const auto next = std::next(tablet);
        return {std::ranges::lower_bound(samples, tablet->first),
                next == tablets_.end() ? samples.end() : std::ranges::lower_bound(samples, next->first)};
    }

    struct Row {
        std::string_view name;
        double load = 0;
    };

    /// In sorted order, each once.
    std::vector<Row> rowsOf(const HotShard& shard) const {
        std::vector<Row> all;
        for (auto tablet = tablets_.begin(); tablet != tablets_.end(); ++tablet)
            if (tablet->second == shard.shard)
                for (const std::string& sample : samplesIn(*samples_, tablet))
                    all.push_back({sample});
        const std::ptrdiff_t samples = std::ssize(all);
        for (Row& sample : all)
            sample.load = shard.otherLoad / static_cast<double>(samples);
        for (const WeightedName& name : shard.names)
            all.push_back({name.name, name.load});
        std::ranges::stable_sort(all.begin() + samples, all.end(), {}, &Row::name);
        std::ranges::inplace_merge(all, all.begin() + samples, {}, &Row::name);
        std::vector<Row> rows;
        for (const Row& row : all)
            if (rows.empty() || rows.back().name != row.name)
                rows.push_back(row);
            else
                rows.back().load += row.load;
        return rows;
    }

    /// Cuts a node's rows where their load halves, and moves the lighter side to the coolest node if that helps.
    void shed(const HotShard& shard, TabletMap& tablets, std::vector<double>& loads) const {
        const std::vector<Row> rows = rowsOf(shard);
        std::vector<Piece> pieces;
        double total = 0;
        for (const auto& [name, load] : rows) {
            pieces.push_back({load});
            total += load;
        }
        const std::optional<Halving> cut = halve(pieces);
        if (!cut)
            return;
        const auto coolest = static_cast<int>(std::ranges::min_element(loads) - loads.begin());
        const double moved = std::min(cut->loadBefore, total - cut->loadBefore);
        if (loads[coolest] + moved >= loads[shard.shard])
            return;
        const std::string row(rows[cut->piece].name);
        tablets.try_emplace(row, shard.shard);
        for (auto& [start, node] : tablets)
            if (node == shard.shard && nodeOf(tablets_, start) == node && (start < row) == (moved == cut->loadBefore))
                node = coolest;
        loads[coolest] += moved;
        loads[shard.shard] -= moved;
    }

    TabletMap tablets_;
    int nodes_;
    std::shared_ptr<const KeySamples> samples_;
};

} // namespace

std::vector<std::string> evenSplitKeys(const Settings& settings) {
    return evenCutsOf(sampleKeys(settings.families, settings.cluster.shards), settings.cluster.shards);
}

// Assumed: a table that is not new has run long enough for its background traffic, and any prefixes that it starts
// with, to have been split evenly over the nodes.
PlacementPtr sortedTablets(const Settings& settings) {
    const int nodes = settings.cluster.shards;
    const auto samples = std::make_shared<const KeySamples>(sampleKeys(settings.families, nodes));
    TabletMap tablets{{"", 0}};
    if (settings.cluster.newTable) {
        for (const std::string& key : settings.cluster.presplitKeys)
            tablets.try_emplace(key, static_cast<int>(tablets.size() % nodes));
        return std::make_shared<Tablets>(std::move(tablets), nodes, samples);
    }
    for (const std::string& key : evenCutsOf(*samples, nodes))
        tablets.emplace(key, static_cast<int>(tablets.size()));
    std::vector<std::string> cuts = settings.cluster.presplitKeys;
    for (const Family& family : settings.families) {
        const Salt& salt = family.mitigations.salt;
        for (int i = 0; salt.position == SaltPosition::Prefix && salt.n > 1 && i < salt.n; ++i)
            cuts.push_back(std::to_string(i) + salt.separator);
    }
    if (!cuts.empty())
        tablets.try_emplace(samples->front(), 0);
    for (std::size_t i = 0; i < cuts.size(); ++i)
        tablets[cuts[i]] = static_cast<int>(i % nodes);
    return std::make_shared<Tablets>(std::move(tablets), nodes, samples);
}

} // namespace hotlab
