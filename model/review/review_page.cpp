#include "model/review/review_page.h"

#include "model/review/assumptions.h"
#include "model/review/checklist.h"
#include "model/review/markdown.h"
#include "model/review/price_rows.h"
#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "model/wording/measures.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

constexpr std::size_t mostListedInAReview = 20;

/// The cluster's kind and size, and what differs from the defaults.
std::string settingsSection(const Settings& settings) {
    Settings usual;
    for (const HotKey& key : settings.workload.hotKeys)
        usual.workload.hotKeys.push_back({key.key, key.readsPerS, key.writesPerS, key.salted});
    usual.name = settings.name;
    const std::array<std::string_view, 6> always{
        "/duration_s",      "/workload/item_bytes",     "/cluster/kind",
        "/cluster/billing", "/cluster/shard_ops_per_s", vocabularyOf(settings.cluster.kind).sizePointer};
    TableRows rows{{"Setting", "Value"}};
    for (const Field& field : fieldsOf(settings))
        if (const Setting& setting = *field.setting;
            setting.appliesTo(settings) &&
            (field.get(settings) != field.get(usual) || std::ranges::count(always, setting.pointer) > 0))
            rows.push_back({labelWithKey(field, settings, KeyLength::Whole), setting.format(field.get(settings))});
    return markdownTable(rows);
}

std::string hotKeysSection(std::vector<HotKey> keys) {
    if (keys.empty())
        return {};
    std::ranges::stable_sort(keys, std::greater<>(), [](const HotKey& key) { return key.readsPerS + key.writesPerS; });
    TableRows rows{{"Hot key", "Reads a second", "Writes a second"}};
    for (const HotKey& key : std::span(keys).first(std::min(keys.size(), mostListedInAReview)))
        rows.push_back({key.key, formatCount(key.readsPerS), formatCount(key.writesPerS)});
    if (keys.size() > mostListedInAReview)
        rows.push_back({fmt::format("and {} quieter", keys.size() - mostListedInAReview), "", ""});
    return markdownTable(rows);
}

std::string changesSection(const Scenario& scenario) {
    std::vector<std::string> items;
    for (const std::size_t index : changesInOrder(scenario)) {
        if (items.size() == mostListedInAReview) {
            items.push_back(fmt::format("And {} more.", scenario.changes.size() - items.size()));
            break;
        }
        const Change& change = scenario.changes[index];
        items.push_back(fmt::format("At {}{}: {}", formatDuration(change.atS),
                                    change.rampS > 0 ? ", over " + formatDuration(change.rampS) : "",
                                    fmt::join(describeChange(scenario.start, change), "; ")));
    }
    return items.empty() ? "" : "During the run:\n\n" + markdownList(items);
}

std::string verdictLine(std::string_view lead, const Report& report, const std::string& text) {
    return fmt::format("**{}: {}.** {}\n\n", lead, verdictTitle(report.verdict.kind), markdownText(text));
}

std::string verdictSection(const Review& review) {
    const Report& before = review.before.settled.report;
    if (!review.after)
        return "## Verdict\n\n" + verdictLine("As it is", before, review.summary);
    const Settings& was = review.before.settled.settings();
    const Settings& is = review.after->settled.settings();
    TableRows rows{{"Setting", "Before", "After"}};
    const double endS = review.before.scenario.start.durationS;
    const Settings from = governingSettings(review.before.scenario, endS);
    const Settings to = governingSettings(review.after->scenario, endS);
    for (const Field& field : fieldsOf(was))
        if (field.get(from) != field.get(to))
            rows.push_back({labelWithKey(field, is, KeyLength::Whole), field.setting->format(field.get(from)),
                            field.setting->format(field.get(to))});
    return "## Verdict\n\n" + verdictLine("Before", before, verdictText(before)) +
           fmt::format("**The change.** {}\n\n", markdownText(review.change)) +
           verdictLine("After", review.after->settled.report, verdictText(review.after->settled.report)) +
           markdownTable(rows);
}

std::vector<const Design*> designsOf(const Review& review) {
    return review.after ? std::vector{&review.before, &*review.after} : std::vector{&review.before};
}

