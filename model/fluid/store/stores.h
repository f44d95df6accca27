#pragma once

#include "model/fluid/store/demand_map.h"
#include "model/fluid/store/store.h"
#include "model/traffic/index_spread.h"

namespace hotlab::fluid {

/// A store for each tier that exists. The keys' requests go to the table. An index gets its own queries, and the work
/// that the table's writes leave for it.
class Stores { // NOLINT(bugprone-exception-escape): as for Store
public:
    explicit Stores(std::size_t standIns) : table_(Table, standIns) {}

    void configure(const PlanPtr& plan);
    /// Takes the first attempts on the table. Returns whether any shard answers otherwise than in the last step.
    bool step(const DemandMap& demand, Span step);
    void skip(const Tally& sample, Span skipped, double swingS);

    Store& table() { return table_; }
    const Store& table() const { return table_; }

    // Of the last step.
    /// Names that move at least every `hoppingBelowS` count as hopping. Without `distributions` no query is timed.
    void record(Tally& tally, double stepS, double hoppingBelowS, Distributions* distributions) const;
    Usage usageIn(Span span) const;
    Stocks stocks() const;
    void handOver(Handover& handover) const;
    /// How long it could go on before a bank is empty.
    double steadyForS() const;
    bool anyFails() const;
    bool isUnwell() const { return anyFails() || table_.anyTroubled(); }

private:
    struct Index { // NOLINT(bugprone-exception-escape): as for Store
        Store store;
        IndexSpread spread = {};
        std::vector<RouteFlow> queries = {};
        double firstWritesPerS = 0; // in units
        DelayLine exposure = {};
        double exposedPerS = 0; // the queries whose last attempts come now
    };

    void shareRetryBudget();
    bool step(Index& index, Span step);
    static void recordQueries(const Index& index, Tally& tally, double stepS, Distributions* distributions);

    Store table_;
    std::vector<Index> indexes_;
};

} // namespace hotlab::fluid
