#pragma once

#include "views/style/widgets.h"

namespace hotlab {

/// Plain text that wraps, and takes the height it needs.
QLabel* newProse(const QString& objectName, const QString& text, const QFont& font, const char* look = "");

/// Body type, a little larger than the controls', for text that is read rather than glanced at.
QFont readingFont(bool bold = false);

/// Takes a widget out at once, and deletes it when its own event is over.
void retire(QWidget* widget);

} // namespace hotlab
