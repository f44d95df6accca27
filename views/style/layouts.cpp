#include "views/style/layouts.h"

#include "views/style/widgets.h"

#include <QScrollArea>

namespace hotlab {
namespace {

QBoxLayout* filledBox(QBoxLayout* box, std::initializer_list<BoxItem> items, const BoxSpacing& spacing) {
    box->setContentsMargins(spacing.margins);
    box->setSpacing(spacing.spacing);
    for (const auto& [content, stretch] : items) {
        if (const auto* widget = std::get_if<QWidget*>(&content))
            box->addWidget(*widget, stretch);
        else if (const auto* layout = std::get_if<QLayout*>(&content))
            box->addLayout(*layout, stretch);
        else if (const auto* space = std::get_if<FixedSpace>(&content))
            box->addSpacing(space->px);
        else
            box->addStretch(stretch);
    }
    return box;
}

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

QBoxLayout* newRow(std::initializer_list<BoxItem> items, const BoxSpacing& spacing) {
    return filledBox(new QHBoxLayout, items, spacing);
}

QBoxLayout* newColumn(std::initializer_list<BoxItem> items, const BoxSpacing& spacing) {
    return filledBox(new QVBoxLayout, items, spacing);
}

QWidget* newPanel(QLayout* layout, const char* look) {
    auto* panel = new QWidget;
    panel->setLayout(layout);
    setLook(panel, look);
    return panel;
}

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
