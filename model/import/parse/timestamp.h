#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hotlab {

/// Seconds since 1970 under the two ways of reading a date. For 3/4/2026 those are the orders of day and month. For a
/// date with no year they are a common year and a leap year. A way that gives no date has nothing.
struct RowTime {
    std::optional<double> monthFirstS = {};
    std::optional<double> dayFirstS = {};

    bool isTime() const { return monthFirstS || dayFirstS; }
};

/// A time as one cell gives it.
struct Timestamp : RowTime {
    enum class Lacks : std::uint8_t { Nothing, Year, Date };
    Lacks lacks = Lacks::Nothing;
    bool isLocal = false;      // it has no offset, nor a zone's name that means only one
    std::string zoneName = {}; // of a local time, in lower case, such as cst
};

/// Reads a clock time with any date before it and any offset or zone after it: `2026-03-14T09:30:00.05Z`,
/// `14.03.2026 09:30:00,05`, `3/14/26 9:30 AM`, `14/Mar/2026:09:30:00 +0100`, `09:30:00`. A date alone is its midnight.
Timestamp timestampOf(std::string_view text);

} // namespace hotlab
