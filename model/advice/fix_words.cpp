#include "model/advice/fix_words.h"

#include "model/advice/luck.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/scenario/timeline.h"
#include "model/wording/fix_effects.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

/// A fan-out this close to 1 is not mentioned.
constexpr double notableFanOut = 1.05;

/// The costs that the figures of a Price leave out.
void addOtherCosts(std::vector<std::string>& parts, const Settings& from, const Settings& to) {
    for (std::size_t family = 0; family < to.families.size(); ++family)
        if (const Bucket& bucket = to.families[family].mitigations.bucket;
            bucket.sizeS != from.families[family].mitigations.bucket.sizeS)
            parts.push_back(
                fmt::format("a read{} covers only the {}, and fetches one more key for each {} of older data",
                            forFamily(to, family, "of"),
                            bucket.readWindowS > 0 ? "last " + formatDuration(bucket.readWindowS) : "current bucket",
                            formatDuration(bucket.sizeS)));
    for (std::size_t index = 0; index < to.cluster.indexes.size(); ++index)
        if (const int salts = to.cluster.indexes[index].saltN; salts > from.cluster.indexes[index].saltN)
            parts.push_back(fmt::format("a query of {} fetches {} keys", indexName(to.cluster, index), salts));
    const std::vector<std::string> had = effectClausesOf(from);
    for (std::string& clause : effectClausesOf(to))
        if (std::ranges::count(had, clause) == 0)
            parts.push_back(std::move(clause));
    if (to.cluster.pool > from.cluster.pool)
        parts.push_back(countOf(to.cluster.pool - from.cluster.pool, "more connection", "more connections") +
                        " to each server");
    if (to.cluster.shards > from.cluster.shards && systemOf(to.cluster.kind).isAStream)
        parts.push_back(fmt::format("keys move to other {} once, which breaks the order of their writes",
                                    vocabularyOf(to.cluster.kind).shards));
}

void addMoney(std::vector<std::string>& parts, const Price& price, const Price& before, const Settings& from,
              const Settings& to) {
    const std::string usd = formatDollars(price.usdPerMonth);
    const std::string was = formatDollars(before.usdPerMonth);
    parts.push_back(fmt::format("{} a month, {}", usd, usd == was ? "as now" : "from " + was));
    if (price.usdOnce > 0)
        parts.push_back(fmt::format("about {} once, for pre-warming", formatDollars(price.usdOnce)));
    if (price.raisesQuota)
        parts.push_back(fmt::format("{} must first raise the table's quota from {} to {} units a second",
                                    vocabularyOf(to.cluster.kind).vendor, formatCount(from.cluster.quotaUnits),
                                    formatCount(to.cluster.quotaUnits)));
}

std::string kindWords(const Fix& fix, const Settings& settings) {
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    switch (fix.kind) {
    case Fix::Kind::Cap:
        return " The cap protects the other keys by refusing requests for the capped ones, so it passes the check only "
               "where refusals are allowed.";
    case Fix::Kind::Waits:
        return fmt::format(" It does not pass the check: splits take about {} to spread the load, and until then up to "
                           "{} of {} fail.",
                           formatDuration(fix.waitS), formatPercent(fix.report.worst.failedShare), words.requests);
    case Fix::Kind::Lucky:
        return fmt::format(" This fix needs luck: it is safe in only {} of random placements, and {}.",
                           oddsText(fix.safePlacements.value_or(0)), whyPlacementIsUnknown(settings));
    case Fix::Kind::Sure:
        break;
    }
    return {};
}

/// A fix holds for the whole run, in place of the scenario's own changes to the same settings.
std::string replacedWords(const Fix& fix, const Scenario& scenario) {
    std::vector<std::string> labels;
    for (const Assignment& assignment : fix.set) {
        if (assignment.pointer == "/duration_s")
            continue;
        const auto sets = [&](const Change& change) {
            return std::ranges::count(change.set, assignment.pointer, &Assignment::pointer) > 0;
        };
        if (std::ranges::any_of(scenario.changes, sets))
            labels.push_back('"' + labelWithKey(fieldAt(assignment.pointer), scenario.start) + '"');
    }
    std::string text = labels.empty()
                           ? ""
                           : fmt::format(" The fix applies from the start, and replaces the run's own changes to {}.",
                                         fmt::join(labels, " and "));
    if (std::ranges::count(fix.set, "/duration_s", &Assignment::pointer) > 0)
        text += fmt::format(" The run is lengthened to {}, to show the splits.", formatDuration(fix.run->span.toS));
    return text;
}

} // namespace

std::string forFamily(const Settings& settings, std::size_t family, std::string_view preposition) {
    return settings.families.size() > 1 ? fmt::format(" {} {}", preposition, familyName(settings, family)) : "";
}

std::vector<std::string> saltedKeyNames(const Family& family) {
    constexpr int mostListed = 100'000;
    const Salt& salt = family.mitigations.salt;
    std::vector<std::string> names;
    if (salt.n == 1)
        return names;
    for (const HotKey& key : family.workload.hotKeys)
        if (key.salted)
            names.push_back(key.key);
    for (int rank = 1; rank <= std::min(salt.topKeys, mostListed); ++rank)
        names.push_back(backgroundKey(family.workload.keyPrefix, rank));
    return names;
}

