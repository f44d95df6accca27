#include "app/homework/workbook.h"

#include "app/files/files.h"
#include "app/window/habits.h"
#include "model/base/input_error.h"
#include "model/lesson/homework.h"
#include "model/placement/hashes.h"
#include "model/scenario/value_json.h"

#include <QSettings>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr const char* workGroup = "homework/pages";
constexpr const char* meritGroup = "homework/merit";
constexpr const char* studentKey = "homework/student";

/// Of an attempt, from worst to best.
enum Merit : std::uint8_t { NotMet, MetAfterTheSolution, MetUnaided };

/// A setting for each page, so that two windows do not write over each other's answers.
QString settingOf(const char* group, const Work& work) {
    return QString::fromStdString(
        fmt::format("{}/{:016x}-{}-{}", group, tokenOffset(work.lesson), work.page, work.fingerprint));
}

/// Each is stored as a hand-in, which every later release reads.
void storeWork(const Work& work) {
    QSettings().setValue(settingOf(workGroup, work), QString::fromStdString(writeHandIn({"kept", {work}})));
}

std::vector<Work> workStoredIn(const QVariant& setting) try {
    return readHandIn(setting.toString().toStdString()).work;
} catch (const InputError&) {
    return {};
}

} // namespace

std::string nameInHandIn(const Lesson& lesson) {
    const QString preset = presetWith(lesson);
    return preset.isEmpty() ? lesson.origin.start.name : preset.toStdString();
}

Work keptWorkOn(const LessonWalk& walk) {
    const Work blank{nameInHandIn(*walk.lesson()), walk.index() + 1, fingerprintOf(walk)};
    const std::vector<Work> kept = workStoredIn(QSettings().value(settingOf(workGroup, blank)));
    return kept.empty() ? blank : kept.front();
}

void keepAnswer(const LessonWalk& walk, std::size_t choice) {
    Work work = keptWorkOn(walk);
    work.answer = work.answer.value_or(choice);
    storeWork(work);
}

void keepAttempt(const LessonWalk& walk, const Scenario& attempt, bool meetsGoals) {
    Work work = keptWorkOn(walk);
    work.set = assignmentsToJson(valuesOfControls(attempt, walk.page()));
    work.sawSolution = sawSolution(walk);
    const Merit met = work.sawSolution ? MetAfterTheSolution : MetUnaided;
    const int merit = meetsGoals ? met : NotMet;
    if (merit < QSettings().value(settingOf(meritGroup, work)).toInt())
        return;
    storeWork(work);
    QSettings().setValue(settingOf(meritGroup, work), merit);
}

bool keptAttemptMeetsGoals(const Work& work) {
    return QSettings().value(settingOf(meritGroup, work)).toInt() != NotMet;
}

Scenario withKeptWork(LessonWalk& walk) {
    const Work work = keptWorkOn(walk);
    if (work.answer)
        walk.answer(work.answer);
    return work.set.is_null() ? walk.scenario()
                              : withValues(walk.scenario(), assignmentsFromJson(work.set, "set"), walk.page());
}

std::vector<Work> allKeptWork() {
    QSettings settings;
    settings.beginGroup(workGroup);
    std::vector<Work> all;
    for (const QString& key : settings.childKeys())
        std::ranges::move(workStoredIn(settings.value(key)), std::back_inserter(all));
    std::ranges::sort(all, {}, [](const Work& work) { return std::tie(work.lesson, work.page, work.fingerprint); });
    return all;
}

void forgetKeptWork() {
    QSettings().remove("homework");
    forgetChallenges();
}

std::string keptStudentName() {
    return QSettings().value(studentKey).toString().toStdString();
}

void keepStudentName(const std::string& name) {
    QSettings().setValue(studentKey, QString::fromStdString(name));
}

} // namespace hotlab
