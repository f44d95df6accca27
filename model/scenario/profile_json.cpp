#include "model/scenario/profile_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/scenario/profile.h"
#include "model/scenario/strict_json.h"
#include "model/scenario/value_json.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

ProfileStep profileStepFrom(const nlohmann::json& step, const std::string& pointer) {
    if (!step.is_array() || step.size() < 2 || step.size() > 3 ||
        !std::all_of(step.begin(), step.end(), std::mem_fn(&nlohmann::json::is_number)))
        throw InputError(pointer, "must be [from_s, multiplier] or [from_s, reads, writes], not " + quoted(step));
    const ProfileStep read{step[0].get<double>(), step[1].get<double>(), step.back().get<double>()};
    if (read.fromS < 0 || read.fromS > limits::longestS)
        throw InputError(pointer, fmt::format("its time must be from 0 to {}", limits::longestS));
    if (std::min(read.reads, read.writes) < 0 || std::max(read.reads, read.writes) > limits::multiplier)
        throw InputError(pointer, fmt::format("a multiplier must be from 0 to {}", limits::multiplier));
    return read;
}

} // namespace

Profile profileFromJson(const nlohmann::json& list, const std::string& pointer) {
    expectList(list, pointer, limits::profileSteps);
    std::vector<ProfileStep> steps;
    for (const nlohmann::json& entry : list) {
        const std::string at = fmt::format("{}/{}", pointer, steps.size());
        const ProfileStep step = profileStepFrom(entry, at);
        if (!steps.empty() && step.fromS < steps.back().fromS + limits::shortestS / 2)
            throw InputError(at, fmt::format("must start at least {} s after the step before it", limits::shortestS));
        steps.push_back(step);
    }
    return profileOf(std::move(steps));
}

nlohmann::ordered_json profileToJson(const std::vector<ProfileStep>& profile) {
    auto list = nlohmann::ordered_json::array();
    for (const ProfileStep& step : profile) {
        list.push_back(nlohmann::ordered_json::array({valueToJson(step.fromS), valueToJson(step.reads)}));
        if (step.writes != step.reads)
            list.back().push_back(valueToJson(step.writes));
    }
    return list;
}

} // namespace hotlab
