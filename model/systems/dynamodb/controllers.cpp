#include "model/base/limits.h"
#include "model/systems/dynamodb/parts.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

namespace hotlab::dynamo {
namespace {

/// Gives a table the partitions that raised capacity or pre-warming asks for. On demand, some time after each new
/// peak, it makes room for twice that peak.
class TableGrowth final : public Controller {
public:
    std::unique_ptr<Controller> clone() const override { return std::make_unique<TableGrowth>(*this); }

    void amend(const Settings& settings, Plan& plan) override {
        const Cluster& cluster = settings.cluster;
        growAfterS_ = cluster.billing == Billing::OnDemand ? cluster.growAfterS : 0;
        // A number of partitions that the scenario gives stands until more capacity is asked for than at the start.
        const double needed = partitionsNeeded(cluster);
        neededAtStart_ = neededAtStart_.value_or(needed);
        if (cluster.partitions == 0 || needed > *neededAtStart_)
            wanted_ = std::max(wanted_, needed);
        plan.tiers[Table].shards = static_cast<int>(std::min<double>(wanted_, limits::shards));
        for (const TierIndex tier : plan.indexes()) {
            const GlobalIndex& index = cluster.indexes[tier - 1];
            plan.tiers[tier].shards =
                std::max(index.partitions == 0 ? plan.table().shards : 0,
                         static_cast<int>(partitionsFor(index.warmReadUnits, index.warmWriteUnits)));
        }
    }

    void watch(const Plan& /*plan*/, const Usage& usage) override {
        constexpr double roundingUnits = 1e-6; // a peak that exactly fills some partitions does not ask for one more
        const PerOp<double>& unitsPerS = usage.tiers[Table].sustainedPerS;
        const double needed = partitionsFor(2 * unitsPerS[Read] - roundingUnits, 2 * unitsPerS[Write] - roundingUnits);
        if (growAfterS_ > 0 && needed > (planned_.empty() ? wanted_ : planned_.back().partitions))
            planned_.push_back({usage.span.fromS, needed});
    }

    double dueS() const override {
        return planned_.empty() || growAfterS_ == 0 ? never : planned_.front().seenS + growAfterS_;
    }

    void act(double timeS, Plan& /*plan*/, const HeatSurvey& /*survey*/) override {
        for (; dueS() <= timeS + instantS; planned_.pop_front())
            wanted_ = std::max(wanted_, planned_.front().partitions);
    }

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

constexpr double minuteS = 60;
constexpr int minutesToScaleUp = 2;
constexpr int minutesToScaleDown = 15;
constexpr double scaleDownGap = 0.2; // under the target
/// After so many in a UTC day, each decrease needs an hour with none. The run starts at midnight.
constexpr int freeDecreases = 4;
constexpr double hourS = 3600;

/// Application Auto Scaling's target tracking. Reads and writes of the table and of each index each scale apart.
class AutoScaler final : public Controller {
public:
    std::unique_ptr<Controller> clone() const override { return std::make_unique<AutoScaler>(*this); }

    void adjust(Cluster& cluster) override {
        rules_ = cluster.autoScaling;
        if (cluster.billing != Billing::Provisioned || rules_.targetShare == 0) {
            capacities_.clear();
            return;
        }
        std::vector least{cluster.rcu, cluster.wcu};
        std::vector settings{&cluster.rcu, &cluster.wcu};
        for (GlobalIndex& index : cluster.indexes) {
            least.insert(least.end(),
                         {index.rcu > 0 ? index.rcu : cluster.rcu, index.wcu > 0 ? index.wcu : cluster.wcu});
            settings.insert(settings.end(), {&index.rcu, &index.wcu});
        }
        capacities_.resize(least.size());
        for (std::size_t meter = 0; meter < capacities_.size(); ++meter) {
            Capacity& capacity = capacities_[meter];
            capacity.least = least[meter];
            *settings[meter] = std::max(capacity.least, std::min(capacity.units, rules_.maxUnits));
            if (std::exchange(capacity.units, *settings[meter]) != *settings[meter])
                capacity.startWatchingAt(nowS_);
        }
    }

