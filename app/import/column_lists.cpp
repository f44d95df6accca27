#include "app/import/column_lists.h"

#include "model/base/text.h"
#include "views/style/widgets.h"

#include <QGridLayout>

namespace hotlab {

ColumnLists::ColumnLists() {
    constexpr int listsInARow = 3;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setVerticalSpacing(4);
    grid->addWidget(newSectionHeading("Columns"), 0, 0, 1, 2 * listsInARow);
    for (int role = 0; role < std::ssize(lists_); ++role) {
        const ColumnRoleWords& words = columnRoleWords.at(role);
        auto* list = lists_.at(role) = new ChoiceBox;
        identify(list, "column-" + qt(words.option), "The column with " + qt(words.meaning));
        list->setToolTip(plainTip(list->accessibleName()));
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* label = new QLabel(qt(words.label));
        label->setFont(fontOf(TextRole::Body));
        const int column = 2 * (role % listsInARow);
        grid->addWidget(label, 1 + role / listsInARow, column);
        grid->addWidget(list, 1 + role / listsInARow, column + 1);
        grid->setColumnStretch(column + 1, 1);
        connect(list, &QComboBox::activated, this, [this, role](int index) {
            emit chosen(static_cast<ColumnRole>(role), index == 0 ? std::string(noColumn) : std::to_string(index));
        });
    }
}

void ColumnLists::showColumns(const std::optional<TableColumns>& columns) {
    setVisible(columns.has_value());
    if (!columns)
        return;
    constexpr std::size_t shownBytes = 40;
    QStringList items{"None"};
    for (std::size_t column = 0; column < columns->names.size(); ++column) {
        const std::string& name = columns->names[column];
        const QString shown = qt(printable(cutUtf8(name.empty() ? columns->examples[column] : name, shownBytes)));
        items.push_back(name.empty() ? QString::number(column + 1) + ": " + shown : shown);
    }
    for (std::size_t role = 0; role < lists_.size(); ++role) {
        items.front() = columns->isWide && role == KeyColumn ? "Each column" : "None";
        lists_[role]->setItems(items);
        const std::optional<std::size_t> column = columns->roles[role];
        lists_[role]->setCurrentIndex(column ? static_cast<int>(*column) + 1 : 0);
    }
}

} // namespace hotlab
