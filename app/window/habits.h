#pragma once

#include <QStringList>

// What the window remembers from one start to the next, in the user's settings.

namespace hotlab {

/// Whole paths, the latest first.
QStringList recentFiles();
void rememberFile(const QString& path);
void forgetRecentFiles();

/// "light", "dark", or empty for the system's.
QString rememberedTheme();
void rememberTheme(const QString& name);
void useTheme(const QString& name);

} // namespace hotlab
