#pragma once

#include "model/import/tables/table_rows.h"

namespace hotlab {

/// A text that has been recognised from its first lines, and moved on to where its data starts. All guessing about a
/// file's shape happens here and in what it calls; the readers obey `spec`.
class RecognisedText {
public:
    /// Throws InputError if it is no text.
    RecognisedText(TextSource source, const ReadOptions& options);
    RecognisedText(const RecognisedText&) = delete;
    RecognisedText& operator=(const RecognisedText&) = delete;

    /// Gives the columns their roles, where the format has rows. A table with no header takes the names of the file
    /// before it. Throws InputError.
    void findRoles(const ReadOptions& options, const std::vector<std::string>& namesBefore);

    Lines lines;
    ReadSpec spec;
    std::unique_ptr<TableRows> table; // where the format has rows
    std::string_view name;            // empty where it is the only file
    std::int64_t linesAbove = 0;      // that are not blank
    std::string firstLine;            // for a message; empty if the text is
};

/// From a text's first lines. Nothing if they hold no table. Throws InputError for a header line that is not there.
std::optional<TableLayout> tableLayoutOf(std::span<const std::string_view> lines, const ReadOptions& options);

/// From the user's choices, then from the names where those and the first rows leave no doubt. Takes a row of units
/// out of the table's head. Throws InputError for a choice that names no column, or a unit that is not known.
ColumnRoles columnRolesOf(TableRows& table, const ReadSpec& spec, const ReadOptions& options);

} // namespace hotlab
