#include "model/file/scenario_file.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lesson/lesson_json.h"
#include "model/scenario/scenario_json.h"
#include "model/scenario/strict_json.h"
#include "model/scenario/value_json.h"
#include "model/systems/validation.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A setting takes what its field in the window takes, or JSON; anything else takes JSON.
nlohmann::json overrideValue(const std::string& pointer, const std::string& text) {
    const std::optional<Field> field = findField(pointer);
    const bool isJson = nlohmann::json::accept(text);
    if (field && !(isJson && (text.starts_with('"') || text.starts_with('[')))) {
        try {
            return valueToJson(field->setting->parse(text));
        } catch (const InputError&) {
            throw InputError(
                pointer, fmt::format("must be {}, not {}", field->setting->allowed(), quoted(nlohmann::json(text))));
        }
    }
    return isJson ? parseStrictJson(text) : nlohmann::json(text);
}

void applyOverride(nlohmann::json& file, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || !assignment.starts_with('/'))
        throw InputError("--set " + assignment, "must be POINTER=VALUE, as in /mitigations/salt/n=8");
    const std::string pointer = assignment.substr(0, equals);
    try {
        // The library would pad a list with nulls up to any index, so walk down and look at each one.
        nlohmann::json* at = &file;
        std::vector<std::string> path;
        for (nlohmann::json::json_pointer rest(pointer); !rest.empty(); rest.pop_back())
            path.insert(path.begin(), rest.back());
        if (path.size() > limits::nesting)
            throw InputError(pointer.substr(0, 100), "there is no such field");
        if (!path.empty() && path.front() == "families") // as the report has it
            throw InputError(pointer,
                             "the first family's settings are at the top, and the second's under /more_families/0");
        for (const std::string& name : path) {
            const bool isIndex = !name.empty() && std::ranges::all_of(name, isDigit);
            if (isIndex && (name.size() > 6 || std::stoul(name) > at->size()))
                throw InputError(
                    pointer, fmt::format("there is no entry {}; the list has {}, counted from 0", name, at->size()));
            at = &(*at)[nlohmann::json::json_pointer() / name];
        }
        *at = overrideValue(pointer, assignment.substr(equals + 1));
    } catch (const nlohmann::json::exception&) {
        throw InputError(pointer, "there is no such field");
    }
}

Scenario validScenarioFrom(const nlohmann::json& file) {
    Scenario scenario = scenarioFromJson(file);
    validate(scenario);
    return scenario;
}

} // namespace

Scenario readScenario(std::string_view text, std::span<const std::string> overrides) {
    if (text.size() > limits::scenarioBytes)
        throw InputError(fmt::format("a scenario is at most {} MB", limits::scenarioBytes / 1'000'000));
    nlohmann::json file = parseStrictJson(text);
    if (file.contains("hand_in"))
        throw InputError(
            "this is a student's hand-in, not a scenario; use Mark homework in the menu, or `hotlab mark`");
    for (const std::string& assignment : overrides)
        applyOverride(file, assignment);
    Scenario scenario = validScenarioFrom(file);
    // A lesson's words are about the scenario that it was written for, whatever the overrides make of that.
    if (file.contains("lesson") && !file["lesson"].is_null())
        scenario.lesson =
            lessonFromJson(file["lesson"], overrides.empty() ? scenario : validScenarioFrom(parseStrictJson(text)));
    return scenario;
}

std::string writeScenario(const Scenario& scenario) {
    nlohmann::ordered_json file = scenarioToJson(scenario);
    if (scenario.lesson)
        file["lesson"] = lessonToJson(*scenario.lesson, scenario);
    std::string text = file.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
    // Unescaped, the replacement character would read as a file in the wrong encoding.
    boost::replace_all(text, "\xef\xbf\xbd", "\\ufffd");
    if (text.size() > limits::scenarioBytes)
        throw InputError(fmt::format("the scenario would take more than the {} MB that can be opened again",
                                     limits::scenarioBytes / 1'000'000));
    return text;
}

} // namespace hotlab
