#include "model/review/review_page.h"

#include "model/advice/fix_words.h"
#include "model/base/text.h"
#include "model/review/assumptions.h"
#include "model/review/checklist.h"
#include "model/review/markdown.h"
#include "model/review/pseudocode.h"
#include "model/review/rollout.h"
#include "model/scenario/edits.h"
#include "model/scenario/timeline.h"
#include "model/wording/headroom_words.h"
#include "model/wording/judgement_words.h"
#include "model/wording/measures.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace hotlab {
namespace {

using MarkdownRows = std::vector<std::vector<std::string>>;

constexpr std::size_t mostListedInAReview = 12;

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
std::string itsPrice(const Review& review) {
    if (review.fix)
        return review.fix->priceText;
    if (review.after)
        return priceWords(review.after->price, review.before.price, review.from, review.to);
    const Price& price = review.before.price;
    Settings bare = review.to;
    for (Family& family : bare.families)
        family.mitigations = {};
    return priceWords(
        price, {.usdPerMonth = price.usdPerMonth, .servedUsdPerMonth = price.servedUsdPerMonth, .shards = price.shards},
        bare, review.to);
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

/// Half a page: what fails, why, the fix, its price, and how far it holds.
std::string summarySection(const Review& review) {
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
    if (const std::string price = itsPrice(review); !price.empty())
        add(review.after ? "Its price." : "What the design costs.", capitalized(price) + ".");
    else if (review.after)
        add("Its price.", "Nothing that the model measures.");
    add("How far it holds.", howFar(review) + growthWarning(*review.proposed().run));
    return section + "\n";
}

/// A row for each field, with its value in each of some settings. Hot keys that are alike in one share a row.
MarkdownRows rowsOf(const std::vector<Field>& fields, const std::vector<const Settings*>& columns) {
    struct Row {
        Field field;
        std::vector<std::string> cells;
        std::vector<std::string> keys;
    };
    std::vector<Row> rows;
    for (const Field& field : fields) {
        std::vector<std::string> cells(columns.size());
        std::ranges::transform(columns, cells.begin(),
                               [&](const Settings* settings) { return field.textIn(*settings); });
        const auto alike = std::ranges::find_if(rows, [&](const Row& row) {
            return row.field.setting == field.setting && row.cells == cells && field.setting->perHotKey();
        });
        Row& row = alike == rows.end() ? rows.emplace_back(Row{field, cells, {}}) : *alike;
        if (std::string owner = field.ownerIn(*columns.front()); !owner.empty())
            row.keys.push_back(std::move(owner));
    }
    MarkdownRows table;
    for (Row& row : rows) {
        const std::string label(row.field.setting->label);
        row.cells.insert(row.cells.begin(), row.keys.empty() ? label : fmt::format("{} ({})", label, listOf(row.keys)));
        table.push_back(std::move(row.cells));
    }
    return table;
}

std::string tableUnder(std::vector<std::string> header, MarkdownRows rows) {
    rows.insert(rows.begin(), std::move(header));
    return markdownTable(rows);
}

/// The cluster's kind and size, and what differs from the defaults.
std::string settingsSection(const Settings& settings) {
    Settings usual;
    usual.families.resize(settings.families.size());
    usual.cluster.indexes.resize(settings.cluster.indexes.size());
    for (const Source& source : hotKeysOf(settings)) {
        const HotKey& key = source.key();
        usual.families[source.at.family].workload.hotKeys.push_back(
            {key.key, key.readsPerS, key.writesPerS, key.salted});
    }
    usual.name = settings.name;
    const std::array<std::string_view, 6> always{
        "/duration_s",      "/workload/item_bytes",     "/cluster/kind",
        "/cluster/billing", "/cluster/shard_ops_per_s", vocabularyOf(settings.cluster.kind).sizePointer};
    std::vector<Field> fields = fieldsOf(settings);
    std::erase_if(fields, [&](const Field& field) {
        return !field.setting->appliesTo(settings) ||
               (field.get(settings) == field.get(usual) && std::ranges::count(always, field.setting->pointer) == 0);
    });
    return tableUnder({"Setting", "Value"}, rowsOf(fields, {&settings}));
}

std::string hotKeysSection(const Design& design) {
    const std::vector<KeyPeak> peaks = trafficPeaksOf(design.scenario()).hotKeys;
    if (peaks.empty())
        return {};
    std::vector<std::size_t> order(peaks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t key) { return peaks[key].perS; });
    MarkdownRows rows{
        {"Hot key", "Mean reads a second", "Mean writes a second", "Peak requests a second", "Time of the peak"}};
    const std::vector<HotKeyReport>& keys = design.report.hotKeys;
    for (const std::size_t key : std::span(order).first(std::min(keys.size(), mostListedInAReview)))
        rows.push_back({keys[key].key, formatCount(keys[key].reads.perS), formatCount(keys[key].writes.perS),
                        formatCount(peaks[key].perS), clockText(peaks[key].atS)});
    if (keys.size() > mostListedInAReview)
        rows.push_back({fmt::format("and {} quieter", keys.size() - mostListedInAReview), "", "", "", ""});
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
        items.push_back(fmt::format("At {}{}: {}", clockText(change.atS),
                                    change.rampS > 0 ? ", over " + formatDuration(change.rampS) : "",
                                    fmt::join(describeChange(scenario.start, change), "; ")));
    }
    return items.empty() ? "" : "During the run:\n\n" + markdownList(items);
}