std::string listOf(const std::vector<std::string>& names) {
    if (names.size() > 2)
        return fmt::format("{} and {} other keys", names.front(), names.size() - 1);
    return fmt::format("{}", fmt::join(names, " and "));
}

std::string oddsText(double safeShare) {
    constexpr double measurable = 0.99;
    // Rounded down, so that odds just under the bar never read as the bar.
    return safeShare > measurable ? "over 99%" : fmt::format("{:.0f}%", std::floor(100 * safeShare * fullLoad));
}

std::string titleOf(const Found& found) {
    const Settings& settings = found.trial.settings;
    const auto skipsFanOut = [&](const Lever& lever) {
        return lever.remedy == Remedy::Cache && found.trial.price.fanOut > notableFanOut &&
               std::ranges::count(found.pulls, std::pair{Remedy::Salt, lever.subject},
                                  [](const Pull& pull) { return pull.lever->rank(); }) > 0;
    };
    std::vector<std::string> steps;
    steps.reserve(found.pulls.size());
    for (const Pull& pull : found.pulls)
        steps.push_back(pull.lever->words(settings) +
                        (skipsFanOut(*pull.lever) ? " so that most skip the fan-out" : ""));
    if (steps.size() > 1)
        steps.back().insert(0, "and ");
    return capitalized(fmt::format("{}", fmt::join(steps, ", ")));
}

std::string priceWords(const Price& price, const Price& before, const Settings& from, const Settings& to) {
    const Vocabulary& words = vocabularyOf(to.cluster.kind);
    std::vector<std::string> parts;
    if (price.refusedShare > before.refusedShare)
        parts.push_back(fmt::format("at its peak, {} of a capped key's {} are refused",
                                    formatPercent(price.refusedShare), words.requests));
    if (price.fanOut > notableFanOut)
        parts.push_back("a read fetches " + countOf(price.fanOut, "key", "keys"));
    if (price.stalenessS > 0) {
        const bool quorum = compilePlan(to).table().copies.needed > 1 && before.stalenessS == 0;
        parts.push_back(fmt::format("answers are up to {} stale{}", formatDuration(price.stalenessS),
                                    quorum ? ", whatever the consistency level" : ""));
    }
    if (price.writesAtRisk >= 0.5)
        parts.push_back(fmt::format("{} writes are only in memory, where a crash would lose them",
                                    formatCount(price.writesAtRisk)));
    if (price.losesOrder)
        parts.emplace_back("a salted key's writes lose their order");
    addOtherCosts(parts, from, to);
    if (price.shards != before.shards)
        parts.push_back(
            fmt::format("{} {} in place of {}", formatCount(price.shards), words.servers, formatCount(before.shards)));
    if (price.isBilledByUnit)
        addMoney(parts, price, before, from, to);
    return parts.empty() ? " It costs nothing that the model measures."
                         : fmt::format(" Price: {}.", fmt::join(parts, "; "));
}

std::string growthWarning(const Run& run) {
    const double durationS = run.whole().toS;
    const Settings last = settingsAt(run.scenario, run.span.toS - 2 * instantS);
    const ContentRules& rules = run.frames.back().snapshot.plan->contents;
    if (rules.tombstones && rules.tombstones->expireAfterS > 0)
        return {};
    for (const LimitUse& limit : limitsIn(run, totalsOf(run, {0, durationS}))) {
        const Source source = keyNamed(last, limit.key).source;
        const double bucketS = source.mitigations().bucket.sizeS;
        const double lifeS = bucketS > 0 ? bucketS : limits::longestS;
        if (limit.of == LimitUse::Of::NameSize && !source.key().timestamp && lifeS > durationS &&
            durationS / limit.share < lifeS)
            return fmt::format(" Beyond the time that was judged, one stored name of {} passes {} "
                               "after {}. Short enough time buckets would limit its size.",
                               limit.key, formatMegabytes(rules.mostMb), formatDuration(durationS / limit.share));
    }
    return {};
}

std::string reasonsFor(const Fix& fix, const Price& before, const Scenario& scenario, const Settings& from,
                       const Settings& to) {
    std::string text = kindWords(fix, to) + priceWords(fix.price, before, from, to) + replacedWords(fix, scenario);
    if (fix.safePlacements && fix.kind != Fix::Kind::Lucky)
        text += fmt::format(" Safe in {} of random placements: {}.", oddsText(*fix.safePlacements),
                            whyPlacementIsUnknown(to));
    constexpr std::array<std::string_view, 3> inOrderOfConfirmation{" Confirmed by the fluid engine only.",
                                                                    " Confirmed request by request at its peak.",
                                                                    " Confirmed request by request."};
    if (fix.kind != Fix::Kind::Waits)
        text += inOrderOfConfirmation.at(static_cast<std::size_t>(fix.confirmation));
    return (text + growthWarning(*fix.run)).substr(1);
}

} // namespace hotlab
