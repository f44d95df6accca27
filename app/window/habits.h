#pragma once

#include <QStringList>

// What the window remembers from one start to the next, in the user's settings.

namespace hotlab {

class LessonWalk;

/// Whole paths, the latest first.
QStringList recentFiles();
void rememberFile(const QString& path);
void forgetRecentFiles();

struct WindowLayout {
    QByteArray geometry; // empty at the first start
    bool moreSettingsOpen = false;
};

WindowLayout rememberedLayout();
void rememberLayout(const WindowLayout& layout);

// Of the challenge that is open. It is known by its lesson's name and its own title.
bool wasSolved(const LessonWalk& walk);
/// Does nothing once the solution has been seen.
void rememberSolved(const LessonWalk& walk);
/// For a diagnosis, that is its answer.
bool sawSolution(const LessonWalk& walk);
void rememberSolutionSeen(const LessonWalk& walk);
void forgetChallenges();

/// "light", "dark", or empty for the system's.
QString rememberedTheme();
void rememberTheme(const QString& name);
void useTheme(const QString& name);

} // namespace hotlab
