#include "model/fluid/caches.h"

#include "model/traffic/bucket.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

/// Each bursting key cuts the steps of all the others.
constexpr std::size_t mostBursting = 16;

} // namespace

void Caches::configure(const Settings& settings, std::size_t groups, double timeS) {
    const Cache& cache = settings.mitigations.cache;
    if (!on() || cache.ttlS == 0 || cache.location != cache_.location || cache.timesEmptied > cache_.timesEmptied) {
        entries_.assign(cache.ttlS > 0 ? groups : 0, {});
        bursting_.clear();
        emptiedAtS_ = timeS;
    }
    const int copies = cache.location == CacheLocation::App ? settings.client.appServers : 1;
    if (copies > copies_)
        for (Entries& entries : entries_)
            for (SmoothEntries& smooth : entries.smooth)
                smooth.lose(1 - static_cast<double>(copies_) / copies);
    cache_ = cache;
    copies_ = copies;
}

void Caches::crash(double shareOfServers) {
    if (cache_.location != CacheLocation::App)
        return;
    for (Entries& entries : entries_)
        for (SmoothEntries& smooth : entries.smooth)
            smooth.lose(shareOfServers);
}

EntryTraffic Caches::trafficOf(const CacheClient& client, ShardHealth health) const {
    const Outlook& outlook = *client.outlook;
    const auto retries = static_cast<double>(client.retries->retries.size());
    // A fetch whose entry could not be written has held up its waiters no longer than a good one.
    const double fillOk = outlook.fetch[health].ok * outlook.cachePutOk;
    const double unread = fillOk < 1 ? (1 - outlook.fetch[health].ok) / (1 - fillOk) : 1;
    const double fetchS = outlook.fetch[health].takesS + cache_.refillMs / 1e3;
    return {.readsPerS = client.readsPerS / (static_cast<double>(client.keys) * copies_),
            .invalidationsPerS = cache_.invalidateOnWrite ? client.writesPerS / client.keys : 0,
            .fetchOk = fillOk,
            .fetchS = fetchS,
            .failedFetchS = std::lerp(fetchS, client.retries->givesUpAfterS(), unread),
            .retries = retries,
            .retryS = retries > 0 ? client.retries->retries.back().afterFirst.meanS() / retries : 0};
}

bool Caches::burstsVisibly(const CacheClient& client) const {
    if (client.keys != 1 || client.readsPerS * client.loadPerFetch < 0.1 || cache_.refill == Refill::Early)
        return false;
    const EntryTraffic traffic = trafficOf(client, Calm);
    const bool isRegular =
        traffic.readsPerS * traffic.fetchOk * cache_.ttlS >= 4 && traffic.invalidationsPerS * cache_.ttlS < 0.2;
    if (!isRegular)
        return false;
    const EntryCycle cycle = entryCycle(cache_, traffic);
    const double fetches = client.readsPerS * cycle.refillS * cycle.missesFetching;
    return fetches >= 4 && fetches * client.loadPerFetch >= std::max(0.01, 0.1 * cycle.refillS);
}

bool Caches::turn(std::size_t group, const CacheClient& client, double timeS) {
    Entries& entries = entries_[group];
    if (!entries.bursting) {
        if (bursting_.size() == mostBursting || entries.driftedApart || !burstsVisibly(client))
            return false;
        const double ttlS = meanTtlS(cache_);
        const double leftS = emptiedAtS_ + ttlS > timeS ? emptiedAtS_ + ttlS - timeS : ttlS / 2;
        entries.bursting.emplace(entries.smooth[Calm].absent() > 0.5 ? timeS : timeS + leftS);
        bursting_.push_back(group);
    }
    BurstingEntry& entry = *entries.bursting;
    if (timeS < entry.phaseEndsS() - instantS)
        return false;
    entries.driftedApart = entry.blurred();
    if (entries.driftedApart || (entry.inBurst() ? client.readsPerS == 0 : !burstsVisibly(client))) {
        entries.smooth[Calm] = SmoothEntries(entries.driftedApart || entry.inBurst() ? 0 : 1);
        entries.bursting.reset();
        std::erase(bursting_, group);
        return true;
    }
    entry.turn(cache_, trafficOf(client, Calm), copies_, timeS);
    return true;
}

PerHealth<CacheShares> Caches::step(std::size_t group, const CacheClient& client, double fromS, double stepS) {
    Entries& entries = entries_[group];
    if (entries.bursting)
        return {entries.bursting->shares(), entries.bursting->shares()};
    const auto stepOf = [&](ShardHealth health) {
        return entries.smooth[health].step(cache_, trafficOf(client, health), fromS - emptiedAtS_, stepS);
    };
    const CacheShares calm = stepOf(Calm);
    if (client.outlook->troubled > 0)
        return {calm, stepOf(Troubled)};
    entries.smooth[Troubled] = entries.smooth[Calm];
    return {calm, calm};
}

std::optional<double> Caches::dutyOf(std::size_t group) const {
    return on() && entries_[group].bursting ? std::optional(entries_[group].bursting->duty()) : std::nullopt;
}

double Caches::nextTurnS() const {
    double soonestS = never;
    for (const std::size_t group : bursting_)
        soonestS = std::min(soonestS, entries_[group].bursting->phaseEndsS());
    return soonestS;
}

double Caches::cycleS() const {
    double longestS = 0;
    for (const std::size_t group : bursting_)
        longestS = std::max({longestS, meanTtlS(cache_), entries_[group].bursting->cycleS()});
    return longestS;
}

bool Caches::startsCycle(double timeS) const {
    if (bursting_.empty())
        return true;
    const BurstingEntry& first = *entries_[bursting_.front()].bursting;
    return !first.inBurst() && first.phaseEndsS() <= timeS + instantS;
}

void Caches::postponeBursts(double byS) {
    for (const std::size_t group : bursting_)
        entries_[group].bursting->postpone(byS);
}

} // namespace hotlab::fluid
