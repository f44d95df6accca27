#include "model/import/parse/row_times.h"

#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/import/parse/number_cell.h"

#include <algorithm>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <utility>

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
    return time.isTime() && time.lacks != Timestamp::Lacks::Date;
}

RowTimes::RowTimes(const ReadOptions& options) : zones_(options.zones) {
    const std::optional<std::string>& name = options.answers.zone;
    if (!name)
        return;
    zone_ = zones_ ? zones_(*name) : ZoneOffset();
    if (!zone_)
        throw InputError("--zone",
                         "there is no zone " + cited(*name) + "; give its IANA name, such as Europe/Berlin, or UTC");
    monthFirst_.zoned = dayFirst_.zoned = ZonedClock(zone_);
}

void RowTimes::startFile(std::string_view name, double unitS) {
    file_ = name;
    unitS_ = unitS;

    lastText_.clear();
    for (Reading* reading : {&monthFirst_, &dayFirst_}) {
        reading->files.push_back({std::string(name)});
        reading->clockChanges.startFile();
        if (reading->zoned)
            reading->zoned->startFile();
    }
}

double RowTimes::clockAtS(double timeS) const {
    return zone_ && last_.lacks == Timestamp::Lacks::Nothing ? timeS + zone_(static_cast<std::int64_t>(timeS)) : timeS;
}

void RowTimes::Reading::add(double timeS) {
    FileSpan& file = files.back();
    if (file.rows++ > 0) {
        longestJumpS = std::max(longestJumpS, std::abs(timeS - latestS));
        rises += timeS > latestS ? 1 : 0;
        falls += timeS < latestS ? 1 : 0;
    }
    latestS = timeS;
    firstS = std::min(firstS, timeS);
    lastS = std::max(lastS, timeS);
    file.firstS = std::min(file.firstS, timeS);
    file.lastS = std::max(file.lastS, timeS);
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
    return {{withPointS, isPlain ? withPointS : numberToSeconds(number.withComma)}};
}

/// A time with no date is on the day that is nearest to the row before, and one with no year in the nearest year.
std::optional<double> RowTimes::place(std::optional<double> timeS, Reading& reading, double yearS) {
    reading.holds = reading.holds && timeS;
    if (!timeS || !reading.holds)
        return std::nullopt;
    const bool isDated = last_.lacks == Timestamp::Lacks::Nothing;
    if (!isDated && reading.latestS != never) {
        const double cycleS = last_.lacks == Timestamp::Lacks::Date ? dayS : yearS;
        const double cycles = std::round((reading.latestS - *timeS) / cycleS);
        passedMidnight_ = passedMidnight_ || (cycles != 0 && cycleS == dayS);
        *timeS += cycles * cycleS;
    }
    if (last_.isLocal && isDated && reading.zoned)
        timeS = reading.zoned->unixTimeOf(*timeS, last_.zoneName, series_);
    else if (last_.isLocal)
        reading.clockChanges.add(*timeS);
    reading.add(*timeS);
    return timeS;
}

RowTime RowTimes::read(std::string_view text, std::int64_t line, std::optional<std::uint64_t> series) {
    series_ = series;
    if (!unreadable_.empty())
        return {};
    const auto where = [&] { return fmt::format("{}: {}", LineAt{line, file_}.text(), cited(text)); };
    if (text != lastText_ || text.empty()) {
        lastText_ = text;
        last_ = text.find(':') == std::string_view::npos ? numberAsTime(text) : timestampOf(text);
    }
    if (first_.empty()) {
        first_ = where();
        firstTime_ = last_;
    }
    const std::optional<double> monthFirstS = place(last_.monthFirstS, monthFirst_, 365 * dayS);
    const std::optional<double> dayFirstS = place(last_.dayFirstS, dayFirst_, 366 * dayS);
    if ((!monthFirstS && !dayFirstS) || last_.lacks != firstTime_.lacks) {
        unreadable_ = where();
        return {};
    }
    // A date alone has no clock to differ in.
    if (ofOtherClock_.empty() && (last_.isLocal != firstTime_.isLocal || last_.zoneName != firstTime_.zoneName) &&
        text.find(':') != std::string_view::npos && first_.find(':', first_.find('"')) != std::string::npos)
        ofOtherClock_ = where();
    const auto fails = [](const Reading& reading) {
        return !reading.holds || (reading.zoned && !reading.zoned->problem().empty());
    };
    for (const Reading* reading : {&monthFirst_, &dayFirst_})
        if (reading->holds && reading->zoned && fails(monthFirst_) && fails(dayFirst_))
            throw lineError(line, fmt::format("{} {}", cited(text), reading->zoned->problem()));
    return {monthFirstS ? monthFirstS : dayFirstS, dayFirstS ? dayFirstS : monthFirstS};
}

