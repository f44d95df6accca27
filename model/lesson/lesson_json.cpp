#include "model/lesson/lesson_json.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/lesson/lesson_check.h"
#include "model/scenario/lesson.h"
#include "model/scenario/scenario_json.h"
#include "model/scenario/strict_json.h"
#include "model/scenario/value_json.h"
#include "model/systems/validation.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

std::string lessonText(const nlohmann::json& json, const std::string& place) {
    if (!json.is_string() || json.get_ref<const std::string&>().size() > limits::textBytes)
        throw InputError(place,
                         fmt::format("must be text of at most {} bytes, not {}", limits::textBytes, quoted(json)));
    return json.get<std::string>();
}

/// An object of a lesson, with its place for messages. A field that is left out reads as empty.
class LessonObject {
public:
    LessonObject(const nlohmann::json& json, std::string place, const std::vector<std::string>& known)
        : json_(&json), place_(std::move(place)) {
        expectObject(json, place_, known);
    }

    bool has(const char* name) const { return json_->contains(name); }
    const nlohmann::json& operator[](const char* name) const { return json_->at(name); }
    std::string placeOf(const char* name) const { return place_ + "/" + name; }
    std::string text(const char* name) const { return has(name) ? lessonText((*this)[name], placeOf(name)) : ""; }

    std::string requiredText(const char* name) const {
        std::string found = text(name);
        if (found.empty())
            throw InputError(placeOf(name), "needs some text");
        return found;
    }

    bool flag(const char* name) const {
        if (has(name) && !(*this)[name].is_boolean())
            throw InputError(placeOf(name), "must be true or false, not " + quoted((*this)[name]));
        return json_->value(name, false);
    }

    std::optional<double> amount(const char* name) const {
        if (!has(name))
            return std::nullopt;
        const nlohmann::json& number = (*this)[name];
        if (!number.is_number() || number < 0 || number > limits::longestS)
            throw InputError(placeOf(name), fmt::format("must be a number from 0 to {:.0f}, not {}", limits::longestS,
                                                        quoted(number)));
        return number.get<double>();
    }

    /// Whether the lesson has such a step is for checkLesson to say.
    std::optional<std::size_t> stepNumber(const char* name) const {
        if (!has(name))
            return std::nullopt;
        const nlohmann::json& number = (*this)[name];
        if (!number.is_number() || number < 0 || number > limits::lessonSteps ||
            number.get<double>() != std::floor(number.get<double>()))
            throw InputError(placeOf(name),
                             "must be a step's number, counted from 1, or 0 for the first page, not " + quoted(number));
        return number.get<std::size_t>();
    }

    std::vector<Assignment> assignments(const char* name) const {
        std::vector<Assignment> set = assignmentsFromJson(json_->value(name, nlohmann::json::object()), placeOf(name));
        if (set.size() > limits::entriesInStep)
            throw InputError(placeOf(name), fmt::format("at most {} settings are allowed", limits::entriesInStep));
        return set;
    }

    /// `read` takes an entry and its place.
    template <typename Read>
    auto list(const char* name, std::size_t most, Read read) const {
        std::vector<decltype(read(*json_, place_))> entries;
        if (!has(name))
            return entries;
        expectList((*this)[name], placeOf(name), most);
        for (const nlohmann::json& entry : (*this)[name])
            entries.push_back(read(entry, fmt::format("{}/{}", placeOf(name), entries.size())));
        return entries;
    }

private:
    const nlohmann::json* json_;
    std::string place_;
};

Claim claimFromJson(const std::string& figure, const nlohmann::json& json, const std::string& place) {
    if (json.is_string())
        return {.figure = figure, .exactly = lessonText(json, place)};
    if (json.is_boolean())
        return {.figure = figure, .exactly = json.get<bool>()};
    const auto isBound = [&](std::size_t end) { return json[end].is_number() || json[end].is_null(); };
    if (!json.is_array() || json.size() != 2 || !isBound(0) || !isBound(1) ||
        (json[1].is_number() && json[0] > json[1]))
        throw InputError(place,
                         fmt::format("{}: must be [least, most] (null for an open end), text, true or false, not {}",
                                     figure.substr(0, 100), quoted(json)));
    const auto bound = [&](std::size_t end) {
        return json[end].is_null() ? std::nullopt : std::optional(json[end].get<double>());
    };
    return {figure, bound(0), bound(1)};
}

