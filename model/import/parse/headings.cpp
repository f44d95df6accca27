#include "model/import/parse/headings.h"

#include "model/base/text.h"
#include "model/import/parse/timestamp.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::string_view timeHeadings =
    "timestamp time ts datetime eventtime requesttime epoch unixtime t elapsed seconds second sec date";
constexpr std::string_view requestNouns =
    "requests request reqs req operations ops op hits hit accesses access calls events messages records queries query";

struct Ending {
    std::string_view words;
    double unitS;
};
constexpr std::array rateEndings{Ending{"1pers persecond persec pers second sec rate qps rps tps", 1},
                                 Ending{"perminute permin perm minute rpm", 60},
                                 Ending{"perhour perhr perh hour", 3600}, Ending{"perday perd", 86400}};
constexpr std::array timeEndings{Ending{"utc", 0}, Ending{"s sec seconds", 1}, Ending{"ms millis milliseconds", 1e-3},
                                 Ending{"us micros", 1e-6}, Ending{"ns nanos", 1e-9}};

/// Takes off the first of the words that the name ends with.
bool dropEnding(std::string_view& name, std::string_view words) {
    for (const std::string_view word : wordsOf(words))
        if (name.ends_with(word)) {
            name.remove_suffix(word.size());
            return true;
        }
    return false;
}

double dropRateEnding(std::string_view& name) {
    for (const Ending& ending : rateEndings)
        if (dropEnding(name, ending.words))
            return ending.unitS;
    return 0;
}

} // namespace

std::string plainHeading(std::string_view name) {
    std::string plain;
    for (const char c : lowered(name)) {
        if (c == '/')
            plain += "per";
        else if (c == '%')
            plain += "percent";
        else if (isDigit(c) || (c >= 'a' && c <= 'z'))
            plain += c;
    }
    return plain;
}

bool isLikelyKeyHeading(std::string_view plain) {
    return isAmong(plain, partitionHeadings) || isAmong(plain, "tenant tenantid item itemid series metric");
}

bool isIdHeading(std::string_view plain) {
    return plain == "name" || plain.ends_with("id");
}

std::optional<TimeHeading> timeHeadingOf(std::string_view plain) {
    static const std::vector<std::string_view> headings = wordsOf(timeHeadings);
    for (std::size_t rank = 0; rank < headings.size(); ++rank) {
        if (plain == headings[rank])
            return TimeHeading{rank, 0};
        for (const Ending& ending : timeEndings)
            if (plain.starts_with(headings[rank]) && isAmong(plain.substr(headings[rank].size()), ending.words))
                return TimeHeading{rank, ending.unitS};
    }
    return std::nullopt;
}

std::optional<AmountHeading> amountHeadingOf(std::string_view plain) {
    if (plain.empty() || isAmong(plain, timeHeadings) || isAmong(plain, operationHeadings) || plain == "query")
        return std::nullopt;
    if (isAmong(plain, "n ncalls cnt freq frequency occurrences"))
        return AmountHeading{};
    const double unitS = dropRateEnding(plain);
    if (unitS > 1)
        dropEnding(plain, "rate");
    for (const std::string_view word : {"total", "numberof", "num", "average", "avg"})
        plain.remove_prefix(plain.starts_with(word) ? word.size() : 0);
    dropEnding(plain, "count total");
    dropEnding(plain, requestNouns);
    if (isAmong(plain, "read reads get gets"))
        return AmountHeading{ReadsColumn, unitS};
    if (isAmong(plain, "write writes put puts set sets"))
        return AmountHeading{WritesColumn, unitS};
    return plain.empty() ? std::optional(AmountHeading{CountColumn, unitS}) : std::nullopt;
}

bool mayBeRowWeight(std::string_view plain) {
    if (dropEnding(plain, "persecond persec pers perminute permin rate qps rps tps"))
        return true;
    if (dropEnding(plain, "count cnt"))
        return !isAmong(plain, "retry retries attempt error row rows byte bytes item items result scanned");
    return isAmong(plain, "weight samples samplerate samplingrate sampleinterval times repeats repeat multiplicity "
                          "batchsize qty quantity");
}

bool isKnownHeading(std::string_view plain) {
    return isAmong(plain, keyHeadings) || isLikelyKeyHeading(plain) || isAmong(plain, "id name value wps") ||
           isAmong(plain, operationHeadings) || timeHeadingOf(plain) || amountHeadingOf(plain);
}

std::optional<double> requestUnitOf(std::string_view unit) {
    if (std::ranges::any_of(unit, [](unsigned char c) { return c > '~'; }))
        return std::nullopt;
    const std::string plain = plainHeading(unit);
    std::string_view noun = plain;
    const double unitS = dropRateEnding(noun);
    const bool isOfRequests = noun.empty() || isAmong(noun, requestNouns) ||
                              isAmong(noun, "1 n count counts c reads rd writes wr io evt evts msg msgs rec rows");
    // "5 sec" is a time, where "reads sec" in a heading is a rate.
    return isOfRequests && !isAmong(plain, "sec second minute hour") ? std::optional(unitS) : std::nullopt;
}

AmountCell amountCellOf(std::string_view text) {
    if (const NumberCell number = numberCellOf(text); number.isNumber())
        return {number};
    const auto isWord = [](char c) { return c == '/' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto digits = static_cast<std::size_t>(std::ranges::find_if(text, isWord) - text.begin());
    AmountCell cell{numberCellOf(trimmed(text.substr(0, digits)))};
    std::string_view unit = text.substr(digits);
    // B is a billion only before a unit of requests. Alone, or in B/s, it is bytes.
    const std::string_view scale = unit.substr(0, unit.find_first_of(" /"));
    for (const auto& [words, times] : {std::pair{"k K", 1e3}, std::pair{"M Mil", 1e6},
                                       std::pair{unit.starts_with("B ") ? "B" : "Bil", 1e9}, std::pair{"T", 1e12}})
        if (isAmong(scale, words)) {
            cell.scale = times;
            unit.remove_prefix(scale.size());
        }
    const std::optional<double> unitS = requestUnitOf(unit);
    cell.unitS = unitS.value_or(0);
    return unitS && (cell.unitS > 0 || unit.empty()) ? cell : AmountCell{};
}

bool hasUnknownUnit(std::string_view text) {
    const std::size_t space = text.rfind(' ');
    return space != std::string_view::npos && text.find('/', space) != std::string_view::npos &&
           amountCellOf(text.substr(0, space)).number.isNumber() && !amountCellOf(text).number.isNumber();
}

bool isMissingAmount(std::string_view text) {
    return text.empty() || (!isDigit(text.front()) && isAmong(text, "- NaN null NULL undefined"));
}

bool isFigure(std::string_view text) {
    return amountCellOf(text).number.isNumber() || hasUnknownUnit(text) || timestampOf(text).isTime();
}

} // namespace hotlab
