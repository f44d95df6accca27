#include "model/events/cache_entries.h"

namespace hotlab::events {

void CacheEntries::configure() {
    const Cache& cache = world_->settings->families[family_].mitigations.cache;
    if (startsEmpty(cache_, cache)) {
        entries_.clear();
        warm_ = nullptr;
    }
    cache_ = cache;
    longestTtlS_ = std::max(longestTtlS_, cache.ttlS);
}

/// An entry from before the start is drawn when it is first looked for.
void CacheEntries::drawWarmEntry(Key key, int holder) {
    if (world_->nowS > warm_->timeS + 2 * longestTtlS_) {
        warm_ = nullptr;
        return;
    }
    if (entries_.contains(key.on(holder)))
        return;
    const Handover::Entries& entries = warm_->cache[key.group];
    Entry& entry = entries_[key.on(holder)];
    if (world_->draws.uniform() >= entries.presentShare)
        return;
    const double ageS = world_->draws.uniform() * std::min(cache_.ttlS, warm_->timeS - entries.emptiedAtS);
    entry.expiresS = entries.expiresS.value_or(warm_->timeS - ageS + cache_.ttlS);
    entry.filledS = std::max(warm_->timeS, entry.expiresS - cache_.ttlS);
    entry.tookS = world_->plan().baseLatencyS + cache_.refillMs / 1e3;
}

CacheEntries::Found CacheEntries::lookUp(Key key, int holder) {
    if (warm_ != nullptr)
        drawWarmEntry(key, holder);
    const auto found = entries_.find(key.on(holder));
    if (found == entries_.end())
        return Found::Nothing;
    const Entry& entry = found->second;
    // A shorter TTL applies to the entries that are there already. XFetch: a reader acts as if it were later by
    // -took * ln(random).
    const double expiresS = std::min(entry.expiresS, entry.filledS + cache_.ttlS);
    if (world_->nowS + (cache_.refill == Refill::Early ? world_->draws.exponential(entry.tookS) : 0) >= expiresS)
        return Found::Nothing;
    double writtenS = entry.writtenS;
    if (cache_.location == CacheLocation::App) {
        if (holder < std::ssize(restartedS_) && restartedS_[holder] >= entry.filledS)
            return Found::Nothing;
        const auto shared = entries_.find(key.on(anyServer));
        writtenS = shared == entries_.end() ? -1 : shared->second.writtenS;
    }
    if (writtenS < entry.filledS)
        return Found::Fresh;
    return cache_.invalidateOnWrite ? Found::Nothing : Found::Stale;
}

CacheEntries::Entry& CacheEntries::entryFor(std::uint64_t id) {
    constexpr std::size_t fewestSwept = 1 << 14;
    if (entries_.size() > sweepAbove_) {
        const double nowS = world_->nowS;
        erase_if(entries_, [&](const auto& entry) {
            return entry.second.expiresS < nowS && entry.second.writtenS + longestTtlS_ < nowS;
        });
        sweepAbove_ = std::max(fewestSwept, 2 * entries_.size());
    }
    return entries_[id];
}

void CacheEntries::keep(Key key, int holder, double tookS) {
    if (!on())
        return;
    Entry& entry = entryFor(key.on(holder));
    entry.filledS = world_->nowS;
    entry.expiresS =
        entry.filledS + cache_.ttlS * (cache_.jitterShare > 0 ? 1 - cache_.jitterShare * world_->draws.uniform() : 1);
    entry.tookS = tookS;
}

void CacheEntries::noteWrite(Key key) {
    if (cache_.location == CacheLocation::App)
        entryFor(key.on(anyServer)).writtenS = world_->nowS;
    else if (const auto found = entries_.find(key.on(anyServer)); found != entries_.end())
        found->second.writtenS = world_->nowS;
}

void CacheEntries::restart(int server) {
    restartedS_.resize(std::max(restartedS_.size(), static_cast<std::size_t>(server) + 1), -1);
    restartedS_[server] = world_->nowS;
}

std::pair<CacheEntries::Flight*, bool> CacheEntries::join(Key key, int holder) {
    const auto [flight, isNew] = flights_.try_emplace(key.on(holder));
    return {&flight->second, isNew};
}

CacheEntries::Flight* CacheEntries::flightOf(Key key, int holder) {
    const auto found = flights_.find(key.on(holder));
    return found == flights_.end() ? nullptr : &found->second;
}

} // namespace hotlab::events
