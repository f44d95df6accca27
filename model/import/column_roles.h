#pragma once

#include "model/import/table_rows.h"

namespace hotlab {

struct RoleColumn {
    std::size_t index = 0;
    double unitS = 0; // a rate's time, or what 1 stands for in a time; 0 for a count, or if nothing says
};

/// What the columns of a table mean.
struct ColumnRoles {
    /// Reads, writes and count are all rates or all counts. With none of them and no series, a row is one request.
    std::array<std::optional<RoleColumn>, ColumnRoleCount> of;
    std::optional<RoleColumn> date; // beside a time that has none
    std::vector<RoleColumn> series; // of a wide table: each is one key's
    bool namesAmounts = false;      // a name or a unit says whether they are rates or counts
    std::string doubt;              // why the user must choose
    std::vector<ColumnRole> toChoose;

    std::optional<RoleColumn> anyAmount() const;
    bool holdsRates() const { return anyAmount().value_or(RoleColumn{}).unitS > 0; }
    bool uses(std::size_t column) const;
};

/// From the user's choices, then from the names where those and the first rows leave no doubt. Takes a row of units
/// out of the table's head. Throws InputError for a choice that names no column, or a unit that is not known.
ColumnRoles columnRolesOf(TableRows& table, const ColumnChoices& choices);

/// Its name in quotes, or "column 3".
std::string citedColumn(const TableRows& table, std::size_t column);

} // namespace hotlab
