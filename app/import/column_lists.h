#pragma once

#include "model/import/column_choices.h"

#include <QWidget>

namespace hotlab {

class ChoiceBox;

/// A list for each role, to choose its column from.
class ColumnLists : public QWidget {
    Q_OBJECT
public:
    ColumnLists();

    /// Hides itself for a text that is no table.
    void showColumns(const std::optional<TableColumns>& columns);

signals:
    /// By its number from 1, or as `noColumn`.
    void chosen(hotlab::ColumnRole role, const std::string& column);

private:
    std::array<ChoiceBox*, ColumnRoleCount> lists_{};
};

} // namespace hotlab
