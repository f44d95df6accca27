#include "model/advice/fix_words.h"

#include "model/advice/luck.h"
#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/scenario/overriding_changes.h"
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

std::string bucketReadWords(const Bucket& bucket) {
    if (bucket.readWindowS == 0)
        return "covers only the current bucket";
    return fmt::format(fmt::runtime(bucket.read == BucketRead::Latest
                                        ? "goes back bucket by bucket until it has its items, for at most {}"
                                        : "fetches every bucket of the last {}"),
                       formatDuration(bucket.readWindowS));
}

/// The costs that the figures of a Price leave out.
void addOtherCosts(std::vector<std::string>& parts, const Settings& from, const Settings& to) {
    for (std::size_t family = 0; family < to.families.size(); ++family)
        if (const Bucket& bucket = to.families[family].mitigations.bucket;
            bucket.sizeS != from.families[family].mitigations.bucket.sizeS)
            parts.push_back(fmt::format("a read{} {}", forFamily(to, family, "of"), bucketReadWords(bucket)));
    for (std::size_t family = 0; family < to.families.size(); ++family)
        if (leavesDataBehind(from.families[family], to.families[family]) && !systemOf(to.cluster.kind).isAStream)
            parts.push_back(fmt::format(
                "data{} stays under its old names, so reads must also fetch those, which these figures leave out",
                forFamily(to, family, "of")));
    if (to.cluster.replicas > from.cluster.replicas)
        parts.emplace_back("a replica's answer can be stale");
    if (from.cluster.shards == 1 && to.cluster.shards > 1 && !systemOf(to.cluster.kind).isAStream)
        parts.emplace_back("the data is sharded for the first time");
    for (std::size_t index = 0; index < to.cluster.indexes.size(); ++index)
        if (const int salts = to.cluster.indexes[index].saltN; salts > from.cluster.indexes[index].saltN)
            parts.push_back(fmt::format("a query of {} fetches {} keys", indexName(to.cluster, index), salts));
    const std::vector<std::string> had = costClausesOf(from);
    for (std::string& clause : costClausesOf(to))
        if (std::ranges::count(had, clause) == 0)
            parts.push_back(std::move(clause));
    if (to.cluster.pool > from.cluster.pool)
        parts.push_back(countOf(to.cluster.pool - from.cluster.pool, "more connection", "more connections") +
                        " to each server");
    const auto dedicatedTo = [](const Source& key) { return key.key().dedicatedShards; };
    const bool keysMove = to.cluster.shards > from.cluster.shards ||
                          !std::ranges::equal(hotKeysOf(from), hotKeysOf(to), {}, dedicatedTo, dedicatedTo);
    if (keysMove && systemOf(to.cluster.kind).isAStream)
        parts.push_back(fmt::format("keys move to other {} once, which breaks the order of their writes",
                                    vocabularyOf(to.cluster.kind).shards));
}

/// How a month's bill compares with today's.
struct BillWords {
    std::string afterTheBill; // "from $12.00"
    std::string alone;        // where the bill itself is in a row; empty if it stays as it is
};

BillWords billWords(const Price& price, const Price& before) {
    const std::string usd = formatDollars(price.usdPerMonth);
    const std::string was = formatDollars(before.usdPerMonth);
    const std::string served = formatDollars(before.servedUsdPerMonth);
    if (usd == was)
        return {"as now", ""};
    if (served == was)
        return {"from " + was, fmt::format("today's design costs {} a month", was)};
    return {
        fmt::format("{} if today's design served every request", usd == served ? "the same as" : "against " + served),
        fmt::format("today's design would cost {} if it served every request",
                    usd == served ? "the same" : served + " a month")};
}

void addCostsOfChanging(std::vector<std::string>& parts, const Price& price, const Settings& from, const Settings& to) {
    if (price.usdOnce > 0)
        parts.push_back(fmt::format("about {} once, for pre-warming", formatDollars(price.usdOnce)));
    if (price.raisesQuota)
        parts.push_back(fmt::format("{} must first raise the table's quota from {} to {} units a second",
                                    vocabularyOf(to.cluster.kind).vendor, formatCount(from.cluster.quotaUnits),
                                    formatCount(to.cluster.quotaUnits)));
}

void addRefusals(std::vector<std::string>& parts, const Price& price, const Price& before, const Settings& to) {
    if (price.refusedShare > before.refusedShare)
        parts.push_back(fmt::format("at its peak, {} of a capped key's {} are refused",
                                    formatPercent(price.refusedShare), vocabularyOf(to.cluster.kind).requests));
}

bool makesQuorumsStale(const Price& price, const Price& before, const Settings& to) {
    return price.stalenessS > 0 && before.stalenessS == 0 && compilePlan(to).table().copies.needed > 1;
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
    case Fix::Kind::If:
        break;
    }
    return {};
}

