#include "model/systems/dynamodb/auto_scaler.h"

#include <algorithm>
#include <cmath>

namespace hotlab::dynamo {
namespace {

constexpr double minuteS = 60;
constexpr int minutesToScaleUp = 2;
constexpr int minutesToScaleDown = 15;
constexpr double scaleDownGap = 0.2; // under the target
/// After so many in a UTC day, each decrease needs an hour with none. The run starts at midnight.
constexpr int freeDecreases = 4;
constexpr double hourS = 3600;

} // namespace

void AutoScaler::Capacity::startWatchingAt(double timeS) {
    minuteStartS = std::ceil((timeS - instantS) / minuteS) * minuteS;
    consumed = minutesAbove = minutesBelow = 0;
    nextAtS = never;
}

double AutoScaler::Capacity::mayDecreaseFromS(double timeS) const {
    if (periodAt(timeS, dayS) != dayOfDecreases || decreases < freeDecreases)
        return timeS;
    return std::max(timeS, std::min(decreasedAtS + hourS, nextPeriodS(timeS, dayS)));
}

void AutoScaler::adjust(Cluster& cluster) {
    rules_ = cluster.autoScaling;
    if (cluster.billing != Billing::Provisioned || rules_.targetShare == 0) {
        capacities_.clear();
        return;
    }
    std::vector least{cluster.rcu, cluster.wcu};
    std::vector settings{&cluster.rcu, &cluster.wcu};
    for (GlobalIndex& index : cluster.indexes) {
        least.insert(least.end(), {index.rcu > 0 ? index.rcu : cluster.rcu, index.wcu > 0 ? index.wcu : cluster.wcu});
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

double AutoScaler::unitsFor(const Capacity& capacity, double consumedPerS) const {
    constexpr double roundingUnits = 1e-6;
    return std::max(capacity.least,
                    std::min(std::ceil(consumedPerS / rules_.targetShare - roundingUnits), rules_.maxUnits));
}

bool AutoScaler::isAbove(const Capacity& capacity, double consumedPerS) const {
    return unitsFor(capacity, consumedPerS) > capacity.units;
}

bool AutoScaler::isBelow(const Capacity& capacity, double consumedPerS) const {
    return consumedPerS <= (rules_.targetShare - scaleDownGap) * capacity.units && capacity.units > capacity.least;
}

void AutoScaler::endMinute(Capacity& capacity) const {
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

void AutoScaler::watch(const Plan& /*plan*/, const Usage& usage) {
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

/// Until it has decided, this is the soonest that it could; `act` then does nothing if that was too soon.
double AutoScaler::dueS(const Capacity& capacity) const {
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

double AutoScaler::dueS() const {
    double soonestS = never;
    for (const Capacity& capacity : capacities_)
        soonestS = std::min(soonestS, dueS(capacity));
    return soonestS;
}

void AutoScaler::act(double timeS, Plan& /*plan*/, const HeatSurvey& /*survey*/) {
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

} // namespace hotlab::dynamo
