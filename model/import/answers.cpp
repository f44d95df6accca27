#include "model/import/answers.h"

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

ImportTopic choiceTopic(std::string_view option, std::string_view label, std::string_view meaning,
                        std::optional<std::string> Answers::*word, const std::vector<Choice>& choices) {
    std::string names(choices.front().name);
    for (const Choice& choice : std::span(choices).subspan(1))
        names.append(&choice == &choices.back() ? " or " : ", ").append(choice.name);
    return {.option = option, .label = label, .meaning = meaning, .example = names, .word = word, .choices = choices};
}

} // namespace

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

std::optional<std::size_t> ImportTopic::choiceIn(const Answers& answers) const {
    const auto chosen = std::ranges::find(choices, (answers.*word).value_or(""), &Choice::name);
    return chosen == choices.end() ? std::nullopt : std::optional(static_cast<std::size_t>(chosen - choices.begin()));
}

std::span<const ImportTopic> allTopics() {
    // The formats are in the order of Format, and the separators in that of tableSeparators.
    static const std::vector<ImportTopic> topics{
        choiceTopic("format", "Format", "the file's format", &Answers::format,
                    {{"table", "Table"},
                     {"json", "JSON objects"},
                     {"access-log", "Access log"},
                     {"monitor", "Redis MONITOR"},
                     {"toppartitions", "toppartitions"},
                     {"consumer-group", "Consumer group"},
                     {"insights", "Contributor Insights"},
                     {"cloudwatch", "CloudWatch"},
                     {"prometheus", "Prometheus"}}),
        choiceTopic("separator", "Separator", "what separates a table's cells", &Answers::separator,
                    {{"tab", "Tab"},
                     {"bar", "|"},
                     {"semicolon", "Semicolon"},
                     {"comma", "Comma"},
                     {"spaces", "Two spaces"},
                     {"space", "One space"}}),
        {.option = "header",
         .label = "Header line",
         .meaning = "the line with a table's column names",
         .example = "a line's number or none",
         .word = &Answers::header},
        choiceTopic("decimal", "Decimal mark", "the decimal mark in a table's numbers", &Answers::decimal,
                    {{"point", "Point: 1,234.5"}, {"comma", "Comma: 1.234,5"}}),
        {.option = "zone",
         .label = "Time zone",
         .meaning = "the zone of times that have no offset",
         .example = "a name like Europe/Berlin or UTC",
         .word = &Answers::zone},
        choiceTopic("values", "The numbers", "what the numbers are", &Answers::values,
                    {{"per_s", "Rates a second"}, {"counts", "Counts"}, {"counters", "Running totals"}}),
        choiceTopic("keys-are", "The keys", "what the key column holds", &Answers::keysAre,
                    {{"keys", "Keys"}, {"partitions", "Partition numbers"}}),
        choiceTopic("report", "The report", "which keys the report lists", &Answers::report,
                    {{"accessed", "Most accessed"}, {"throttled", "Most throttled"}}),
        choiceTopic("logged-at", "Logged at", "where the log of a rollout was taken", &Answers::loggedAt,
                    {{"store", "The store"}, {"app", "The application"}}),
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

std::span<const ImportTopic> readingTopics() {
    return {allTopics().data(), &topicNamed("values")};
}

std::span<const ImportTopic> importTopics() {
    return allTopics().subspan(readingTopics().size());
}

const ImportTopic& topicNamed(std::string_view option) {
    return *std::ranges::find(allTopics(), option, &ImportTopic::option);
}

} // namespace hotlab
