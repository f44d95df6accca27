#include "model/import/csv_header.h"

#include "model/base/text.h"
#include "model/import/csv_rows.h"
#include "model/import/lines.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <span>

namespace hotlab {
namespace {

// Where a file has several of these, the earliest in the list wins.
constexpr std::string_view keyHeadings = "partitionkey key pk hashkey rowkey shardkey keyname cachekey rediskey "
                                         "messagekey hotkey keys partition tenant tenantid item itemid id name";
constexpr std::string_view operationHeadings =
    "op operation optype operationtype rw rperw readwrite readperwrite cmd command method verb action requesttype "
    "eventname access type";
constexpr std::string_view timeHeadings =
    "timestamp time ts datetime eventtime requesttime epoch unixtime t elapsed seconds second sec";

struct Ending {
    std::string_view words;
    double unitS;
};
constexpr std::array rateEndings{Ending{"1pers persecond persec pers second sec rate qps rps tps", 1},
                                 Ending{"perminute permin minute rpm", 60}, Ending{"perhour perhr perh hour", 3600},
                                 Ending{"perday perd", 86400}};
constexpr std::array timeEndings{Ending{"utc", 0}, Ending{"s sec seconds", 1}, Ending{"ms millis milliseconds", 1e-3},
                                 Ending{"us micros", 1e-6}, Ending{"ns nanos", 1e-9}};

/// "Reads / sec" becomes readspersec.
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

/// Takes off the first of the words that the name ends with.
bool dropEnding(std::string_view& name, std::string_view words) {
    for (const std::string_view word : wordsOf(words))
        if (name.ends_with(word)) {
            name.remove_suffix(word.size());
            return true;
        }
    return false;
}

std::optional<CsvColumn> columnAmong(const std::vector<std::string>& plain, std::string_view headings,
                                     std::span<const Ending> endings = {}) {
    for (const std::string_view heading : wordsOf(headings))
        for (std::size_t index = 0; index < plain.size(); ++index) {
            if (plain[index] == heading)
                return CsvColumn{index};
            for (const Ending& ending : endings)
                if (plain[index].starts_with(heading) && isAmong(plain[index].substr(heading.size()), ending.words))
                    return CsvColumn{index, ending.unitS};
        }
    return std::nullopt;
}

using AmountRole = std::optional<CsvColumn> CsvHeader::*;

/// Reads a name as [total] [read | write] [requests] [per time].
std::pair<AmountRole, double> amountRoleOf(std::string_view name) {
    if (name.empty() || isAmong(name, timeHeadings) || isAmong(name, operationHeadings))
        return {nullptr, 0};
    if (isAmong(name, "n cnt freq frequency"))
        return {&CsvHeader::requests, 0};
    double unitS = 0;
    for (const Ending& ending : rateEndings)
        if (unitS == 0 && dropEnding(name, ending.words))
            unitS = ending.unitS;
    if (name.empty() && unitS != 1)
        return {nullptr, 0};
    for (const std::string_view word : {"total", "numberof", "num", "average", "avg"})
        name.remove_prefix(name.starts_with(word) ? word.size() : 0);
    dropEnding(name, "count total");
    dropEnding(name, "requests request reqs req operations ops hits hit accesses access calls events messages");
    if (isAmong(name, "read reads get gets"))
        return {&CsvHeader::reads, unitS};
    if (isAmong(name, "write writes put puts set sets"))
        return {&CsvHeader::writes, unitS};
    return {name.empty() ? &CsvHeader::requests : nullptr, unitS};
}

/// A rate wins over a count of the same thing, and reads and writes over their sum.
void findAmounts(CsvHeader& header, std::vector<std::string> plain, std::int64_t line) {
    if (std::ranges::count(plain, "wps") > 0) {
        std::ranges::replace(plain, std::string("wps"), std::string("writespers"));
        std::ranges::replace(plain, std::string("rps"), std::string("readspers"));
    }
    const auto clash = [&](const CsvColumn& a, const CsvColumn& b, std::string_view problem) {
        return lineError(line, fmt::format("the columns {} and {} {}", cited(header.names[a.index]),
                                           cited(header.names[b.index]), problem));
    };
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const auto [role, unitS] = amountRoleOf(plain[index]);
        if (role == nullptr || (role == &CsvHeader::requests && header.reads && header.writes))
            continue;
        std::optional<CsvColumn>& column = header.*role;
        if (column && (column->unitS > 0) == (unitS > 0))
            throw clash(*column, {index}, "count the same thing; delete or rename one");
        if (!column || unitS > 0)
            column = CsvColumn{index, unitS};
    }
    if (header.reads && header.writes)
        header.requests.reset();
    if (header.reads || header.writes)
        header.operation.reset();
    const CsvColumn first = header.anyAmount().value_or(CsvColumn{});
    for (const std::optional<CsvColumn>& other : {header.writes, header.requests})
        if (other && (other->unitS > 0) != (first.unitS > 0))
            throw clash(first, *other, "are a rate and a count; end both names in _per_s, or neither");
}

/// Where only reads or only writes were found, a column that looks like the other must not be dropped.
void expectNoLostSide(const CsvHeader& header, std::int64_t line) {
    if (header.requests || header.reads.has_value() == header.writes.has_value())
        return;
    const std::string_view lost = header.reads ? "write" : "read";
    for (const std::string& name : header.unusedNames())
        if (lowered(name).find(lost) != std::string::npos)
            throw lineError(line,
                            fmt::format("the column {0} may hold the {1}s; name it {1}s or {1}s_per_s, or delete it",
                                        cited(name), lost));
}

} // namespace

std::optional<CsvColumn> CsvHeader::anyAmount() const {
    if (reads)
        return reads;
    return writes ? writes : requests;
}

std::vector<std::string> CsvHeader::unusedNames() const {
    std::vector<std::string> unused = names;
    for (const std::optional<CsvColumn>& column : {key, date, time, operation, reads, writes, requests})
        if (column)
            unused[column->index].clear();
    std::erase(unused, "");
    return unused;
}

std::optional<CsvHeader> csvHeaderOf(std::string_view line, std::int64_t lineNumber) {
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvRows rows(separator);
        if (!rows.add(line))
            continue;
        CsvHeader header;
        header.separator = separator;
        header.names = rows.cells();
        while (!header.names.empty() && header.names.back().empty())
            header.names.pop_back();
        std::vector<std::string> plain;
        std::ranges::transform(header.names, std::back_inserter(plain), plainHeading);
        header.key = columnAmong(plain, keyHeadings);
        if (!header.key)
            continue;
        header.operation = columnAmong(plain, operationHeadings);
        header.date = columnAmong(plain, "date");
        header.time = columnAmong(plain, timeHeadings, timeEndings);
        if (!header.time)
            std::swap(header.time, header.date);
        findAmounts(header, plain, lineNumber);
        expectNoLostSide(header, lineNumber);
        if (header.anyAmount() || header.time || header.operation || lowered(trimmed(line)) == "key")
            return header;
    }
    return std::nullopt;
}

} // namespace hotlab
