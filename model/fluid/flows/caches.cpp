#include "model/fluid/flows/caches.h"

#include "model/traffic/bucket.h"

#include <algorithm>

namespace hotlab::fluid {
namespace {

/// Each of these keys' bursts cuts the steps of all the others.
constexpr std::size_t mostHeavyKeys = 4;
/// Other keys' bursts cut steps only at multiples of this, and are averaged within a step.
constexpr double burstGridS = 0.1;
/// Every two of these keys may be followed until they meet.
constexpr std::size_t mostFollowedKeys = 32;

/// Uniform with variance 1, and always the same for one key in one period.
double unitNoise(std::size_t group, std::int64_t period) {
    const std::uint64_t bits = mixedBits(mixedBits(group) + static_cast<std::uint64_t>(period));
    return std::sqrt(12.0) * (std::ldexp(static_cast<double>(bits), -64) - 0.5);
}

} // namespace

void Caches::configure(const Settings& settings, std::span<const KeyGroup> groups, double timeS) {
    families_.resize(settings.families.size());
    const std::vector<FamilyCache> before = families_;
    std::vector<bool> emptied;
    for (FamilyCache& now : families_) {
        const Cache was = std::exchange(now.settings, settings.families[emptied.size()].mitigations.cache);
        const Cache& is = now.settings;
        emptied.push_back(startsEmpty(was, is));
        now.isRead = false;
        now.copies = is.location == CacheLocation::App ? settings.client.appServers : 1;
        now.emptiedAtS = emptied.back() ? timeS : now.emptiedAtS;
    }
    std::erase_if(bursting_, [&](std::size_t group) { return emptied[groups[group].family]; });
    entries_.resize(std::ranges::any_of(groups, &KeyGroup::cached) ? groups.size() : 0);
    for (std::size_t group = 0; group < entries_.size(); ++group) {
        const std::size_t family = groups[group].family;
        if (emptied[family] || !entries_[group].isOn)
            entries_[group] = {family, groups[group].cached};
        families_[family].isRead |= groups[group].cached && groups[group].askedPerS[Read] > 0;
        if (families_[family].copies > before[family].copies)
            for (SmoothEntries& smooth : entries_[group].smooth)
                smooth.lose(1 - static_cast<double>(before[family].copies) / families_[family].copies);
    }
}

bool Caches::isYoung(double timeS) const {
    return anyOn() && std::ranges::any_of(families_, [timeS](const FamilyCache& cache) {
               return timeS <
                      cache.emptiedAtS + (cache.isRead ? cache.settings.warmUpS : 0) + 1.5 * cache.settings.ttlS;
           });
}

void Caches::crash(double shareOfServers) {
    for (Entries& entries : entries_)
        if (families_[entries.family].settings.location == CacheLocation::App)
            for (SmoothEntries& smooth : entries.smooth)
                smooth.lose(shareOfServers);
}

std::optional<std::size_t> Caches::leaderOf(double ttlS) const {
    const auto first =
        std::ranges::find(bursting_, ttlS, [this](std::size_t group) { return cacheOf(group).settings.ttlS; });
    return first == bursting_.end() ? std::nullopt : std::optional(*first);
}

EntryTraffic Caches::trafficOf(std::size_t group, const CacheClient& client, ShardHealth health) const {
    const auto& [cache, copies, emptiedAtS, isRead] = cacheOf(group);
    const Response& response = *client.response;
    const auto retries = static_cast<double>(client.retries->retries.size());
    // A fetch whose entry could not be written has held up its waiters no longer than a good one.
    const double fillOk = response.fetch[health].ok * response.cachePutOk;
    const double unread = fillOk < 1 ? (1 - response.fetch[health].ok) / (1 - fillOk) : 1;
    const double fetchS = response.fetch[health].takesS + cache.refillMs / 1e3;
    return {.readsPerS = client.readsPerS / (static_cast<double>(client.keys) * copies),
            .invalidationsPerS = cache.invalidateOnWrite ? client.writesPerS / client.keys : 0,
            .fetchOk = fillOk,
            .fetchS = fetchS,
            .failedFetchS = std::lerp(fetchS, client.retries->givesUpAfterS(), unread),
            .retries = retries,
            .retryS = retries > 0 ? client.retries->retries.back().afterFirst.meanS() / retries : 0};
}

bool Caches::burstsVisibly(std::size_t group, const CacheClient& client) const {
    const Cache& cache = cacheOf(group).settings;
    if (client.keys != 1 || client.readsPerS * client.loadPerFetch < 0.1 || cache.refill == Refill::Early)
        return false;
    const EntryTraffic traffic = trafficOf(group, client, Calm);
    const bool isRegular =
        traffic.readsPerS * traffic.fetchOk * cache.ttlS >= 4 && traffic.invalidationsPerS * cache.ttlS < 0.2;
    if (!isRegular)
        return false;
    const EntryCycle cycle = entryCycle(cache, traffic);
    const double fetches = client.readsPerS * cycle.refillS * cycle.missesFetching;
    return fetches >= 4 && fetches * client.loadPerFetch >= std::max(0.01, 0.1 * cycle.refillS);
}

/// Jitter parts the keys' expiries. The first key sets the cycle, so it keeps to the mean, and its jitter moves the
/// others instead.
double Caches::scatterS(std::size_t group) const {
    const Cache& cache = cacheOf(group).settings;
    const std::size_t leader = leaderOf(cache.ttlS).value_or(group);
    if (cacheOf(group).copies > 1 || leader == group)
        return 0;
    return cache.ttlS * std::max(cache.jitterShare, cacheOf(leader).settings.jitterShare) / std::sqrt(12.0);
}

double Caches::jitterS(std::size_t group, double timeS) const {
    return scatterS(group) * unitNoise(group, periodAt(timeS, meanTtlS(cacheOf(group).settings)));
}

/// Entries are first filled together, and each then keeps to a cycle of its own length.
double Caches::firstExpiryS(std::size_t group, const CacheClient& client, double timeS) const {
    if (entries_[group].smooth[Calm].absent() > 0.5)
        return timeS;
    const EntryCycle cycle = entryCycle(cacheOf(group).settings, trafficOf(group, client, Calm));
    const double cycleS = cycle.refillS + cycle.presentS;
    return timeS + std::max(0.0, cycleS - std::fmod(timeS - cacheOf(group).emptiedAtS, cycleS) + jitterS(group, timeS));
}

void Caches::endPhase(std::size_t group, const CacheClient& client, double timeS) {
    Entries& entries = entries_[group];
    BurstingEntry& entry = *entries.bursting;
    entries.driftedApart = entry.blurred();
    if (entries.driftedApart || (entry.inBurst() ? client.readsPerS == 0 : !burstsVisibly(group, client))) {
        entries.smooth[Calm] = SmoothEntries(entries.driftedApart || entry.inBurst() ? 0 : 1);
        entries.bursting.reset();
        std::erase(bursting_, group);
        return;
    }
    if (!client.legs.empty())
        entries.place = std::ranges::max(client.legs, {}, &Leg::share).place;
    entry.turn(cacheOf(group).settings, trafficOf(group, client, Calm), cacheOf(group).copies, timeS);
    if (!entry.inBurst())
        entry.postpone(std::max(jitterS(group, timeS), (timeS - entry.phaseEndsS()) / 2));
}

bool Caches::turn(std::size_t group, const CacheClient& client, double timeS) {
    Entries& entries = entries_[group];
    entries.weight = client.readsPerS * client.loadPerFetch;
    if (!entries.bursting) {
        if (entries.driftedApart || !burstsVisibly(group, client))
            return false;
        entries.bursting.emplace(firstExpiryS(group, client, timeS));
        bursting_.push_back(group);
    }
    if (timeS < entries.bursting->phaseEndsS() - instantS)
        return false;
    endPhase(group, client, timeS);
    return true;
}

void Caches::bringHeaviestFirst(std::vector<std::size_t>& groups, std::size_t count) const {
    const auto lightest = groups.begin() + static_cast<std::ptrdiff_t>(std::min(count, groups.size()));
    std::ranges::nth_element(groups, lightest, {}, [this](std::size_t group) {
        return std::pair{-entries_[group].weight, group};
    });
}

void Caches::rankBursts() {
    std::vector<std::size_t> ranked = bursting_;
    bringHeaviestFirst(ranked, mostHeavyKeys);
    for (std::size_t rank = 0; rank < ranked.size(); ++rank)
        entries_[ranked[rank]].isHeavy =
            rank < mostHeavyKeys || ranked[rank] == leaderOf(cacheOf(ranked[rank]).settings.ttlS);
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
        return entries.smooth[health].step(cacheOf(group).settings, trafficOf(group, client, health),
                                           fromS - cacheOf(group).emptiedAtS, stepS);
    };
    const CacheShares calm = stepOf(Calm);
    if (client.response->troubled > 0)
        return {calm, stepOf(Troubled)};
    entries.smooth[Troubled] = entries.smooth[Calm];
    return {calm, calm};
}

