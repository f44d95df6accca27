#pragma once

#include "model/import/measurement.h"
#include "model/import/parse/number_cell.h"
#include "model/import/parse/operations.h"
#include "model/import/tables/table_rows.h"
#include "model/import/tally/sample_log.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace hotlab {

/// What one row counts, whatever its key is.
struct RowCounts {
    std::array<std::optional<NumberCell>, allSides.size()> amounts; // by their side
    WriteKinds writes = 0;
    RequestFacts each;
};

/// Throws InputError if the row is too short.
const std::string& cellOf(const TableRows& table, const TableRow& row, std::size_t column);

/// Reads the cells that say what a row counts: its operation, amounts, size and result. Its functions throw InputError
/// for a cell that they cannot read.
class RowCounter {
public:
    explicit RowCounter(const Answers& answers) : answers_(&answers) {}

    /// The table must outlive the reading of its rows, and the roles and the name the counter.
    void startFile(const TableRows& table, const ColumnRoles& roles, std::string_view name);
    OperationMeaning meaningOf(const TableRow& row);
    RowCounts countsOf(const TableRow& row, const OperationMeaning& meaning);
    NumberCell numberIn(const TableRow& row, const RoleColumn& column);

    /// After the last row: notes what was assumed, and gives the decimal mark.
    Notation finish(Measurement& measurement) const;

private:
    Outcome outcomeIn(const TableRow& row, std::size_t column);
    double bytesIn(const TableRow& row, const RoleColumn& column) const;
    /// Settles from all the numbers whether 1,234 is a thousand or one.
    Notation decimalMark(Measurement& measurement) const;

    const Answers* answers_;
    const TableRows* table_ = nullptr;
    const ColumnRoles* roles_ = nullptr;
    std::string_view file_;
    char separator_ = ',';
    WriteKinds writtenByName_ = 0;
    boost::unordered_flat_map<std::string, OperationMeaning> operations_;
    boost::unordered_flat_map<std::string, Outcome> outcomes_;
    std::int64_t emptyCells_ = 0;
    std::set<std::string> unknownResults_;

    // How the numbers so far were written.
    bool sawPoint_ = false;
    bool sawComma_ = false;
    bool sawWhole_ = false;
    std::string firstAmbiguous_;
    LineAt firstAmbiguousLine_;
};

} // namespace hotlab