/// What becomes of the scenario's own changes to the settings of a fix.
std::string replacedWords(const Fix& fix, const Scenario& scenario) {
    const Scenario fixed = withFix(scenario, fix);
    std::vector<std::string> replaced;
    std::vector<std::string> kept;
    for (const Assignment& assignment : fix.set)
        if (!changesOverriding(scenario, assignment.pointer).empty())
            (changesOverriding(fixed, assignment.pointer).empty() ? replaced : kept)
                .push_back('"' + labelWithKey(fieldAt(assignment.pointer), scenario.start) + '"');
    std::string text;
    if (!replaced.empty())
        text += fmt::format(" The fix applies from the start, and replaces the run's own changes to {}.",
                            fmt::join(replaced, " and "));
    if (!kept.empty())
        text += fmt::format(" The run's own changes to {} still happen, from the new level.", fmt::join(kept, " and "));
    if (std::ranges::count(fix.set, "/duration_s", &Assignment::pointer) > 0)
        text += fmt::format(" The run is lengthened to {}, to show the splits.",
                            formatDuration(fix.judgement.run->span.toS));
    return text;
}

} // namespace

std::string forFamily(const Settings& settings, std::size_t family, std::string_view preposition) {
    return settings.families.size() > 1 ? fmt::format(" {} {}", preposition, familyName(settings, family)) : "";
}

std::vector<std::string> saltedKeyNames(const Source& source) {
    constexpr int mostListed = 100'000;
    const Salt& salt = source.mitigations().salt;
    if (salt.n == 1 || !source.isSalted())
        return {};
    std::vector<std::string> names{source.name()};
    for (int rank = 2; !source.isHot() && rank <= std::min(salt.topKeys, mostListed); ++rank)
        names.push_back(backgroundKey(source.workload().keyPrefix, rank));
    return names;
}

std::vector<std::string> saltedKeyNames(const Family& family) {
    std::vector<std::string> names;
    for (const HotKey& key : family.workload.hotKeys)
        std::ranges::move(saltedKeyNames(Source{.at = {}, .family = &family, .hotKey = &key}),
                          std::back_inserter(names));
    std::ranges::move(saltedKeyNames(Source{.at = {}, .family = &family}), std::back_inserter(names));
    return names;
}

std::string_view warningOf(Fix::Kind kind) {
    constexpr std::array<std::string_view, 5> inOrderOfKind{"", "",
                                                            "Fails at first: ", "Refuses requests: ", "Needs luck: "};
    return inOrderOfKind.at(static_cast<std::size_t>(kind));
}

std::string listOf(const std::vector<std::string>& names) {
    if (names.size() > 2)
        return fmt::format("{} and {} other keys", names.front(), names.size() - 1);
    return fmt::format("{}", fmt::join(names, " and "));
}

std::string keysWords(const Settings& settings, std::span<const Source> sources) {
    const std::size_t family = sources.front().at.family;
    const Workload& workload = sources.front().workload();
    std::vector<std::string> names;
    for (const Source& source : sources)
        if (source.isHot())
            names.push_back(source.name());
    if (names.size() == sources.size())
        return listOf(names);
    const auto hasThePrefix = [&](const std::string& name) { return name.starts_with(workload.keyPrefix); };
    const bool isAll = std::ranges::count_if(names, hasThePrefix) ==
                       std::ranges::count_if(workload.hotKeys, hasThePrefix, &HotKey::key);
    std::erase_if(names, [&](const std::string& name) { return isAll && hasThePrefix(name); });
    const std::string rest = (isAll ? "" : "the rest of ") + familyName(settings, family);
    return names.empty() ? rest : fmt::format("{}{} and {}", listOf(names), names.size() > 1 ? "," : "", rest);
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
    std::erase(steps, ""); // salts that a flush has made needless
    if (steps.size() > 1)
        steps.back().insert(0, "and ");
    return capitalized(fmt::format("{}", fmt::join(steps, ", ")));
}

