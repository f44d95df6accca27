#include "model/lesson/lesson_json.h"
#include "model/scenario/lesson.h"
#include "model/scenario/scenario_json.h"
#include "model/scenario/value_json.h"

namespace hotlab {
namespace {

using Written = nlohmann::ordered_json;

/// Leaves out what would read the same if it were not there, so that a teacher can find their way in the file.
void putUnlessBlank(Written& object, const char* name, Written value) {
    if (!value.empty() && value != Written(false) && value != Written(""))
        object[name] = std::move(value);
}

Written numberOrNull(const std::optional<double>& number) {
    return number ? valueToJson(*number) : Written();
}

Written claimsToJson(const std::vector<Claim>& claims) {
    Written json;
    for (const Claim& claim : claims)
        json[claim.figure] = claim.exactly ? valueToJson(*claim.exactly)
                                           : Written::array({numberOrNull(claim.atLeast), numberOrNull(claim.atMost)});
    return json;
}

Written questionToJson(const Question& question) {
    Written json{{"text", question.text}};
    const bool isMarked = std::ranges::any_of(question.answers, &Answer::right);
    for (const Answer& answer : question.answers)
        json["answers"].push_back(isMarked
                                      ? Written{{"text", answer.text}, {"right", answer.right}, {"why", answer.why}}
                                      : Written{{"text", answer.text}});
    return json;
}

void putPage(Written& json, const LessonStep& page) {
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

Written stepToJson(const LessonStep& step) {
    Written json{{"title", step.title}, {"text", step.text}};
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

nlohmann::ordered_json lessonToJson(const Lesson& lesson, const Scenario& around) {
    Written json;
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
