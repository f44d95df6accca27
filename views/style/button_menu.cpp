#include "views/style/button_menu.h"

#include <QMenu>
#include <QPushButton>

namespace hotlab {

void setButtonMenu(QPushButton* button, QMenu* menu) {
    button->setMenu(menu);
    QObject::disconnect(button, &QPushButton::pressed, button, nullptr);
    QObject::connect(button, &QPushButton::pressed, menu, [button, menu] {
        menu->setNoReplayFor(button); // or a click on the button would close the menu and open it again
        menu->popup(button->mapToGlobal(QPoint(0, button->height())));
    });
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setDown(false); });
}

} // namespace hotlab
