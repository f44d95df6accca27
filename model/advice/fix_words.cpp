#include "model/advice/fix_words.h"

#include "model/advice/luck.h"
#include "model/base/limits.h"
#include "model/wording/measures.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

std::string priceWords(const Price& price, const Price& before, const Vocabulary& words) {
    std::vector<std::string> parts;
    if (price.fanOut > 1.05)
        parts.push_back("a read asks " + countOf(price.fanOut, "key", "keys"));
    if (price.stalenessS > 0)
        parts.push_back(fmt::format("answers are up to {} stale", formatDuration(price.stalenessS)));
    if (price.writesAtRisk >= 0.5)
        parts.push_back(fmt::format("{} writes are only in memory", formatCount(price.writesAtRisk)));
    if (price.losesOrder)
        parts.emplace_back("a salted key's writes lose their order");
    if (price.shards != before.shards)
        parts.push_back(
            fmt::format("{} {} in place of {}", formatCount(price.shards), words.servers, formatCount(before.shards)));
    if (price.isBilledByUnit)
        parts.push_back(fmt::format(
            "{} a month, {}", formatDollars(price.usdPerMonth),
            price.usdPerMonth == before.usdPerMonth ? "as now" : "from " + formatDollars(before.usdPerMonth)));
    return parts.empty() ? " It has no price." : fmt::format(" Price: {}.", fmt::join(parts, "; "));
}

/// The partitions with which nothing is throttled from the start in most placements; 0 if the limit is too few.
int partitionsWithoutWaiting(const Settings& settings, const Checkpoint& checkpoint) {
    const Settings roomy = withoutRetries(withoutSplits(settings));
    const Settled settled = settle(roomy, checkpoint);
    for (int partitions = 4; partitions <= limits::shards; partitions *= 2)
        if (safeShareOfPlacements(settled, partitions) >= safeEnough)
            return partitions;
    return 0;
}

/// Fewer, heavier salts need far more partitions to miss each other, so a larger N is named too where it needs less.
std::string preWarming(const Settings& settings, const Checkpoint& checkpoint) {
    const auto unitsOf = [&](int partitions) {
        return formatCount(partitions * systemOf(settings.cluster.kind).warmUnitsForAShard);
    };
    const int needed = partitionsWithoutWaiting(settings, checkpoint);
    if (needed > 0 && needed <= Planner(settings).plan()->layout().shardCount())
        return {};
    std::string text =
        needed > 0
            ? fmt::format(" Pre-warming to {} write units a second would avoid that in 95% of placements",
                          unitsOf(needed))
            : fmt::format(" No pre-warming up to {} partitions would reliably avoid that", formatCount(limits::shards));
    Settings more = settings;
    Salt& salt = more.mitigations.salt;
    const auto salted = static_cast<double>(std::ssize(settings.workload.hotKeys) + salt.topKeys);
    int fewest = needed > 0 ? needed : 2 * limits::shards;
    std::string alternative;
    for (salt.n *= 2; salt.n > 2 && salt.n <= std::min(8192, 8 * settings.mitigations.salt.n) &&
                      salt.n * salted <= limits::saltedNames;
         salt.n *= 2)
        if (const int partitions = partitionsWithoutWaiting(more, checkpoint); partitions > 0 && partitions < fewest) {
            fewest = partitions;
            alternative = fmt::format("; with N = {}, pre-warming to {} would", salt.n, unitsOf(partitions));
        }
    return text + alternative + ".";
}

std::string placementWords(const Trial& trial) {
    const std::string_view why = whyPlacementIsUnknown(trial.settings);
    if (why.empty())
        return {};
    if (trial.safePlacements)
        return fmt::format(" Nothing fails in {} of random placements, which matters because {}.",
                           *trial.safePlacements == 1 ? "over 99%" : formatPercent(*trial.safePlacements), why);
    return " This holds in any placement, since splits part names that collide.";
}

} // namespace

Price priceOf(const Settled& settled) {
    const Report& report = settled.report;
    Price price{report.store.widestFanOut, report.cache.stalenessS,         report.flush.unflushedWrites,
                !report.store.keepsOrder,  report.plan->tariff.has_value(), report.dynamodb.bill.usd};
    if (!report.plan->tariff) {
        price.shards = report.plan->table().servers() * report.plan->table().copies.readReplicas;
    }
    return price;
}

std::string untilSplits(const Settings& settings, const Checkpoint& checkpoint) {
    if (!splitsForHeat(settings) && !scalesItself(settings))
        return {};
    const Transition transition = transitionOf(settings, checkpoint);
    if (transition.lastsS == 0)
        return {};
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    if (scalesItself(settings))
        return fmt::format(" From its starting capacity, auto scaling takes about {} to catch up; until then up to {} "
                           "of requests are {}.",
                           formatDuration(transition.lastsS), formatPercent(transition.worstFailedShare),
                           words.failing);
    return fmt::format(" Until splits have spread the load, for about {}, up to {} of requests are {}.{}",
                       formatDuration(transition.lastsS), formatPercent(transition.worstFailedShare), words.failing,
                       systemOf(settings.cluster.kind).warmUnitsForAShard > 0 && !compilePlan(settings).index()
                           ? preWarming(settings, checkpoint)
                           : "");
}

Fix fixFrom(const Pulls& pulls, const Trial& trial, const Settings& before, const Price& priceBefore) {
    Fix fix{.set = {},
            .title = {},
            .text = {},
            .price = priceOf(*trial.settled),
            .report = trial.settled->report,
            .safePlacements = trial.safePlacements};
    for (const Field& field : fieldsOf(before))
        if (Value value = field.get(trial.settings); value != field.get(before))
            fix.set.push_back({field.pointer(), std::move(value)});
    std::ranges::sort(fix.set, {}, &Assignment::pointer);
    std::vector<std::string> steps;
    for (const Pull& pull : pulls)
        steps.push_back(pull.lever->words(trial.settings));
    if (const auto cache = std::ranges::find(pulls, Family::Cache, [](const Pull& pull) { return pull.lever->family; });
        cache != pulls.end() && pulls.front().lever->family == Family::Salt && fix.price.fanOut > 1.05)
        steps[cache - pulls.begin()] += " to spare them the fan-out";
    fix.title = capitalized(fmt::format("{}", fmt::join(steps, ", and ")));
    fix.text =
        fix.title + "." + priceWords(fix.price, priceBefore, vocabularyOf(before.cluster.kind)) + placementWords(trial);
    return fix;
}

} // namespace hotlab
