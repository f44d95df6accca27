#include "app/window/habits.h"

#include "model/lesson/walk.h"
#include "views/style/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QPalette>
#include <QSettings>

namespace hotlab {
namespace {

constexpr qsizetype maxRecentFiles = 8;
constexpr const char* recentKey = "recent_files";
constexpr const char* geometryKey = "window/geometry";
constexpr const char* moreOpenKey = "window/more_settings_open";
constexpr const char* solvedKey = "solved_challenges";
constexpr const char* themeKey = "window/theme";
constexpr const char* solutionSeenKey = "seen_solutions";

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

QStringList recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void rememberFile(const QString& path) {
    if (QFileInfo(path).isRelative()) // an upload, which cannot be opened again
        return;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.push_front(path);
    QSettings().setValue(recentKey, paths.mid(0, maxRecentFiles));
}

void forgetRecentFiles() {
    QSettings().remove(recentKey);
}

WindowLayout rememberedLayout() {
    const QSettings settings;
    return {settings.value(geometryKey).toByteArray(), settings.value(moreOpenKey).toBool()};
}

void rememberLayout(const WindowLayout& layout) {
    QSettings settings;
    settings.setValue(geometryKey, layout.geometry);
    settings.setValue(moreOpenKey, layout.moreSettingsOpen);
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

void forgetChallenges() {
    QSettings().remove(solvedKey);
    QSettings().remove(solutionSeenKey);
}

QString rememberedTheme() {
    return QSettings().value(themeKey).toString();
}

void rememberTheme(const QString& name) {
    QSettings().setValue(themeKey, name);
}

void useTheme(const QString& name) {
    if (name.isEmpty())
        QApplication::setPalette(QPalette()); // sets no colour, so each is the system's again
    else
        useDarkTheme(name == "dark");
}

} // namespace hotlab