// Where a log runs through midnight, the wrong order puts a month between two rows.
Notation RowTimes::order() const {
    return monthFirst_.holds && !(dayFirst_.holds && dayFirst_.isUnbroken() && !monthFirst_.isUnbroken()) ? MonthFirst
                                                                                                          : DayFirst;
}

void RowTimes::expectOneClock() const {
    constexpr std::string_view remedy = "give --zone and the zone's name, such as Europe/Berlin, or UTC";
    if (const std::optional<ZonedClock>& zoned = chosen().zoned) {
        if (!zoned->problem().empty())
            throw InputError("--zone", fmt::format("a time {}", zoned->problem()));
        return;
    }
    if (!ofOtherClock_.empty())
        throw InputError(
            fmt::format("{} is on another clock than {}, and the file does not say how far apart they are: {}",
                        ofOtherClock_, first_, remedy));
    if (const std::optional<double> changeS = chosen().clockChanges.changeS(zones_);
        changeS && firstTime_.lacks == Timestamp::Lacks::Nothing)
        throw InputError(
            fmt::format("the rows look as if the clock changed at {:%F %R}, and their times have no offset: {}",
                        fmt::gmtime(static_cast<std::time_t>(*changeS)), remedy));
}

std::vector<RowTimes::FileSpan> RowTimes::filesInOrder() const {
    std::vector<FileSpan> files = chosen().files;
    std::erase_if(files, [](const FileSpan& file) { return file.rows == 0; });
    std::ranges::stable_sort(files, {}, &FileSpan::firstS);
    return files;
}

std::string RowTimes::whyUnusable(bool ofSingleRequests) const {
    if (first_.empty())
        return {};
    if (!unreadable_.empty())
        return unreadable_ + " is not a time like 2026-03-14T09:30:00.05Z or a Unix time, or not like the others";
    const Reading& reading = chosen();
    const Timestamp::Lacks lacks = firstTime_.lacks;
    if (monthFirst_.holds && dayFirst_.holds && std::abs(monthFirst_.lengthS() - dayFirst_.lengthS()) > 1e-5 &&
        lacks != Timestamp::Lacks::Year && (numbers_ || monthFirst_.isUnbroken() == dayFirst_.isUnbroken()))
        return numbers_ ? "the comma or point in the times may separate either thousands or decimals"
                        : first_ + " may have the day or the month first";
    expectOneClock();
    // More than a day may also be one day for each key in turn.
    const std::vector<FileSpan> files = filesInOrder();
    const auto areApart = [&](const FileSpan& a, const FileSpan& b) {
        return b.firstS - a.lastS > 2 * reading.longestJumpS + 60;
    };
    if (passedMidnight_ && (reading.lengthS() >= dayS || std::ranges::adjacent_find(files, areApart) != files.end() ||
                            reading.longestJumpS > dayS / 4))
        return first_ + " has no date, and the order of the rows does not tell where the times pass midnight";
    if (lacks != Timestamp::Lacks::Nothing && reading.clockChanges.setBackS())
        return first_ + " has no year, and the rows look as if the clock was put back by an hour in the night";
    // Spreadsheets count days from 1900.
    if (smallNumbers_ && unitS_ == 0 && reading.firstS > 40000 && reading.lastS < 60000 && reading.lengthS() < 366)
        return first_ + " may be in seconds or in a spreadsheet's days";
    // A clock's numbers rise from row to row, but for a few that were logged late.
    if (ofSingleRequests && smallNumbers_ && reading.falls > 1 && reading.falls * 4 > reading.rises)
        return first_ + " and the numbers under it do not rise as a clock's do, so they may be latencies";
    return {};
}

std::vector<std::string> RowTimes::notes() const {
    std::vector<std::string> notes;
    if (smallNumbers_ && unitS_ == 0)
        notes.emplace_back("The times have no unit and are taken as seconds. If they are not, give the period, or name "
                           "the column time_ms.");
    if (passedMidnight_)
        notes.emplace_back("The times have no date. The order of the rows shows that they pass midnight.");
    const std::vector<FileSpan> files = filesInOrder();
    bool overlap = false;
    for (std::size_t at = 1; at < files.size(); ++at) {
        const FileSpan& before = files[at - 1];
        const double gapS = files[at].firstS - before.lastS;
        if (gapS < -(before.lastS - before.firstS) / 20 && !std::exchange(overlap, true))
            notes.push_back(
                fmt::format("{} and {} cover some of the same time. Their requests are added up, as for the logs of "
                            "several servers; if they hold the same requests, those count twice.",
                            before.name, files[at].name));
        else if (!overlap && gapS > 2 * chosen().longestJumpS && gapS > chosen().lengthS() / 100)
            notes.push_back(
                fmt::format("No file covers the {} between {} and {}, so that time has no traffic. Is a file missing?",
                            formatDuration(gapS), before.name, files[at].name));
    }
    return notes;
}

} // namespace hotlab
