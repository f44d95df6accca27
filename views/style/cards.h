#pragma once

#include <QScrollArea>

namespace hotlab {

/// Has no frame, takes no focus, and scrolls up and down only.
QScrollArea* newScrollArea(QWidget* content = nullptr);

/// A card's title, with a button at its right.
QLayout* newTitleRow(const QString& title, QWidget* button);

} // namespace hotlab
