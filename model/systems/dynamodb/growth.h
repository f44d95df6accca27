#pragma once

#include "model/plan/controller.h"

#include <deque>

namespace hotlab::dynamo {

/// Gives a table the partitions that raised capacity or pre-warming asks for. On demand, some time after each new
/// peak, it makes room for twice that peak.
class TableGrowth final : public Controller {
public:
    std::unique_ptr<Controller> clone() const override { return std::make_unique<TableGrowth>(*this); }
    void amend(const Settings& settings, Plan& plan) override;
    void watch(const Plan& plan, const Usage& usage) override;
    double dueS() const override {
        return planned_.empty() || growAfterS_ == 0 ? never : planned_.front().seenS + growAfterS_;
    }
    void act(double timeS, Plan& plan, const HeatSurvey& survey) override;

private:
    struct Step {
        double seenS;
        double partitions;
    };

    std::optional<double> neededAtStart_;
    double wanted_ = 0;
    double growAfterS_ = 0; // 0 while the table does not grow with its traffic
    std::deque<Step> planned_;
};

} // namespace hotlab::dynamo
