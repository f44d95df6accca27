#include "app/commands/command_table.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/results/report.h"
#include "model/scenario/edits.h"
#include "model/wording/fix_effects.h"
#include "model/wording/headroom_words.h"
#include "model/wording/judgement_words.h"
#include "model/wording/report_json.h"
#include "model/wording/verdict_words.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

void printAsJson(const Judgement& judgement, const Margins& margins, const Report& report) {
    using Json = nlohmann::ordered_json;
    Json json{{"passes", judgement.passes()}};
    json.update(headroomToJson(margins.headroom));
    json["passes_up_to"] = nullIfNever(margins.passesUpTo);
    json["horizon_s"] = report.span.toS;
    json["coverage"] = Json::array();
    for (const Span stretch : judgement.coverage.stretches)
        json["coverage"].push_back({{"from_s", stretch.fromS}, {"to_s", stretch.toS}});
    json["incidents"] = Json::array();
    for (const Incident& incident : judgement.incidents) {
        const IncidentWords words = wordsFor(incident, *judgement.run);
        json["incidents"].push_back({{"from_s", incident.span.fromS},
                                     {"to_s", incident.span.toS},
                                     {"kind", nameOf(words.kind)},
                                     {"text", words.text},
                                     {"engine", nameOf(incident.engine)}});
    }
    json["report"] = reportToJson(report);
    printJson(json);
}

std::string incidentLines(const Judgement& judgement) {
    std::string lines = judgement.passes()
                            ? ""
                            : countOf(static_cast<double>(judgement.incidents.size()), "incident", "incidents") + ":\n";
    std::string before;
    for (const Incident& incident : judgement.incidents) {
        const IncidentWords words = wordsFor(incident, *judgement.run);
        lines +=
            fmt::format("  {} to {}: {}{}\n", clockText(incident.span.fromS, true), clockText(incident.span.toS, true),
                        verdictTitle(words.kind), words.text == before ? ", as above." : ". " + printable(words.text));
        before = words.text;
    }
    return lines;
}

std::string outcomeOf(const Judgement& judgement, const Standard& standard) {
    const auto isOfRefusals = [](const Incident& incident) { return incident.sort == Incident::Sort::Refusals; };
    if (standard.maxFailed)
        return fmt::format("{} more than {} of the reads or of the writes fail.",
                           judgement.passes() ? "Passes: in no second do" : "Fails: in some seconds",
                           formatPercent(*standard.maxFailed));
    if (judgement.passes())
        return "Passes.";
    return std::ranges::all_of(judgement.incidents, isOfRefusals)
               ? "Fails. If the refusals are meant, add --allow-limited."
               : "Fails.";
}

void checkScenario(const Invocation& call) {
    Standard standard = call.standard();
    standard.maxFailed = call.number("max-failed", Unit::Share);
    if (standard.maxFailed > 1)
        throw InputError("--max-failed", "must be a share from 0 to 1, as in 0.01 or 1%");
    const Scenario scenario = call.scaledScenario();
    for (const std::string& harm : harmsToData(governingSettings(scenario, scenario.start.durationS)))
        printToStderr("only the load is judged, and " + printable(harm));
    const Judgement judgement = judge(scenario, standard);
    if (const std::string warning = measuredFailuresWarning(scenario); judgement.passes() && !warning.empty())
        printToStderr(warning);
    const Margins margins = marginsOf(scenario, standard, judgement);
    const Report report = reportOn(*judgement.run, judgement.run->whole());
    if (call.options->isSet("json"))
        printAsJson(judgement, margins, report);
    else
        print(fmt::format("{}\n{}: {}\n{}\n{}\n{}\n{}", outcomeOf(judgement, standard),
                          verdictTitle(report.verdict.kind), printable(verdictText(report)),
                          printable(headroomText(margins.headroom)),
                          passesUpToText(margins.passesUpTo, call.number("scale", Unit::None).value_or(1)),
                          coverageText(judgement), incidentLines(judgement)));
    if (!judgement.passes())
        throw CheckFailed();
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .summary = "Exit with status 3 unless every second is healthy; print the incidents and the headroom.",
            .options =
                standardOptions() + QList<QCommandLineOption>{{"max-failed",
                                                               "Ignore the verdict, and pass if in every second at "
                                                               "most this share of the reads and of the writes fails.",
                                                               "SHARE"},
                                                              {"json", "Print JSON instead of text."}},
            .run = checkScenario};
}

} // namespace hotlab
