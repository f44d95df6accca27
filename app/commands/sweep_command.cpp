#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/files/csv.h"
#include "app/jobs/background.h"
#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/results/sweep.h"
#include "model/scenario/value_json.h"
#include "model/wording/measures.h"
#include "model/wording/report_json.h"

#include <fmt/format.h>
#include <future>

namespace hotlab {
namespace {

/// After `value` and `verdict`: each column's name, and its figure.
constexpr auto sweepColumns =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"reads_failed_share", "/reads/failed_share"},
                                                                  {"writes_failed_share", "/writes/failed_share"},
                                                                  {"lag_s", "/store/lag_s"},
                                                                  {"load_peak", "/load/peak"},
                                                                  {"reads_p99_ms", "/reads/p99_ms"},
                                                                  {"writes_p99_ms", "/writes/p99_ms"},
                                                                  {"fan_out", "/store/widest_fan_out"},
                                                                  {"store_reads_per_s", "/store/reads_per_s"},
                                                                  {"store_writes_per_s", "/store/writes_per_s"},
                                                                  {"staleness_s", "/cache/staleness_s"},
                                                                  {"unflushed_writes", "/flush/unflushed_writes"},
                                                                  {"usd_per_month", "/dynamodb/usd_per_month"}});

std::string sweepHeader() {
    std::string header = "value,verdict";
    for (const auto& [name, figure] : sweepColumns)
        header += fmt::format(",{}", name);
    return header + "\n";
}

std::string sweepRow(const nlohmann::ordered_json& value, const Report& report) {
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    QString row = value.is_number() ? QString::fromStdString(text) : csvText(QString::fromStdString(text));
    row += ',' + QString::fromStdString(std::string(nameOf(report.verdict.kind)));
    for (const auto& [name, figure] : sweepColumns)
        row += ',' + csvNumber(figureAt(figure).numberIn(report));
    return row.toStdString() + "\n";
}

/// In the file's own units, however it was typed.
nlohmann::ordered_json sweptValue(const std::string& pointer, const std::string& text, const Scenario& scenario) {
    if (const std::optional<Field> field = findField(pointer))
        return valueToJson(field->get(scenario.start));
    return nlohmann::json::accept(text) ? nlohmann::ordered_json::parse(text) : nlohmann::ordered_json(text);
}

/// Notes the settings, of `--param` and `--set`, that have no effect at any of the swept values.
template <typename CallWith>
void noteIdleInSweep(const Invocation& call, const std::vector<std::string>& texts, CallWith callWith) {
    const std::vector<Field> fields =
        fieldsSetBy(call.scenario, call.options->values("set") << call.options->value("param"));
    std::vector<std::string> lines;
    for (const std::string& text : texts) {
        const std::vector<std::string> here = idleNotes(callWith(text).scenario, fields);
        if (&text == texts.data())
            lines = here;
        std::erase_if(lines, [&](const std::string& line) { return std::ranges::count(here, line) == 0; });
    }
    std::ranges::for_each(lines, printToStderr);
}

using SweepResult = std::pair<nlohmann::ordered_json, Report>;

void printSweep(const Invocation& call) {
    const std::string pointer = call.required("param").toStdString();
    const std::string list = call.required("values").toStdString();
    if (!pointer.starts_with('/') || pointer.find('=') != std::string::npos)
        throw InputError("--param", "must be a setting's pointer, as in /mitigations/salt/n");
    const std::string file = writeScenario(call.scenario);
    const auto callWith = [&](const std::string& text) {
        return Invocation{call.options, call.source, readScenario(file, std::array{pointer + "=" + text})};
    };
    // Every value is checked before the first is run.
    std::vector<std::string> texts;
    try {
        texts = splitSweepValues(list);
        for (const std::string& text : texts)
            callWith(text);
    } catch (const InputError& error) {
        throw InputError(call.source.toStdString() + ": --values", error.what());
    }
    std::vector<std::pair<std::string, Span>> points(texts.size());
    std::ranges::transform(texts, points.begin(),
                           [&](const std::string& text) { return std::pair(text, callWith(text).span()); });
    noteOverriddenSweep(call.scenario, pointer);
    noteIdleInSweep(call, texts, callWith);

    Background workers(Background::Pace::SideBySide);
    std::vector<std::future<SweepResult>> results;
    for (const auto& point : points) {
        const auto task = std::make_shared<std::packaged_task<SweepResult(const Checkpoint&)>>(
            [&, engine = call.engine()](const Checkpoint& checkpoint) {
                const auto& [text, span] = point;
                Scenario scenario = callWith(text).scenario;
                scenario.start.rings = call.scenario.start.rings;
                return SweepResult{
                    sweptValue(pointer, text, scenario),
                    reportOn(*simulate(scenario, {.span = span, .checkpoint = checkpoint, .engine = engine}), span)};
            });
        results.push_back(task->get_future());
        workers.start([task](const Checkpoint& checkpoint) {
            (*task)(checkpoint);
            return Background::Delivery();
        });
    }

    const bool asJson = call.options->isSet("json");
    auto reports = nlohmann::ordered_json::array();
    if (!asJson)
        print(sweepHeader());
    for (std::future<SweepResult>& result : results) {
        const auto [value, report] = result.get();
        if (asJson)
            reports.push_back({{"value", value}, {"report", reportToJson(report)}});
        else
            print(sweepRow(value, report));
    }
    if (asJson)
        printJson(reports);
}

} // namespace

Command sweepCommand() {
    return {.name = "sweep",
            .summary = "Run once for each value of a setting, and print CSV.",
            .options = QList<QCommandLineOption>{{"param", "The setting, as in /mitigations/salt/n.", "POINTER"},
                                                 {"values", "Its values, as in 1,2,4,8 or off,500ms,2s.", "A,B,..."},
                                                 {"json", "Print each value's whole report, as JSON."},
                                                 engineOption()} +
                       spanOptions(),
            .run = printSweep};
}

} // namespace hotlab
