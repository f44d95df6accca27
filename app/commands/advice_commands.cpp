#include "app/advice/review_files.h"
#include "app/commands/command_table.h"
#include "app/commands/override_notes.h"
#include "app/files/files.h"
#include "model/advice/advisor.h"
#include "model/base/input_error.h"
#include "model/base/text.h"
#include "model/scenario/value_json.h"
#include "model/wording/report_json.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// The options that limit what a fix may cost.
QList<QCommandLineOption> boundOptions() {
    return {{"max-fan-out", "The most keys that one read may fetch.", "KEYS"},
            {"max-staleness", "The oldest that an answer may be, as in 2 or 500ms.", "TIME"},
            {"max-at-risk", "The most writes that may wait in memory, where a crash would lose them.", "WRITES"},
            {"max-usd", "The most that a DynamoDB table may cost a month.", "DOLLARS"},
            {"max-shards", "The most servers in all.", "SERVERS"},
            {"keep-order", "Keep each key's writes in order: no salting."}};
}

Bounds boundsOf(const Invocation& call) {
    return {.fanOut = call.number("max-fan-out", Unit::None),
            .stalenessS = call.number("max-staleness", Unit::Seconds),
            .writesAtRisk = call.number("max-at-risk", Unit::None),
            .usdPerMonth = call.number("max-usd", Unit::Dollars),
            .shards = call.number("max-shards", Unit::None),
            .keepOrder = call.options->isSet("keep-order")};
}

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
    const Bounds bounds = boundsOf(call);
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

void writeReview(const Invocation& call) {
    const QString path = call.required("out");
    reviewFormatOf(path);
    const Bounds bounds = boundsOf(call);
    const Scenario scenario = call.scaledScenario();
    const Standard standard = call.standard();
    const Advice advice = advise(scenario, bounds, progressOnStderr("searched"), standard);
    const std::size_t rank = call.options->isSet("fix") ? call.options->value("fix").toUInt() : 1;
    if (call.options->isSet("fix") && (rank < 1 || rank > advice.fixes.size()))
        throw InputError("--fix", fmt::format("must be the number of a fix that `hotlab advise` lists; it lists {}",
                                              advice.fixes.size()));
    Review facts = reviewOf(scenario, bounds, advice, rank - 1, {}, standard);
    facts.scale = call.number("scale", Unit::None).value_or(1);
    const PreparedReview review = preparedReview(facts, path);
    for (const PreparedReview::Picture& picture : review.pictures)
        call.refuseToReplaceInput(picture.path);
    call.refuseUnlessForced(review.filesInTheWay, "already there, and not from an earlier report of this name");
    saveReview(review);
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

Command reportCommand() {
    return {.name = "report",
            .summary = "Write a page for a design review, as HTML, PDF or Markdown.",
            .needs = Needs::Offscreen,
            .options =
                QList<QCommandLineOption>{
                    {"out", "The .html, .pdf or .md file to write. Markdown's pictures go beside it.", "FILE"},
                    {"fix", "Which of the advisor's fixes to show. Default: 1.", "NUMBER"},
                    {"force", "Replace existing pictures even if they are not from an earlier report of this name."}} +
                standardOptions() + boundOptions(),
            .run = writeReview};
}

} // namespace hotlab
