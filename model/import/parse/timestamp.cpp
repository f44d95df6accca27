#include "model/import/parse/timestamp.h"

#include "model/base/text.h"
#include "model/base/time.h"

#include <algorithm>
#include <array>
#include <chrono>

namespace hotlab {
namespace {

/// Takes the digits that the text starts with; -1 if there are none, or too many.
int takeDigits(std::string_view& text, std::size_t most) {
    std::size_t count = 0;
    int value = 0;
    for (; count < text.size() && isDigit(text[count]); ++count)
        value = count < most ? value * 10 + (text[count] - '0') : -1;
    text.remove_prefix(count);
    return count == 0 ? -1 : value;
}

bool takeMark(std::string_view& text, std::string_view marks) {
    const bool found = !text.empty() && marks.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

/// Where the hour starts: one or two digits before a colon.
std::size_t clockStart(std::string_view text) {
    for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        std::size_t start = colon;
        while (start > 0 && isDigit(text[start - 1]))
            --start;
        if (colon - start == 1 || colon - start == 2)
            return start;
    }
    return std::string_view::npos;
}

/// Names such as CST, IST and BST are missing, since each means several zones.
std::optional<double> offsetOfNameS(std::string_view name) {
    constexpr std::array<std::pair<double, std::string_view>, 17> hoursOfNames{{{0, "z utc gmt wet"},
                                                                                {1, "cet mez west"},
                                                                                {2, "cest mesz eet sast"},
                                                                                {3, "eest msk"},
                                                                                {8, "awst sgt hkt"},
                                                                                {9, "jst kst"},
                                                                                {9.5, "acst"},
                                                                                {10, "aest"},
                                                                                {10.5, "acdt"},
                                                                                {11, "aedt"},
                                                                                {12, "nzst"},
                                                                                {13, "nzdt"},
                                                                                {-4, "edt"},
                                                                                {-5, "est"},
                                                                                {-6, "mdt"},
                                                                                {-7, "mst pdt"},
                                                                                {-8, "pst"}}};
    for (const auto& [hours, names] : hoursOfNames)
        if (isAmong(name, names))
            return hours * 3600;
    return std::nullopt;
}

std::optional<double> offsetS(std::string_view zone, std::size_t sign) {
    std::string_view rest = zone.substr(sign + 1);
    const bool joined = rest.size() >= 4 && isDigit(rest[2]);
    const int first = takeDigits(rest, 4);
    const int hours = joined ? first / 100 : first;
    int minutes = joined ? first % 100 : 0;
    if (takeMark(rest, ":"))
        minutes = takeDigits(rest, 2);
    if (hours < 0 || hours > 14 || minutes < 0 || minutes > 59)
        return std::nullopt;
    return (zone[sign] == '-' ? -60.0 : 60.0) * (hours * 60 + minutes);
}

/// Leaves what follows the clock.
std::optional<double> takeClockS(std::string_view& text) {
    int hour = takeDigits(text, 2);
    takeMark(text, ":");
    const int minute = takeDigits(text, 2);
    const bool hasSeconds = takeMark(text, ":");
    double seconds = hasSeconds ? takeDigits(text, 2) : 0;
    if (takeMark(text, ".,:")) {
        if (!hasSeconds) // a spreadsheet's 30:00.1, which has lost its hour
            return std::nullopt;
        for (double place = 0.1; !text.empty() && isDigit(text.front()); place /= 10, text.remove_prefix(1))
            seconds += place * (text.front() - '0');
    }
    text = trimmed(text);
    for (const std::string_view space : {"\u202f", "\u00a0"})
        text.remove_prefix(text.starts_with(space) ? space.size() : 0);
    if (const std::string_view word = text.substr(0, text.find_first_of(" +-")); isAmong(word, "am pm a.m. p.m.")) {
        hour = hour % 12 + (word.front() == 'p' ? 12 : 0);
        text = trimmed(text.substr(word.size()));
    }
    if (hour > 24 || minute < 0 || minute > 59 || seconds < 0 || seconds >= 61)
        return std::nullopt;
    return hour * 3600.0 + minute * 60.0 + seconds;
}

std::optional<double> midnightS(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > 31 || year < 0)
        return std::nullopt;
    const std::chrono::year_month_day date{std::chrono::year(year < 100 ? year + 2000 : year),
                                           std::chrono::month(static_cast<unsigned>(month)),
                                           std::chrono::day(static_cast<unsigned>(day))};
    if (!date.ok())
        return std::nullopt;
    return dayS * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// From 1; 0 where no month is named.
int namedMonth(std::string_view text) {
    constexpr std::array names{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
    for (std::size_t index = 0; index < names.size(); ++index)
        if (text.find(names[index]) != std::string_view::npos)
            return static_cast<int>(index) + 1;
    return 0;
}

Timestamp dateOf(std::string_view text) {
    std::vector<int> numbers;
    for (std::string_view rest = text; !rest.empty();) {
        if (isDigit(rest.front()))
            numbers.push_back(takeDigits(rest, 4));
        else
            rest.remove_prefix(1);
    }
    const auto certain = [](std::optional<double> seconds) { return Timestamp{{seconds, seconds}}; };
    if (numbers.empty())
        return {{0, 0}, Timestamp::Lacks::Date};
    if (numbers.size() == 3 && numbers[0] > 31)
        return certain(midnightS(numbers[0], numbers[1], numbers[2]));
    if (numbers.size() == 3) {
        const std::optional<double> dayFirst = midnightS(numbers[2], numbers[1], numbers[0]);
        return text.find('.') != std::string_view::npos
                   ? certain(dayFirst)
                   : Timestamp{{midnightS(numbers[2], numbers[0], numbers[1]), dayFirst}};
    }
    if (numbers.size() == 1) { // syslog leaves out the year
        // The leap year is moved onto the common one, so that the two agree from March on.
        const std::optional<double> leapS = midnightS(1972, namedMonth(text), numbers[0]);
        return {
            {midnightS(1971, namedMonth(text), numbers[0]), leapS ? std::optional(*leapS - 366 * dayS) : std::nullopt},
            Timestamp::Lacks::Year};
    }
    if (numbers[0] > 31)
        std::swap(numbers[0], numbers[1]);
    return numbers.size() == 2 ? certain(midnightS(numbers[1], namedMonth(text), numbers[0])) : Timestamp{};
}

} // namespace

Timestamp timestampOf(std::string_view text) {
    if (text.size() > 80)
        return {};
    const std::size_t start = clockStart(text);
    const std::string lower = lowered(text);
    if (start == std::string_view::npos) {
        const bool isDate = text.size() >= 6 && isDigit(text.front()) && isDigit(text.back()) &&
                            text.find(':') == std::string_view::npos;
        return isDate ? dateOf(lower) : Timestamp{};
    }
    std::string_view zone = std::string_view(lower).substr(start);
    std::optional<double> clock = takeClockS(zone);
    // The command `date` prints the year last.
    const std::string_view last = zone.substr(zone.rfind(' ') + 1);
    const bool endsInYear = last.size() == 4 && std::ranges::all_of(last, isDigit);
    Timestamp time =
        endsInYear ? dateOf(lower.substr(0, start).append(last)) : dateOf(std::string_view(lower).substr(0, start));
    zone = trimmed(zone.substr(0, zone.size() - (endsInYear ? last.size() : 0)));
    const std::size_t sign = zone.find_first_of("+-");
    const bool hasOffset = sign != std::string_view::npos && sign + 1 < zone.size() && isDigit(zone[sign + 1]);
    const std::optional<double> offset = hasOffset ? offsetS(zone, sign) : offsetOfNameS(zone);
    if (!clock || (hasOffset && !offset))
        return {};
    *clock -= offset.value_or(0);
    time.isLocal = !offset;
    time.zoneName = offset ? "" : zone;
    if (time.monthFirstS)
        *time.monthFirstS += *clock;
    if (time.dayFirstS)
        *time.dayFirstS += *clock;
    return time;
}

} // namespace hotlab