std::vector<Claim> claimsIn(const LessonObject& owner) {
    std::vector<Claim> claims;
    if (!owner.has("claims"))
        return claims;
    const nlohmann::json& json = owner["claims"];
    if (!json.is_object() || json.size() > limits::entriesInStep)
        throw InputError(owner.placeOf("claims"),
                         fmt::format(R"(must be an object such as {{"/load/max": [0, 0.8]}}, of at most {} figures)",
                                     limits::entriesInStep));
    for (const auto& [figure, expected] : json.items())
        claims.push_back(claimFromJson(figure, expected, owner.placeOf("claims")));
    return claims;
}

Answer answerFromJson(const nlohmann::json& json, const std::string& place) {
    const LessonObject answer(json, place, {"text", "right", "why"});
    return {answer.requiredText("text"), answer.flag("right"), answer.text("why")};
}

Goal goalFromJson(const nlohmann::json& json, const std::string& place) {
    const LessonObject goal(json, place, {"text", "claims"});
    return {goal.requiredText("text"), claimsIn(goal)};
}

Scenario innerScenarioIn(const LessonObject& object) {
    try {
        if (object["scenario"].contains("lesson"))
            throw InputError("/lesson", "a lesson's scenario cannot have a lesson of its own");
        Scenario scenario = scenarioFromJson(object["scenario"]);
        validate(scenario);
        return scenario;
    } catch (const InputError& error) {
        throw InputError(object.placeOf("scenario"), error.what());
    }
}

/// The fields of any page, after those given.
std::vector<std::string> withPageFields(std::vector<std::string> own) {
    own.insert(own.end(), {"working", "set", "controls", "from_s", "to_s", "picture", "plot_from_s", "plot_to_s",
                           "ring", "tiles", "callout", "claims", "question", "scenario", "compare_name"});
    return own;
}

/// What the opening has in common with a step.
LessonStep pageIn(const LessonObject& object) {
    LessonStep page;
    page.working = object.text("working");
    page.controls = object.list("controls", limits::entriesInStep, lessonText);
    page.fromS = object.amount("from_s");
    page.toS = object.amount("to_s");
    page.set = object.assignments("set");
    page.picture = object.flag("ring") && !object.has("picture") ? "ring" : object.text("picture");
    page.plotFromS = object.amount("plot_from_s");
    page.plotToS = object.amount("plot_to_s");
    page.tiles = object.list("tiles", limits::pageTiles, lessonText);
    if (object.has("callout")) {
        const LessonObject callout(object["callout"], object.placeOf("callout"), {"text", "at_s"});
        page.callout = {callout.requiredText("text"), callout.amount("at_s")};
    }
    page.compareName = object.text("compare_name");
    page.claims = claimsIn(object);
    if (object.has("question")) {
        const LessonObject question(object["question"], object.placeOf("question"), {"text", "answers"});
        page.question = {question.requiredText("text"), question.list("answers", limits::answers, answerFromJson)};
    }
    return page;
}

LessonStep stepFromJson(const nlohmann::json& json, const std::string& place) {
    const LessonObject object(json, place,
                              withPageFields({"title", "text", "reset", "changes", "diagnosis", "goals", "solution",
                                              "compare_with", "in_class"}));
    LessonStep step = pageIn(object);
    step.title = object.text("title");
    step.text = object.requiredText("text");
    step.reset = object.flag("reset");
    if (object.has("changes"))
        step.changes = changesFromJson(object["changes"], object.placeOf("changes"));
    if (object.has("scenario"))
        step.scenario = innerScenarioIn(object);
    step.compareWith = object.stepNumber("compare_with");
    step.inClass = !object.has("in_class") || object.flag("in_class");
    step.diagnosis = object.flag("diagnosis");
    step.goals = object.list("goals", limits::entriesInStep, goalFromJson);
    step.solution = object.assignments("solution");
    return step;
}

using OrderedJson = nlohmann::ordered_json;

/// Leaves out what would read the same if it were not there, so that a teacher can find their way in the file.
void putUnlessBlank(OrderedJson& object, const char* name, OrderedJson value) {
    if (!value.empty() && value != OrderedJson(false) && value != OrderedJson(""))
        object[name] = std::move(value);
}

OrderedJson numberOrNull(const std::optional<double>& number) {
    return number ? valueToJson(*number) : OrderedJson();
}

OrderedJson claimsToJson(const std::vector<Claim>& claims) {
    OrderedJson json;
    for (const Claim& claim : claims)
        json[claim.figure] = claim.exactly
                                 ? valueToJson(*claim.exactly)
                                 : OrderedJson::array({numberOrNull(claim.atLeast), numberOrNull(claim.atMost)});
    return json;
}

OrderedJson questionToJson(const Question& question) {
    OrderedJson json{{"text", question.text}};
    const bool isMarked = std::ranges::any_of(question.answers, &Answer::right);
    for (const Answer& answer : question.answers)
        json["answers"].push_back(isMarked
                                      ? OrderedJson{{"text", answer.text}, {"right", answer.right}, {"why", answer.why}}
                                      : OrderedJson{{"text", answer.text}});
    return json;
}

