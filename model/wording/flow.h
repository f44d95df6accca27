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
struct FlowName : Caption {
    PerOp<double> share{};
    OfGroup from = OfGroup::Passed;                                 // whose requests the shares are of
    std::vector<std::pair<std::size_t, PerOp<double>>> toRows = {}; // the same shares, as they reach each row
};

struct FlowRow {
    Station station;
    std::string name;
    double load = 0;
    bool fails = false;
    std::string note = {};       // of its failures or its backlog
    PerOp<double> keyPerS{};     // the followed key's first attempts
    PerOp<double> waitingPerS{}; // the same, or more where a backlog holds those of an earlier time
    double othersPerS = 0;
    double retriesPerS = 0;
};

/// The flow view's parts and words at one moment. A stage that is off is left out.
struct Flow {
    KeyPath path;
    Caption apps;
    int appServers = 0;
    double flushS = 0; // 0 unless this key's writes are merged
    std::optional<Caption> cap;
    std::optional<Caption> cacheHeading;
    Cache cache;
    std::string hits;
    PerOp<std::string> passed;             // "7,000 writes /s"
    std::string gathering;                 // what a read of several names waits for
    std::optional<std::size_t> slowestRow; // among those that a read asks, where that one is slow

    Caption namesHeading;
    std::vector<FlowName> names;
    Caption queuesHeading;
    Discipline rule = Discipline::SheddingQueue;
    double fullWaitS = 1;
    int connections = 0; // of a pool
    std::string heatHeading;
    std::string failure; // "timed out"
    std::vector<FlowRow> rows;
};

/// How much the view has room for.
struct FlowRoom {
    std::size_t names = 5;
    std::size_t rows = 10;
};

/// `peaks` has each shard's highest load in the run. The shards and names that are listed follow from those, so that
/// they stay in place while the run plays.
Flow flowOf(const Run& run, const Moment& moment, const std::string& key, std::span<const float> peaks, FlowRoom room);

} // namespace hotlab
