#pragma once

#include "model/fluid/cache.h"
#include "model/fluid/outlook.h"
#include "model/fluid/retry_schedule.h"
#include "model/run/handover.h"

#include <optional>
#include <span>

namespace hotlab::fluid {

/// What the cache needs to know of a group.
struct CacheClient {
    int keys = 0;
    double readsPerS = 0;    // of all its keys
    double writesPerS = 0;   // that reach the store
    double loadPerFetch = 0; // seconds of its busiest shard's limit
    const RetrySchedule* retries = nullptr;
    const Outlook* outlook = nullptr;
};

/// The cache's entries for every group.
class Caches {
public:
    void configure(const Settings& settings, std::size_t groups, double timeS);
    bool on() const { return cache_.ttlS > 0; }
    /// Whether the first entries are still to expire, or just have.
    bool isYoung(double timeS) const { return on() && timeS < emptiedAtS_ + 1.5 * cache_.ttlS; }
    void crash(double shareOfServers);

    /// Starts and ends a single key's bursts. Returns whether its rate at the store has jumped.
    bool turn(std::size_t group, const CacheClient& client, double timeS);
    /// Follows the turns of all keys. Steps end exactly where the heaviest keys' bursts start and end, and near where
    /// the others' do.
    void rankBursts();
    PerHealth<CacheShares> step(std::size_t group, const CacheClient& client, double fromS, double stepS);
    /// The share of its worst second for which a key reads the store, if it does so in bursts.
    std::optional<double> dutyOf(std::size_t group) const;

    double nextTurnS(double nowS) const;
    void handOver(Handover& handover) const;
    /// The longest cycle of any bursting key; 0 without one.
    double cycleS() const;
    /// Whether the first bursting key is about to expire, or none is left.
    bool startsCycle(double timeS) const;
    void postponeBursts(double byS);

private:
    struct Entries {
        PerHealth<SmoothEntries> smooth;
        std::optional<BurstingEntry> bursting;
        bool driftedApart = false;
        double weight = 0; // the load of its reads on its busiest shard, with no cache
        bool isHeavy = false;
    };
    EntryTraffic trafficOf(const CacheClient& client, ShardHealth health) const;
    bool burstsVisibly(const CacheClient& client) const;
    double firstExpiryS(std::size_t group, const CacheClient& client, double timeS) const;
    double jitterS(std::size_t group, double timeS) const;
    void endPhase(std::size_t group, const CacheClient& client, double timeS);

    Cache cache_;
    int copies_ = 1;
    double emptiedAtS_ = 0;
    std::vector<Entries> entries_;
    std::vector<std::size_t> bursting_;
};

} // namespace hotlab::fluid