std::string priceWords(const Price& price, const Price& before, const Settings& from, const Settings& to) {
    const Vocabulary& words = vocabularyOf(to.cluster.kind);
    std::vector<std::string> parts;
    addRefusals(parts, price, before, to);
    if (price.fanOut > notableFanOut && formatCount(price.fanOut) != formatCount(before.fanOut) &&
        !systemOf(to.cluster.kind).isAStream)
        parts.push_back("a read fetches " + countOf(price.fanOut, "key", "keys"));
    if (price.stalenessS > 0 && price.stalenessS != before.stalenessS)
        parts.push_back(fmt::format("answers are up to {} stale{}", formatDuration(price.stalenessS),
                                    makesQuorumsStale(price, before, to) ? ", whatever the consistency level" : ""));
    if (price.writesAtRisk >= 0.5 && formatCount(price.writesAtRisk) != formatCount(before.writesAtRisk))
        parts.push_back(fmt::format("{} writes are only in memory, where a crash would lose them",
                                    formatCount(price.writesAtRisk)));
    if (price.losesOrder && !before.losesOrder && orderMatters(to))
        parts.emplace_back("a salted key's writes lose their order");
    addOtherCosts(parts, from, to);
    if (price.shards != before.shards)
        parts.push_back(
            fmt::format("{} {} in place of {}", formatCount(price.shards), words.servers, formatCount(before.shards)));
    if (price.isBilledByUnit) {
        parts.push_back(
            fmt::format("{} a month, {}", formatDollars(price.usdPerMonth), billWords(price, before).afterTheBill));
        addCostsOfChanging(parts, price, from, to);
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::vector<PriceRow> priceRowsOf(const Price& price) {
    const bool stale = price.stalenessS > 0;
    const bool atRisk = price.writesAtRisk > 0;
    return {{"fan_out", "Keys for one read", formatCount(price.fanOut), price.fanOut > notableFanOut},
            {"staleness", "Staleness", stale ? formatDuration(price.stalenessS) : "none", stale},
            {"at_risk", "Writes at risk", atRisk ? formatCount(price.writesAtRisk) : "none", atRisk},
            {"order", "Order of writes", price.losesOrder ? "lost" : "kept", price.losesOrder},
            price.isBilledByUnit ? PriceRow{"dollars", "Dollars a month", formatDollars(price.usdPerMonth)}
                                 : PriceRow{"shards", "Servers in all", formatCount(price.shards)}};
}

std::string priceWordsBeyondRows(const Price& price, const Price& before, const Settings& from, const Settings& to) {
    std::vector<std::string> parts;
    addRefusals(parts, price, before, to);
    if (makesQuorumsStale(price, before, to))
        parts.emplace_back("no consistency level prevents the staleness");
    addOtherCosts(parts, from, to);
    if (price.isBilledByUnit) {
        addCostsOfChanging(parts, price, from, to);
        parts.push_back(billWords(price, before).alone);
    } else if (price.shards != before.shards) {
        parts.push_back("today's design has " + countOf(before.shards, "server", "servers"));
    }
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, "; "));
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
                               "after {}.{}",
                               limit.key, formatMegabytes(rules.mostMb), formatDuration(durationS / limit.share),
                               source.legalMoves().buckets ? " Short enough time buckets would limit its size." : "");
    }
    return {};
}

std::string caveatsOf(const Fix& fix, const Scenario& scenario, const Settings& to) {
    std::string text = kindWords(fix, to) + replacedWords(fix, scenario);
    if (!fix.longForTheBill.empty())
        text += fmt::format(" A shorter {} would also do, at a higher bill.", fmt::join(fix.longForTheBill, " or "));
    if (fix.safePlacements && fix.kind != Fix::Kind::Lucky)
        text += fmt::format(" Safe in {} of random placements: {}.", oddsText(*fix.safePlacements),
                            whyPlacementIsUnknown(to));
    constexpr std::array<std::string_view, 3> inOrderOfConfirmation{" Confirmed by the fluid engine only.",
                                                                    " Confirmed request by request at its peak.",
                                                                    " Confirmed request by request."};
    if (fix.kind != Fix::Kind::Waits)
        text += inOrderOfConfirmation.at(static_cast<std::size_t>(fix.confirmation));
    return text.substr(1);
}

std::string insteadOfAFix(const Run& run) {
    const Settings& settings = run.scenario.start;
    std::vector<HotName> names = totalsOf(run, run.whole()).tally.hotNames;
    const auto sourceOf = [&](const HotName& name) {
        return *name.group < hotKeyCount(settings) ? sourceAt(settings, *name.group)
                                                   : backgroundOf(settings, name.family);
    };
    std::erase_if(names, [&](const HotName& name) { return !name.group || sourceOf(name).data() != Data::Exact; });
    if (names.empty())
        return {};
    const HotName hottest = std::ranges::max(names, {}, &HotName::load);
    const double share = healthyLoad / hottest.load;
    const std::string shorter =
        hottest.byLock ? fmt::format("a shorter transaction, of at most {}",
                                     formatDuration(share * settings.cluster.transactionMs / 1e3))
                       : fmt::format("a shorter transaction with fewer or smaller requests, down to {} of today's work",
                                     formatPercent(share));
    return fmt::format("There is no safe fix: {} holds exact data, which salts, a cache, replicas or a flush would "
                       "corrupt. People change the application "
                       "instead: {}; a queue in front of the key, whose one worker applies the requests in batches; "
                       "or, for a quantity such as "
                       "stock, a split by hand into parts that are each used up alone.",
                       sourceOf(hottest).name(), shorter);
}

} // namespace hotlab
