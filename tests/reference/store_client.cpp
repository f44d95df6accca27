#include "tests/reference/store_client.h"

#include <cmath>

namespace hotlab::reference {

void StoreClient::read(KeyId key, Reply reply) {
    struct Gather {
        std::size_t waiting;
        Reply reply;
        Outcome outcome = {};
    };
    std::vector<std::string> names = naming_->namesToRead(key);
    if (world_->tally.covers(world_->nowS())) {
        // With the cache in the cluster, this read has already reached the store once.
        const Cache& cache = world_->settings.mitigations.cache;
        world_->tally.readsAtStore += cache.ttlS > 0 && cache.location == CacheLocation::Cluster ? 0 : 1;
        world_->tally.keysAsked += static_cast<double>(names.size());
    }
    const auto gather = std::make_shared<Gather>(Gather{names.size(), std::move(reply)});
    const auto legEnded = [gather](Outcome leg) {
        gather->outcome = {gather->outcome.ok && leg.ok, std::max(gather->outcome.atS, leg.atS)};
        if (--gather->waiting == 0)
            gather->reply(gather->outcome);
    };
    for (std::string& name : names)
        send({key, Read, std::move(name)}, legEnded, world_->nowS());
}

void StoreClient::write(KeyId key, int server, Reply reply) {
    send({key, Write, naming_->nameToWrite(key, server)}, std::move(reply), world_->nowS());
}

void StoreClient::askCacheEntry(KeyId key, Op op, Reply reply) {
    if (op == Read && world_->tally.covers(world_->nowS())) {
        ++world_->tally.readsAtStore;
        ++world_->tally.keysAsked;
    }
    send({key, op, naming_->plainName(key) + ":cache", true}, std::move(reply), world_->nowS());
}

void StoreClient::send(Leg leg, Reply reply, double firstS, int attempt) {
    const Client& client = world_->settings.client;
    const Outcome outcome = store_->attempt(leg);
    if (!outcome.ok && attempt < client.maxAttempts) {
        const double retryS = outcome.atS + backoffS(attempt);
        if (client.deadlineMs == 0 || retryS - firstS <= client.deadlineMs / 1e3) {
            world_->schedule(retryS, [this, leg = std::move(leg), reply = std::move(reply), firstS, attempt] {
                send(leg, reply, firstS, attempt + 1);
            });
            return;
        }
    }
    reply(outcome);
}

double StoreClient::backoffS(int retry) {
    const Client& client = world_->settings.client;
    if (client.backoff == Backoff::Fixed)
        return client.backoffMs / 1e3;
    const double longestS = std::min(std::ldexp(client.backoffMs / 1e3, retry - 1), 20.0);
    return client.backoff == Backoff::Jittered ? longestS * world_->uniform() : longestS;
}

} // namespace hotlab::reference