std::vector<const Design*> designsOf(const Review& review) {
    return review.after ? std::vector{&review.before, &*review.after} : std::vector{&review.before};
}

std::vector<std::string> headerOver(const Review& review, const std::string& first) {
    return review.after ? std::vector<std::string>{first, "Before", "After"}
                        : std::vector<std::string>{first, "As it is"};
}

std::string figuresSection(const Review& review) {
    MarkdownRows rows{headerOver(review, "The whole run")};
    const auto add = [&](const std::string& label, const auto& figureOf) {
        rows.push_back({label});
        for (const Design* design : designsOf(review))
            rows.back().push_back(figureOf(*design));
    };
    add("Verdict", [](const Design& design) { return verdictTitle(design.report.verdict.kind); });
    const FigureAt failing = figureAt("/reads_or_writes/failed_share");
    add(failing->label, [&](const Design& design) { return failing.format(failing.numberIn(design.report)); });
    for (const ComparedFigure& measure : measuresFor(review.before.scenario().start))
        add(measure.label, [&](const Design& design) { return measure.format(measure.of(design.report)); });
    const Report& before = review.before.report;
    std::string text =
        fmt::format("The run is judged for {}, from a cold start. *At worst* describes its worst second.",
                    formatDuration(before.span.toS));
    if (review.before.price.servedUsdPerMonth > review.before.price.usdPerMonth)
        text += " The cost is as billed, so it leaves out the requests that fail.";
    for (std::size_t cause = 1; cause < before.verdict.causes.size(); ++cause)
        text += (cause == 1 ? "\n\nThere is more than one cause. " : " ") +
                markdownText(causeText(before.verdict.causes[cause], before));
    return markdownTable(rows) + text + "\n\n";
}

std::string hotNameIn(const Cause& cause) {
    const auto* hot = std::get_if<causes::HotKey>(&cause.facts);
    return hot != nullptr ? ": " + hot->names.front().name : "";
}

std::string incidentsSection(const Review& review) {
    if (review.incidents.size() < 2) // the summary has the only one
        return {};
    std::vector<std::size_t> order(review.incidents.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return review.incidents[i].span.fromS; });
    const std::vector<ComparedFigure> measures = measuresFor(review.before.scenario().start);
    const std::array harmAndHeat{measures[0], measures[1]};
    MarkdownRows rows{{"Incident at", "Lasts about", "Cause", harmAndHeat[0].label, harmAndHeat[1].label}};
    for (const std::size_t i : order) {
        const Span span = review.incidents[i].span;
        const Cause* cause = causeOf(review.incidents[i], review.before.incidents[i].verdict);
        rows.push_back({clockText(span.fromS), formatDuration(span.lengthS()),
                        cause != nullptr ? verdictTitle(cause->kind) + hotNameIn(*cause) : "A brief overload"});
        for (const ComparedFigure& measure : harmAndHeat)
            rows.back().push_back(measure.format(measure.of(review.before.incidents[i])) +
                                  (review.after ? " → " + measure.format(measure.of(review.after->incidents[i])) : ""));
    }
    return markdownTable(rows) +
           (review.lesserIncidents > 0
                ? fmt::format("Smaller incidents that are not listed: {}.\n\n", review.lesserIncidents)
                : "");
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
                         : markdownText(fmt::format("Only fixes within these bounds were considered: {}.",
                                                    fmt::join(parts, "; "))) +
                               "\n\n";
}

