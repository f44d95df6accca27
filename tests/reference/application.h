#pragma once

#include "tests/reference/read_cache.h"

namespace hotlab::reference {

/// The app servers: they refuse what is over a key's cap, read through the cache, and merge counters' increments.
class Application {
public:
    Application(World& world, StoreClient& client, ReadCache& cache);

    /// A request arrives now, at a server chosen at random.
    void take(KeyId key, Op op);

private:
    /// One key's increments on one server.
    struct Buffer {
        double phase = 0; // where in the interval the server's pacing puts this key
        double flushS = -1;
        double counted = 0; // those that arrived in the span
    };

    bool refuses(KeyId key);
    void hold(KeyId key, int server, bool counted);
    void write(KeyId key, int server, Reply reply);

    World* world_;
    StoreClient* client_;
    ReadCache* cache_;
    std::vector<Allowance> caps_;
    std::unordered_map<std::int64_t, Buffer> buffers_; // never erased, so references to them last
};

} // namespace hotlab::reference
