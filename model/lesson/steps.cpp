#include "model/lesson/steps.h"

#include "model/scenario/edits.h"

#include <algorithm>

namespace hotlab {

Span spanOf(const LessonStep& step, const Scenario& scenario) {
    const double toS = step.toS.value_or(scenario.start.durationS);
    return {step.fromS.value_or(0.75 * toS), toS};
}

Scenario withValues(Scenario scenario, const std::vector<Assignment>& values, const LessonStep& step) {
    for (const Assignment& assignment : values) {
        const Field field = fieldAt(assignment.pointer);
        checkExists(field, scenario.start);
        scenario = editedForWholeRun(std::move(scenario), field, assignment.value, step.toS.value_or(never));
    }
    return scenario;
}

Scenario afterStep(Scenario before, const LessonStep& step, const Scenario& origin) {
    if (step.reset)
        before = origin;
    if (step.scenario)
        before = *step.scenario;
    if (step.changes)
        before.changes = *step.changes;
    return withValues(std::move(before), step.set, step);
}

std::vector<Field> controlsOf(const LessonStep& step) {
    std::vector<Field> fields;
    for (const std::string& pointer : step.controls)
        fields.push_back(fieldAt(pointer));
    if (fields.empty() && !step.isChallenge())
        for (const Assignment& assignment : step.set)
            fields.push_back(fieldAt(assignment.pointer));
    return fields;
}

std::optional<ListIndexes> followedKeyOf(const LessonStep& step, const Settings& settings) {
    for (const Field& field : controlsOf(step))
        if (field.setting->perHotKey() || (field.setting->perFamily() && settings.families.size() > 1))
            return field.at;
    return std::nullopt;
}

std::vector<Assignment> valuesOfControls(const Scenario& attempt, const LessonStep& step) {
    std::vector<Assignment> values;
    for (const Field& field : controlsOf(step))
        if (field.existsIn(attempt.start))
            values.push_back({field.pointer(), governingValue(attempt, field, step.toS.value_or(never))});
    std::ranges::sort(values, {}, &Assignment::pointer); // as a file gives them back
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

bool keepsToControls(const Scenario& attempt, const Scenario& start, const LessonStep& step) {
    return attempt == withValues(start, valuesOfControls(attempt, step), step);
}

} // namespace hotlab
