#pragma once

#include <QScrollArea>

namespace hotlab {

/// Has no frame, takes no focus, and scrolls up and down only.
QScrollArea* newScrollArea(QWidget* content = nullptr);

/// The same for content with no control in it. The area takes the focus, so that the keys can scroll it.
QScrollArea* newReadingArea(const QString& objectName, const QString& accessibleName, QLayout* content);

/// A card's title, with a button at its right.
QLayout* newTitleRow(const QString& title, QWidget* button);

} // namespace hotlab
