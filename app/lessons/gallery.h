#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace hotlab {

using LessonUse = std::function<void(const QString& preset, std::size_t page)>;

/// Offers the presets in teaching order, by theme, and then their challenges.
void openGallery(QWidget* window, const LessonUse& chosen);

} // namespace hotlab
