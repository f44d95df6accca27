#include "model/lesson/marking.h"

#include "model/base/all_cores.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/lesson/authoring.h"
#include "model/lesson/homework.h"
#include "model/results/judge.h"
#include "model/scenario/value_json.h"
#include "model/systems/validation.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace hotlab {
namespace {

/// A page that asks something.
struct Task {
    LessonWalk walk;
    std::string fingerprint;

    std::size_t page() const { return walk.index() + 1; }
    bool isAnsweredBy(const Work& work) const {
        return work.page == page() && (work.fingerprint.empty() || work.fingerprint == fingerprint);
    }
};

/// A page that has both gets a mark for each.
enum class TaskPart : std::uint8_t { Question, Goals };

/// One run that marks everyone who chose these values.
struct Attempt {
    const Task* task;
    std::vector<Assignment> values;
    std::vector<std::size_t> marks = {};
};

std::pair<bool, std::string> resultOfAnswer(const LessonStep& page, const Work& work) {
    const std::vector<Answer> answers = page.question.value_or(Question()).answers;
    const std::size_t chosen = work.answer.value_or(0);
    if (chosen >= answers.size())
        return {false, fmt::format("There is no answer {}: they count from 0 to {}.", chosen, answers.size() - 1)};
    const Answer& answer = answers[chosen];
    return {answer.right, fmt::format("Chose {}, “{}”, which is {}.", answerLetter(chosen), answer.text,
                                      answer.right ? "right" : "wrong")};
}

/// Throws InputError for a setting that is locked, or a value that it does not take.
std::vector<Assignment> freeValuesIn(const nlohmann::json& set, const LessonStep& page) {
    std::vector<Assignment> values = assignmentsFromJson(set, "set");
    const std::vector<Field> free = controlsOf(page);
    for (const Assignment& value : values)
        if (std::ranges::count(free, fieldAt(value.pointer)) == 0)
            throw InputError(value.pointer, "the challenge does not unlock this setting");
    return values;
}

std::pair<bool, std::string> resultOfAttempt(const Attempt& attempt, const Checkpoint& checkpoint) try {
    const LessonWalk& walk = attempt.task->walk;
    const Scenario scenario = withValues(walk.scenario(), attempt.values, walk.page());
    validate(scenario);
    std::string tried;
    for (const Assignment& value : attempt.values) {
        const Setting& setting = *fieldAt(value.pointer).setting;
        tried += fmt::format("{}{} = {}", tried.empty() ? "With " : "; ", setting.label, setting.format(value.value));
    }
    const Figures figures(reportOn(*judgedRun(scenario, {.checkpoint = checkpoint}), walk.spanIn(scenario)));
    const std::string miss = missedGoalOf(walk.page(), figures);
    return {miss.empty(), fmt::format("{}, it {}.", tried.empty() ? "With nothing changed" : tried,
                                      miss.empty() ? "meets every goal" : miss)};
} catch (const InputError& error) {
    return {false, error.what()};
}

class Marker {
public:
    explicit Marker(const AnswerKey& key) : key_(&key) {
        for (const SharedLesson& lesson : key.set) {
            const std::string& name = lesson->origin.start.name;
            if (lesson->isForStudents)
                throw InputError(cited(name), "this is the students' copy, which has no answers; use your own");
            if (*lessonCalled(name) != *lesson)
                throw InputError(cited(name), "two of the lessons have this name, so a hand-in could mean either");
        }
    }

    void add(const Submission& submission) {
        Mark row{submission.file, submission.handIn.student};
        if (!submission.problem.empty()) {
            addUnmarked(row, submission.problem);
            return;
        }
        // The lessons that are set come first, and then the others as the student has them.
        std::vector<const Lesson*> order;
        std::map<const Lesson*, std::vector<const Work*>> workIn;
        const auto list = [&](const Lesson* lesson) {
            if (workIn.try_emplace(lesson).second)
                order.push_back(lesson);
            return lesson;
        };
        for (const SharedLesson& lesson : key_->set)
            list(lessonCalled(lesson->origin.start.name));
        std::set<std::string> unknown;
        for (const Work& work : submission.handIn.work)
            if (const Lesson* lesson = lessonCalled(work.lesson))
                workIn[list(lesson)].push_back(&work);
            else
                unknown.insert(work.lesson);
        const std::size_t before = marks_.size();
        for (const Lesson* lesson : order)
            addLesson(row, *lesson, workIn[lesson]);
        for (const std::string& name : unknown) {
            row.lesson = name;
            addUnmarked(row, "This is neither a preset nor a lesson that was given to mark against.");
        }
        if (marks_.size() == before)
            addUnmarked(row, "Nothing was answered.");
    }

