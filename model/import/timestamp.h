#pragma once

#include <optional>
#include <string_view>

namespace hotlab {

/// Seconds since 1970 under each order of day and month. They differ only for a date such as 3/4/2026; an order that
/// gives no date has nothing.
struct Timestamp {
    std::optional<double> monthFirstS;
    std::optional<double> dayFirstS;
    bool hasDate = true;

    bool isTime() const { return monthFirstS || dayFirstS; }
};

/// Reads a clock time with any date before it and any offset after it: `2026-03-14T09:30:00.05Z`,
/// `14.03.2026 09:30:00,05`, `3/14/26 9:30 AM`, `14/Mar/2026:09:30:00 +0100`, `09:30:00`. A date alone is its midnight.
Timestamp timestampOf(std::string_view text);

} // namespace hotlab
