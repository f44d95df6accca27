#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace hotlab {

enum ColumnRole : unsigned { KeyColumn, TimeColumn, OpColumn, ReadsColumn, WritesColumn, CountColumn, ColumnRoleCount };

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
}};

/// The columns that the user has given roles: each by its name, by its number from 1, or as `noColumn`.
using ColumnChoices = std::array<std::optional<std::string>, ColumnRoleCount>;
constexpr std::string_view noColumn = "none";

/// How a table's first rows are interpretation.
struct TableColumns {
    std::vector<std::string> names;    // empty ones where there is no header
    std::vector<std::string> examples; // the first row
    std::array<std::optional<std::size_t>, ColumnRoleCount> roles;
    bool isWide = false; // each other column is one key's series
    std::string doubt;   // why the user must choose; empty if there is no need
};

} // namespace hotlab
