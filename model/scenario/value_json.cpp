#include "model/scenario/value_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/scenario/strict_json.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

std::optional<Value> plainValue(const nlohmann::json& json, Type wanted) {
    if (json.is_boolean())
        return json.get<bool>();
    if (json.is_number())
        return json.get<double>();
    if (json.is_string())
        return json.get<std::string>();
    if (!json.is_array())
        return std::nullopt;
    if (wanted == Type::Numbers && std::all_of(json.begin(), json.end(), std::mem_fn(&nlohmann::json::is_number)))
        return json.get<std::vector<double>>();
    if (std::all_of(json.begin(), json.end(), std::mem_fn(&nlohmann::json::is_string)))
        return json.get<std::vector<std::string>>();
    return std::nullopt;
}

void collectAssignments(const std::string& pointer, const nlohmann::json& json, std::vector<Assignment>& set) {
    if (json.is_array() && (pointer == "/more_families" || pointer == "/cluster/more_indexes"))
        throw InputError(pointer, fmt::format("the list cannot be replaced here; list every entry in the scenario "
                                              "itself, and set its fields here, under {}/0",
                                              pointer));
    if (pointer.ends_with("/workload/hot_keys"))
        throw InputError(pointer,
                         "the list of hot keys cannot be replaced here; list every hot key under /workload, with no "
                         "traffic if need be, and set its fields here, as in /workload/hot_keys/0/writes_per_s");
    if (json.is_object() && !json.empty() && !findField(pointer)) {
        for (const auto& [name, member] : json.items())
            collectAssignments(fmt::format("{}/{}", pointer, name), member, set);
        return;
    }
    set.push_back({pointer, valueFromJson(fieldAt(pointer), json)});
}

double secondsIn(const nlohmann::json& change, const std::string& pointer, const std::string& name) {
    const nlohmann::json seconds = change.value(name, nlohmann::json(0));
    if (!seconds.is_number())
        throw InputError(pointer + "/" + name, "must be a number of seconds, not " + quoted(seconds));
    return seconds.get<double>();
}

} // namespace

Value valueFromJson(const Field& field, const nlohmann::json& json) {
    const std::optional<Value> value = plainValue(json, field.setting->type());
    if (!value || !field.setting->accepts(*value))
        throw InputError(field.pointer(), fmt::format("must be {}, not {}", field.setting->allowed(), quoted(json)));
    return *value;
}

nlohmann::ordered_json valueToJson(const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (number && *number == std::floor(*number) && std::abs(*number) < 1e15)
        return static_cast<std::int64_t>(*number);
    return std::visit([](const auto& plain) { return nlohmann::ordered_json(plain); }, value);
}

std::vector<Assignment> assignmentsFromJson(const nlohmann::json& set, const std::string& where) {
    if (!set.is_object())
        throw InputError(where, R"(must be an object such as {"/mitigations/salt/n": 10}, not )" + quoted(set));
    std::vector<Assignment> assignments;
    try {
        for (const auto& [pointer, value] : set.items())
            collectAssignments(pointer, value, assignments);
        std::ranges::stable_sort(assignments, {}, &Assignment::pointer);
        const auto twice = std::ranges::adjacent_find(assignments, {}, &Assignment::pointer);
        if (twice != assignments.end())
            throw InputError(twice->pointer, "this field is repeated; give it once");
    } catch (const InputError& error) {
        throw InputError(where, error.what());
    }
    return assignments;
}

nlohmann::ordered_json assignmentsToJson(const std::vector<Assignment>& set) {
    auto json = nlohmann::ordered_json::object();
    for (const Assignment& assignment : set)
        json[assignment.pointer] = valueToJson(assignment.value);
    return json;
}

std::vector<Change> changesFromJson(const nlohmann::json& list, const std::string& pointer) {
    expectList(list, pointer, limits::changes);
    std::vector<Change> changes;
    for (const nlohmann::json& change : list) {
        const std::string at = fmt::format("{}/{}", pointer, changes.size());
        expectObject(change, at, {"at_s", "ramp_s", "set"});
        changes.push_back({secondsIn(change, at, "at_s"), secondsIn(change, at, "ramp_s"),
                           assignmentsFromJson(change.value("set", nlohmann::json::object()), at + "/set")});
    }
    return changes;
}

nlohmann::ordered_json changesToJson(const std::vector<Change>& changes) {
    auto list = nlohmann::ordered_json::array();
    for (const Change& change : changes)
        list.push_back({{"at_s", valueToJson(change.atS)},
                        {"ramp_s", valueToJson(change.rampS)},
                        {"set", assignmentsToJson(change.set)}});
    return list;
}

} // namespace hotlab
