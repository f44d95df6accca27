#pragma once

#include "model/engine/operation.h"
#include "tests/reference/reference.h"

#include <set>

namespace hotlab::reference {

/// Requests as the application asked them, with the latencies of those that succeeded in bins 1% wide.
struct RequestCounts {
    double asked = 0;
    double failed = 0;
    std::vector<double> latencyBins;

    void addSuccesses(double latencyS, double count);
    Requests summary(double lengthS) const;
};

struct KeyCounts {
    PerOp<RequestCounts> requests;
    std::set<int> shardsReached;
};

struct ShardCounts {
    PerOp<double> busyS = {}; // demand over the limit; a server counts reads and writes together, as writes
    double existedS = 0;
    double asked = 0;
    double failed = 0;
    double peakLoad = 0; // in any one second, less what chance explains
};

/// Everything counted in the span. A request belongs to the moment at which it arrived.
struct Tally {
    Tally(Span counted, std::size_t hotKeyCount) : span(counted), hotKeys(hotKeyCount) {}

    bool covers(double timeS) const { return timeS >= span.fromS && timeS < span.toS; }
    void ask(int key, Op op);
    void answer(int key, Op op, bool ok, double latencyS, double count = 1);
    ShardCounts& shard(int index);
    Figures figures(const Settings& settings) const;

    Span span;
    double unanswered = 0;
    PerOp<RequestCounts> all;
    KeyCounts background;
    std::vector<KeyCounts> hotKeys;
    std::vector<ShardCounts> shards;
    PerOp<double> sent = {};
    PerOp<double> units = {};
    PerOp<double> tableBusyS = {};
    double readsAtStore = 0;
    double keysAsked = 0;
    double hits = 0;
    double backlog = 0;
    double unflushedWriteSeconds = 0;

private:
    KeyCounts& countsOf(int key) { return key >= 0 ? hotKeys[static_cast<std::size_t>(key)] : background; }
};

} // namespace hotlab::reference
