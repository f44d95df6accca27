#include "model/lesson/homework.h"

#include "model/base/input_error.h"
#include "model/lesson/evidence.h"
#include "model/placement/hashes.h"

#include <fmt/ranges.h>

namespace hotlab {
namespace {

void dropAnswers(LessonStep& page) {
    if (!asksSomething(page))
        return;
    page.working.clear();
    page.claims.clear();
    page.callout.reset();
    page.solution.clear();
    if (!page.question)
        return;
    page.tiles = tileFiguresOf(page); // the reasons may have chosen them
    for (Answer& answer : page.question->answers)
        answer = {answer.text, false, ""};
}

/// Not as a file has it, since that may change. A number has all its digits.
struct FixedSpelling {
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const { return fmt::format("{:.17g}", number); }
    std::string operator()(const std::string& text) const { return text; }
    template <typename Entry>
    std::string operator()(const std::vector<Entry>& list) const {
        std::string joined;
        for (const Entry& entry : list)
            joined += (*this)(entry) + '\t';
        return joined;
    }
};

std::string spelled(const std::string& name, const Value& value) {
    return name + '=' + std::visit(FixedSpelling(), value);
}

/// Only those that are not at their defaults, so that a setting which a later release adds changes nothing.
/// A default never changes, or old scenario files would too.
std::vector<std::string> chosenSettings(const Settings& settings) {
    Settings defaults;
    defaults.families.resize(settings.families.size());
    defaults.cluster.indexes.resize(settings.cluster.indexes.size());
    for (std::size_t family = 0; family < settings.families.size(); ++family)
        defaults.families[family].workload.hotKeys.assign(settings.families[family].workload.hotKeys.size(), {});
    std::vector<std::string> chosen;
    for (const Field& field : fieldsOf(settings))
        if (field.get(settings) != field.get(defaults))
            chosen.push_back(spelled(field.pointer(), field.get(settings)));
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace

bool asksSomething(const LessonStep& page) {
    return page.question || !page.goals.empty();
}

std::vector<LessonWalk> pagesThatAsk(const SharedLesson& lesson) {
    const LessonWalk start(lesson);
    std::vector<LessonWalk> walks;
    for (std::size_t index = 0; index < start.pages().size(); ++index)
        if (asksSomething(start.pages()[index]))
            walks.emplace_back(start).goTo(index);
    return walks;
}

Scenario copyForStudents(const Scenario& scenario) {
    if (!scenario.lesson)
        throw InputError("this scenario has no lesson to give to students");
    Lesson lesson = *scenario.lesson;
    lesson.isForStudents = true;
    dropAnswers(lesson.opening);
    std::ranges::for_each(lesson.steps, dropAnswers);
    Scenario copy = lesson.origin; // the teacher may have left the sliders at a solution
    copy.lesson = {std::make_shared<const Lesson>(std::move(lesson))};
    return copy;
}

std::string fingerprintOf(const LessonWalk& walk) {
    const LessonStep& page = walk.page();
    std::vector<std::string> parts = chosenSettings(walk.scenario().start);
    for (const Change& change : walk.scenario().changes) {
        parts.push_back(spelled("change", std::vector{change.atS, change.rampS}));
        for (const Assignment& assignment : change.set)
            parts.push_back(spelled(assignment.pointer, assignment.value));
    }
    parts.push_back(page.text);
    if (page.question) {
        parts.push_back(page.question->text);
        std::ranges::transform(page.question->answers, std::back_inserter(parts), &Answer::text);
    }
    for (const Goal& goal : page.goals) {
        parts.push_back(goal.text);
        for (const Claim& claim : goal.claims)
            parts.push_back(spelled(claim.figure, claim.exactly.value_or(std::vector{claim.atLeast.value_or(-never),
                                                                                     claim.atMost.value_or(never)})));
    }
    if (!page.goals.empty())
        parts.insert(parts.end(), {spelled("controls", page.controls),
                                   spelled("span", std::vector{walk.span().fromS, walk.span().toS})});
    return fmt::format("{:016x}", tokenOffset(fmt::to_string(fmt::join(parts, "\n"))));
}

} // namespace hotlab
