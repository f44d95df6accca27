#include "model/fluid/caches.h"

#include "model/traffic/bucket.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

/// Each of these keys' bursts cuts the steps of all the others.
constexpr std::size_t mostHeavyKeys = 4;
/// Other keys' bursts cut steps only at multiples of this, and are averaged within a step.
constexpr double burstGridS = 0.1;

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

/// Jitter parts the keys' expiries. The first key sets the cycle, so it keeps to the mean.
double Caches::jitterS(std::size_t group, double timeS) const {
    if (copies_ > 1 || bursting_.empty() || group == bursting_.front())
        return 0;
    const std::uint64_t bits =
        mixedBits(mixedBits(group) + static_cast<std::uint64_t>(periodAt(timeS, meanTtlS(cache_))));
    return cache_.ttlS * cache_.jitterShare * (std::ldexp(static_cast<double>(bits), -64) - 0.5);
}

/// Entries are first filled together, and each then keeps to a cycle of its own length.
double Caches::firstExpiryS(std::size_t group, const CacheClient& client, double timeS) const {
    if (entries_[group].smooth[Calm].absent() > 0.5)
        return timeS;
    const EntryCycle cycle = entryCycle(cache_, trafficOf(client, Calm));
    const double cycleS = cycle.refillS + cycle.presentS;
    return timeS + std::max(0.0, cycleS - std::fmod(timeS - emptiedAtS_, cycleS) + jitterS(group, timeS));
}

void Caches::endPhase(std::size_t group, const CacheClient& client, double timeS) {
    Entries& entries = entries_[group];
    BurstingEntry& entry = *entries.bursting;
    entries.driftedApart = entry.blurred();
    if (entries.driftedApart || (entry.inBurst() ? client.readsPerS == 0 : !burstsVisibly(client))) {
        entries.smooth[Calm] = SmoothEntries(entries.driftedApart || entry.inBurst() ? 0 : 1);
        entries.bursting.reset();
        std::erase(bursting_, group);
        return;
    }
    entry.turn(cache_, trafficOf(client, Calm), copies_, timeS);
    if (!entry.inBurst())
        entry.postpone(std::max(jitterS(group, timeS), (timeS - entry.phaseEndsS()) / 2));
}

bool Caches::turn(std::size_t group, const CacheClient& client, double timeS) {
    Entries& entries = entries_[group];
    entries.weight = client.readsPerS * client.loadPerFetch;
    if (!entries.bursting) {
        if (entries.driftedApart || !burstsVisibly(client))
            return false;
        entries.bursting.emplace(firstExpiryS(group, client, timeS));
        bursting_.push_back(group);
    }
    if (timeS < entries.bursting->phaseEndsS() - instantS)
        return false;
    endPhase(group, client, timeS);
    return true;
}

void Caches::rankBursts() {
    std::vector<std::size_t> ranked = bursting_;
    const auto lightest = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(mostHeavyKeys, ranked.size()));
    std::ranges::nth_element(ranked, lightest, {}, [this](std::size_t group) {
        return std::pair{-entries_[group].weight, group};
    });
    for (std::size_t rank = 0; rank < ranked.size(); ++rank)
        entries_[ranked[rank]].isHeavy = rank < mostHeavyKeys || ranked[rank] == bursting_.front();
}

PerHealth<CacheShares> Caches::step(std::size_t group, const CacheClient& client, double fromS, double stepS) {
    Entries& entries = entries_[group];
    if (entries.bursting) {
        CacheShares mean{0, 0};
        const double toS = fromS + stepS;
        for (double timeS = fromS; entries.bursting && timeS < toS;) {
            const double endS = entries.bursting->phaseEndsS();
            const double untilS = endS < toS - instantS ? std::max(timeS, endS) : toS;
            const double part = (untilS - std::exchange(timeS, untilS)) / (toS - fromS);
            mean = {mean.missing + part * entries.bursting->shares().missing,
                    mean.fetching + part * entries.bursting->shares().fetching};
            if (timeS < toS)
                endPhase(group, client, timeS);
        }
        return {mean, mean};
    }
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

double Caches::nextTurnS(double nowS) const {
    double soonestS = never;
    for (const std::size_t group : bursting_) {
        const double endS = entries_[group].bursting->phaseEndsS();
        const double onGridS = std::max(nextPeriodS(endS, burstGridS) - burstGridS, nextPeriodS(nowS, burstGridS));
        soonestS = std::min(soonestS, entries_[group].isHeavy ? endS : onGridS);
    }
    return soonestS;
}

void Caches::handOver(Handover& handover) const {
    handover.cacheEmptiedAtS = emptiedAtS_;
    for (const Entries& entries : entries_) {
        Handover::Entries& its = handover.cache.emplace_back(Handover::Entries{1 - entries.smooth[Calm].absent()});
        if (entries.bursting && entries.bursting->inBurst())
            its.presentShare = 1 - entries.bursting->shares().missing;
        else if (entries.bursting) // app servers' own entries have drifted apart, so they have no one time
            its = {1, copies_ == 1 ? std::optional(entries.bursting->phaseEndsS()) : std::nullopt};
    }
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
