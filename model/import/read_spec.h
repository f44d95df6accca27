#pragma once

#include "model/import/answers.h"
#include "model/import/parse/clock_changes.h"

#include <array>

namespace hotlab {

enum class Format : std::uint8_t {
    Table,
    JsonObjects,
    AccessLog,
    Monitor,
    TopPartitions,
    ConsumerGroup,
    Insights,
    CloudWatch,
    Prometheus,
    // These hold no traffic that can be read.
    DescribeTable,
    ClusterNodes,
    Ring,
    HotKeys,
    Scenario,
    Unknown,
};

enum ColumnRole : unsigned {
    KeyColumn,
    TimeColumn,
    OpColumn,
    ReadsColumn,
    WritesColumn,
    CountColumn,
    BytesColumn,
    ResultColumn,
    ColumnRoleCount
};

struct ColumnRoleWords {
    std::string_view option; // of `hotlab import`
    std::string_view label;
    std::string_view meaning;
};

constexpr std::array<ColumnRoleWords, ColumnRoleCount> columnRoleWords{{
    {"key", "Key", "the keys"},
    {"time", "Time", "each row's time"},
    {"op", "Operation", "each row's operation, such as GET or write"},
    {"reads", "Reads", "the reads"},
    {"writes", "Writes", "the writes"},
    {"count", "Count", "the requests that a row stands for"},
    {"bytes", "Size", "the size of one request"},
    {"result", "Result", "each row's outcome, such as OK, 429 or throttled"},
}};

/// The columns that the user has given roles: each by its name, by its number from 1, or as `noColumn`. A key, and a
/// date with its time, may be several joined by +.
using ColumnChoices = std::array<std::optional<std::string>, ColumnRoleCount>;
constexpr std::string_view noColumn = "none";
/// As the key of a table that has a column for each key.
constexpr std::string_view eachColumn = "each-column";

/// What the user says of how to read.
struct ReadOptions {
    ColumnChoices columns = {};
    Answers answers = {};
    ZoneLookup zones = {};
    std::vector<std::string> candidates = {}; // keys to count side by side, in place of the one key
};

/// How lines are cut into cells, and where the table starts.
struct TableLayout {
    char separator = ',';
    std::size_t minSpaces = 1; // that separate two cells, where the separator is a space
    std::size_t firstLine = 0; // from 0
    std::size_t columns = 0;
    bool hasHeader = false;
    bool isSure = false; // its header has names that are known, between marks
};

constexpr std::array<TableLayout, 6> tableSeparators{{{'\t'}, {'|'}, {';'}, {','}, {' ', 2}, {' '}}};

struct RoleColumn {
    std::size_t index = 0;
    double unit = 0; // a rate's seconds, or what 1 stands for in a time or a size; 0 for a count, or if nothing says
};

/// A column's cell, or the hour, day or month of the row's time.
struct KeyPart {
    enum class Of : std::uint8_t { Hour, Day, Month, Column };
    Of of = Of::Column;
    std::size_t column = 0;
    std::string name;       // as an option would give it
    std::size_t values = 0; // distinct ones, once the rows are read; counted up to `maxPartValues`
};
constexpr std::size_t maxPartValues = 10'000;
using KeyParts = std::vector<KeyPart>;

/// What the columns of a table mean.
struct ColumnRoles {
    /// Reads, writes and count are all rates or all counts. With none of them and no series, a row is one request. The
    /// key is here only if it is one column.
    std::array<std::optional<RoleColumn>, ColumnRoleCount> of;
    std::vector<KeyParts> keys;      // the one key, with no parts if there is none; or each candidate
    std::optional<RoleColumn> date;  // beside a time that has none
    std::vector<RoleColumn> series;  // of a wide table: each is one key's
    bool amountsAreLabelled = false; // a name or a unit says whether they are rates or counts
    std::string ambiguity;           // why the user must choose
    std::vector<ColumnRole> toChoose;

    std::optional<RoleColumn> anyAmount() const;
    bool holdsRates() const { return anyAmount().value_or(RoleColumn{}).unit > 0; }
    bool uses(std::size_t column) const;
};

/// How a file is read: what recognition found, overruled by the user's options. Readers obey it.
struct ReadSpec {
    Format format = Format::Unknown;
    TableLayout layout = {}; // of Format::Table

    // For the three formats that have rows.
    std::vector<std::string> names = {};    // empty ones where there is no header
    std::vector<std::string> examples = {}; // the first row
    ColumnRoles roles = {};

    bool holdsTraffic() const { return format <= Format::Prometheus; }
    bool describesCluster() const {
        return format == Format::ConsumerGroup || (format >= Format::DescribeTable && format <= Format::Ring);
    }
    bool hasRows() const { return format <= Format::AccessLog; }
    /// As an option would give it: by its name, or by its number where that is missing or could be misread.
    std::string nameOf(std::size_t column) const;
    /// The choices that give these roles. Those in doubt stay open.
    ColumnChoices columnChoices() const;
    /// These answers, with those that give this format and layout.
    Answers withReading(Answers answers) const;
};

/// "tenant+day".
std::string nameOfKey(const KeyParts& parts);

} // namespace hotlab
