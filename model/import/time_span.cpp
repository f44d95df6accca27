#include "model/import/time_span.h"

#include "model/base/limits.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/number_cell.h"
#include "model/import/timestamp.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {

void TimeSpan::Extent::add(std::optional<double> timeS) {
    holds = holds && timeS;
    firstS = std::min(firstS, timeS.value_or(firstS));
    lastS = std::max(lastS, timeS.value_or(lastS));
}

/// A Unix time from 2001 to 2096 tells its unit by its size.
std::optional<double> TimeSpan::numberToSeconds(std::optional<double> value) {
    if (!value)
        return std::nullopt;
    const double number = *value;
    if (unitS_ > 0)
        return number * unitS_;
    for (const double perS : {1.0, 1e3, 1e6, 1e9})
        if (number / perS >= 1e9 && number / perS < 4e9)
            return number / perS;
    bareNumbers_ = true;
    return number < 1e8 ? std::optional(number) : std::nullopt;
}

void TimeSpan::add(std::string_view text, std::int64_t line) {
    if (!unreadable_.empty())
        return;
    const auto where = [&] { return fmt::format("line {}: {}", line, cited(text)); };
    if (first_.empty())
        first_ = where();
    Timestamp time;
    if (text.find(':') != std::string_view::npos) {
        time = timestampOf(text);
    } else if (const NumberCell number = numberCellOf(text); number.isNumber()) {
        // The two ways of writing numbers take the place of the two orders of a date. 12.500 seconds are plain.
        const bool isPlain =
            number.isAmbiguous() && text.find('.') != std::string_view::npos && !(unitS_ > 0 && unitS_ < 1);
        time.monthFirstS = numberToSeconds(number.withPoint);
        time.dayFirstS = isPlain ? time.monthFirstS : numberToSeconds(number.withComma);
        numbers_ = true;
    }
    monthFirst_.add(time.monthFirstS);
    dayFirst_.add(time.dayFirstS);
    dateless_ = dateless_ || !time.hasDate;
    if (!monthFirst_.holds && !dayFirst_.holds)
        unreadable_ = where();
    const double seconds = (monthFirst_.holds ? time.monthFirstS : time.dayFirstS).value_or(0);
    while (stepS_ > 0 && std::fmod(seconds, stepS_) != 0)
        stepS_ = std::floor(stepS_ / 60);
}

std::string TimeSpan::doubt(const Extent& extent) const {
    const double lengthS = extent.lengthS();
    if (!unreadable_.empty())
        return unreadable_ + " is not a time like 2026-03-14T09:30:00.05Z or a Unix time";
    if (monthFirst_.holds && dayFirst_.holds && std::abs(monthFirst_.lengthS() - dayFirst_.lengthS()) > 1e-5)
        return numbers_ ? "a mark in the times may part thousands or decimals"
                        : first_ + " may have the day or the month first";
    if (dateless_ && lengthS > 43200)
        return first_ + " has no date, and the times may pass midnight";
    // Spreadsheets count days from 1900.
    if (bareNumbers_ && extent.firstS > 40000 && extent.lastS < 60000 && lengthS < 366)
        return first_ + " may be in seconds or in a spreadsheet's days";
    if (lengthS < limits::shortestS)
        return "all the requests have the same time";
    if (lengthS > limits::longestS)
        return "the times lie more than a year apart";
    if (lengthS < 10 * stepS_)
        return fmt::format("the times are rounded to {}, too coarse for requests only {} apart", formatDuration(stepS_),
                           formatDuration(lengthS));
    return {};
}

void TimeSpan::settle(Measurement& measurement) const {
    const Extent& extent = monthFirst_.holds ? monthFirst_ : dayFirst_;
    measurement.whyNoPeriod = doubt(extent);
    if (!measurement.whyNoPeriod.empty())
        return;
    // A double holds a Unix time to a quarter of a microsecond.
    measurement.periodS = std::round(extent.lengthS() * 1e6) / 1e6;
    if (bareNumbers_)
        measurement.notes.emplace_back("The times have no unit and are taken as seconds. If they are not, give the "
                                       "period, or name the column time_ms.");
    if (extent.lengthS() < 100 * stepS_)
        measurement.notes.push_back(fmt::format("The times are rounded to {}, so the rates may be off by {}.",
                                                formatDuration(stepS_), formatPercent(stepS_ / extent.lengthS())));
}

} // namespace hotlab
