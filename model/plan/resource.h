#pragma once

#include "model/base/operation.h"
#include "model/base/time.h"

#include <optional>
#include <string_view>

namespace hotlab {

/// How many there are of a resource.
enum class Scope : std::uint8_t {
    Shard,      // each shard has its own
    EqualShare, // each shard has its own, an equal part of `perS`
    Name,       // each stored name has its own
    Table,      // all the shards of a tier draw on one
};

/// What happens to a request when a resource has run out.
enum class Discipline : std::uint8_t {
    SheddingQueue, // it waits in line, or is dropped at no cost if that would take longer than the timeout
    LateQueue,     // it waits in line and is served, even if its client gave up at the timeout
    Log,           // it is acknowledged at once, and lost if it is still waiting at the timeout
    Pool,          // it waits for one of `perS` connections, leaves at the timeout, and holds one for a fixed time
    TokenBucket,   // it is refused at once
};

/// What of a Charge a resource counts.
enum class Dimension : std::uint8_t { Work, Bytes, LockTime };

/// Something that can run out.
struct Resource {
    Scope scope = Scope::Shard;
    Discipline rule = Discipline::SheddingQueue;
    std::optional<Op> only = {}; // without one, reads and writes add up. A token bucket counts one of them.
    double perS = never;
    double burstS = 0;       // how many seconds of its rate a token bucket saves up
    double timeoutS = never; // the longest wait in a queue

    Dimension dimension = Dimension::Work;
    bool paused = false; // a log that nobody reads for now. Its load is still a share of `perS`.

    bool isPrepaid = false; // its rate is paid for, whether or not it is used
    // The system's words for it.
    std::string_view unit = "operations";
    std::string_view name = {};    // "provisioned capacity", where it is not a shard's own limit
    std::string_view bank = {};    // "burst bank", where it saves up for longer than a moment
    std::string_view refusal = {}; // the error that a refused request gets
    std::string_view pointer = {}; // the row of the settings table that raises it, if one does

    bool counts(Op op) const { return !only || *only == op; }
    bool operator==(const Resource&) const = default;
};

} // namespace hotlab