std::string changeSection(const Review& review) {
    if (!review.after)
        return boundsLine(review.bounds);
    std::vector<Field> fields = fieldsOf(review.from);
    std::erase_if(fields, [&](const Field& field) { return field.get(review.from) == field.get(review.to); });
    return "## The change\n\n" +
           (fields.empty() ? ""
                           : tableUnder({"Setting", "Before", "After"}, rowsOf(fields, {&review.from, &review.to}))) +
           (review.fix ? markdownText(review.fix->caveats) + "\n\n" : "") + boundsLine(review.bounds) +
           (review.otherFixes.empty() ? "" : "Other fixes:\n\n" + markdownList(review.otherFixes));
}

std::string checklistSection(const Review& review, const Checkpoint& checkpoint) {
    std::string section = "## Checklist\n\nAn empty box needs a decision.\n\n";
    for (const CheckedPoint& point : checklistOf(review, checkpoint))
        section += fmt::format(
            "- [{}] **{}** {}{}\n", point.finding == Finding::Open ? ' ' : 'x', markdownText(point.question),
            point.finding == Finding::DoesNotApply ? "Does not apply. " : "", markdownText(point.answer));
    return section + "\n";
}

std::string buildingSection(const Review& review) {
    MarkdownRows formats;
    for (const KeyFormat& format : keyFormatsOf(review.to))
        formats.push_back({format.keys, format.pattern, format.example});
    std::string section = "## Building it\n\n";
    if (!formats.empty())
        section += "### The keys\n\n" + tableUnder({"Key", "Stored as", "Example"}, formats);
    section += "### The write and the read\n\n" + markdownCode(pseudocodeOf(review.from, review.to));
    if (review.after)
        section +=
            "### The order of rollout\n\nThe load of the rollout itself is not simulated, so choose a quiet time.\n\n" +
            markdownList(rolloutSteps(review.from, review.to), ListMark::Number);
    if (const std::vector<std::string> cautions = cautionsFor(review.from, review.to); !cautions.empty())
        section += "### Keeping the data right\n\n" + markdownList(cautions);
    return section + "### What to alarm on\n\n" + markdownList(alarmsFor(review.proposed(), review.to));
}

} // namespace

std::string reviewPage(const Review& review, const std::string& beforePicture, const std::string& afterPicture,
                       const Checkpoint& checkpoint) {
    const Scenario& scenario = review.before.scenario();
    std::string page = fmt::format(
        "# Design review{}\n\nThe figures come from Hotlab's model, not from a measurement.{}\n\n",
        scenario.start.name.empty() ? "" : ": " + markdownText(scenario.start.name),
        review.scale == 1 ? "" : fmt::format(" They are for {} times the scenario's traffic.", review.scale));
    page += summarySection(review) + changeSection(review);
    page += (review.after ? "## Before and after\n\n" : "## The run\n\n") + figuresSection(review) +
            incidentsSection(review);
    if (!review.closeUps.empty())
        page += review.closeUps.size() > 1 ? "The pictures show the whole run, and then two incidents close up.\n\n"
                                           : "The pictures show the whole run, and then the incident close up.\n\n";
    page += review.after ? fmt::format("### Before\n\n![The run before the change]({})\n\n"
                                       "### After\n\n![The run after the change]({})\n\n",
                                       beforePicture, afterPicture)
                         : fmt::format("![The run]({})\n\n", beforePicture);
    page += checklistSection(review, checkpoint) + buildingSection(review);
    page +=
        "## Scenario\n\n" + settingsSection(scenario.start) + hotKeysSection(review.before) + changesSection(scenario);
    page += "## Assumptions\n\n" + markdownList(assumptionsUnder(review.to));
    page.pop_back();
    return page;
}

} // namespace hotlab
