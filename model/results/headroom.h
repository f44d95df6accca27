#pragma once

#include "model/base/checkpoint.h"
#include "model/results/judge.h"
#include "model/results/scale_search.h"
#include "model/results/totals.h"
#include "model/results/verdict.h"

namespace hotlab {

/// One limit, in the second in which it is fullest.
struct LimitUse {
    enum class Of : std::uint8_t { Shard, WholeTable, NameSize, Tombstones, Cap, Retention };

    Of of = Of::Shard;
    double share = 0; // of the limit; first attempts only
    double atS = 0;
    LimitLoad limitLoad = {}; // which shard or table, for those two
    std::string key = {};     // the stored name or the key that fills it, where one does
};

/// The fullest shard, then the fullest limit of each other kind that the plan has.
std::vector<LimitUse> limitsIn(const Run& run, const Totals& totals);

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

// Caches, flushes, caps and auto scaling do not follow the traffic in proportion, so these search: the fluid engine
// runs the horizon at several scales, and the judge confirms the one that it proposes.

/// The standard gives the horizon and the engine, and says whether a cap is a limit. The judgement is the scenario's
/// own under that standard.
Headroom headroomOf(const Scenario& scenario, const Standard& standard, const Judgement& judgement,
                    const Checkpoint& checkpoint = {});
Headroom headroomOf(const Scenario& scenario, const Standard& standard = {}, const Checkpoint& checkpoint = {});

struct Margins {
    Headroom headroom;
    /// A factor on all traffic at which the scenario passes, just below one at which it fails; 0 and `never` as for
    /// headroom.
    double passesUpTo = never;
};

Margins marginsOf(const Scenario& scenario, const Standard& standard, const Judgement& judgement,
                  const Checkpoint& checkpoint = {});

} // namespace hotlab
