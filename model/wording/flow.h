#pragma once

#include "model/results/moment.h"
#include "model/results/stations.h"
#include "model/wording/key_path.h"

namespace hotlab {

/// Two lines: what something is, and what there is to say of it.
struct Caption {
    std::string title;
    std::string detail;
};

/// A stored name, or all those that have no box of their own.
struct FlowName {
    std::string title;
    PerOp<double> share{};
    OfGroup from = OfGroup::Passed;                                 // whose requests the shares are of
    std::vector<std::pair<std::size_t, PerOp<double>>> toRows = {}; // the same shares, as they reach each row
    std::string description = {};                                   // with the arithmetic that finds its shard
    bool isOfAnotherKey = false; // it is there to show which hot keys a split point parts
    std::string splitPoint = {}; // of sorted keys, where one lies between the name above and this one
};

struct FlowRow {
    Station station;
    std::string name;
    bool isInUse = true; // a shard keeps its row before it joins and after it leaves
    bool isMarked = false;
    double load = 0;
    std::string loadLabel = {};
    std::size_t server = 0;      // the first row on the same server, as a consumer reads several partitions
    PerOp<double> keyPerS{};     // the followed key's first attempts
    PerOp<double> waitingPerS{}; // the same, or more where a backlog holds those of an earlier time
    double othersPerS = 0;
    double retriesPerS = 0;
};

/// The flow view's parts and words at one moment. Its figures are of the moment's span. A stage that is off is left
/// out.
struct Flow {
    /// What the rows are drawn as.
    enum class Form : std::uint8_t { Queues, Tokens, Pool, Log };

    KeyPath path;
    Form form = Form::Queues;

    Caption apps;
    int appServers = 0;
    double flushS = 0;    // 0 unless this key's writes are merged
    PerOp<Caption> asked; // "7,000 writes /s", and what becomes of them; empty where there are none
    std::string cap;
    Cache cache;
    std::string hits;           // empty without a cache
    bool showsExpiries = false; // the cache's entry can be followed, so a mean share of hits would mislead

    Caption namesHeading;
    std::vector<FlowName> names;
    std::optional<std::size_t> slowestRow; // among those that a read asks, where that one is slow

    Caption queuesHeading;
    std::string serversHeading; // of a pool's connections, or a log's consumers
    std::string loadHeading;
    double fullWaitS = 1;
    int connections = 0;
    int reserved = 0; // of those, for this key alone
    bool hasLocks = false;
    std::string trouble; // of the marked shard: "45% time out on shard 9", "58 s behind"
    std::vector<FlowRow> rows;

    bool hasSplitPoints() const {
        return std::ranges::any_of(names, [](const FlowName& name) { return !name.splitPoint.empty(); });
    }
};

/// How much the view has room for.
struct FlowRoom {
    std::size_t names = 5;
    std::size_t rows = 10;
    std::size_t pools = 1;
};

/// `peaks` has each shard's highest load in the run. The shards and names that are listed follow from those, so that
/// they stay in place while the run plays.
Flow flowOf(const Run& run, const Moment& moment, const std::string& key, std::span<const float> peaks, FlowRoom room);

} // namespace hotlab
