#pragma once

#include "model/plan/controller.h"

namespace hotlab::dynamo {

/// Application Auto Scaling's target tracking. Reads and writes of the table and of each index each scale apart.
class AutoScaler final : public Controller {
public:
    std::unique_ptr<Controller> clone() const override { return std::make_unique<AutoScaler>(*this); }
    void adjust(Cluster& cluster) override;
    void watch(const Plan& plan, const Usage& usage) override;
    double dueS() const override;
    void act(double timeS, Plan& plan, const HeatSurvey& survey) override;

private:
    /// One meter's capacity, and what its alarms have seen.
    struct Capacity {
        double least = 0;
        double units = 0; // 0 while it is not scaled
        double minuteStartS = 0;
        double consumed = 0;     // in this minute
        double consumedPerS = 0; // when last seen
        int minutesAbove = 0;
        int minutesBelow = 0;
        double nextUnits = 0;
        double nextAtS = never;
        std::int64_t dayOfDecreases = 0;
        int decreases = 0;
        double decreasedAtS = -never;

        void startWatchingAt(double timeS);
        double mayDecreaseFromS(double timeS) const;
    };

    double unitsFor(const Capacity& capacity, double consumedPerS) const;
    bool isAbove(const Capacity& capacity, double consumedPerS) const;
    bool isBelow(const Capacity& capacity, double consumedPerS) const;
    void endMinute(Capacity& capacity) const;
    double dueS(const Capacity& capacity) const;

    AutoScaling rules_;
    std::vector<Capacity> capacities_; // of each meter; none while auto scaling is off
    double nowS_ = 0;
};

} // namespace hotlab::dynamo
