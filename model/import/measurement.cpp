#include "model/import/measurement.h"

#include "model/base/text.h"
#include "model/import/curves.h"
#include "model/import/json_text.h"
#include "model/import/readers.h"
#include "model/scenario/setting.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace hotlab {
namespace {

/// The format is told from this much. There is room for the sections of toppartitions that count no requests.
constexpr std::size_t headBytes = 1'000'000;
constexpr std::size_t headLines = 10'000;

enum class InputFormat : std::uint8_t {
    Unknown,
    TextTable,
    JsonTable,
    Monitor,
    TopPartitions,
    ConsumerGroup,
    HotKeys,
    Insights,
    CloudWatch,
    Prometheus,
    Scenario,
    DescribeTable,
    ClusterNodes,
    Ring,
};

/// By the names in the first object, where it is not a short row with others after it.
InputFormat formatOfJson(std::string_view text) {
    constexpr std::size_t lookedAt = 65536;
    constexpr std::array<std::pair<std::string_view, InputFormat>, 11> signs{{
        {"\"contributors\"", InputFormat::Insights},
        {"\"keylabels\"", InputFormat::Insights},
        {"\"aggregatevalue\"", InputFormat::Insights},
        {"\"metricdataresults\"", InputFormat::CloudWatch},
        {"\"datapoints\"", InputFormat::CloudWatch},
        {"\"resulttype\"", InputFormat::Prometheus},
        {"\"errortype\"", InputFormat::Prometheus},
        {"\"result\"", InputFormat::Prometheus},
        {"\"keyschema\"", InputFormat::DescribeTable},
        {"\"workload\"", InputFormat::Scenario},
        {"\"mitigations\"", InputFormat::Scenario},
    }};
    std::string unread = lowered(text.substr(0, lookedAt));
    Lines lines([&] { return std::exchange(unread, {}); });
    JsonObjects objects(lines);
    objects.find();
    const std::string first(objects.nextPiece());
    const bool hasMore = !objects.isCutOff() && objects.find();
    for (const auto& [name, format] : signs) {
        const bool needsSeries = name == "\"result\"";
        if (first.find(name) != std::string::npos && (!needsSeries || first.find("\"metric\"") != std::string::npos) &&
            (!hasMore || first.find('[') != std::string::npos))
            return format;
    }
    return InputFormat::JsonTable;
}

InputFormat formatOfLine(std::string_view line) {
    if (isMonitorLine(line))
        return InputFormat::Monitor;
    if (isTopPartitionsHeading(line))
        return InputFormat::TopPartitions;
    if (isConsumerGroupHeader(line))
        return InputFormat::ConsumerGroup;
    if (isClusterNodesLine(line))
        return InputFormat::ClusterNodes;
    if (isRingHeader(line))
        return InputFormat::Ring;
    const bool isHotKeys = line.find("keyspace to find hot keys") != std::string_view::npos ||
                           line.find("hot key found with counter") != std::string_view::npos;
    return isHotKeys ? InputFormat::HotKeys : InputFormat::Unknown;
}

std::vector<std::string_view> linesOfHead(std::string_view head) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < head.size() && lines.size() < headLines;) {
        const std::size_t end = std::min(head.size(), head.find_first_of("\r\n", at));
        lines.push_back(head.substr(at, end - at));
        at = end + (head.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

/// A text, moved on to the line at which its data starts.
struct OpenedText {
    Lines lines;
    InputFormat format = InputFormat::Unknown;
    TableLayout layout;
    std::int64_t linesAbove = 0;
    std::string firstLine; // for a message

    OpenedText(TextSource source, const ColumnChoices& choices) : lines(std::move(source)) {
        const std::string head(lines.peek(headBytes).substr(0, headBytes));
        if (head.substr(0, 4096).find('\0') != std::string::npos)
            throw InputError(
                "this is not text, or is UTF-16 with no byte-order mark; unpack it, or save it as CSV in UTF-8");
        const std::vector<std::string_view> all = linesOfHead(head);
        const auto first = std::ranges::find_if(all, [](std::string_view line) { return !trimmed(line).empty(); });
        if (first == all.end())
            throw InputError("it is empty");
        firstLine = fmt::format("line {}: {}", first - all.begin() + 1, cited(*first));
        for (std::size_t above = findStart(head, all, choices); above > 0; --above)
            linesAbove += trimmed(lines.next().value_or("")).empty() ? 0 : 1;
    }

    std::size_t findStart(std::string_view head, const std::vector<std::string_view>& all,
                          const ColumnChoices& choices) {
        const std::optional<TableLayout> table = tableLayoutOf(all, choices);
        // A table's cells may hold anything.
        const std::size_t end = table && table->isSure ? table->firstLine + 1 : all.size();
        for (std::size_t index = 0; index < end; ++index) {
            const std::string_view rest = head.substr(static_cast<std::size_t>(all[index].data() - head.data()));
            format = !trimmed(all[index]).empty() && startsJson(rest) ? formatOfJson(rest) : formatOfLine(all[index]);
            if (format != InputFormat::Unknown)
                return index;
        }
        format = table ? InputFormat::TextTable : InputFormat::Unknown;
        layout = table.value_or(TableLayout{});
        return layout.firstLine;
    }

    std::unique_ptr<TableRows> table() {
        if (format == InputFormat::JsonTable)
            return jsonTable(lines);
        return format == InputFormat::TextTable ? textTable(lines, layout) : nullptr;
    }
};

Measurement readTool(OpenedText& text, const ColumnChoices& choices) {
    switch (text.format) {
    case InputFormat::Monitor:
        return readRedisMonitor(text.lines);
    case InputFormat::TopPartitions:
        return readTopPartitions(text.lines);
    case InputFormat::ConsumerGroup:
        return readConsumerGroup(text.lines);
    case InputFormat::Insights:
        return readContributorInsights(text.lines);
    case InputFormat::CloudWatch:
        return readCloudWatchMetrics(text.lines);
    case InputFormat::Prometheus:
        return readPrometheus(text.lines, choices);
    case InputFormat::HotKeys:
        throw InputError("the counters of redis-cli --hotkeys grow with the logarithm of the requests and fade with "
                         "time, so they give no rates; capture a few seconds of redis-cli monitor instead");
    case InputFormat::Scenario:
        throw InputError("this is a scenario, not a measurement; open it instead of importing it");
    case InputFormat::DescribeTable:
    case InputFormat::ClusterNodes:
    case InputFormat::Ring:
        throw InputError("this describes a cluster and has no traffic; import a measurement, and give this file as its "
                         "cluster with --cluster");
    default:
        throw InputError(text.firstLine +
                         " is not the start of a known format. Hotlab imports tables of keys or requests, such as "
                         "key,reads,writes or time,key,op; Redis MONITOR; nodetool toppartitions; Contributor "
                         "Insights; and series from CloudWatch, Prometheus and Grafana");
    }
}

ClusterFacts readClusterTool(OpenedText& text) {
    switch (text.format) {
    case InputFormat::DescribeTable:
        return readDescribeTable(text.lines);
    case InputFormat::ClusterNodes:
        return readClusterNodes(text.lines);
    case InputFormat::Ring:
        return readRing(text.lines);
    case InputFormat::ConsumerGroup:
        return readConsumerAssignment(text.lines);
    default:
        throw InputError(text.firstLine + " is not the start of a cluster's description. Hotlab reads the output of "
                                          "aws dynamodb describe-table, redis-cli cluster "
                                          "nodes, nodetool ring and kafka-consumer-groups --describe");
    }
}

} // namespace

double Measurement::peakOf(const Curve& curve) const {
    return peakOfCurve(curve, pieces);
}

Measurement readMeasurement(TextSource source, const ColumnChoices& choices) {
    OpenedText text(std::move(source), choices);
    const std::unique_ptr<TableRows> table = text.table();
    Measurement measurement = table ? readTable(*table, choices) : readTool(text, choices);
    measurement.skippedRows += text.linesAbove;
    for (std::size_t role = 0; !table && role < ColumnRoleCount; ++role)
        if (choices[role] && !(role == KeyColumn && text.format == InputFormat::Prometheus))
            measurement.notes.push_back(
                fmt::format("--{} is not used: the file is not a table.", columnRoleWords[role].option));
    return measurement;
}

std::optional<TableColumns> readColumns(TextSource source, const ColumnChoices& choices) {
    OpenedText text(std::move(source), choices);
    const std::unique_ptr<TableRows> table = text.table();
    return table ? std::optional(columnsOfTable(*table, choices)) : std::nullopt;
}

ClusterFacts readCluster(TextSource source) {
    OpenedText text(std::move(source), {});
    ClusterFacts facts = readClusterTool(text);
    for (const auto& [pointer, value] : facts.set)
        if (const Setting& setting = *fieldAt(pointer).setting; !setting.accepts(value))
            throw InputError(pointer, "must be " + setting.allowed());
    return facts;
}

} // namespace hotlab
