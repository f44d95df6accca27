#pragma once

#include "model/fluid/capacity.h"
#include "model/fluid/unit_bank.h"
#include "model/traffic/index_spread.h"

namespace hotlab::fluid {

/// Queries of an index, which draw only on its own read limits. Each asks every salt, and fails if any is refused.
class IndexQueries {
public:
    /// The tier must stay in place until the next call. Null is no index.
    void configure(const Tier* index);
    void step(Span step);
    void skip(Span skipped);

    // Of the last step.
    void record(Tally& tally, double stepS) const;
    void noteUsage(TierUsage& usage) const;
    double bankShare() const { return bank_.shareLeft(whole_); }
    double steadyForS() const;

private:
    double unitsPerS() const { return index_->keys.queriesPerS * index_->keys.salts * index_->keys.queryWork; }
    double passingShare() const;

    const Tier* index_ = nullptr; // null while nothing is asked
    Allowance ofEach_;
    Allowance whole_;
    IndexSpread spread_;
    std::vector<UnitBank> slack_;
    UnitBank bank_;
    std::vector<double> ownPerS_; // what each partition's own limit lets through
    double passedAbove_ = 1;      // of that
    double takenPerS_ = 0;
};

} // namespace hotlab::fluid
