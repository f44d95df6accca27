#include "model/import/row_times.h"

#include "model/base/text.h"
#include "model/import/number_cell.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// A Unix time from 2001 to 2096 tells its unit by its size.
std::optional<double> unixTimeS(double number) {
    for (const double perS : {1.0, 1e3, 1e6, 1e9})
        if (number / perS >= 1e9 && number / perS < 4e9)
            return number / perS;
    return std::nullopt;
}

} // namespace

bool isDatedTime(std::string_view text) {
    if (const NumberCell number = numberCellOf(text); number.isNumber())
        return unixTimeS(number.pointFirst()).has_value();
    const Timestamp time = timestampOf(text);
    return time.isTime() && time.hasDate;
}

void RowTimes::Extent::add(std::optional<double> timeS) {
    holds = holds && timeS;
    if (!timeS)
        return;
    firstS = std::min(firstS, *timeS);
    lastS = std::max(lastS, *timeS);
    if (latestS != never) {
        longestJumpS = std::max(longestJumpS, std::abs(*timeS - latestS));
        rises += *timeS > latestS ? 1 : 0;
        falls += *timeS < latestS ? 1 : 0;
    }
    latestS = *timeS;
}

std::optional<double> RowTimes::numberToSeconds(std::optional<double> value) {
    if (!value)
        return std::nullopt;
    const std::optional<double> unixS = unixTimeS(*value);
    const double seconds = unitS_ > 0 ? *value * unitS_ : unixS.value_or(*value);
    smallNumbers_ = smallNumbers_ || !unixS;
    return unixS || seconds < 1e8 ? std::optional(seconds) : std::nullopt;
}

/// The two ways of writing numbers take the place of the two orders of a date. 12.500 seconds are plain.
Timestamp RowTimes::numberAsTime(std::string_view text) {
    const NumberCell number = numberCellOf(text);
    if (!number.isNumber())
        return timestampOf(text);
    if (isRoundedBySpreadsheet(text))
        return {};
    numbers_ = true;
    const bool isPlain =
        number.isAmbiguous() && text.find('.') != std::string_view::npos && !(unitS_ > 0 && unitS_ < 1);
    const std::optional<double> withPointS = numberToSeconds(number.withPoint);
    return {withPointS, isPlain ? withPointS : numberToSeconds(number.withComma)};
}

Timestamp RowTimes::read(std::string_view text, std::int64_t line) {
    if (!unreadable_.empty())
        return {};
    const auto where = [&] { return fmt::format("line {}: {}", line, cited(text)); };
    if (first_.empty())
        first_ = where();
    const Timestamp time = text.find(':') == std::string_view::npos ? numberAsTime(text) : timestampOf(text);
    monthFirst_.add(time.monthFirstS);
    dayFirst_.add(time.dayFirstS);
    dateless_ = dateless_ || !time.hasDate;
    if (!monthFirst_.holds && !dayFirst_.holds) {
        unreadable_ = where();
        return {};
    }
    return {monthFirst_.holds ? time.monthFirstS : time.dayFirstS, dayFirst_.holds ? time.dayFirstS : time.monthFirstS};
}

// Where a log runs through midnight, the wrong order puts a month between two rows.
Notation RowTimes::order() const {
    return monthFirst_.holds && !(dayFirst_.holds && dayFirst_.isUnbroken() && !monthFirst_.isUnbroken()) ? MonthFirst
                                                                                                          : DayFirst;
}

std::string RowTimes::doubt(bool ofSingleRequests) const {
    const Extent& extent = order() == MonthFirst ? monthFirst_ : dayFirst_;
    if (!unreadable_.empty())
        return unreadable_ + " is not a time like 2026-03-14T09:30:00.05Z or a Unix time";
    if (monthFirst_.holds && dayFirst_.holds && std::abs(monthFirst_.lengthS() - dayFirst_.lengthS()) > 1e-5 &&
        (numbers_ || monthFirst_.isUnbroken() == dayFirst_.isUnbroken()))
        return numbers_ ? "the comma or point in the times may separate either thousands or decimals"
                        : first_ + " may have the day or the month first";
    if (dateless_ && extent.longestJumpS > dayS / 2)
        return first_ + " has no date, and the times may pass midnight";
    // Spreadsheets count days from 1900.
    if (lackAUnit() && extent.firstS > 40000 && extent.lastS < 60000 && extent.lengthS() < 366)
        return first_ + " may be in seconds or in a spreadsheet's days";
    // A clock's numbers rise from row to row, but for a few that were logged late.
    if (ofSingleRequests && smallNumbers_ && extent.falls > 1 && extent.falls * 4 > extent.rises)
        return first_ + " and the numbers under it do not rise as a clock's do, so they may be latencies";
    return {};
}

} // namespace hotlab
