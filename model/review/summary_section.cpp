#include "model/review/summary_section.h"

#include "model/advice/fix_words.h"
#include "model/base/text.h"
#include "model/review/markdown.h"
#include "model/wording/headroom_words.h"
#include "model/wording/judgement_words.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

/// In bytes. A fix for many families is left to the table of settings.
constexpr std::size_t longestTitle = 400;

std::string whatFails(const Review& review) {
    const Report& report = review.before.report;
    if (review.incidents.empty())
        return "Nothing." + worstHarmText(report);
    const Span worst = review.incidents.front().span;
    const std::size_t others = review.incidents.size() + review.lesserIncidents - 1;
    std::string harm = worstHarmText(report);
    if (const std::string_view lag = vocabularyOf(report.system).lag; !lag.empty() && report.worst.lagS > healthyWaitS)
        harm = fmt::format(" {} reaches {}.", lag, formatDuration(report.worst.lagS));
    return fmt::format(
        "{}{}, for {} from {}{}.{}", verdictTitle(report.verdict.kind),
        review.fix || !review.after ? "" : " without the scenario's mitigations", formatDuration(worst.lengthS()),
        worst.fromS > 0 ? clockText(worst.fromS) : "the start",
        others > 0 ? ", and in " + countOf(static_cast<double>(others), "smaller incident", "smaller incidents") : "",
        harm.empty() ? " No request fails yet." : harm);
}

std::string theFix(const Review& review) {
    if (review.fix)
        return std::string(warningOf(review.fix->kind)) +
               (review.fix->title.size() > longestTitle && review.fix->kind != Fix::Kind::If
                    ? "The changes in the table below"
                    : review.fix->title) +
               ".";
    if (review.after)
        return "The scenario's own mitigations, in the table below.";
    return review.before.passes ? "None is needed." : "";
}

/// With nothing to compare, all that the design's mitigations cost.
std::string itsPrice(const Review& review, const Migration& migration) {
    if (review.fix)
        return review.fix->priceText;
    if (review.after)
        return priceWords(review.after->price, review.before.price, migration.from, migration.to);
    const Price& price = review.before.price;
    Settings bare = migration.to;
    for (Family& family : bare.families)
        family.mitigations = {};
    return priceWords(
        price, {.usdPerMonth = price.usdPerMonth, .servedUsdPerMonth = price.servedUsdPerMonth, .shards = price.shards},
        bare, migration.to);
}

std::string howFar(const Review& review) {
    const auto& [headroom, passesUpTo] = review.margins;
    if (passesUpTo == 0 || passesUpTo == never)
        return passesUpToText(passesUpTo, review.scale);
    const std::string factor = factorText(passesUpTo);
    if (factor == factorText(headroom.factor))
        return headroomText(headroom);
    if (factor == "1")
        return fmt::format("It is only just healthy: any more traffic takes it past {} load. {}",
                           formatPercent(healthyLoad), headroomText(headroom));
    return fmt::format("It is healthy, with every {} under {} load, up to {} times this traffic. {}",
                       vocabularyOf(headroom.system).shard, formatPercent(healthyLoad), factor, headroomText(headroom));
}

} // namespace

std::string summarySection(const Review& review, const Migration& migration) {
    std::string section = "## Summary\n\n";
    const auto add = [&](std::string_view lead, const std::string& text) {
        section += fmt::format("- **{}** {}\n", lead, markdownText(text));
    };
    const Report& before = review.before.report;
    add("What fails.", whatFails(review));
    if (!before.verdict.causes.empty())
        add("Why.", causeText(before.verdict.causes.front(), before));
    const bool isServed = review.fix && review.fix->kind == Fix::Kind::Sure;
    add("The fix.", std::string(trimmed(theFix(review) + " " + (isServed ? "" : review.remarks))));
    if (const std::string price = itsPrice(review, migration); !price.empty())
        add(review.after ? "Its price." : "What the design costs.", capitalized(price) + ".");
    else if (review.after)
        add("Its price.", "Nothing that the model measures.");
    add("How far it holds.", howFar(review) + growthWarning(*review.proposed().run));
    return section + "\n";
}

} // namespace hotlab
