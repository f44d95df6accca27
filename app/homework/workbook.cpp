#include "app/homework/workbook.h"

#include "app/files/files.h"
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
constexpr const char* solvedKey = "solved_challenges";
constexpr const char* solutionSeenKey = "seen_solutions";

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

QString challengeName(const LessonWalk& walk) {
    const LessonStep& page = walk.page();
    return QString::fromStdString(walk.lesson()->origin.start.name + '\n' +
                                  (page.title.empty() ? page.text : page.title));
}

bool isListed(const char* key, const LessonWalk& walk) {
    return QSettings().value(key).toStringList().contains(challengeName(walk));
}

void addToList(const char* key, const LessonWalk& walk) {
    if (!isListed(key, walk))
        QSettings().setValue(key, QSettings().value(key).toStringList() << challengeName(walk));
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

bool wasSolved(const LessonWalk& walk) {
    return isListed(solvedKey, walk);
}

void rememberSolved(const LessonWalk& walk) {
    if (!sawSolution(walk))
        addToList(solvedKey, walk);
}

bool sawSolution(const LessonWalk& walk) {
    return isListed(solutionSeenKey, walk);
}

void rememberSolutionSeen(const LessonWalk& walk) {
    addToList(solutionSeenKey, walk);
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
    for (const char* key : {"homework", solvedKey, solutionSeenKey})
        QSettings().remove(key);
}

std::string keptStudentName() {
    return QSettings().value(studentKey).toString().toStdString();
}

void keepStudentName(const std::string& name) {
    QSettings().setValue(studentKey, QString::fromStdString(name));
}

void AttemptKeeper::note(const LessonWalk& walk, const Scenario& attempt, bool meetsGoals) {
    if (meetsGoals || !waiting_ || !waiting_->meetsGoals)
        waiting_ = {walk, attempt, meetsGoals};
    pause_.start();
}

void AttemptKeeper::keepNow() {
    if (waiting_)
        keepAttempt(waiting_->walk, waiting_->scenario, waiting_->meetsGoals);
    waiting_.reset();
}

} // namespace hotlab
