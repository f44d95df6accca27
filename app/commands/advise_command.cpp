#include "app/commands/advise_command.h"

#include "app/files/files.h"
#include "model/advice/advisor.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/scenario/value_json.h"
#include "model/wording/report_json.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

nlohmann::ordered_json fixToJson(const Fix& fix) {
    const Price& price = fix.price;
    nlohmann::ordered_json json{{"set", assignmentsToJson(fix.set)},
                                {"text", fix.text()},
                                {"kind", nameOf(fix.kind)},
                                {"passes", fix.report.verdict.isWell()},
                                {"confirmed_by", nameOf(fix.confirmation)},
                                {"safe_placements", fix.safePlacements ? nlohmann::ordered_json(*fix.safePlacements)
                                                                       : nlohmann::ordered_json()},
                                {"wait_s", fix.waitS},
                                {"price",
                                 {{"fan_out", price.fanOut},
                                  {"staleness_s", price.stalenessS},
                                  {"writes_at_risk", price.writesAtRisk},
                                  {"loses_order", price.losesOrder},
                                  {"usd_per_month", price.usdPerMonth},
                                  {"shards", price.shards},
                                  {"refused_share", price.refusedShare},
                                  {"usd_once", price.usdOnce},
                                  {"raises_quota", price.raisesQuota}}}};
    json.update(headroomToJson(fix.headroom));
    json["report"] = reportToJson(fix.report);
    return json;
}

std::string adviceText(const Advice& advice) {
    std::string text = printable(advice.summary) + "\n";
    for (std::size_t i = 0; i < advice.fixes.size(); ++i) {
        text += fmt::format("\n{}. {}\n  ", i + 1, printable(advice.fixes[i].text()));
        for (const Assignment& assignment : advice.fixes[i].set) {
            const auto* choice = std::get_if<std::string>(&assignment.value);
            text += fmt::format(" --set {}={}", assignment.pointer,
                                choice ? *choice : valueToJson(assignment.value).dump());
        }
        text += "\n";
    }
    return text;
}

void printAdvice(const Invocation& call) {
    const Bounds bounds = boundsIn(call);
    const QString out = call.options->isSet("out") ? call.required("out") : QString();
    const Advice advice = advise(call.scenario, bounds, {}, call.engine());
    if (call.options->isSet("json")) {
        auto fixes = nlohmann::ordered_json::array();
        for (const Fix& fix : advice.fixes)
            fixes.push_back(fixToJson(fix));
        printJson(fixes);
        if (advice.fixes.empty())
            printToStderr(printable(advice.summary));
    } else {
        print(adviceText(advice));
    }
    if (out.isEmpty())
        return;
    if (advice.fixes.empty() && !advice.report.verdict.isWell())
        throw std::runtime_error(out.toStdString() + ": not written, since no fix was found");
    saveScenario(out, advice.fixes.empty() ? call.scenario : withFix(call.scenario, advice.fixes.front()));
}

} // namespace

std::optional<double> numberIn(const Invocation& call, const QString& option, Unit unit) {
    if (!call.options->isSet(option))
        return std::nullopt;
    const std::string text = call.options->value(option).toStdString();
    const std::optional<double> number = parseQuantity(text, unit);
    if (!number || *number < 0)
        throw InputError("--" + option.toStdString(),
                         fmt::format("must be a number from 0, not \"{}\"", printable(text)));
    return number;
}

QList<QCommandLineOption> boundOptions() {
    return {{"max-fan-out", "The most keys that one read may ask.", "KEYS"},
            {"max-staleness", "The oldest that an answer may be, as in 2 or 500ms.", "TIME"},
            {"max-at-risk", "The most writes that may be only in memory.", "WRITES"},
            {"max-usd", "The most that a DynamoDB table may cost a month.", "DOLLARS"},
            {"max-shards", "The most servers in all.", "SERVERS"},
            {"keep-order", "Keep each key's writes in order: no salting."}};
}

Bounds boundsIn(const Invocation& call) {
    return {.fanOut = numberIn(call, "max-fan-out", Unit::None),
            .stalenessS = numberIn(call, "max-staleness", Unit::Seconds),
            .writesAtRisk = numberIn(call, "max-at-risk", Unit::None),
            .usdPerMonth = numberIn(call, "max-usd", Unit::Dollars),
            .shards = numberIn(call, "max-shards", Unit::None),
            .keepOrder = call.options->isSet("keep-order")};
}

Command adviseCommand() {
    return {.name = "advise",
            .summary = "Suggest fixes, the gentlest first.",
            .options = QList<QCommandLineOption>{{"json", "Print JSON instead of text."},
                                                 {"out", "Write the scenario with the first fix applied.", "FILE"},
                                                 engineOption()} +
                       boundOptions(),
            .run = printAdvice,
            .editsInPlace = true};
}

} // namespace hotlab
