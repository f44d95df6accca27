#include "views/style/cards.h"

#include "views/style/widgets.h"

#include <QBoxLayout>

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

QLayout* newTitleRow(const QString& title, QWidget* button) {
    auto* label = new PlainLabel(TextRole::Title);
    label->setText(title);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 8, 0);
    row->addWidget(label, 1);
    row->addWidget(button);
    return row;
}

} // namespace hotlab
