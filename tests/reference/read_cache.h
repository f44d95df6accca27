#pragma once

#include "tests/reference/store_client.h"

namespace hotlab::reference {

/// Every cache entry, wherever the settings put it. With no TTL, reads pass through.
class ReadCache {
public:
    ReadCache(World& world, StoreClient& client) : world_(&world), client_(&client) {}

    void read(KeyId key, int server, Reply reply);
    /// The store has taken a write.
    void noteWrite(KeyId key);
    void empty() { emptiedS_ = world_->nowS(); }

private:
    struct Entry {
        double filledS = -1;
        double expiresS = -1;
        double tookS = 0;
        std::vector<Reply> waiters; // on the single flight, its leader included
    };

    void lookUp(KeyId key, Entry& entry, bool counted, Reply reply);
    bool serves(KeyId key, const Entry& entry);
    void keep(Entry& entry, double tookS);
    void fill(KeyId key, Entry& entry, Reply reply);

    World* world_;
    StoreClient* client_;
    std::unordered_map<std::int64_t, Entry> entries_; // never erased, so references to them last
    std::unordered_map<KeyId, double> droppedS_;
    double emptiedS_ = -1;
};

} // namespace hotlab::reference
