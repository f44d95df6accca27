#pragma once

#include <QBoxLayout>
#include <QWidget>
#include <concepts>
#include <variant>

namespace hotlab {

struct FixedSpace {
    int px;
};

/// Takes up the room that the other items leave.
struct SpareSpace {};

/// One place in a row or a column. `stretch` is its share of the spare room.
struct BoxItem {
    using Content = std::variant<QWidget*, QLayout*, FixedSpace, SpareSpace>;

    template <std::convertible_to<Content> Given>
    BoxItem(Given given, int share = 0) : content(given), stretch(share) {}

    Content content;
    int stretch;
};

/// In pixels, where -1 leaves the choice to Qt's style.
struct BoxSpacing {
    QMargins margins{-1, -1, -1, -1};
    int spacing = -1;
};

QBoxLayout* newRow(std::initializer_list<BoxItem> items, const BoxSpacing& spacing = {});
QBoxLayout* newColumn(std::initializer_list<BoxItem> items, const BoxSpacing& spacing = {});

/// A widget that only holds a layout. For the looks, see styleSheetOf.
QWidget* newPanel(QLayout* layout, const char* look = "");

/// Makes Tab go through these parts in turn, and through each as its layouts stand: in the order of reading.
void orderTabs(const QList<QWidget*>& parts);

} // namespace hotlab
