#pragma once

#include "model/advice/combinations.h"
#include "model/advice/fix.h"
#include "model/advice/levers.h"

namespace hotlab {

/// What is asked of the advisor, besides a scenario.
struct Brief {
    Bounds bounds;
    Standard standard;
    Checkpoint checkpoint;

    /// For work that is this part of the whole.
    Brief part(double fromShare, double toShare) const {
        return {bounds, standard, checkpoint.part(fromShare, toShare)};
    }
};

/// A fix of this kind and title that has been judged, with its price, its headroom and its caveats. `from` are the
/// settings that it starts from, and `before` is their price.
Fix completed(Fix fix, const Scenario& scenario, const Settings& from, const Price& before, const Brief& brief);

/// Finds the fixes of each kind for a scenario that fails.
class FixFinder {
public:
    FixFinder(const Scenario& scenario, const Judgement& judgement, Brief brief);
    FixFinder(const FixFinder&) = delete;
    FixFinder& operator=(const FixFinder&) = delete;
    ~FixFinder() = default;

    /// At most so many, the gentlest first; or, where the cluster is undersized, those that add capacity first.
    std::vector<Fix> sureFixes(std::size_t most, bool isUndersized = false);
    /// A cap alone; or, where nothing else works, on as few keys as will do, with whatever it needs beside it.
    std::optional<Fix> cap(bool isServed);
    /// For how long requests fail until splits end it by themselves; none if they do not.
    std::optional<double> ownWaitS();
    /// One that works once splits have spread the load.
    std::optional<Fix> waiting();
    /// Whoever drags a slider will find the simpler fix, so it is listed with its odds, unless `first` is as simple.
    std::optional<Fix> lucky(const Fix* first);

    /// Sentences for where there is no sure fix.
    std::string whatBinds();
    const Levers& levers() const { return levers_; }

private:
    std::vector<Fix> confirmed(std::vector<Candidate> candidates, Fix::Kind kind, std::size_t most,
                               bool capacityFirst = false);
    Fix fixOf(Fix::Kind kind, const Candidate& candidate, Judgement judgement, double waitS = 0);
    std::set<std::string_view> longForTheBill(const Candidate& candidate);
    bool onlyCalmsTheCache(const Candidate& candidate) const;

    Brief brief_;
    Trials trials_;
    Search search_;
    Levers levers_;
    Combinations combinations_;
    Strictness firstStrictness_;
};

} // namespace hotlab
