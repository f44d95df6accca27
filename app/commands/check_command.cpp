#include "app/commands/command_table.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/results/report.h"
#include "model/systems/validation.h"
#include "model/wording/headroom_words.h"
#include "model/wording/measures.h"
#include "model/wording/report_json.h"
#include "model/wording/verdict_words.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace hotlab {
namespace {

Scenario scaledScenario(const Invocation& call) {
    const std::optional<double> factor = call.number("scale", Unit::None);
    if (!factor)
        return call.scenario;
    Scenario scaled = withTrafficScaled(call.scenario, *factor);
    try {
        validate(scaled);
    } catch (const InputError& error) {
        throw InputError("--scale", error.what());
    }
    return scaled;
}

void checkScenario(const Invocation& call) {
    const std::optional<double> mostFailed = call.number("max-failed", Unit::Share);
    if (mostFailed > 1)
        throw InputError("--max-failed", "must be a share from 0 to 1, as in 0.01 or 1%");
    const Scenario scenario = scaledScenario(call);
    const std::shared_ptr<const Run> run = simulate(scenario, {.engine = call.engine()});
    const Report report = reportOn(*run, {0, scenario.start.durationS});
    const Headroom headroom = headroomOf(*run);
    // Rates leave a trace of failures by chance at any load, which must not fail a bound of 0.
    const auto isWithin = [&](const Requests& requests) {
        constexpr double halfARequest = 0.5;
        return (requests.failedShare - mostFailed.value_or(0)) * requests.perS * report.span.lengthS() < halfARequest;
    };
    const bool passes = mostFailed ? isWithin(report.reads) && isWithin(report.writes) : report.verdict.isWell();
    if (call.options->isSet("json")) {
        nlohmann::ordered_json json{{"passes", passes}};
        json.update(headroomToJson(headroom));
        json["report"] = reportToJson(report);
        printJson(json);
    } else {
        print(fmt::format("{}{}\n{}: {}\n{}\n", passes ? "Passes" : "Fails",
                          mostFailed ? fmt::format(": {} of the reads or the writes fail, and the limit is {}.",
                                                   formatPercent(worstFailedShare(report)), formatPercent(*mostFailed))
                                     : ".",
                          verdictTitle(report.verdict.kind), printable(verdictText(report)),
                          printable(headroomText(headroom))));
    }
    if (!passes)
        throw CheckFailed();
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .summary = "Exit with status 3 unless the whole run is healthy; print its headroom.",
            .options = {{"scale", "Multiply the scenario's traffic by this first. Default: 1.", "FACTOR"},
                        {"max-failed",
                         "Ignore the verdict, and pass if at most this share of the reads and of the writes fails.",
                         "SHARE"},
                        {"json", "Print JSON instead of text."},
                        engineOption()},
            .run = checkScenario};
}

} // namespace hotlab
