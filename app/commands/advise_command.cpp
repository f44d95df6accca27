#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "model/advice/advisor.h"
#include "model/base/text.h"
#include "model/scenario/value_json.h"
#include "model/wording/report_json.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

nlohmann::ordered_json fixToJson(const Fix& fix, const Scenario& scenario) {
    const Price& price = fix.price;
    nlohmann::ordered_json json{{"set", assignmentsToJson(overridesFor(scenario, fix.set))},
                                {"text", fix.text()},
                                {"kind", nameOf(fix.kind)},
                                {"passes", fix.passes},
                                {"points", fix.points},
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

/// With each question, and the option that answers it.
std::string summaryText(const Advice& advice) {
    std::string text = printable(advice.summary);
    for (const DataQuestion& question : advice.questions)
        text += fmt::format(
            "\n{} Answer with --set {}=KIND{}{}.", printable(question.text()), question.fields.front().pointer(),
            question.fields.size() > 1 ? ", and the like for the other keys" : "",
            question.stayUnknown.empty() ? "" : ", which also holds for each hot key that has no data of its own");
    if (!advice.questions.empty())
        text += "\nKIND is counter, log, collection, item or exact. Until it is known, the data is treated as exact.";
    return text;
}

std::string whyNoneIsWritten(const Advice& advice) {
    if (std::ranges::count(advice.fixes, Fix::Kind::If, &Fix::kind) > 0)
        return "a fix is safe only once you say what the unknown data is";
    return std::ranges::count(advice.fixes, Fix::Kind::Cap, &Fix::kind) > 0
               ? "only a cap works; add --allow-limited to write it"
               : "no fix was found";
}

std::string adviceText(const Advice& advice, const Scenario& scenario) {
    std::string text = summaryText(advice) + "\n";
    for (std::size_t i = 0; i < advice.fixes.size(); ++i) {
        text += fmt::format("\n{}. {}\n  ", i + 1, printable(advice.fixes[i].text()));
        for (const Assignment& assignment : overridesFor(scenario, advice.fixes[i].set))
            text += fmt::format(" --set {}={}", assignment.pointer, settableText(assignment.value));
        text += "\n";
    }
    return text;
}

void printAdvice(const Invocation& call) {
    const Bounds bounds = call.bounds();
    const QString out = call.options->isSet("out") ? call.required("out") : QString();
    const Advice advice = advise(call.scaledScenario(), bounds, progressOnStderr("searched"), call.standard());
    if (call.options->isSet("json")) {
        auto fixes = nlohmann::ordered_json::array();
        for (const Fix& fix : advice.fixes)
            fixes.push_back(fixToJson(fix, call.scenario));
        printJson(fixes);
        if (advice.fixes.empty() || !advice.questions.empty())
            printToStderr(summaryText(advice));
    } else {
        if (const std::optional<double> scale = call.number("scale", Unit::None))
            print(fmt::format("All of this is for {} times the scenario's traffic.\n", *scale));
        print(adviceText(advice, call.scenario));
    }
    if (out.isEmpty())
        return;
    if (advice.judgement.passes()) {
        saveScenario(out, call.scenario);
        return;
    }
    // One that needs luck or an answer is never written, and one that waits only if none passes.
    auto fix = std::ranges::find_if(advice.fixes, [](const Fix& its) {
        return its.passes && its.kind != Fix::Kind::Lucky && its.kind != Fix::Kind::If;
    });
    if (fix == advice.fixes.end())
        fix = std::ranges::find(advice.fixes, Fix::Kind::Waits, &Fix::kind);
    if (fix == advice.fixes.end())
        throw std::runtime_error(out.toStdString() + ": not written, since " + whyNoneIsWritten(advice));
    saveScenario(out, withFix(call.scenario, *fix));
}

} // namespace

Command adviseCommand() {
    return {.name = "advise",
            .summary = "Suggest fixes, the gentlest first.",
            .options = QList<QCommandLineOption>{{"json", "Print JSON instead of text."},
                                                 {"out", "Write the scenario with the first fix that works.", "FILE"}} +
                       standardOptions() + boundOptions(),
            .run = printAdvice,
            .editsInPlace = true};
}

} // namespace hotlab
