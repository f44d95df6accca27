#pragma once

#include "model/plan/controller.h"

namespace hotlab {

/// Splits the shards of one tier that have been at their limit for long enough without a break.
class HeatSplitter final : public Controller {
public:
    explicit HeatSplitter(TierIndex tier) : tier_(tier) {}

    std::unique_ptr<Controller> clone() const override { return std::make_unique<HeatSplitter>(*this); }
    void amend(const Settings& settings, Plan& plan) override;
    void watch(const Plan& plan, const Usage& usage) override;
    double dueS() const override;
    void act(double timeS, Plan& plan, const HeatSurvey& survey) override;

private:
    void reconsider();

    TierIndex tier_;
    double splitAfterS_ = 0;
    std::vector<double> heldS_; // minus infinity where no split can help, until the shard cools or its keys change
    double longestHeldS_ = 0;   // of the shards that were at their limit when last seen
    double seenAtS_ = 0;
};

} // namespace hotlab
