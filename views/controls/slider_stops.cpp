#include "views/controls/slider_stops.h"

#include <algorithm>
#include <cmath>

namespace hotlab {
namespace {

std::vector<double> roundTimesS() {
    std::vector<double> times;
    const auto add = [&](double unitMs, std::initializer_list<double> counts) {
        for (const double count : counts)
            times.push_back(count * unitMs / 1000);
    };
    add(1, {1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500});
    add(1e3, {1, 2, 3, 5, 10, 15, 20, 30});
    add(6e4, {1, 2, 5, 10, 15, 30});
    add(3.6e6, {1, 2, 3, 6, 12});
    add(8.64e7, {1, 2, 3, 7, 14, 30});
    return times;
}

/// Every count to 16, then four to each doubling.
std::vector<double> roundCounts(int most) {
    std::vector<double> counts;
    for (int count = 1, step = 1; count <= most; count += step) {
        counts.push_back(count);
        if (count >= 16 && count == step * (step == 1 ? 16 : 8))
            step = count / 4;
    }
    return counts;
}

std::vector<double> roundNumbers() {
    std::vector<double> numbers;
    for (int exponent = -3; exponent <= 9; ++exponent)
        for (const double tenths : {10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80})
            numbers.push_back(exponent > 0 ? tenths * std::pow(10, exponent - 1) : tenths / std::pow(10, 1 - exponent));
    return numbers;
}

std::vector<double> candidateStops(const Setting& setting) {
    const SliderScale& scale = setting.slider;
    const bool whole = setting.type() == Type::Whole;
    std::vector<double> values;
    if (!scale.logarithmic) {
        const double perUnit = whole ? 1 : 20;
        for (int step = 0; step <= scale.max * perUnit; ++step)
            values.push_back(step / perUnit);
        return values;
    }
    if (setting.unit == Unit::Seconds)
        return roundTimesS();
    return whole && scale.max <= 1024 ? roundCounts(static_cast<int>(scale.max)) : roundNumbers();
}

} // namespace

std::vector<double> sliderStops(const Setting& setting) {
    const SliderScale& scale = setting.slider;
    if (scale.max <= scale.min)
        return {};
    std::vector<double> stops = candidateStops(setting);
    std::erase_if(stops,
                  [&](double value) { return value < scale.min || value >= scale.max || !setting.accepts(value); });
    stops.push_back(scale.max);
    if (stops.front() > 0 && setting.accepts(0.0))
        stops.insert(stops.begin(), 0);
    return stops;
}

std::size_t nearestStop(const std::vector<double>& stops, double value) {
    // Off is only for a value that is off.
    const auto first = stops.begin() + (value > 0 && stops.front() == 0 ? 1 : 0);
    const auto nearest =
        std::ranges::min_element(first, stops.end(), {}, [&](double stop) { return std::abs(stop - value); });
    return static_cast<std::size_t>(nearest - stops.begin());
}

} // namespace hotlab
