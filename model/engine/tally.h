#pragma once

#include "model/capacity/capacity.h"
#include "model/engine/latency_laws.h"
#include "model/traffic/key_names.h"

namespace hotlab {

/// Figures that add up over time, under the names of an enum that ends in Count.
template <typename Name>
class Sums {
public:
    double& operator[](Name name) { return values_[static_cast<std::size_t>(name)]; }
    double operator[](Name name) const { return values_[static_cast<std::size_t>(name)]; }
    /// For a pair of names: the one for reads, then the one for writes.
    double& operator()(Name name, std::size_t offset) { return values_[static_cast<std::size_t>(name) + offset]; }
    double operator()(Name name, std::size_t offset) const { return values_[static_cast<std::size_t>(name) + offset]; }

    void add(const Sums& other, double weight) {
        for (std::size_t i = 0; i < values_.size(); ++i)
            values_[i] += other.values_[i] * weight;
    }

private:
    std::array<double, static_cast<std::size_t>(Name::Count)> values_{};
};

// Requests are counted; loads and other levels are multiplied by the seconds that they lasted.

enum class OfShard : std::uint8_t {
    Requests = 0,
    Load = 2,
    HoppingLoad = 4,
    Admitted = 6, // load
    HoppingAdmitted = 8,
    RetriedLoad = 10,
    Failed = 12,
    Count
};

enum class OfTraffic : std::uint8_t {
    Asked = 0,
    Failed = 2,
    Sent = 4, // first attempts, every leg
    Refused = 6,
    Hits,
    ReadsAtStore,
    StaleReads,
    ReadCalls,
    FanOut,
    Stored, // writes that the store took
    Count
};

/// The points on the way of a group's requests.
enum class OfGroup : std::uint8_t {
    Asked = 0,
    Admitted = 2,   // by its cap or block
    Passed = 4,     // by the cache and the flush
    CacheEntry = 6, // where that is in the cluster
    Count = 8
};

enum class OfCluster : std::uint8_t {
    Sent = 0,
    Served = 2,
    FirstAttempts,
    Retries,
    Unflushed,
    LostWrites,
    UsdPerMonth,
    Units,
    TableLoad = Units + ResourceCount,
    Throttled = TableLoad + ResourceCount,
    Count = Throttled + ResourceCount * throttleCount
};

/// One hot key's traffic, or all the background's.
struct TrafficTally {
    Sums<OfTraffic> sums;
    PerOp<Mixture> latency;
    std::vector<std::shared_ptr<const std::vector<std::uint16_t>>> reached;
    bool hops = false;
    bool reachedAll = false;

    void add(const TrafficTally& other, double weight);
};

/// A stored name whose traffic alone takes a shard past 80% of its limit.
struct HotName {
    std::optional<std::size_t> group; // none for the global index's
    std::string name;
    int shard = 0;
    double load = 0; // in its worst second
    Op mostly = Write;
    bool inBursts = false;

    /// Whether a split may cut through its items.
    bool isCollection(const Workload& workload) const {
        return group && (*group < workload.hotKeys.size() ? workload.dataOf(workload.hotKeys[*group])
                                                          : workload.data) == Data::Collection;
    }
};

/// What a stretch of steps added up to.
struct Tally {
    double seconds = 0;
    std::vector<Sums<OfShard>> shards;
    std::vector<double> indexLoads;
    std::vector<TrafficTally> traffic; // the hot keys, then the background
    std::vector<GroupLoads> groups;
    std::vector<Sums<OfGroup>> flows;
    Sums<OfCluster> cluster;
    std::vector<HotName> hotNames;
    bool indexHops = false;

    /// Nothing yet, for as many keys as this.
    Tally blank() const;
    void add(const Tally& other, double weight);
    /// Keeps the worst of each group, for a few groups.
    void noteHotName(const HotName& name);
    /// A sample sees hopping names on a few shards. Over the time that it stands for, they visit all by their shares.
    void evenOutHopping(const Layout& layout);
};

} // namespace hotlab
