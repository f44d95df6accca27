#pragma once

#include "model/plan/plan.h"
#include "model/run/distributions.h"
#include "model/traffic/key_names.h"

#include <algorithm>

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

    PerOp<double> ofBoth(Name name) const { return {(*this)(name, Read), (*this)(name, Write)}; }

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
    HoppingRetried = 12,
    Variance = 14, // that counting single requests gives the load; 0 where rates were moved
    Failed = 16,
    WaitS,   // in its backlog
    ByBytes, // the seconds in which its load was of bytes
    ByLock,  // or of a lock
    Count
};

/// A lock that is this near to a shard's load is what causes it, since its waiters fill the pool.
constexpr double causingShare = 0.8;

/// The load on a limit of a whole tier.
enum class OfLimit : std::uint8_t { Load, RetriedLoad, Variance, Count };

enum class OfTraffic : std::uint8_t {
    Asked = 0,
    Failed = 2, // timed out, throttled or refused. A write that is lost after its acknowledgement has not failed.
    Sent = 4,   // first attempts, every leg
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
    ExpiredWrites,  // those of the lost ones that outlived a log's retention
    RepeatedWrites, // applied again by a retry
    MeteredUnits,
    PrepaidUnits = MeteredUnits + 2,
    Count = PrepaidUnits + 2
};

using ShardList = std::shared_ptr<const std::vector<std::uint16_t>>;

/// The traffic of one Source.
struct TrafficTally {
    Sums<OfTraffic> sums;
    PerOp<Mixture> latency;
    std::vector<ShardList> reached;
    bool hops = false;
    bool reachedAll = false;

    /// All but the sums.
    void addLists(const TrafficTally& other, double weight);
    void noteReached(const ShardList& shards);
};

/// A stored name whose traffic alone takes a shard past 80% of its limit.
struct HotName {                      // NOLINT(bugprone-exception-escape): one list of copies always fits in another
    std::optional<std::size_t> group; // none for an index's name
    std::string name;
    Copies shards;
    double load = 0; // in its worst second
    Op mostly = Write;
    bool inBursts = false;
    bool byLock = false;
    bool moves = false;       // a bucket or a timestamp takes its heat from shard to shard
    bool isDivisible = false; // a split may cut through its items
    std::size_t family = 0;
    TierIndex tier = Table;

    int shard() const { return shards.front(); }
    bool isOnServerOf(int other, const Leaders& leaders) const {
        return std::ranges::any_of(shards, [&](int own) { return leaders.of(own) == leaders.of(other); });
    }
};

/// The attempts that one token bucket refused.
struct Refusals {
    std::string_view reason; // the system's name for it
    TierIndex tier = Table;
    Scope scope = Scope::Shard;
    double count = 0;
    Op op = Write;
};

struct TierTally {
    std::vector<Sums<OfShard>> shards; // none while the tier does not exist
    PerOp<Sums<OfLimit>> whole;
    PerOp<double> units{}; // that were consumed
    bool hops = false;     // all its names keep moving
};

/// What a stretch of steps added up to.
struct Tally {
    double seconds = 0;
    std::vector<TierTally> tiers;
    std::vector<TrafficTally> traffic; // of each Source and last, where there can be indexes, of their queries
    std::size_t hotKeys = 0;
    std::vector<GroupLoads> groups;
    std::vector<Sums<OfGroup>> flows;
    Sums<OfCluster> cluster;
    std::vector<HotName> hotNames;
    std::vector<Refusals> refusals;

    /// Nothing yet, for as many keys and tiers as the scenario has.
    static Tally blankFor(const Scenario& scenario);
    Tally blank() const;
    /// Back to nothing, but keeps its memory.
    void clear();
    void add(const Tally& other, double weight);
    /// Without the latencies, the shards that were reached and the hot names.
    void addSums(const Tally& other, double weight);
    /// Keeps the worst of each group, for a few groups.
    void noteHotName(const HotName& name);
    std::span<const TrafficTally> ofHotKeys() const { return std::span(traffic).first(hotKeys); }
    /// With the queries of indexes.
    std::span<const TrafficTally> ofBackgrounds() const { return std::span(traffic).subspan(hotKeys); }
    /// Of a hot key's requests, those that its cap or block refused. They count among its failed ones.
    double refusedOf(std::size_t key, Op op) const {
        return key < hotKeys ? flows[key](OfGroup::Asked, op) - flows[key](OfGroup::Admitted, op) : 0;
    }
    /// Each asks so many names.
    void noteIndexQueries(double asked, double names);
    void noteRefusals(const Refusals& more);
    /// A sample sees hopping names on a few shards. Over the time that it stands for, they visit all by their shares.
    void evenOutHopping(const Layout& layout);
};

/// Of several sources together, without their latencies.
Sums<OfTraffic> sumOf(std::span<const TrafficTally> traffic);
/// That of all keys.
Sums<OfTraffic> allTraffic(const Tally& tally);
/// What following every request costs: the attempts at the shards, and the requests that never get there.
double attemptsIn(const Tally& tally);

} // namespace hotlab