void putPage(OrderedJson& json, const LessonStep& page) {
    if (page.question)
        json["question"] = questionToJson(*page.question);
    putUnlessBlank(json, "working", page.working);
    putUnlessBlank(json, "set", assignmentsToJson(page.set));
    putUnlessBlank(json, "controls", page.controls);
    putUnlessBlank(json, "from_s", numberOrNull(page.fromS));
    putUnlessBlank(json, "to_s", numberOrNull(page.toS));
    putUnlessBlank(json, "picture", page.picture);
    putUnlessBlank(json, "plot_from_s", numberOrNull(page.plotFromS));
    putUnlessBlank(json, "plot_to_s", numberOrNull(page.plotToS));
    putUnlessBlank(json, "tiles", page.tiles);
    if (page.compareWith)
        json["compare_with"] = *page.compareWith;
    putUnlessBlank(json, "compare_name", page.compareName);
    if (page.callout) {
        json["callout"]["text"] = page.callout->text;
        putUnlessBlank(json["callout"], "at_s", numberOrNull(page.callout->atS));
    }
    putUnlessBlank(json, "claims", claimsToJson(page.claims));
}

OrderedJson stepToJson(const LessonStep& step) {
    OrderedJson json{{"title", step.title}, {"text", step.text}};
    if (!step.inClass)
        json["in_class"] = false;
    putUnlessBlank(json, "reset", step.reset);
    if (step.scenario)
        json["scenario"] = scenarioToJson(*step.scenario);
    if (step.changes)
        json["changes"] = changesToJson(*step.changes);
    putPage(json, step);
    putUnlessBlank(json, "diagnosis", step.diagnosis);
    for (const Goal& goal : step.goals)
        json["goals"].push_back({{"text", goal.text}, {"claims", claimsToJson(goal.claims)}});
    putUnlessBlank(json, "solution", assignmentsToJson(step.solution));
    return json;
}

} // namespace

SharedLesson lessonFromJson(const nlohmann::json& json, const Scenario& around) {
    const LessonObject object(json, "/lesson",
                              withPageFields({"theme", "summary", "path_minutes", "hint", "story", "steps", "takeaway",
                                              "takeaway_step", "for_students"}));
    Lesson lesson;
    lesson.isForStudents = object.flag("for_students");
    lesson.theme = object.text("theme");
    lesson.summary = object.text("summary");
    lesson.pathMinutes = object.amount("path_minutes").value_or(0);
    lesson.opening = pageIn(object);
    lesson.opening.text = object.requiredText("story");
    std::size_t index = 0;
    lesson.steps = object.list("steps", limits::lessonSteps, [&](const nlohmann::json& step, const std::string&) {
        return stepFromJson(step, placeOfStep(index++));
    });
    lesson.takeaway = object.text("takeaway");
    lesson.takeawayStep = object.stepNumber("takeaway_step");
    if (object.has("hint")) {
        const LessonObject hint(object["hint"], object.placeOf("hint"), {"text", "control"});
        lesson.hint = hint.requiredText("text");
        lesson.hintControl = hint.text("control");
    }
    lesson.origin = object.has("scenario") ? innerScenarioIn(object)
                                           : Scenario{around.start, around.changes, {}, around.measuredFailures};
    checkLesson(lesson);
    return {std::make_shared<const Lesson>(std::move(lesson))};
}

nlohmann::ordered_json lessonToJson(const Lesson& lesson, const Scenario& around) {
    OrderedJson json;
    putUnlessBlank(json, "for_students", lesson.isForStudents);
    putUnlessBlank(json, "theme", lesson.theme);
    putUnlessBlank(json, "summary", lesson.summary);
    if (lesson.pathMinutes > 0)
        json["path_minutes"] = valueToJson(lesson.pathMinutes);
    if (!lesson.hint.empty()) {
        json["hint"]["text"] = lesson.hint;
        putUnlessBlank(json["hint"], "control", lesson.hintControl);
    }
    json["story"] = lesson.opening.text;
    putPage(json, lesson.opening);
    for (const LessonStep& step : lesson.steps)
        json["steps"].push_back(stepToJson(step));
    putUnlessBlank(json, "takeaway", lesson.takeaway);
    if (lesson.takeawayStep)
        json["takeaway_step"] = *lesson.takeawayStep;
    if (lesson.origin.start != around.start || lesson.origin.changes != around.changes)
        json["scenario"] = scenarioToJson(lesson.origin);
    return json;
}

} // namespace hotlab
