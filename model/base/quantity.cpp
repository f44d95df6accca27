#include "model/base/quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cmath>
#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <regex>
#include <vector>

namespace hotlab {
namespace {

struct Suffix {
    std::string_view text;
    double factor;
};

/// The suffixes that are written for a unit, smallest first.
std::vector<Suffix> writtenSuffixes(Unit unit) {
    switch (unit) {
    case Unit::Seconds:
        return {{" ms", 1e-3}, {" s", 1}, {" min", 60}, {" h", 3600}, {" d", 86400}};
    case Unit::Milliseconds:
        return {{" ms", 1}, {" s", 1e3}, {" min", 6e4}, {" h", 3.6e6}, {" d", 8.64e7}};
    case Unit::Bytes: // DynamoDB's KB is 1,024 bytes
        return {{" B", 1}, {" KB", 1024}, {" MB", 1024 * 1024}};
    case Unit::Megabytes:
        return {{" MB", 1}, {" GB", 1e3}};
    case Unit::Share:
        return {{"%", 0.01}};
    case Unit::Dollars:
        return {{"", 1}};
    case Unit::None:
    case Unit::PerSecond:
    case Unit::Factor:
        break;
    }
    return {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}};
}

/// Maps other spellings to the written suffix, in lower case.
std::string usualSpelling(std::string suffix, Unit unit) {
    if (unit == Unit::PerSecond && suffix.ends_with("/s"))
        suffix.resize(suffix.size() - 2);
    if (suffix == "m" && (unit == Unit::Seconds || unit == Unit::Milliseconds))
        return "min";
    if (suffix == "k" && unit == Unit::Bytes)
        return "kb";
    for (const std::string_view word : {"sec", "second", "minute", "hour", "hr", "day", "byte"})
        if (suffix == word || suffix == std::string(word) + "s")
            return word == "minute" ? "min" : std::string(1, word.front());
    return suffix;
}

double roundedTo(double value, int digits) {
    if (value == 0 || !std::isfinite(value))
        return value;
    const double scale = std::pow(10.0, digits - 1 - std::floor(std::log10(std::abs(value))));
    return std::isfinite(scale) ? std::round(value * scale) / scale : 0;
}

std::string withCommas(double value) {
    std::string digits = fmt::format("{:.0f}", value);
    for (auto at = std::ssize(digits) - 3; at > (value < 0 ? 1 : 0); at -= 3)
        digits.insert(static_cast<std::size_t>(at), ",");
    return digits;
}

std::string shortNumber(double value) {
    const double rounded = roundedTo(value, value < 10 ? 2 : 3);
    return rounded >= 1000 ? withCommas(value) : fmt::format("{:g}", rounded);
}

} // namespace

std::optional<double> parseQuantity(std::string_view text, Unit unit) {
    if (text.size() > 64)
        return std::nullopt;
    std::string typed = boost::to_lower_copy(std::string(text));
    boost::erase_all(typed, " ");
    if (unit == Unit::Dollars && typed.starts_with('$'))
        typed.erase(0, 1);
    // A comma only ever groups thousands: "2,5" is refused rather than read as 25.
    static const std::regex grouped(R"(^[1-9]\d{0,2}(,\d{3})+(?![\d,]))");
    if (std::regex_search(typed, grouped))
        boost::erase_all(typed, ",");

    double number = 0;
    const auto [end, error] = fast_float::from_chars(typed.data(), typed.data() + typed.size(), number);
    if (error != std::errc{} || !std::isfinite(number))
        return std::nullopt;
    const std::string suffix = usualSpelling(typed.substr(static_cast<std::size_t>(end - typed.data())), unit);
    if (suffix.empty())
        return number;
    for (const Suffix& known : writtenSuffixes(unit))
        if (boost::iequals(boost::trim_copy(std::string(known.text)), suffix))
            return std::stod(fmt::format("{:.15g}", std::clamp(roundedTo(number * known.factor, 15), -1e300, 1e300)));
    return std::nullopt;
}

std::string formatQuantity(double value, Unit unit) {
    const std::vector<Suffix> suffixes = writtenSuffixes(unit);
    Suffix best = value == 0 && unit == Unit::Seconds ? suffixes[1] : suffixes.front();
    for (const Suffix& suffix : suffixes) {
        const double tenths = value / suffix.factor * (unit == Unit::Seconds && suffix.factor == 1 ? 1000 : 10);
        if (value >= suffix.factor && std::abs(tenths - std::round(tenths)) < 1e-9)
            best = suffix;
    }
    return fmt::format("{}{:.12g}{}{}", unit == Unit::Dollars ? "$" : "", value / best.factor, best.text,
                       unit == Unit::PerSecond ? " /s" : "");
}

std::string formatCount(double value) {
    const double rounded = std::round(roundedTo(value, 3)); // MinGW's pow can leave it just short of 10,000
    if (rounded >= 1e9)
        return shortNumber(value / 1e9) + "G";
    if (rounded >= 1e6)
        return shortNumber(value / 1e6) + "M";
    if (rounded >= 1e4)
        return shortNumber(value / 1e3) + "k";
    return shortNumber(value < 5e-4 ? 0 : value);
}

std::string formatPercent(double share) {
    if (share < 1e-7)
        return "0%";
    if (share < 1e-4)
        return "<0.01%";
    if (share > 0.99 && share < 0.9995)
        return fmt::format("{:.1f}%", share * 100);
    return (share < 0.1 ? shortNumber(share * 100) : withCommas(share * 100)) + "%";
}

std::string formatDuration(double seconds) {
    const double rounded = roundedTo(seconds, 3);
    if (rounded < 1)
        return seconds < 1e-7 ? "0 ms" : shortNumber(seconds * 1e3) + " ms";
    if (rounded < 120)
        return shortNumber(seconds) + " s";
    if (rounded < 3600)
        return shortNumber(seconds / 60) + " min";
    return rounded < 86400 ? shortNumber(seconds / 3600) + " h" : shortNumber(seconds / 86400) + " d";
}

std::string formatMegabytes(double megabytes) {
    return megabytes >= 1000 ? formatCount(megabytes / 1000) + " GB" : formatCount(megabytes) + " MB";
}

std::string formatDollars(double usd) {
    return usd < 100 ? fmt::format("${:.2f}", usd) : "$" + withCommas(usd);
}

std::string formatRounded(double value, Unit unit) {
    switch (unit) {
    case Unit::Share:
        return formatPercent(value);
    case Unit::Milliseconds:
        return formatDuration(value / 1000);
    case Unit::Seconds:
        return formatDuration(value);
    case Unit::Megabytes:
        return formatMegabytes(value);
    case Unit::Dollars:
        return formatDollars(value);
    default:
        return formatCount(value);
    }
}

std::string countOf(double count, std::string_view one, std::string_view many) {
    const std::string number = formatCount(count);
    return fmt::format("{} {}", number, number == "1" ? one : many);
}

} // namespace hotlab
