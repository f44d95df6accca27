#pragma once

#include "model/engine/flows.h"
#include "model/engine/tally.h"

namespace hotlab {

/// While flows, routes and answers stand still, one step's accounts serve for the next few.
class Lull {
public:
    /// What a step's accounts depend on, apart from the flows.
    struct Versions {
        std::uint64_t keys = 0;
        std::uint64_t store = 0;
        bool operator==(const Versions&) const = default;
    };

    /// Notes a step that was worked out in full. Returns whether its accounts can serve again.
    bool note(std::span<const GroupFlow> flows, std::size_t hotKeys, Versions versions, double stepS);
    bool covers(Versions versions, double stepS) const {
        return versions == versions_ && stepS < 1.01 * stepS_ && coveredS_ + stepS < leftS_;
    }
    void cover(double stepS) { coveredS_ += stepS; }
    /// Ends the lull. Returns the time that it covered, for which the flows have not been moved on.
    double end();

    Tally& accounts() { return accounts_; }
    double stepS() const { return stepS_; }

private:
    std::vector<double> rates_;
    Versions versions_;
    Tally accounts_;
    double stepS_ = 0;
    double leftS_ = 0;
    double coveredS_ = 0;
    double lastCoveredS_ = 0;
};

} // namespace hotlab
