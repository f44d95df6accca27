#pragma once

#include "tests/reference/naming.h"
#include "tests/reference/store.h"

namespace hotlab::reference {

/// Sends legs to the store, retries each on its own, and gathers a read's answers.
class StoreClient {
public:
    StoreClient(World& world, Store& store, Naming& naming) : world_(&world), store_(&store), naming_(&naming) {}

    void read(KeyId key, Reply reply);
    void write(KeyId key, int server, Reply reply);
    void askCacheEntry(KeyId key, Op op, Reply reply);

private:
    void send(Leg leg, Reply reply, double firstS, int attempt = 1);
    double backoffS(int retry);

    World* world_;
    Store* store_;
    Naming* naming_;
};

} // namespace hotlab::reference
