#pragma once

#include <optional>
#include <string_view>

namespace hotlab {

/// A cell's value under each of the two ways of writing numbers. 12.5 has only the first, 12,5 only the second, 12 the
/// same in both, and 1,234 a different one in each.
struct NumberCell {
    std::optional<double> withPoint; // 1,234.5
    std::optional<double> withComma; // 1.234,5

    bool isNumber() const { return withPoint || withComma; }
    bool isAmbiguous() const { return withPoint && withComma && *withPoint != *withComma; }
    double pointFirst() const { return withPoint.value_or(withComma.value_or(0)); }
    double commaFirst() const { return withComma.value_or(withPoint.value_or(0)); }
};

/// Only finite numbers from 0 up. Spaces and apostrophes may separate thousands too.
NumberCell numberCellOf(std::string_view text);

/// Whether it is a long number as a spreadsheet shows and saves it, with its last digits lost: 1.23457E+15.
bool isRoundedBySpreadsheet(std::string_view text);

} // namespace hotlab