std::optional<double> Caches::dutyOf(std::size_t group) const {
    return anyOn() && entries_[group].bursting ? std::optional(entries_[group].bursting->duty()) : std::nullopt;
}

std::vector<double> Caches::burstingTtlsS() const {
    std::vector<double> ttlsS;
    for (const std::size_t group : bursting_)
        if (const double ttlS = cacheOf(group).settings.ttlS; std::ranges::count(ttlsS, ttlS) == 0)
            ttlsS.push_back(ttlS);
    std::ranges::sort(ttlsS);
    return ttlsS;
}

double Caches::nextTurnS(double nowS, std::optional<double> ttlS) const {
    double soonestS = never;
    for (const std::size_t group : bursting_) {
        const double endS = entries_[group].bursting->phaseEndsS();
        const double onGridS = std::max(nextPeriodS(endS, burstGridS) - burstGridS, nextPeriodS(nowS, burstGridS));
        if (!ttlS || cacheOf(group).settings.ttlS == ttlS)
            soonestS = std::min(soonestS, entries_[group].isHeavy ? endS : onGridS);
    }
    return soonestS;
}

void Caches::handOver(Handover& handover) const {
    for (const Entries& entries : entries_) {
        const FamilyCache& cache = families_[entries.family];
        Handover::Entries& its =
            handover.cache.emplace_back(Handover::Entries{1 - entries.smooth[Calm].absent(), {}, cache.emptiedAtS});
        if (entries.bursting && entries.bursting->inBurst())
            its.presentShare = 1 - entries.bursting->shares().missing;
        else if (entries.bursting) // app servers' own entries have drifted apart, so they have no one time
            its = {1, cache.copies == 1 ? std::optional(entries.bursting->phaseEndsS()) : std::nullopt,
                   cache.emptiedAtS};
    }
}

