#pragma once

#include "model/import/tables/table_rows.h"

namespace hotlab {

/// From the user's choices, then from the names where those and the first rows leave no doubt. Takes a row of units
/// out of the table's head. Throws InputError for a choice that names no column, or a unit that is not known.
ColumnRoles columnRolesOf(TableRows& table, const ReadSpec& spec, const ReadOptions& options);

/// Its name in quotes, or "column 3".
std::string citedColumn(const TableRows& table, std::size_t column);

} // namespace hotlab
