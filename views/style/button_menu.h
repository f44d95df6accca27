#pragma once

class QMenu;
class QPushButton;

namespace hotlab {

/// In place of QPushButton::setMenu, which in Qt 6.4 shows the menu in an event loop of its own.
void setButtonMenu(QPushButton* button, QMenu* menu);

} // namespace hotlab
