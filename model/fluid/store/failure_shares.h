#pragma once

#include "model/fluid/limits/capacity.h"

namespace hotlab::fluid {

/// At a limit that turns away `failed` of all its work, the share of lone requests that fail, where `batched` of the
/// work comes so many legs at a time.
double loneFailures(double failed, double batched, double legs);

/// On whom each shard's failures fall. Legs that arrive together use up the room for each other, so they fail more
/// often than a request on its own.
struct FailureShares {
    /// `refusedAbove` is the share that a limit on the whole table refused.
    void update(const Tier& tier, std::span<const Demand> demands, std::span<const ShardAnswer> answers,
                PerOp<double> refusedAbove, bool retriesComeAlone);

    std::vector<PerOp<double>> alone;      // of requests that arrive on their own
    std::vector<PerOp<double>> first;      // of all first attempts
    std::vector<PerOp<double>> byOwnLimit; // of all attempts that the limits above let through

private:
    /// Of the limit that `op` meets, which may count the other direction too.
    void share(Op op, const Tier& tier, std::span<const Demand> demands, double refusedAbove, bool retriesComeAlone);
};

} // namespace hotlab::fluid
