#include "tests/reference/read_cache.h"

#include <utility>

namespace hotlab::reference {

void ReadCache::read(KeyId key, int server, Reply reply) {
    const Cache& cache = world_->settings.mitigations.cache;
    const bool counted = world_->tally.covers(world_->nowS());
    if (cache.ttlS == 0) {
        client_->read(key, std::move(reply));
        return;
    }
    Entry& entry = entries_[World::onServer(key, cache.location == CacheLocation::App ? server + 1 : 0)];
    if (cache.location != CacheLocation::Cluster) {
        lookUp(key, entry, counted, std::move(reply));
        return;
    }
    client_->askCacheEntry(key, Read, [this, key, &entry, counted, reply = std::move(reply)](Outcome outcome) {
        if (outcome.ok)
            world_->schedule(outcome.atS, [this, key, &entry, counted, reply] { lookUp(key, entry, counted, reply); });
        else
            reply(outcome);
    });
}

void ReadCache::noteWrite(KeyId key) {
    const Cache& cache = world_->settings.mitigations.cache;
    if (cache.ttlS == 0 || !cache.invalidateOnWrite)
        return;
    droppedS_[key] = world_->nowS();
    if (cache.location == CacheLocation::Cluster)
        client_->askCacheEntry(key, Write, [](Outcome /*unheeded*/) {});
}

bool ReadCache::serves(KeyId key, const Entry& entry) {
    const auto dropped = droppedS_.find(key);
    if (entry.filledS <= emptiedS_ || (dropped != droppedS_.end() && entry.filledS <= dropped->second))
        return false;
    // XFetch: a reader acts as if it were later by -took * ln(random).
    const bool early = world_->settings.mitigations.cache.refill == Refill::Early;
    return world_->nowS() + (early ? world_->exponential(entry.tookS) : 0) < entry.expiresS;
}

void ReadCache::lookUp(KeyId key, Entry& entry, bool counted, Reply reply) {
    if (serves(key, entry)) {
        world_->tally.hits += counted ? 1 : 0;
        reply({true, world_->nowS()});
        return;
    }
    if (world_->settings.mitigations.cache.refill == Refill::SingleFlight) {
        entry.waiters.push_back(std::move(reply));
        if (entry.waiters.size() > 1) {
            world_->tally.hits += counted ? 1 : 0;
            return;
        }
        reply = [&entry](Outcome outcome) {
            for (const Reply& waiter : std::exchange(entry.waiters, {}))
                waiter(outcome);
        };
    }
    fill(key, entry, std::move(reply));
}

void ReadCache::keep(Entry& entry, double tookS) {
    const Cache& cache = world_->settings.mitigations.cache;
    entry.filledS = world_->nowS();
    entry.expiresS = entry.filledS + cache.ttlS * (1 - cache.jitterShare * world_->uniform());
    entry.tookS = tookS;
}

void ReadCache::fill(KeyId key, Entry& entry, Reply reply) {
    const auto ended = [this, key, &entry, startS = world_->nowS(), reply = std::move(reply)](bool ok) {
        const Cache& cache = world_->settings.mitigations.cache;
        const double nowS = world_->nowS();
        const Reply stored = [this, &entry, tookS = nowS - startS](Outcome outcome) {
            if (outcome.ok)
                keep(entry, tookS);
        };
        if (ok && cache.location == CacheLocation::Cluster)
            client_->askCacheEntry(key, Write, stored);
        else
            stored({ok, nowS});
        reply({ok, nowS});
    };
    client_->read(key, [this, ended](Outcome outcome) {
        const double refillS = outcome.ok ? world_->settings.mitigations.cache.refillMs / 1e3 : 0;
        world_->schedule(outcome.atS + refillS, [ended, outcome] { ended(outcome.ok); });
    });
}

} // namespace hotlab::reference
