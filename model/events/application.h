#pragma once

#include "model/events/cache_entries.h"
#include "model/events/client.h"
#include "model/events/write_buffers.h"

namespace hotlab::events {

/// The app servers: they refuse what is over a key's cap, read through the cache, and merge writes.
class Application {
public:
    Application(World& world, Client& client);

    /// Follows new settings.
    void configure();
    void goOnFrom(const Handover& from);
    /// A request arrives now, at a server chosen at random.
    void take(Arrival arrival);
    void handle(const Event& event);
    void complete() { buffers_.count(); }

private:
    /// A token bucket that counts what has been spent.
    struct Cap {
        double spent = 0;
        double atS = 0;
    };

    CacheEntries& cacheOf(Key key) { return caches_[key.family]; }
    bool isCached(Key key) const { return world_->keys.groups()[key.group].cached; }
    bool refuses(Key key);
    void read(Request& request);
    bool asksTheStandby(Request& request);
    void lookUp(Request& request);
    void send(Request& request);
    void finish(Request& request);
    void finishFill(Request& request);
    void finishWrite(const Request& request);
    void endFill(const Request& request);
    void answerRead(Key key, double askedS, Outcome outcome) {
        world_->counts.noteAnswer(key, Read, outcome.ok, outcome.atS - askedS);
    }

    World* world_;
    Client* client_;
    std::vector<CacheEntries> caches_; // of each family
    WriteBuffers buffers_;
    std::vector<Cap> caps_; // of each hot key
    int crashedServers_;
};

} // namespace hotlab::events
