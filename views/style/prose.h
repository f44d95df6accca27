#pragma once

#include "views/style/widgets.h"

namespace hotlab {

/// Plain text that wraps, and takes the height it needs.
QLabel* newProse(const QString& objectName, const QString& text, const QFont& font, const char* look = "");
/// The same in the body's type, still empty, for text that may be copied.
QLabel* newParagraph(const QString& objectName, const char* look = "");

/// A role's type, so many pixels larger: a lesson is read, where a control is only glanced at.
QFont largerFont(TextRole role, int pixels);

/// Takes a widget out at once, and deletes it when its own event is over.
void retire(QWidget* widget);

} // namespace hotlab
