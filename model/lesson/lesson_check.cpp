#include "model/lesson/lesson_check.h"

#include "model/base/input_error.h"
#include "model/lesson/evidence.h"
#include "model/lesson/figures.h"
#include "model/lesson/steps.h"
#include "model/systems/validation.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

template <typename Check>
void checkAt(const std::string& place, Check check) {
    try {
        check();
    } catch (const InputError& error) {
        throw InputError(place, error.what());
    }
}

void checkLessonText(const std::string& text, const std::string& place, const Settings& settings) {
    checkAt(place, [&] { checkFiguresIn(text, settings); });
}

void checkClaim(const Claim& claim, const Settings& settings) {
    const Value sample = checkFigure(claim.figure, settings);
    if (std::holds_alternative<double>(sample)) {
        if (claim.exactly)
            throw InputError(claim.figure, "is a number, so it takes bounds such as [0, 0.001] or [8, null]");
    } else if (!claim.exactly || claim.exactly->index() != sample.index()) {
        throw InputError(claim.figure, std::holds_alternative<bool>(sample) ? "must be true or false" : "must be text");
    }
}

void checkClaims(const std::vector<Claim>& claims, const std::string& place, const Settings& settings) {
    for (const Claim& claim : claims)
        checkAt(place, [&] { checkClaim(claim, settings); });
}

void checkStepSpan(const LessonStep& step, const std::string& place, const Scenario& scenario) {
    const Span span = spanOf(step, scenario);
    if (span.toS <= 0 || span.toS > scenario.start.durationS)
        throw InputError(place + "/to_s",
                         fmt::format("must be above 0 and within the run's {} s", scenario.start.durationS));
    if (span.fromS >= span.toS)
        throw InputError(place + "/from_s", fmt::format("must be before the span's end, at {} s", span.toS));
}

void checkQuestion(const LessonStep& step, const std::string& place, const Settings& settings, bool isForStudents) {
    const std::vector<Answer> answers = step.question.value_or(Question()).answers;
    // The run is hidden while a question is asked, so only the explanations can have figures.
    for (std::size_t index = 0; index < answers.size(); ++index)
        checkLessonText(answers[index].why, fmt::format("{}/question/answers/{}/why", place, index), settings);
    const bool isMarked = std::ranges::any_of(answers, &Answer::right);
    if (step.question && (answers.size() < 2 || (!isMarked && !isForStudents)))
        throw InputError(place + "/question/answers", R"(needs at least two answers, and one that is marked "right")");
    const bool isExplained = std::ranges::any_of(answers, [](const Answer& answer) { return !answer.why.empty(); });
    if (isForStudents && (isMarked || isExplained || !step.solution.empty()))
        throw InputError(place, "this is the students' copy, which has no right answers, reasons or solutions; put "
                                "them in the teacher's own");
}

void checkChallenge(const LessonStep& step, const std::string& place, const Scenario& scenario) {
    if (step.diagnosis && !step.question)
        throw InputError(place + "/question", "a diagnosis needs a question");
    if (step.goals.empty() && !step.solution.empty())
        throw InputError(place + "/goals", "a step with a solution needs goals");
    if (!step.goals.empty() && step.controls.empty())
        throw InputError(place + "/controls", "a challenge must list the controls that a student may change");
    for (std::size_t index = 0; index < step.goals.size(); ++index) {
        const std::string at = fmt::format("{}/goals/{}/claims", place, index);
        if (step.goals[index].claims.empty())
            throw InputError(at, R"(a goal needs a claim, such as {"/writes/failed_share": [0, 0.001]})");
        checkClaims(step.goals[index].claims, at, scenario.start);
    }
    for (const Assignment& assignment : step.solution)
        if (std::ranges::count(step.controls, assignment.pointer) == 0)
            throw InputError(place + "/solution", assignment.pointer + " is not among the step's controls");
    if (!step.solution.empty())
        checkAt(place + "/solution", [&] { validate(withValues(scenario, step.solution, step)); });
}

void checkEvidence(const LessonStep& step, const std::string& place, const Scenario& scenario) {
    if (!step.picture.empty() && std::ranges::count(pictureKinds(), step.picture, &Choice::name) == 0) {
        std::vector<std::string_view> names;
        for (const Choice& kind : pictureKinds())
            names.push_back(kind.name);
        throw InputError(place + "/picture", fmt::format("must be one of {}", fmt::join(names, ", ")));
    }
    if (step.picture == pictures::sweep && !sweptField(step))
        throw InputError(place + "/picture", "a sweep needs a slider as the first of the page's controls");
    if (const Span shown = plottedSpanOf(step, scenario);
        shown.fromS >= shown.toS || shown.toS > scenario.start.durationS)
        throw InputError(place + "/plot_to_s",
                         fmt::format("must be after plot_from_s, and within the run's {} s", scenario.start.durationS));
    if (step.callout && step.callout->atS > scenario.start.durationS)
        throw InputError(place + "/callout/at_s",
                         fmt::format("must be within the run's {} s", scenario.start.durationS));
    for (const std::string& figure : step.tiles)
        checkAt(place + "/tiles", [&] { checkFigure(figure, scenario.start); });
}

void checkStep(const LessonStep& step, const std::string& place, const Scenario& scenario, bool isForStudents) {
    checkStepSpan(step, place, scenario);
    for (const std::string& pointer : step.controls)
        checkAt(place + "/controls", [&] { checkExists(fieldAt(pointer), scenario.start); });
    checkLessonText(step.working, place + "/working", scenario.start);
    checkClaims(step.claims, place + "/claims", scenario.start);
    checkQuestion(step, place, scenario.start, isForStudents);
    checkChallenge(step, place, scenario);
    checkEvidence(step, place, scenario);
}

void checkStepNumber(std::optional<std::size_t> number, const std::string& place, const Lesson& lesson) {
    if (number > lesson.steps.size())
        throw InputError(
            place, fmt::format("must be a step's number, from 1 to {}, or 0 for the first page", lesson.steps.size()));
}

} // namespace

std::string placeOfStep(std::size_t index) {
    return fmt::format("step {}, /lesson/steps/{}", index + 1, index);
}

void checkLesson(const Lesson& lesson) {
    Scenario scenario = lesson.origin;
    checkLessonText(lesson.opening.text, "/lesson/story", scenario.start);
    checkLessonText(lesson.takeaway, "/lesson/takeaway", scenario.start);
    checkStepNumber(lesson.takeawayStep, "/lesson/takeaway_step", lesson);
    if (!lesson.hintControl.empty())
        checkAt("/lesson/hint/control", [&] { fieldAt(lesson.hintControl); });
    checkAt("/lesson/set", [&] {
        scenario = afterStep(std::move(scenario), lesson.opening, lesson.origin);
        validate(scenario);
    });
    checkStep(lesson.opening, "/lesson", scenario, lesson.isForStudents);
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        const LessonStep& step = lesson.steps[index];
        const std::string place = placeOfStep(index);
        checkStepNumber(step.compareWith, place + "/compare_with", lesson);
        if (step.changes)
            checkAt(place + "/changes", [&] {
                validate({step.scenario.value_or(step.reset ? lesson.origin : scenario).start, *step.changes});
            });
        checkAt(place + "/set", [&] {
            scenario = afterStep(std::move(scenario), step, lesson.origin);
            validate(scenario);
        });
        checkLessonText(step.text, place + "/text", scenario.start);
        checkStep(step, place, scenario, lesson.isForStudents);
    }
}

} // namespace hotlab
