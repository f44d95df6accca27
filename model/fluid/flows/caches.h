#pragma once

#include "model/fluid/flows/cache.h"
#include "model/fluid/flows/response.h"
#include "model/fluid/routes/route.h"
#include "model/fluid/store/retry_schedule.h"
#include "model/run/handover.h"
#include "model/traffic/key_groups.h"

#include <optional>
#include <span>

namespace hotlab::fluid {

/// What the cache needs to know of a group.
struct CacheClient {
    int keys = 0;
    double readsPerS = 0;           // of all its keys
    double writesPerS = 0;          // that reach the store
    double loadPerFetch = 0;        // seconds of its busiest shard's limit
    std::span<const Leg> legs = {}; // of a fetch
    const RetrySchedule* retries = nullptr;
    const Response* response = nullptr;
};

/// A key's burst that is under way or comes next.
struct Burst {
    std::size_t group = 0;
    double startS = 0;
    double lengthS = 0;
    double cycleS = 0;
    double scatterS = 0; // the standard deviation that jitter gives each cycle
    double queueS = 0;   // for how long after it its queue may last
    int place = 0;       // the one that gets most of it
    bool isHeavy = false;

    double middleS() const { return startS + lengthS / 2; }
};

/// The cache's entries for every group.
class Caches {
public:
    void configure(const Settings& settings, std::span<const KeyGroup> groups, double timeS);

    bool anyOn() const { return !entries_.empty(); }
    bool on(std::size_t group) const { return anyOn() && entries_[group].isOn; }
    /// Whether the first entries are still to expire, or just have.
    bool isYoung(double timeS) const;
    void crash(double shareOfServers);

    /// Starts and ends a single key's bursts. Returns whether its rate at the store has jumped.
    bool turn(std::size_t group, const CacheClient& client, double timeS);
    /// Follows the turns of all keys. Steps end exactly where the heaviest keys' bursts start and end, and near where
    /// the others' do.
    void rankBursts();
    PerHealth<CacheShares> step(std::size_t group, const CacheClient& client, double fromS, double stepS);
    /// The share of its worst second for which a key reads the store, if it does so in bursts.
    std::optional<double> dutyOf(std::size_t group) const;

    void handOver(Handover& handover) const;

    // The bursting keys that have the same TTL make one cycle. Without a TTL, these are of all such keys.
    std::vector<double> burstingTtlsS() const;
    double nextTurnS(double nowS, std::optional<double> ttlS = {}) const;
    /// The longest cycle of any bursting key; 0 without one.
    double cycleS(std::optional<double> ttlS = {}) const;
    /// Whether the first bursting key is about to expire, or none is left.
    bool startsCycle(double timeS, double ttlS) const;
    /// Whether the keys with the heaviest bursts are all in one now.
    bool burstTogether() const;
    void postponeBursts(double byS, double ttlS);
    /// Of the keys with these TTLs, in their order; of very many, only the heaviest.
    std::vector<Burst> burstsOf(std::span<const double> ttlsS) const;
    /// Moves these as far against the first of them as they drift in this span, by which all have been postponed.
    void driftBursts(Span span, std::span<const Burst> bursts);

private:
    struct FamilyCache {
        Cache settings;
        int copies = 1;
        double emptiedAtS = 0;
        bool isRead = false;
    };

    struct Entries {
        std::size_t family = 0;
        bool isOn = false;
        PerHealth<SmoothEntries> smooth = {};
        std::optional<BurstingEntry> bursting = {};
        bool driftedApart = false;
        double weight = 0; // the load of its reads on its busiest shard, with no cache
        int place = 0;     // the busiest
        bool isHeavy = false;
    };
    const FamilyCache& cacheOf(std::size_t group) const { return families_[entries_[group].family]; }
    /// The first bursting key with this TTL, which sets the cycle of the others.
    std::optional<std::size_t> leaderOf(double ttlS) const;
    EntryTraffic trafficOf(std::size_t group, const CacheClient& client, ShardHealth health) const;
    bool burstsVisibly(std::size_t group, const CacheClient& client) const;
    double firstExpiryS(std::size_t group, const CacheClient& client, double timeS) const;
    double scatterS(std::size_t group) const;
    double jitterS(std::size_t group, double timeS) const;
    void bringHeaviestFirst(std::vector<std::size_t>& groups, std::size_t count) const;
    void endPhase(std::size_t group, const CacheClient& client, double timeS);

    std::vector<FamilyCache> families_;
    std::vector<Entries> entries_; // of each group; none while every cache is off
    std::vector<std::size_t> bursting_;
};

} // namespace hotlab::fluid
