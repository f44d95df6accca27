#include "model/scenario/timeline.h"

#include "model/scenario/profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hotlab {

std::vector<std::size_t> changesInOrder(const Scenario& scenario) {
    std::vector<std::size_t> order(scenario.changes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return scenario.changes[index].atS; });
    return order;
}

const Change* latestChange(const Scenario& scenario, double timeS) {
    const Change* latest = nullptr;
    for (const Change& change : scenario.changes)
        if (change.atS > 0 && change.atS <= timeS && (!latest || change.atS >= latest->atS))
            latest = &change;
    return latest;
}

Timeline::Timeline(const Scenario& scenario)
    : scenario_(&scenario), asSet_(scenario.start), settings_(scenario.start), order_(changesInOrder(scenario)) {
    for (Family& family : settings_.families) {
        family.workload.dailyShape = DailyShape::Flat;
        family.workload.profile = {};
        for (HotKey& key : family.workload.hotKeys)
            key.profile = {};
    }
    multiplyRates();
}

bool Timeline::advanceTo(double timeS) {
    stepped_ = timeS >= nextProfileStepS_;
    bool moved = !ramps_.empty() || stepped_;
    jumped_ = false;
    timeS_ = timeS;
    for (; next_ < order_.size() && scenario_->changes[order_[next_]].atS <= timeS; ++next_) {
        start(scenario_->changes[order_[next_]]);
        moved = true;
    }
    if (moved)
        moveRamps(timeS);
    return moved;
}

void Timeline::start(const Change& change) {
    setRamps(change.atS);
    for (const Assignment& assignment : change.set) {
        const Field field = fieldAt(assignment.pointer);
        std::erase_if(ramps_, [&](const Ramp& ramp) { return ramp.field == field; });
        const bool ramps = change.rampS > 0 && field.setting->isNumber();
        jumped_ = jumped_ || !ramps;
        if (ramps)
            ramps_.push_back({field, change.atS, change.rampS, std::get<double>(field.get(asSet_)),
                              std::get<double>(assignment.value)});
        else
            set(field, assignment.value);
    }
}

void Timeline::set(const Field& field, const Value& value) {
    field.set(asSet_, value);
    field.set(settings_, value);
}

void Timeline::moveRamps(double timeS) {
    setRamps(timeS);
    multiplyRates();
}

void Timeline::setRamps(double timeS) {
    const auto ended = [timeS](const Ramp& ramp) { return timeS >= ramp.startS + ramp.lengthS; };
    for (const Ramp& ramp : ramps_)
        set(ramp.field, ended(ramp) ? ramp.to : std::lerp(ramp.from, ramp.to, (timeS - ramp.startS) / ramp.lengthS));
    std::erase_if(ramps_, ended);
}

void Timeline::multiplyRates() {
    nextProfileStepS_ = never;
    for (std::size_t family = 0; family < asSet_.families.size(); ++family) {
        const Workload& averages = asSet_.families[family].workload;
        Workload& workload = settings_.families[family].workload;
        const Stair daily = dailyStairAt(averages.dailyShape, asSet_.startHour, timeS_);
        const auto multiply = [&](const auto& average, auto& now) {
            const Stair stair = average.profile ? stairAt(*average.profile, timeS_) : daily;
            nextProfileStepS_ = std::min(nextProfileStepS_, stair.untilS);
            now.readsPerS = average.readsPerS * asSet_.scale * stair.times[Read];
            now.writesPerS = average.writesPerS * asSet_.scale * stair.times[Write];
            return stair;
        };
        for (std::size_t key = 0; key < averages.hotKeys.size(); ++key)
            multiply(averages.hotKeys[key], workload.hotKeys[key]);
        const Stair background = multiply(averages, workload);
        // An index's queries rise and fall with the first family's background reads.
        for (std::size_t index = 0; family == 0 && index < asSet_.cluster.indexes.size(); ++index)
            settings_.cluster.indexes[index].readsPerS =
                asSet_.cluster.indexes[index].readsPerS * asSet_.scale * background.times[Read];
    }
    settings_.scale = 1;
}

double Timeline::nextChangeS() const {
    return next_ < order_.size() ? scenario_->changes[order_[next_]].atS : never;
}

double Timeline::nextRampEndS() const {
    double soonest = never;
    for (const Ramp& ramp : ramps_)
        soonest = std::min(soonest, ramp.startS + ramp.lengthS);
    return soonest;
}

double Timeline::shortestRampS() const {
    return ramps_.empty() ? never : std::ranges::min(ramps_, {}, &Ramp::lengthS).lengthS;
}

Settings settingsAt(const Scenario& scenario, double timeS) {
    Timeline timeline(scenario);
    timeline.advanceTo(timeS);
    return timeline.settings();
}

} // namespace hotlab
