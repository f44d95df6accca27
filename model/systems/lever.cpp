#include "model/systems/lever.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {

Lever numberLever(Remedy remedy, const Field& field, std::vector<double> rungs, const std::string& before,
                  const std::string& after) {
    return {remedy, std::move(rungs), [field](Settings& settings, double rung) { field.set(settings, rung); },
            [=](const Settings& settings) {
                const double number = std::get<double>(field.get(settings));
                const Unit unit = field.setting->unit;
                return before + (unit == Unit::None ? fmt::to_string(number) : formatRounded(number, unit)) + after;
            }};
}

std::vector<double> wholeRungs(double least, double most, double growth) {
    std::vector<double> rungs;
    for (auto rung = static_cast<std::int64_t>(least); static_cast<double>(rung) <= most;
         rung += std::max<std::int64_t>(1, std::llround(static_cast<double>(rung) * growth)))
        rungs.push_back(static_cast<double>(rung));
    return rungs;
}

} // namespace hotlab