double Caches::cycleS(std::optional<double> ttlS) const {
    double longestS = 0;
    for (const std::size_t group : bursting_)
        if (const Cache& cache = cacheOf(group).settings; !ttlS || cache.ttlS == ttlS)
            longestS = std::max({longestS, meanTtlS(cache), entries_[group].bursting->cycleS()});
    return longestS;
}

bool Caches::startsCycle(double timeS, double ttlS) const {
    const std::optional<std::size_t> leader = leaderOf(ttlS);
    if (!leader)
        return true;
    const BurstingEntry& first = *entries_[*leader].bursting;
    return !first.inBurst() && first.phaseEndsS() <= timeS + instantS;
}

bool Caches::burstTogether() const {
    return !bursting_.empty() && std::ranges::all_of(bursting_, [this](std::size_t group) {
        return !entries_[group].isHeavy || entries_[group].bursting->inBurst();
    });
}

void Caches::postponeBursts(double byS, double ttlS) {
    for (const std::size_t group : bursting_)
        if (cacheOf(group).settings.ttlS == ttlS)
            entries_[group].bursting->postpone(byS);
}

std::vector<Burst> Caches::burstsOf(std::span<const double> ttlsS) const {
    constexpr double longestQueue = 4; // in lengths of its burst
    std::vector<std::size_t> followed = bursting_;
    bringHeaviestFirst(followed, mostFollowedKeys);
    followed.resize(std::min(followed.size(), mostFollowedKeys));
    std::vector<Burst> bursts;
    for (const double ttlS : ttlsS)
        for (const std::size_t group : bursting_) {
            const Entries& its = entries_[group];
            const BurstingEntry& entry = *its.bursting;
            if (cacheOf(group).settings.ttlS == ttlS && entry.cycleS() > 0 &&
                (its.isHeavy || std::ranges::count(followed, group) > 0))
                bursts.push_back({group, entry.burstStartS(), entry.burstS(), entry.cycleS(), scatterS(group),
                                  entry.burstS() * std::min(2 * its.weight, longestQueue), its.place, its.isHeavy});
        }
    return bursts;
}

void Caches::driftBursts(Span span, std::span<const Burst> bursts) {
    for (const Burst& burst : bursts) {
        const double turnS = bursts.front().cycleS;
        const double driftS = -std::remainder(turnS, burst.cycleS) * span.lengthS() / turnS;
        const double walkS = burst.scatterS * std::sqrt(span.lengthS() / burst.cycleS) *
                             unitNoise(burst.group, periodAt(span.fromS + span.lengthS() / 2, burst.cycleS));
        if (driftS + walkS != 0)
            entries_[burst.group].bursting->shift(driftS + walkS, span.toS);
    }
}

} // namespace hotlab::fluid