    void watch(const Plan& /*plan*/, const Usage& usage) override {
        nowS_ = usage.span.toS;
        for (std::size_t meter = 0; meter < capacities_.size(); ++meter) {
            Capacity& capacity = capacities_[meter];
            capacity.consumedPerS = usage.tiers[tierOfMeter(meter)].consumedPerS[opOfMeter(meter)];
            while (capacity.nextAtS == never && capacity.minuteStartS < nowS_) {
                const double endS = capacity.minuteStartS + minuteS;
                capacity.consumed +=
                    capacity.consumedPerS *
                    std::max(0.0, std::min(endS, nowS_) - std::max(capacity.minuteStartS, usage.span.fromS));
                if (endS > nowS_ + instantS)
                    break;
                endMinute(capacity);
            }
        }
    }

    double dueS() const override {
        double soonestS = never;
        for (const Capacity& capacity : capacities_)
            soonestS = std::min(soonestS, dueS(capacity));
        return soonestS;
    }

    void act(double timeS, Plan& /*plan*/, const HeatSurvey& /*survey*/) override {
        for (Capacity& capacity : capacities_) {
            if (capacity.nextAtS > timeS + instantS)
                continue;
            if (capacity.nextUnits < capacity.units) {
                const std::int64_t day = periodAt(timeS, dayS);
                capacity.decreases = 1 + (std::exchange(capacity.dayOfDecreases, day) == day ? capacity.decreases : 0);
                capacity.decreasedAtS = timeS;
            }
            capacity.units = capacity.nextUnits;
            capacity.startWatchingAt(timeS);
        }
    }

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

        void startWatchingAt(double timeS) {
            minuteStartS = std::ceil((timeS - instantS) / minuteS) * minuteS;
            consumed = minutesAbove = minutesBelow = 0;
            nextAtS = never;
        }

        double mayDecreaseFromS(double timeS) const {
            if (periodAt(timeS, dayS) != dayOfDecreases || decreases < freeDecreases)
                return timeS;
            return std::max(timeS, std::min(decreasedAtS + hourS, nextPeriodS(timeS, dayS)));
        }
    };

    double unitsFor(const Capacity& capacity, double consumedPerS) const {
        constexpr double roundingUnits = 1e-6;
        return std::max(capacity.least,
                        std::min(std::ceil(consumedPerS / rules_.targetShare - roundingUnits), rules_.maxUnits));
    }

    bool isAbove(const Capacity& capacity, double consumedPerS) const {
        return unitsFor(capacity, consumedPerS) > capacity.units;
    }

    bool isBelow(const Capacity& capacity, double consumedPerS) const {
        return consumedPerS <= (rules_.targetShare - scaleDownGap) * capacity.units && capacity.units > capacity.least;
    }

    void endMinute(Capacity& capacity) const {
        const double perS = std::exchange(capacity.consumed, 0) / minuteS;
        capacity.minuteStartS += minuteS;
        capacity.minutesAbove = isAbove(capacity, perS) ? capacity.minutesAbove + 1 : 0;
        capacity.minutesBelow = isBelow(capacity, perS) ? capacity.minutesBelow + 1 : 0;
        const double atS = capacity.minuteStartS + rules_.delayS;
        if (capacity.minutesAbove >= minutesToScaleUp ||
            (capacity.minutesBelow >= minutesToScaleDown && capacity.mayDecreaseFromS(atS) == atS)) {
            capacity.nextUnits = unitsFor(capacity, perS);
            capacity.nextAtS = atS;
        }
    }

    /// Until it has decided, this is the soonest that it could; `act` then does nothing if that was too soon.
    double dueS(const Capacity& capacity) const {
        if (capacity.nextAtS != never)
            return capacity.nextAtS;
        const auto after = [&](int minutes) {
            return capacity.minuteStartS + std::max(1, minutes) * minuteS + rules_.delayS;
        };
        // The minute that is under way may yet complete an alarm that the last usage would not.
        if (isAbove(capacity, capacity.consumedPerS) || capacity.minutesAbove > 0)
            return after(minutesToScaleUp - capacity.minutesAbove);
        if (isBelow(capacity, capacity.consumedPerS) || capacity.minutesBelow > 0)
            return capacity.mayDecreaseFromS(after(minutesToScaleDown - capacity.minutesBelow));
        return never;
    }

    AutoScaling rules_;
    std::vector<Capacity> capacities_; // of each meter; none while auto scaling is off
    double nowS_ = 0;
};

} // namespace

std::vector<std::unique_ptr<Controller>> tableControllers() {
    std::vector<std::unique_ptr<Controller>> controllers;
    controllers.push_back(std::make_unique<TableGrowth>());
    controllers.push_back(std::make_unique<AutoScaler>());
    return controllers;
}

} // namespace hotlab::dynamo
