#include "app/window/habits.h"

#include "views/style/theme.h"

#include <QApplication>
#include <QFileInfo>
#include <QPalette>
#include <QSettings>

namespace hotlab {
namespace {

constexpr qsizetype maxRecentFiles = 8;
constexpr const char* recentKey = "recent_files";
constexpr const char* themeKey = "window/theme";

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
