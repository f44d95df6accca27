#include "model/import/recognise/recognition.h"

#include "model/base/text.h"
#include "model/import/parse/headings.h"
#include "model/import/parse/json_text.h"
#include "model/import/readers.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace hotlab {
namespace {

/// The format is told from this much. There is room for the sections of toppartitions that count no requests.
constexpr std::size_t headBytes = 1'000'000;
constexpr std::size_t headLines = 10'000;

/// The names of an object's own fields, which may be cut off. That of a list ends in [, and that of an object in {.
std::vector<std::string> topLevelFields(const std::string& object) {
    using Event = nlohmann::json::parse_event_t;
    std::vector<std::string> fields;
    const auto take = [&](int depth, Event event, const nlohmann::json& value) {
        if (depth == 1 && event == Event::key)
            fields.push_back(value.get<std::string>());
        else if (depth == 1 && !fields.empty() && (event == Event::array_start || event == Event::object_start))
            fields.back() += event == Event::array_start ? '[' : '{';
        return true;
    };
    std::ignore = nlohmann::json::parse(object, take, false, true);
    return fields;
}

/// By the fields of the first object, unless it is a row with others after it.
Format formatOfJson(std::string_view text) {
    struct Sign {
        std::string_view fields;
        Format format;
        std::string_view inside = {}; // that the object must also hold
    };
    constexpr std::size_t lookedAt = 65536;
    constexpr std::array<Sign, 7> signs{{
        {"contributors[ keylabels[ aggregatevalue", Format::Insights},
        {"metricdataresults[ datapoints[", Format::CloudWatch},
        {"errortype", Format::Prometheus, "\"status\""},
        {"data{", Format::Prometheus, "\"resulttype\""},
        {"data{", Format::Prometheus, "\"metric\""},
        {"table{ keyschema[", Format::DescribeTable, "\"keyschema\""},
        {"workload{ mitigations{", Format::Scenario},
    }};
    std::string unread = lowered(text.substr(0, lookedAt));
    Lines lines([&] { return std::exchange(unread, {}); });
    JsonObjects objects(lines);
    objects.find();
    const std::string first(objects.nextPiece());
    const std::vector<std::string> fields = topLevelFields(first);
    if (!objects.isCutOff() && objects.find() && std::ranges::any_of(fields, isKnownHeading, plainHeading))
        return Format::JsonObjects;
    for (const Sign& sign : signs)
        if (first.find(sign.inside) != std::string::npos &&
            std::ranges::any_of(fields, [&](const std::string& field) { return isAmong(field, sign.fields); }))
            return sign.format;
    return Format::JsonObjects;
}

Format formatOfLine(std::string_view line) {
    if (isMonitorLine(line))
        return Format::Monitor;
    if (isAccessLogLine(line))
        return Format::AccessLog;
    if (isTopPartitionsHeading(line))
        return Format::TopPartitions;
    if (isConsumerGroupHeader(line))
        return Format::ConsumerGroup;
    if (isClusterNodesLine(line))
        return Format::ClusterNodes;
    if (isRingHeader(line))
        return Format::Ring;
    const bool isHotKeys = line.find("keyspace to find hot keys") != std::string_view::npos ||
                           line.find("hot key found with counter") != std::string_view::npos;
    return isHotKeys ? Format::HotKeys : Format::Unknown;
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

/// Sets the format and the layout, and returns the index of the line at which the data starts.
std::size_t findStart(std::string_view head, const std::vector<std::string_view>& lines, const ReadOptions& options,
                      ReadSpec& spec) {
    std::optional<Format> given;
    if (const std::optional<std::size_t> choice = topicNamed("format").choiceIn(options.answers))
        given = static_cast<Format>(*choice);
    const std::optional<TableLayout> table =
        given.value_or(Format::Table) == Format::Table ? tableLayoutOf(lines, options) : std::nullopt;
    // A table's cells may hold anything.
    const std::size_t end = table && table->isSure ? table->firstLine + 1 : lines.size();
    for (std::size_t index = 0; index < end && given != Format::Table; ++index) {
        const std::string_view rest = head.substr(static_cast<std::size_t>(lines[index].data() - head.data()));
        spec.format =
            !trimmed(lines[index]).empty() && startsJson(rest) ? formatOfJson(rest) : formatOfLine(lines[index]);
        if (spec.format != Format::Unknown && spec.format == given.value_or(spec.format))
            return index;
    }
    spec.format = table ? Format::Table : Format::Unknown;
    if (given && given != Format::Table)
        spec.format = *given;
    spec.layout = table.value_or(TableLayout{});
    return spec.layout.firstLine;
}

} // namespace

RecognisedText::RecognisedText(TextSource source, const ReadOptions& options) : lines(std::move(source)) {
    const std::string head(lines.peek(headBytes).substr(0, headBytes));
    if (head.substr(0, 4096).find('\0') != std::string::npos)
        throw InputError(
            "this is not text, or is UTF-16 with no byte-order mark; unpack it, or save it as CSV in UTF-8");
    const std::vector<std::string_view> all = linesOfHead(head);
    const auto first = std::ranges::find_if(all, [](std::string_view line) { return !trimmed(line).empty(); });
    if (first == all.end())
        return;
    firstLine = fmt::format("line {}: {}", first - all.begin() + 1, cited(*first));
    for (std::size_t above = findStart(head, all, options, spec); above > 0; --above)
        linesAbove += trimmed(lines.next().value_or("")).empty() ? 0 : 1;
}

void RecognisedText::findRoles(const ReadOptions& options, const std::vector<std::string>& namesBefore) {
    ReadOptions own = options;
    if (spec.format == Format::Table) {
        table = textTable(lines, spec.layout);
        if (!spec.layout.hasHeader && table->names.size() == namesBefore.size())
            table->names = namesBefore;
    } else if (spec.format == Format::JsonObjects) {
        // An error's field may first come hours into a log.
        const std::string result = options.columns[ResultColumn].value_or(std::string(noColumn));
        table = jsonTable(lines, result == noColumn || std::ranges::all_of(result, isDigit) ? std::vector<std::string>()
                                                                                            : std::vector{result});
    } else if (spec.format == Format::AccessLog) {
        table = accessLog(lines);
        for (const auto& [role, usual] : {std::pair{KeyColumn, "path"}, std::pair{ResultColumn, "status"}})
            own.columns[role] = own.columns[role].value_or(usual);
    } else {
        return;
    }
    spec.names = table->names;
    spec.examples = table->head.empty() ? std::vector<std::string>() : table->head.front().cells;
    spec.examples.resize(spec.names.size());
    spec.roles = columnRolesOf(*table, spec, own);
}

} // namespace hotlab
