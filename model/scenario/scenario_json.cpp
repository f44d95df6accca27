#include "model/scenario/scenario_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/scenario/profile_json.h"
#include "model/scenario/strict_json.h"
#include "model/scenario/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

/// The names that the settings table has directly below a pointer pattern.
std::vector<std::string> namesBelow(const std::string& pattern) {
    std::vector<std::string> names;
    if (pattern.empty())
        names = {"version", "changes", "lesson"};
    if (pattern == "/workload" || pattern == "/workload/hot_keys/*")
        names = {"profile"};
    for (const Setting& setting : settingsTable())
        if (setting.pointer.starts_with(pattern + "/")) {
            const std::string_view rest = setting.pointer.substr(pattern.size() + 1);
            names.emplace_back(rest.substr(0, rest.find('/')));
        }
    return names;
}

void readGroup(const nlohmann::json& group, const std::string& pointer, const std::string& pattern,
               Settings& settings) {
    expectObject(group, pointer, namesBelow(pattern));
    for (const auto& [name, value] : group.items()) {
        const std::string at = fmt::format("{}/{}", pointer, name);
        if (const std::optional<Field> field = findField(at)) {
            field->set(settings, valueFromJson(*field, value));
        } else if (name == "profile") {
            const std::optional<Field> key = findField(pointer + "/key");
            (key ? settings.workload.hotKeys[key->hotKey].profile : settings.workload.profile) =
                profileFromJson(value, at);
        } else if (at == "/workload/hot_keys") {
            expectList(value, at, limits::hotKeys);
            settings.workload.hotKeys.resize(value.size());
            for (std::size_t index = 0; index < value.size(); ++index)
                readGroup(value[index], fmt::format("{}/{}", at, index), at + "/*", settings);
        } else if (!pointer.empty() || (name != "version" && name != "changes" && name != "lesson")) {
            readGroup(value, at, at, settings);
        }
    }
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
    readGroup(file, "", "", scenario.start);
    if (file.contains("changes"))
        scenario.changes = changesFromJson(file["changes"], "/changes");
    return scenario;
}

nlohmann::ordered_json scenarioToJson(const Scenario& scenario) {
    nlohmann::ordered_json file{{"version", formatVersion}};
    for (const Field& field : fieldsOf(scenario.start))
        file[nlohmann::ordered_json::json_pointer(field.pointer())] = valueToJson(field.get(scenario.start));
    file["workload"].emplace("hot_keys", nlohmann::ordered_json::array());
    const Workload& workload = scenario.start.workload;
    for (std::size_t key = 0; key < workload.hotKeys.size(); ++key)
        if (const Profile& profile = workload.hotKeys[key].profile)
            file["workload"]["hot_keys"][key]["profile"] = profileToJson(*profile);
    if (workload.profile)
        file["workload"]["profile"] = profileToJson(*workload.profile);
    file["changes"] = changesToJson(scenario.changes);
    return file;
}

} // namespace hotlab