    std::vector<Mark> finish(const Checkpoint& checkpoint) {
        std::vector<const Attempt*> attempts;
        for (const auto& [values, attempt] : attempts_)
            attempts.push_back(&attempt);
        constexpr unsigned mostThreads = 4; // each holds a whole run in memory
        onAllCores(attempts.size(), mostThreads, checkpoint, [&](std::size_t job, const Checkpoint& shared) {
            const auto [passes, why] = resultOfAttempt(*attempts[job], shared);
            for (const std::size_t mark : attempts[job]->marks) {
                marks_[mark].passes = passes;
                marks_[mark].why.insert(0, why);
            }
        });
        return std::move(marks_);
    }

private:
    void addUnmarked(Mark row, const std::string& why) {
        row.why = why;
        marks_.push_back(std::move(row));
    }

    /// A lesson that is set, by its /name; or else a preset, by either of its names. Null if there is none. A preset
    /// that is also set is the same lesson under both.
    const Lesson* lessonCalled(const std::string& name) const {
        const auto isCalled = [&](const SharedLesson& lesson) { return lesson->origin.start.name == name; };
        if (const auto own = std::ranges::find_if(key_->set, isCalled); own != key_->set.end())
            return own->get();
        for (const auto& [preset, lesson] : key_->presets)
            if (preset == name || isCalled(lesson)) {
                const auto same = std::ranges::find(key_->set, lesson);
                return (same != key_->set.end() ? *same : lesson).get();
            }
        return nullptr;
    }

    const std::vector<Task>& tasksOf(const Lesson& lesson) {
        const auto [tasks, isNew] = tasks_.try_emplace(&lesson);
        if (isNew)
            for (const LessonWalk& walk : pagesThatAsk({std::make_shared<const Lesson>(lesson)}))
                tasks->second.push_back({walk, fingerprintOf(walk)});
        return tasks->second;
    }

    void addLesson(Mark row, const Lesson& lesson, const std::vector<const Work*>& work) {
        row.lesson = lesson.origin.start.name;
        const std::vector<Task>& tasks = tasksOf(lesson);
        for (const Task& task : tasks) {
            row.page = task.page();
            if (task.walk.page().question)
                addRow(row, task, TaskPart::Question, work);
            if (!task.walk.page().goals.empty())
                addRow(row, task, TaskPart::Goals, work);
        }
        std::set<std::size_t> strays;
        for (const Work* its : work)
            if (std::ranges::none_of(tasks, [&](const Task& task) {
                    return task.page() == its->page || task.fingerprint == its->fingerprint;
                }))
                strays.insert(its->page);
        for (const std::size_t page : strays) {
            row.page = page;
            addUnmarked(row, "The teacher's copy asks nothing on this page, so it has changed or moved.");
        }
    }

    void addRow(Mark row, const Task& task, TaskPart part, const std::vector<const Work*>& work) {
        std::vector<const Work*> answers;
        const Work* outdated = nullptr;
        for (const Work* its : work)
            if (task.isAnsweredBy(*its) && (part == TaskPart::Question ? its->answer.has_value() : !its->set.is_null()))
                answers.push_back(its);
            else if (!task.isAnsweredBy(*its) && (its->page == task.page() || its->fingerprint == task.fingerprint))
                outdated = outdated == nullptr || its->fingerprint == task.fingerprint ? its : outdated;
        // Whoever did both a preset and its copy for students is marked on the copy, which goes by its /name.
        const auto isOfThePreset = [&](const Work* its) { return its->lesson != row.lesson; };
        if (!std::ranges::all_of(answers, isOfThePreset))
            std::erase_if(answers, isOfThePreset);
        if (answers.size() == 1 && part == TaskPart::Question)
            std::tie(row.passes, row.why) = resultOfAnswer(task.walk.page(), *answers.front());
        else if (answers.size() == 1)
            markAttempt(row, task, *answers.front());
        else if (!answers.empty() || outdated == nullptr)
            std::tie(row.passes, row.why) =
                std::pair(false, answers.empty() ? "Not answered." : "Answered more than once.");
        else if (outdated->fingerprint == task.fingerprint)
            row.why = fmt::format("This page has moved. The student had it as page {}.", outdated->page);
        else
            row.why = "By the hand-in's fingerprint, this page has changed since it was answered.";
        marks_.push_back(std::move(row));
    }

    void markAttempt(Mark& row, const Task& task, const Work& work) try {
        const std::vector<Assignment> values = freeValuesIn(work.set, task.walk.page());
        const auto same = attempts_.try_emplace({&task, assignmentsToJson(values).dump()}, Attempt{&task, values});
        same.first->second.marks.push_back(marks_.size());
        row.why = work.sawSolution ? " The student had looked at the solution." : "";
    } catch (const InputError& error) {
        row.passes = false;
        row.why = error.what();
    }

    const AnswerKey* key_;
    std::map<const Lesson*, std::vector<Task>> tasks_;
    std::map<std::pair<const Task*, std::string>, Attempt> attempts_;
    std::vector<Mark> marks_;
};

} // namespace

std::vector<Mark> marksOf(const std::vector<Submission>& submissions, const AnswerKey& key,
                          const Checkpoint& checkpoint) {
    Marker marker(key);
    for (const Submission& submission : submissions)
        marker.add(submission);
    return marker.finish(checkpoint);
}

} // namespace hotlab
