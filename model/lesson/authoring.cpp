#include "model/lesson/authoring.h"

#include "model/lesson/evidence.h"
#include "model/results/simulate.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A step that builds on the one before it, as one that shows the same after any other.
LessonStep standingAlone(const Lesson& lesson, std::size_t number) {
    LessonStep step = lesson.steps.at(number - 1);
    if (step.controls.empty())
        std::ranges::transform(controlsOf(step), std::back_inserter(step.controls), &Field::pointer);
    if (!step.controls.empty())
        return stepShowing(scenarioOfStep(lesson, number), lesson.origin, std::move(step));
    // Each setting in `set` would get a control on a page that lists none.
    step.scenario = scenarioOfStep(lesson, number);
    return step;
}

} // namespace

LessonStep stepShowing(Scenario shown, const Scenario& origin, LessonStep step) {
    shown.lesson = {};
    step.reset = true;
    step.scenario.reset();
    step.changes.reset();
    step.set.clear();
    if (shown.changes != origin.changes)
        step.changes = shown.changes;
    for (const Field& field : fieldsOf(shown.start))
        if (field.existsIn(origin.start) && field.get(shown.start) != field.get(origin.start))
            step.set.push_back({field.pointer(), field.get(shown.start)});
    std::ranges::sort(step.set, {}, &Assignment::pointer); // as a file gives them back
    if (step.set.size() <= limits::entriesInStep && afterStep(origin, step, origin) == shown)
        return step;
    step.reset = false;
    step.changes.reset();
    step.set.clear();
    step.scenario = std::move(shown);
    return step;
}

Scenario scenarioOfStep(const Lesson& lesson, std::size_t step) {
    Scenario scenario = afterStep(lesson.origin, lesson.opening, lesson.origin);
    for (const LessonStep& next : std::span(lesson.steps).first(step))
        scenario = afterStep(std::move(scenario), next, lesson.origin);
    return scenario;
}

Lesson withStepsInOrder(const Lesson& lesson, const std::vector<std::size_t>& order) {
    const auto renumbered = [&](std::optional<std::size_t> step) -> std::optional<std::size_t> {
        if (!step || *step == 0)
            return step;
        const auto found = std::ranges::find(order, *step);
        return found == order.end() ? std::nullopt : std::optional<std::size_t>(found - order.begin() + 1);
    };
    Lesson result = lesson;
    result.steps.clear();
    result.takeawayStep = renumbered(lesson.takeawayStep);
    for (const std::size_t number : order) {
        LessonStep step = lesson.steps.at(number - 1);
        const std::size_t before = result.steps.size();
        if (renumbered(number - 1) != before && !step.reset && !step.scenario)
            step = standingAlone(lesson, number);
        if (step.compareWith || (!step.compareName.empty() && !step.isChallenge())) {
            const std::optional<std::size_t> other = renumbered(step.compareWith.value_or(number - 1));
            if (!other)
                step.compareName.clear();
            // Its own number compares a step with nothing.
            if (step.compareWith || other != before)
                step.compareWith = other.value_or(before + 1);
        }
        result.steps.push_back(std::move(step));
    }
    return result;
}

Goal goalOn(const Claim& bound, const Settings& settings) {
    return {fmt::format("{} at {} {}", figureAt(bound.figure).label(settings), bound.atMost ? "most" : "least",
                        figureAt(bound.figure).format(bound.atMost.value_or(bound.atLeast.value_or(0)))),
            {bound}};
}

std::string missedGoalOf(const LessonStep& page, const Figures& figures) {
    for (const Goal& goal : page.goals)
        if (const Claim* unmet = figures.firstUnmet(goal.claims))
            return fmt::format("fails the goal “{}”: it gives {}", goal.text, figures.format(unmet->figure));
    return {};
}

std::string faultOfChallenge(const LessonWalk& walk, const Checkpoint& checkpoint) {
    const LessonStep& page = walk.page();
    if (page.goals.empty())
        return {};
    const auto figuresOf = [&](const Scenario& scenario) {
        return Figures(reportOn(*simulate(scenario, {.checkpoint = checkpoint}), walk.spanIn(scenario)));
    };
    if (!page.solution.empty()) {
        const Figures solved = figuresOf(withValues(walk.scenario(), page.solution, page));
        if (const std::string miss = missedGoalOf(page, solved); !miss.empty())
            return "The solution " + miss + ".";
    }
    return missedGoalOf(page, figuresOf(walk.scenario())).empty() ? "Every goal is met before anything is changed."
                                                                  : "";
}

SharedLesson recapOf(const std::vector<SharedLesson>& lessons) {
    Lesson recap;
    recap.origin.start.name = "What we saw";
    recap.opening.picture = pictures::none;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const std::string& takeaway = lessons[index]->takeaway;
        const std::size_t stop = takeaway.find(". ");
        recap.opening.text += fmt::format("{}{}.  {}", index > 0 ? "\n" : "", index + 1,
                                          takeaway.substr(0, stop == std::string::npos ? stop : stop + 1));
    }
    return {std::make_shared<const Lesson>(std::move(recap))};
}

} // namespace hotlab
