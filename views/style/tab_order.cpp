#include "views/style/tab_order.h"

#include <QLayout>
#include <QScrollArea>

namespace hotlab {
namespace {

/// What stands directly in a layout item: its widget's layout or scrolled content, or its own items.
QList<QObject*> contentsOf(QObject* part) {
    if (const auto* scroll = qobject_cast<QScrollArea*>(part))
        return {scroll->widget()};
    if (const auto* widget = qobject_cast<QWidget*>(part))
        return {widget->layout()};
    QList<QObject*> contents;
    const auto* layout = qobject_cast<QLayout*>(part);
    for (int index = 0; layout != nullptr && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        contents.push_back(item->widget() != nullptr ? static_cast<QObject*>(item->widget()) : item->layout());
    }
    return contents;
}

} // namespace

void orderTabs(const QList<QWidget*>& parts) {
    QList<QObject*> ahead(parts.begin(), parts.end());
    QWidget* last = nullptr;
    while (!ahead.isEmpty()) {
        QObject* part = ahead.takeFirst();
        ahead = contentsOf(part) + ahead;
        auto* widget = qobject_cast<QWidget*>(part);
        if (widget == nullptr || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr)
            continue;
        if (last != nullptr)
            QWidget::setTabOrder(last, widget);
        last = widget;
    }
}

} // namespace hotlab