std::string figuresSection(const Review& review) {
    TableRows rows{review.after ? std::vector<std::string>{"", "Before, settled", "After, settled", "Before, this run",
                                                           "After, this run"}
                                : std::vector<std::string>{"", "Settled", "This run"}};
    std::vector<const Report*> reports;
    for (const Design* design : designsOf(review))
        reports.push_back(&design->settled.report);
    for (const Design* design : designsOf(review))
        reports.push_back(&design->asRun);
    rows.push_back({"Verdict"});
    for (const Report* report : reports)
        rows.back().push_back(verdictTitle(report->verdict.kind));
    for (const Yardstick& measure : measuresFor(review.before.scenario.start)) {
        rows.push_back({measure.label});
        for (const Report* report : reports)
            rows.back().push_back(measure.format(measure.of(*report)));
    }
    return markdownTable(rows) +
           fmt::format(
               "*Settled* is the heaviest traffic held until caches are warm, burst banks spent and splits done; "
               "the verdict and the price are of that state. *This run* is the scenario's {} from a cold "
               "start, any wait for splits included, which the pictures show.\n\n",
               formatDuration(review.before.scenario.start.durationS));
}

std::string boundsLine(const Bounds& bounds) {
    std::vector<std::string> parts;
    const auto add = [&](const std::optional<double>& bound, std::string (*format)(double), std::string_view what) {
        if (bound)
            parts.push_back(fmt::format("at most {} {}", format(*bound), what));
    };
    add(bounds.fanOut, formatCount, "keys for one read");
    add(bounds.stalenessS, formatDuration, "stale");
    add(bounds.writesAtRisk, formatCount, "writes at risk");
    add(bounds.usdPerMonth, formatDollars, "a month");
    add(bounds.shards, formatCount, "servers");
    if (bounds.keepOrder)
        parts.emplace_back("each key's writes in order");
    return parts.empty() ? ""
                         : markdownText(fmt::format("The search was bounded: {}.", fmt::join(parts, "; "))) + "\n\n";
}

std::string priceSection(const Review& review) {
    TableRows rows{review.after ? std::vector<std::string>{"", "Before", "After"}
                                : std::vector<std::string>{"", "As it is"}};
    for (const Design* design : designsOf(review)) {
        std::size_t at = 0;
        for (const PriceRow& row : priceRowsOf(design->price)) {
            if (++at == rows.size())
                rows.push_back({row.label});
            rows[at].push_back(row.value);
        }
    }
    return "## Price\n\n" + markdownTable(rows) + boundsLine(review.bounds) +
           (review.otherFixes.empty() ? "" : "Other fixes that work:\n\n" + markdownList(review.otherFixes));
}

std::string checklistSection(const Review& review, const Checkpoint& checkpoint) {
    std::string section = "## Checklist\n\nAn empty box needs a decision.\n\n";
    for (const CheckedPoint& point : checklistOf(review, checkpoint))
        section +=
            fmt::format("- [{}] **{}** {}{}\n", point.finding == Finding::Open ? ' ' : 'x', point.question,
                        point.finding == Finding::DoesNotApply ? "Does not apply. " : "", markdownText(point.answer));
    return section + "\n";
}

} // namespace

std::string reviewPage(const Review& review, const std::string& beforePicture, const std::string& afterPicture,
                       const Checkpoint& checkpoint) {
    const Scenario& scenario = review.before.scenario;
    std::string page =
        fmt::format("# Design review{}\n\nThe figures come from Hotlab's model, not from a measurement.\n\n",
                    scenario.start.name.empty() ? "" : ": " + markdownText(scenario.start.name));
    page += verdictSection(review);
    page += "## Scenario\n\n" + settingsSection(scenario.start) + hotKeysSection(scenario.start.workload.hotKeys) +
            changesSection(scenario);
    page += (review.after ? "## Before and after\n\n" : "## The run\n\n") + figuresSection(review);
    page += review.after ? fmt::format("### Before\n\n![The run before the change]({})\n\n"
                                       "### After\n\n![The run after the change]({})\n\n",
                                       beforePicture, afterPicture)
                         : fmt::format("![The run]({})\n\n", beforePicture);
    page += priceSection(review) + checklistSection(review, checkpoint);
    Settings proposed = governingSettings(review.proposed().scenario, scenario.start.durationS);
    proposed.workload = review.proposed().settled.settings().workload;
    page += "## Assumptions\n\n" + markdownList(assumptionsUnder(proposed));
    page.pop_back();
    return page;
}

} // namespace hotlab
