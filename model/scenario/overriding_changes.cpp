#include "model/scenario/overriding_changes.h"

#include "model/scenario/strict_json.h"
#include "model/scenario/timeline.h"

#include <nlohmann/json.hpp>

namespace hotlab {

std::vector<OverridingChange> changesOverriding(const Scenario& scenario, std::string_view pointer) {
    const std::string group = std::string(pointer) + '/';
    std::vector<OverridingChange> found;
    for (const std::size_t index : changesInOrder(scenario)) {
        const Change& change = scenario.changes[index];
        for (const Assignment& assignment : change.set)
            if (assignment.pointer == pointer || assignment.pointer.starts_with(group)) {
                const auto valueAt = nlohmann::json::json_pointer("/changes") / index / "set" / assignment.pointer;
                found.push_back({change.atS, assignment, valueAt.to_string()});
            }
    }
    return found;
}

std::string overrideAsFileNestsIt(std::string_view fileText, const std::string& assignment) {
    using Pointer = nlohmann::json::json_pointer;
    const std::size_t equals = assignment.find('=');
    if (!assignment.starts_with("/changes/") || equals == std::string::npos)
        return assignment;
    try {
        const Pointer pointer(assignment.substr(0, equals));
        const nlohmann::json file = parseStrictJson(fileText);
        const std::string& setting = pointer.back();
        for (const auto& [group, value] : file.at(pointer.parent_pointer()).items())
            if (setting.starts_with(group + '/'))
                if (const Pointer inGroup(setting.substr(group.size())); value.contains(inGroup))
                    return (pointer.parent_pointer() / group / inGroup).to_string() + assignment.substr(equals);
    } catch (const nlohmann::json::exception&) {
        return assignment; // applying it says what is wrong with the pointer
    }
    return assignment;
}

} // namespace hotlab
