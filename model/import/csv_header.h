#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hotlab {

struct CsvColumn {
    std::size_t index = 0;
    double unitS = 0; // a rate's time, or what 1 stands for in a time; 0 for a count, or if the name does not say
};

/// What the columns of a table of keys mean.
struct CsvHeader {
    char separator = ',';
    std::vector<std::string> names;
    std::optional<CsvColumn> key, date, time, operation;
    std::optional<CsvColumn> reads, writes, requests; // all rates or all counts; with none, a row is one request

    std::optional<CsvColumn> anyAmount() const;
    bool holdsRates() const { return anyAmount().value_or(CsvColumn{}).unitS > 0; }
    std::vector<std::string> unusedNames() const;
};

/// Nothing unless the line names a key column and something that was measured. Throws InputError if its names
/// contradict each other.
std::optional<CsvHeader> csvHeaderOf(std::string_view line, std::int64_t lineNumber);

} // namespace hotlab
