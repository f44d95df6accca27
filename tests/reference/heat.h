#pragma once

#include "model/placement/placement.h"
#include "tests/reference/world.h"

namespace hotlab::reference {

/// A sum of requests' demands, with the variance that chance gives it. Legs that arrive together count as one draw.
struct Demand {
    double sum = 0;
    double variance = 0;
    double latestS = -1;
    double latestBatch = 0;

    void add(double amount, double nowS);
    double atLeast() const;
    double atMost() const;
};

/// Watches one shard second by second: for its worst second, and for the sustained heat that splits it.
class Heat {
public:
    /// `busyS` is measured against the shard's limit, and `ceilingS` against the ceiling whose heat splits it.
    void add(Op op, double busyS, double ceilingS, double nowS);
    void addName(const std::string& name, Op op, double ceilingS, bool divisible);
    /// Closes a second. Returns the load that it surely had.
    double endSecond();

    bool isHeldFor(double seconds) const;
    double latestLoad() const { return latestLoad_; }
    /// What held it at its limit. The count then starts again.
    HotShard takeCause(int shard);

private:
    struct NameDemand {
        PerOp<double> ceilingS = {};
        bool divisible = false;
    };
    struct Spell {
        double lengthS = 0;
        PerOp<double> ceilingS = {};
        std::map<std::string, NameDemand> names;
    };

    PerOp<Demand> ofLimit_;
    PerOp<Demand> ofCeiling_;
    double latestLoad_ = 0;
    Spell spell_;
};

} // namespace hotlab::reference
