#pragma once

#include "model/base/checkpoint.h"
#include "model/results/totals.h"
#include "model/results/verdict.h"

namespace hotlab {

/// One limit, in the second in which it is fullest.
struct LimitUse {
    enum class Of : std::uint8_t { Shard, WholeTable, NameSize, Tombstones };

    Of of = Of::Shard;
    double share = 0; // of the limit; first attempts only
    double atS = 0;
    Strain strain = {};   // which shard or table, for those two
    std::string key = {}; // the stored name or the key that fills it, where one does
};

/// The fullest shard, then the fullest limit of each other kind that the plan has.
std::vector<LimitUse> limitsIn(const Run& run, const Totals& totals);

/// The share of the reads or of the writes, whichever is more, that fail and are not refused on purpose.
double unwantedFailedShare(const Tally& tally);

/// How much more traffic a scenario takes.
struct Headroom {
    /// The factor on all traffic at which a limit is first reached. It is under 1 where one is passed already, 0 where
    /// requests fail at any rate, and `never` where a million times the traffic reaches none.
    double factor = never;
    /// At that factor. Its share is under 1 where bursts or chance make requests fail before it is full.
    LimitUse limit = {};
    PlanPtr plan = {}; // at that time
    Kind system = {};
};

/// Caches, flushes, caps and auto scaling do not follow the traffic in proportion, so this runs the whole scenario at
/// several scales, on the fluid engine: twice where the load is in proportion, and at most 24 times.
Headroom headroomOf(const Scenario& scenario, const Checkpoint& checkpoint = {});
/// The same, given a run of the whole scenario. A fluid run saves one.
Headroom headroomOf(const Run& run, const Checkpoint& checkpoint = {});

/// With every request rate so many times as high, throughout. The result is not validated.
Scenario withTrafficScaled(Scenario scenario, double factor);

} // namespace hotlab
