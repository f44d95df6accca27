#pragma once

#include "model/fluid/capacity.h"
#include "model/fluid/unit_bank.h"
#include "model/traffic/index_spread.h"

namespace hotlab::fluid {

/// A second tier, which every write to the table also writes. Once any of its partitions has used up its slack, all of
/// the table's writes are held back.
class IndexPartitions {
public:
    /// The write units a second that the index can take during a step, and the limit that sets them.
    struct Room {
        double unitsPerS = never;
        const Resource* limit = nullptr;
    };

    /// The tier must stay in place until the next call. Null is no index.
    void configure(const Tier* index);
    Room roomIn(Span step);
    void write(double unitsPerS, double forS);
    void skip(double unitsPerS, Span skipped);

    /// `wantedPerS` is what the table would have written but for the index, and `firstPerS` that without retries.
    void record(double wantedPerS, double firstPerS, Tally& tally, double stepS) const;
    void noteUsage(TierUsage& usage) const;
    double bankShare() const { return bank_.shareLeft(whole_); }
    double steadyForS() const;

private:
    const Tier* index_ = nullptr;
    Allowance ofEach_;
    Allowance whole_;
    IndexSpread spread_;
    std::vector<UnitBank> buffers_;
    UnitBank bank_;
    double unitsPerS_ = 0;
};

} // namespace hotlab::fluid
