#pragma once

#include "model/base/checkpoint.h"
#include "model/results/bill.h"
#include "model/results/simulate.h"
#include "model/results/verdict.h"

#include <map>

namespace hotlab {

/// Reads or writes as the application asked them. Latencies are over those that succeeded.
struct Requests {
    double perS = 0;
    double failedShare = 0;
    double p50Ms = 0;
    double p99Ms = 0;
};

struct TrafficReport {
    Requests reads;
    Requests writes;
};

struct HotKeyReport : TrafficReport {
    std::string key;
    int salts = 1; // that are written at the end of the span
    int shardsReached = 0;
    double fanOut = 1;         // keys that one read of it asks
    double storeReadsPerS = 0; // first attempts, every leg
    double storeWritesPerS = 0;
    double refusedPerS = 0; // by its cap or block
    double largestNameMb = 0;
    double tombstones = 0; // the most under one of its names
    int namesWritten = 1;  // by one write, at the end of the span
};

/// With its hot keys.
struct FamilyReport : TrafficReport {
    std::string keyPrefix;
    double hitShare = 0;
    double fanOut = 1;          // keys that one read of the store asks
    double storeWritesPerS = 0; // first attempts, every leg
};

struct ShardReport {
    double load = 0;     // demand over the limit, on average
    double peakLoad = 0; // in its worst second
    double failedShare = 0;
};

/// Of a system that is billed by the unit.
struct UnitsReport {
    double readUnitsPerS = 0;
    double writeUnitsPerS = 0;
    double indexWriteUnitsPerS = 0;
    double indexReadUnitsPerS = 0;
    Bill bill;
    double tableLoad = 0;
    double indexLoad = 0; // of the hottest partition of any index
    double peakTableLoad = 0;
    double peakIndexLoad = 0;
    double readCallsPerS = 0;
    double burstBankShare = 0;                   // what is left of the emptiest bank at the end of the span
    std::map<std::string, double> throttledPerS; // by the system's name for the reason
};

/// What happened in a span of a run. Rates and shares are averages over it.
struct Report : TrafficReport {
    Span span;
    Engine engine = Engine::Fluid;
    Kind system = {};
    PlanPtr plan;             // at the end of the span
    TrafficReport background; // of all families, and the queries of indexes
    Requests indexQueries;
    std::vector<FamilyReport> families;
    std::vector<HotKeyReport> hotKeys;
    struct {
        double readsPerS = 0;
        double writesPerS = 0;
        double fanOut = 1;
        double widestFanOut = 1; // of any one key
        double backlog = 0;
        double lagS = 0;     // how long the longest backlog would take to drain if nothing more came
        double catchUpS = 0; // until every backlog is gone, while traffic goes on as at the span's end; may be `never`
        double retryAmplification = 1; // attempts for each first attempt
        double movedShare = 0;         // of the keys, when shards joined or left in the span
        double repeatedWrites = 0;     // applied again by a retry, after a server served the last attempt late
        double expiredWrites = 0;      // lost to a log's retention
        bool keepsOrder = true;        // false once salting has spread one key's writes
    } store;
    struct {
        double hitShare = 0;
        double staleShare = 0; // reads answered with a value that lacks a stored write
        double stalenessS = 0; // the oldest that an answer can be: the TTL, and the flush interval too
    } cache;
    struct {
        double unflushedWrites = 0;
        double lostWrites = 0; // in crashes, or to retention
    } flush;
    std::vector<ShardReport> shards;
    struct {
        double max = 0;
        double mean = 0;
        double peak = 0; // the worst second of any shard
        int hottestShard = 0;
    } load;
    /// Each in its own worst second.
    struct {
        double failedShare = 0; // of the reads or of the writes
        double load = 0;        // of any shard, an index's too
        double lagS = 0;
    } worst;
    UnitsReport units; // all 0 where nothing is billed by the unit
    Verdict verdict;
};

/// A frame that the span covers in part counts in proportion; see RunOptions::span for exact ends.
Report reportOn(const Run& run, Span span, bool withLatency = true, const Checkpoint& checkpoint = {});

/// The few frames up to a time, which the verdict and the tiles describe: at least a second, and at least one cycle of
/// a stampede.
Span spanUpTo(const Run& run, double timeS);

} // namespace hotlab
