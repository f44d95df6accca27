#include "model/import/measurement.h"

#include "model/base/text.h"
#include "model/import/csv_header.h"
#include "model/import/readers.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

// Room for the sections of toppartitions that may stand before those that count requests.
constexpr int mostLinesBeforeData = 10000;
constexpr std::size_t longestHeaderBytes = 16384;

/// Looks without taking a line, since JSON may be one line of any length.
bool jsonComesNext(Lines& lines) {
    const std::string_view start = trimmed(lines.peek(256).substr(0, 256));
    return start.starts_with('{') && trimmed(start.substr(1)).starts_with('"');
}

std::optional<Measurement> readIfDataStarts(std::string_view line, Lines& lines) {
    if (const bool isMonitor = isMonitorLine(line); isMonitor || isTopPartitionsHeading(line)) {
        lines.putBack();
        return isMonitor ? readRedisMonitor(lines) : readTopPartitions(lines);
    }
    if (line.size() > longestHeaderBytes)
        return std::nullopt;
    const std::optional<CsvHeader> header = csvHeaderOf(line, lines.number());
    return header ? std::optional(readCsv(lines, *header)) : std::nullopt;
}

} // namespace

Measurement readMeasurement(TextSource source) {
    Lines lines(std::move(source));
    std::int64_t linesAbove = 0;
    std::string firstLine;
    std::optional<Measurement> measurement;
    while (!measurement && linesAbove < mostLinesBeforeData) {
        if (jsonComesNext(lines))
            return readContributorInsights(lines);
        const std::optional<std::string_view> line = lines.next();
        if (!line)
            break;
        if (line->find('\0') != std::string_view::npos)
            throw lineError(lines.number(), "this is not text, or is UTF-16 with no byte-order mark; unpack it, or "
                                            "save it as CSV in UTF-8");
        if (trimmed(*line).empty())
            continue;
        if (linesAbove == 0)
            firstLine = fmt::format("line {}: {}", lines.number(), cited(*line));
        measurement = readIfDataStarts(*line, lines);
        linesAbove += measurement ? 0 : 1;
    }
    if (measurement) {
        measurement->skippedRows += linesAbove;
        return *measurement;
    }
    if (linesAbove == 0)
        throw InputError("it is empty");
    throw InputError(firstLine + " starts nothing that can be imported. A CSV needs a row of column names: "
                                 "key,reads_per_s,writes_per_s or key,reads,writes or time,key,op. Also read are "
                                 "Redis MONITOR output, nodetool toppartitions and Contributor Insights JSON");
}

} // namespace hotlab
