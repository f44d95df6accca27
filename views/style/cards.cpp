#include "views/style/cards.h"

#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {

QScrollArea* newScrollArea(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QScrollArea* newReadingArea(const QString& objectName, const QString& accessibleName, QLayout* content) {
    QScrollArea* area = newScrollArea(newPanel(content));
    identify(area, objectName, accessibleName);
    area->setFocusPolicy(Qt::TabFocus);
    return area;
}

QLayout* newTitleRow(const QString& title, QWidget* button) {
    return newRow({{newPlainLabel("", title, TextRole::Title), 1}, button}, {.margins = {0, 0, 8, 0}});
}

} // namespace hotlab
