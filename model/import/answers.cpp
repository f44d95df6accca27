#include "model/import/answers.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {

const std::vector<Choice>& kindsOfData() {
    return fieldAt("/workload/data").setting->choices;
}

void Answers::addData(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::string_view name = equals == std::string_view::npos ? text : text.substr(equals + 1);
    const auto choice = std::ranges::find(kindsOfData(), lowered(trimmed(name)), &Choice::name);
    if (choice == kindsOfData().end())
        throw InputError(fmt::format("must be KIND or PREFIX=KIND, where KIND is {}, not {}",
                                     fieldAt("/workload/data").setting->allowed(), cited(text)));
    const auto kind = static_cast<Data>(choice - kindsOfData().begin());
    if (equals == std::string_view::npos)
        data = kind;
    else
        dataByPrefix[std::string(text.substr(0, equals))] = kind;
}

bool namesPrefix(std::string_view given, std::string_view prefix) {
    return given == prefix || (!prefix.empty() && given == prefix.substr(0, prefix.size() - 1));
}

std::optional<Data> Answers::dataOfPrefix(std::string_view prefix) const {
    for (const auto& [given, kind] : dataByPrefix)
        if (namesPrefix(given, prefix))
            return kind;
    return std::nullopt;
}

void ImportTopic::answer(Answers& answers, std::string_view text) const {
    if (number == nullptr) {
        if (text.empty() || (!choices.empty() && std::ranges::count(choices, lowered(text), &Choice::name) == 0))
            throw InputError(fmt::format("must be {}, not {}", example, cited(text)));
        answers.*word = choices.empty() ? std::string(text) : lowered(text);
        return;
    }
    const std::optional<double> value = parseQuantity(text, unit);
    if (!value || !(*value >= range.min && *value <= range.max))
        throw InputError(fmt::format("must be from {} to {}, such as {}, not {}", formatQuantity(range.min, unit),
                                     formatQuantity(range.max, unit), example, cited(text)));
    answers.*number = value;
}

std::span<const ImportTopic> readingTopics() {
    // The formats are in the order of Format, and the separators in that of tableCuts.
    static const std::vector<ImportTopic> topics{
        {.option = "format",
         .label = "Format",
         .meaning = "the file's format",
         .example =
             "table, json, access-log, monitor, toppartitions, consumer-group, insights, cloudwatch or prometheus",
         .word = &Answers::format,
         .choices = {{"table", "Table"},
                     {"json", "JSON objects"},
                     {"access-log", "Access log"},
                     {"monitor", "Redis MONITOR"},
                     {"toppartitions", "toppartitions"},
                     {"consumer-group", "Consumer group"},
                     {"insights", "Contributor Insights"},
                     {"cloudwatch", "CloudWatch"},
                     {"prometheus", "Prometheus"}}},
        {.option = "separator",
         .label = "Separator",
         .meaning = "what separates a table's cells",
         .example = "tab, bar, semicolon, comma, spaces or space",
         .word = &Answers::separator,
         .choices = {{"tab", "Tab"},
                     {"bar", "|"},
                     {"semicolon", "Semicolon"},
                     {"comma", "Comma"},
                     {"spaces", "Two spaces"},
                     {"space", "One space"}}},
        {.option = "header",
         .label = "Header line",
         .meaning = "the line with a table's column names",
         .example = "a line's number or none",
         .word = &Answers::header},
        {.option = "decimal",
         .label = "Decimal mark",
         .meaning = "the decimal mark in a table's numbers",
         .example = "point or comma",
         .word = &Answers::decimal,
         .choices = {{"point", "Point: 1,234.5"}, {"comma", "Comma: 1.234,5"}}},
        {.option = "zone",
         .label = "Time zone",
         .meaning = "the zone of times that have no offset",
         .example = "a name like Europe/Berlin or UTC",
         .word = &Answers::zone},
    };
    return topics;
}

std::span<const ImportTopic> importTopics() {
    static const std::vector<ImportTopic> topics{
        {.option = "values",
         .label = "The numbers",
         .meaning = "what the numbers are",
         .example = "per_s, counts or counters",
         .word = &Answers::values,
         .choices = {{"per_s", "Rates a second"}, {"counts", "Counts"}, {"counters", "Running totals"}}},
        {.option = "keys-are",
         .label = "The keys",
         .meaning = "what the key column holds",
         .example = "keys or partitions",
         .word = &Answers::keysAre,
         .choices = {{"keys", "Keys"}, {"partitions", "Partition numbers"}}},
        {.option = "report",
         .label = "The report",
         .meaning = "which keys the report lists",
         .example = "accessed or throttled",
         .word = &Answers::report,
         .choices = {{"accessed", "Most accessed"}, {"throttled", "Most throttled"}}},
        {.option = "logged-at",
         .label = "Logged at",
         .meaning = "where the log of a rollout was taken",
         .example = "store or app",
         .word = &Answers::loggedAt,
         .choices = {{"store", "The store"}, {"app", "The application"}}},
        {"period",
         "Period",
         "the time that the counts cover",
         "10 s or 5 min",
         &Answers::periodS,
         Unit::Seconds,
         {limits::shortestS, limits::longestS}},
        {"write-share",
         "Write share",
         "the share of requests that are writes",
         "0.2 or 20%",
         &Answers::writeShare,
         Unit::Share,
         {0, 1}},
        {"throttled",
         "Throttled /s",
         "the busiest key's throttled requests a second",
         "0 or 2.5k",
         &Answers::throttledPerS,
         Unit::PerSecond,
         {0, limits::ratePerS}},
    };
    return topics;
}

const ImportTopic& topicNamed(std::string_view option) {
    const auto ofReading = std::ranges::find(readingTopics(), option, &ImportTopic::option);
    return ofReading != readingTopics().end() ? *ofReading
                                              : *std::ranges::find(importTopics(), option, &ImportTopic::option);
}

} // namespace hotlab
