#include "app/commands/command_table.h"
#include "app/commands/report_table.h"
#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/results/inspect.h"
#include "model/results/judge.h"
#include "model/wording/report_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

void printReport(const Invocation& call) {
    const Span span = call.span();
    const Report report = reportOn(*judgedRun(call.scenario, {.span = span, .engine = call.engine()}), span);
    if (call.options->isSet("json"))
        printJson(reportToJson(report));
    else
        print(reportTable(report, call.scenario.start));
}

void printPlaces(const Invocation& call) {
    std::vector<std::string> names;
    for (const QString& key : call.keys) {
        names.push_back(key.toStdString());
        if (names.back().size() > limits::textBytes)
            throw InputError(fmt::format("key {}", names.size()),
                             fmt::format("a key is at most {} bytes", limits::textBytes));
    }
    auto json = nlohmann::ordered_json::array();
    std::string table = fmt::format("{:<28} {:>20}  {}\n", "Key", "hash", "shards");
    for (const Landing& landing : placeNames(call.scenario, names)) {
        json.push_back({{"key", landing.name}, {"hash", landing.hash}, {"shards", landing.shards}});
        table +=
            fmt::format("{:<28} {:>20}  {}\n", printable(landing.name), landing.hash, fmt::join(landing.shards, ", "));
    }
    if (call.options->isSet("json"))
        printJson(json);
    else
        print(table);
}

} // namespace

Command runCommand() {
    return {.name = "run",
            .summary = "Print the report on a run.",
            .options =
                QList<QCommandLineOption>{{"json", "Print JSON instead of a table."}, engineOption()} + spanOptions(),
            .run = printReport};
}

Command placeCommand() {
    return {.name = "place",
            .summary = "Show where keys land.",
            .operands = Operands::ScenarioAndKeys,
            .options = {{"json", "Print JSON instead of a table."}},
            .run = printPlaces};
}

} // namespace hotlab
