#pragma once

#include "model/base/limits.h"
#include "model/base/operation.h"
#include "model/plan/operation.h"

#include <cstdint>

namespace hotlab::events {

struct Key {
    std::uint16_t group = 0;
    std::uint16_t family = 0;
    int rank = 0; // among its family's background keys; 0 for a hot key

    /// One number for this key on one app server, or with `anyServer` for the key itself.
    std::uint64_t on(int server) const {
        const std::uint64_t key = rank > 0 ? limits::hotKeys + static_cast<std::uint64_t>(rank) : group;
        return key << 32U | (static_cast<std::uint32_t>(server) ^ std::uint32_t{family} << serverBits);
    }
    /// The app server in such a number.
    static std::size_t serverIn(std::uint64_t number) { return number % (1U << serverBits); }

    static constexpr unsigned serverBits = 24;
};

constexpr int anyServer = -1;

/// What the application is asked. The key of an index's query is in a family after the last.
struct Arrival {
    Key key;
    // These are narrow, so that the whole is passed in two registers.
    std::uint32_t op = Read;
    std::uint32_t tier = Table;
};

/// How something ends. A queue knows that when a request arrives, so the time may lie ahead.
struct Outcome {
    bool ok = true;
    double atS = 0;
};

/// One attempt at one stored name.
struct Ask {
    Key key;
    Op op = Read;
    int leg = 0;
    bool isRetry = false;
    Charge charge = {};
    std::span<const Charge> inBackground = {};
};

/// Why the application is asking the store.
enum class Purpose : std::uint8_t {
    Read,
    Query,     // of an index
    Fill,      // a read that missed the cache
    CacheRead, // of a cache entry in the cluster
    Write,
    Flush,      // of merged increments
    CacheWrite, // of a filled entry in the cluster
    CacheDrop,
};

/// One question to the store, with a leg for each stored name that it asks.
struct Request {
    Key key;
    Purpose purpose = Purpose::Read;
    int server = 0;    // of a fill, the holder of the cache that it is for
    double askedS = 0; // when the application was asked
    double sentS = 0;  // when the store first was
    double count = 1;  // the application's requests that it carries
    Outcome outcome = {};
    int legsLeft = 0;         // that wait for a retry
    bool leadsFlight = false; // other readers wait for this fill
    TierIndex tier = Table;

    Op op() const { return purpose <= Purpose::CacheRead ? Read : Write; }
    bool isForCacheEntry() const { return purpose == Purpose::CacheRead || purpose >= Purpose::CacheWrite; }
};

} // namespace hotlab::events
