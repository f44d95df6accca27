#pragma once

#include "model/import/parse/outcomes.h"
#include "model/import/tables/number_marks.h"
#include "model/import/tables/table_rows.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

namespace hotlab {

/// What one row counts, whatever its key is.
struct RowCounts {
    std::array<std::optional<NumberCell>, allSides.size()> amounts; // by their side
    WriteKinds writes = 0;
    double bytes = 0; // of each request; 0 if that is not known
    bool failed = false;
    bool isTransaction = false;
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
    RowCounts countsOf(const TableRow& row, Side side, WriteKinds writesOfOperation);
    NumberCell numberIn(const TableRow& row, const RoleColumn& column);

    /// After the last row: notes what was assumed, and gives the decimal mark.
    Notation finish(Measurement& measurement) const;

private:
    /// Remembers what a column's texts mean, which most rows repeat.
    template <typename Meaning>
    class Meanings {
    public:
        template <typename WorkOut>
        Meaning of(const std::string& text, WorkOut workOut) {
            constexpr std::size_t mostKept = 1000; // whole statements seldom repeat
            if (const auto found = known_.find(text); found != known_.end())
                return found->second;
            const Meaning meaning = workOut();
            if (known_.size() < mostKept)
                known_.emplace(text, meaning);
            return meaning;
        }

    private:
        boost::unordered_flat_map<std::string, Meaning> known_;
    };

    Outcome outcomeIn(const TableRow& row, std::size_t column);
    double bytesIn(const TableRow& row, const RoleColumn& column) const;

    const Answers* answers_;
    const TableRows* table_ = nullptr;
    const ColumnRoles* roles_ = nullptr;
    std::string_view file_;
    char separator_ = ',';
    WriteKinds writtenByName_ = 0;
    NumberMarks marks_;
    Meanings<OperationMeaning> operations_;
    Meanings<Outcome> outcomes_;
    std::int64_t emptyCells_ = 0;
    std::set<std::string> unknownResults_;
};

} // namespace hotlab
