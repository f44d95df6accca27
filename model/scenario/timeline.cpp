#include "model/scenario/timeline.h"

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

Timeline::Timeline(const Scenario& scenario)
    : scenario_(&scenario), settings_(scenario.start), order_(changesInOrder(scenario)) {}

bool Timeline::advanceTo(double timeS) {
    bool moved = !ramps_.empty();
    jumped_ = false;
    for (; next_ < order_.size() && scenario_->changes[order_[next_]].atS <= timeS; ++next_) {
        start(scenario_->changes[order_[next_]]);
        moved = true;
    }
    moveRamps(timeS);
    return moved;
}

void Timeline::start(const Change& change) {
    moveRamps(change.atS);
    for (const Assignment& assignment : change.set) {
        const Field field = fieldAt(assignment.pointer);
        std::erase_if(ramps_, [&](const Ramp& ramp) { return ramp.field == field; });
        const bool ramps = change.rampS > 0 && field.setting->isNumber();
        jumped_ = jumped_ || !ramps;
        if (ramps)
            ramps_.push_back({field, change.atS, change.rampS, std::get<double>(field.get(settings_)),
                              std::get<double>(assignment.value)});
        else
            field.set(settings_, assignment.value);
    }
}

void Timeline::moveRamps(double timeS) {
    const auto ended = [timeS](const Ramp& ramp) { return timeS >= ramp.startS + ramp.lengthS; };
    for (const Ramp& ramp : ramps_)
        ramp.field.set(settings_,
                       ended(ramp) ? ramp.to : std::lerp(ramp.from, ramp.to, (timeS - ramp.startS) / ramp.lengthS));
    std::erase_if(ramps_, ended);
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
