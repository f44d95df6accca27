#pragma once

#include "model/plan/controller.h"
#include "model/scenario/sources.h"
#include "model/systems/lever.h"

namespace hotlab {

/// A system's own words, in lower case.
struct Vocabulary {
    std::string_view shard = "shard";
    std::string_view shards = "shards";
    std::string_view failing = "timing out";          // completes "writes ..."
    std::string_view hash = "hash";                   // what a key's place is called; empty where keys are sorted
    std::string_view sizePointer = "/cluster/shards"; // the setting that says how many shards there are
    std::string_view behind = "Requests wait in a backlog of"; // comes before a time
    std::string_view requests = "requests";
    std::string_view latency = "Latency";
    std::string_view appServer = "app server";
    std::string_view servers = "servers"; // what more shards cost
    std::string_view server = "server";   // that several shards share
    std::string_view vendor = {};         // who refuses a request, or grants a quota
    std::string_view batching = {};       // what fetching several names in one call saves
    PerOp<std::string_view> units = {};   // of a shard's limits, where it has one for each direction
    std::string_view lag = {};            // what overload shows as, where nothing is refused and nothing times out
    std::string_view hashNote = {};       // stands in place of a key's hash where that means nothing
};

/// The units a second of all a plan's tiers together, in a span of a run.
struct UnitUse {
    PerOp<double> consumed{};
    PerOp<double> asked{};   // by first attempts, served or not
    PerOp<double> metered{}; // of those consumed, the ones that no prepaid capacity covered
    PerOp<double> prepaid{};
    PerOp<double> peak{}; // that were asked for, each tier in its own worst second
    bool isAlwaysPrepaid = true;
};

/// Dollars for a month that repeats a span of a run.
struct Bill {
    double usd = 0;         // as the table is billed
    double onDemandUsd = 0; // for the units that were consumed
    /// For the capacity that it had or, if it was ever on demand, for its worst second throughout.
    double provisionedUsd = 0;
    /// As the table is billed, if it served every request: by the unit, or with capacity for its worst second.
    double servedUsd = 0;
};

/// What someone who carries out a fix must know of one system. Each text is a sentence or two, or empty.
struct HandOff {
    /// The steps that take the cluster itself from some settings to others, in order.
    std::vector<std::string> (*steps)(const Settings& from, const Settings& to) = nullptr;
    std::string_view salts = {};      // for any salted key
    std::string_view increments = {}; // for a counter that is salted or merged
    std::string_view overwrites = {}; // how a late flush is kept from undoing a newer write
    std::string_view alarm = {};      // under the names that the system gives its metrics
};

/// All that is particular to one kind of cluster, apart from its rows in the settings table.
struct System {
    Vocabulary words;
    /// Fills in the tiers, and whatever else differs from a plan that charges each request its key's cost.
    void (*compile)(const Settings&, Plan&) = nullptr;
    /// Turns the defaults into its template: what its operators usually have, under healthy traffic with one warm key.
    void (*fillTemplate)(Settings&) = nullptr;
    /// Besides the splitting that a tier asks for.
    std::vector<std::unique_ptr<Controller>> (*controllers)() = nullptr;
    /// Throws InputError for settings that the system refuses, given the shards that it had before them.
    void (*check)(const Settings&, int shardsBefore) = nullptr;

    /// Null where servers are paid for, and not units.
    Bill (*bill)(const Cluster&, const UnitUse&) = nullptr;

    // For the advisor and the report.
    /// Besides salts, buckets, a cache and a flush.
    std::vector<Lever> (*levers)(const Settings&, const Trouble&) = nullptr;
    /// Why keys may really land elsewhere, as the end of a sentence; empty where their places are exact.
    std::string_view whyPlacesAreUnknown = {};
    /// Whether the model's own placement differs from seed to seed.
    bool seedDrawsPlaces = false;
    /// It keeps its data in memory, so a tier of cache servers would only move the hot key.
    bool isACache = false;
    /// It is read in the order of its writes and never by key, so that order matters, and a cache or a size does not.
    bool isAStream = false;
    /// Of a name with a part in braces, it hashes only that part.
    bool hasHashTags = false;
    /// Where it can be pre-warmed, the write units that ask for one more shard.
    double warmUnitsForAShard = 0;
    /// What it costs once to go from one cluster to another; null if nothing.
    double (*feeUsd)(const Cluster& from, const Cluster& to) = nullptr;
    /// Sentences for a report; without this, those of a server with one queue.
    std::vector<std::string> (*assumptions)(const Settings&) = nullptr;
    HandOff handOff = {};
};

const System& systemOf(Kind kind);
inline bool isBilledByUnit(Kind kind) {
    return systemOf(kind).bill != nullptr;
}

/// As the system compiles it: without layouts, and before any controller has acted.
Plan compilePlan(const Settings& settings);

/// What a new scenario of this kind starts from.
Scenario templateOf(Kind kind);

Settings withoutRetries(Settings settings);

} // namespace hotlab
