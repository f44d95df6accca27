#include "model/scenario/scenario_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/scenario/profile.h"
#include "model/scenario/strict_json.h"
#include "model/scenario/value_json.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <nlohmann/json.hpp>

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

/// Reads a list of steps, each `[from_s, multiplier]` or `[from_s, reads, writes]`.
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

/// The names that the settings table has directly below a pointer pattern.
std::vector<std::string> namesBelow(const std::string& pattern) {
    std::vector<std::string> names;
    if (pattern.empty())
        names = {"version", "more_families", "changes", "lesson", "measured_failures"};
    if (pattern == "/cluster")
        names = {"more_indexes"};
    if (pattern == "/workload" || pattern == "/workload/hot_keys/*")
        names = {"profile"};
    for (const Setting& setting : settingsTable())
        if (setting.pointer.starts_with(pattern + "/")) {
            const std::string_view rest = setting.pointer.substr(pattern.size() + 1);
            names.emplace_back(rest.substr(0, rest.find('/')));
        }
    return names;
}

void readGroup(const nlohmann::json& group, const std::string& pointer, const std::string& pattern, ListIndexes at,
               Settings& settings);

void readMoreFamilies(const nlohmann::json& list, const std::string& pointer, Settings& settings) {
    expectList(list, pointer, limits::families - 1);
    settings.families.resize(1 + list.size());
    for (std::size_t more = 0; more < list.size(); ++more) {
        const std::string own = fmt::format("{}/{}", pointer, more);
        expectObject(list[more], own, {"workload", "mitigations"});
        readGroup(list[more], own, "", {.family = 1 + more}, settings);
        if (!list[more].contains("/workload/key_prefix"_json_pointer))
            throw InputError(own + "/workload/key_prefix",
                             R"(a further family needs a prefix of its own, such as "comments:")");
    }
}

void readMoreIndexes(const nlohmann::json& list, const std::string& pointer, Settings& settings) {
    expectList(list, pointer, limits::globalIndexes - 1);
    settings.cluster.indexes.resize(1 + list.size());
    for (std::size_t more = 0; more < list.size(); ++more) {
        const std::string own = fmt::format("{}/{}", pointer, more);
        readGroup(list[more], own, "/cluster/index", {.index = 1 + more}, settings);
        if (!list[more].contains("key"))
            throw InputError(own + "/key",
                             R"(a further index needs a key: "status", "time", or "none" until a change adds it)");
    }
}

/// `pattern` is the group's pointer as the settings table spells it.
void readGroup(const nlohmann::json& group, const std::string& pointer, const std::string& pattern, ListIndexes at,
               Settings& settings) {
    expectObject(group, pointer, namesBelow(pattern));
    for (const auto& [name, value] : group.items()) {
        const std::string own = fmt::format("{}/{}", pointer, name);
        const std::string row = fmt::format("{}/{}", pattern, name);
        Workload& workload = settings.families[at.family].workload;
        if (findField(own) || findField(row)) {
            const Field field = fieldAt(own); // which refuses a setting of the whole run in a family
            field.set(settings, valueFromJson(field, value));
        } else if (name == "profile") {
            (pattern == "/workload" ? workload.profile : workload.hotKeys[at.hotKey].profile) =
                profileFromJson(value, own);
        } else if (row == "/more_families") {
            readMoreFamilies(value, own, settings);
        } else if (row == "/cluster/more_indexes") {
            readMoreIndexes(value, own, settings);
        } else if (row == "/workload/hot_keys") {
            expectList(value, own, limits::hotKeys);
            workload.hotKeys.resize(value.size());
            for (std::size_t key = 0; key < value.size(); ++key)
                readGroup(value[key], fmt::format("{}/{}", own, key), row + "/*", {at.family, key}, settings);
        } else if (row != "/version" && row != "/changes" && row != "/lesson" && row != "/measured_failures") {
            readGroup(value, own, row, at, settings);
        }
    }
}

Profile sharesFromJson(const nlohmann::json& list, const std::string& pointer) {
    Profile shares = profileFromJson(list, pointer);
    if (shares && std::ranges::any_of(
                      *shares, [](const ProfileStep& step) { return step.reads > 1 || step.reads != step.writes; }))
        throw InputError(pointer, "each step must be [from_s, share], with a share from 0 to 1");
    return shares;
}

void checkVersion(const nlohmann::json& file) {
    if (!file.is_object() || !file.contains("version") || file["version"] == formatVersion)
        return;
    const nlohmann::json& version = file["version"];
    if (version.is_number() && version > formatVersion)
        throw InputError("/version", fmt::format("version {} is from a newer Hotlab; this one reads version {}",
                                                 quoted(version), formatVersion));
    throw InputError("/version", fmt::format("must be {}, not {}", formatVersion, quoted(version)));
}

} // namespace

bool isTopLevelField(const std::string& name) {
    return std::ranges::count(namesBelow(""), name) > 0;
}

Scenario scenarioFromJson(const nlohmann::json& file) {
    checkVersion(file);
    Scenario scenario;
    readGroup(file, "", "", {}, scenario.start);
    if (file.contains("changes"))
        scenario.changes = changesFromJson(file["changes"], "/changes");
    if (file.contains("measured_failures"))
        scenario.measuredFailures = sharesFromJson(file["measured_failures"], "/measured_failures");
    return scenario;
}

nlohmann::ordered_json scenarioToJson(const Scenario& scenario) {
    nlohmann::ordered_json file{{"version", formatVersion}};
    for (const Field& field : fieldsOf(scenario.start))
        file[nlohmann::ordered_json::json_pointer(field.pointer())] = valueToJson(field.get(scenario.start));
    for (const Source& source : sourcesOf(scenario.start)) {
        auto& workload = file[nlohmann::ordered_json::json_pointer(workloadPointer(source.at.family))];
        workload.emplace("hot_keys", nlohmann::ordered_json::array());
        if (source.profile())
            (source.isHot() ? workload["hot_keys"][source.at.hotKey] : workload)["profile"] =
                profileToJson(*source.profile());
    }
    file["changes"] = changesToJson(scenario.changes);
    if (scenario.measuredFailures)
        file["measured_failures"] = profileToJson(*scenario.measuredFailures);
    return file;
}

} // namespace hotlab
