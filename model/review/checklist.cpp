#include "model/review/checklist.h"

#include "model/advice/fix_words.h"
#include "model/advice/luck.h"
#include "model/base/zipf.h"
#include "model/wording/captions.h"
#include "model/wording/measures.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

constexpr double usualMostFanOut = 100; // what one BatchGetItem takes
constexpr double slowFillMs = 1000;

class Checker {
public:
    Checker(const Review& review, const Checkpoint& checkpoint)
        : review_(&review), checkpoint_(&checkpoint), settled_(&review.proposed().settled),
          settings_(&settled_->settings()), words_(&vocabularyOf(settings_->cluster.kind)) {}

    std::vector<CheckedPoint> points() const {
        const auto point = [](const char* question, Said said) {
            return CheckedPoint{question, said.first, std::move(said.second)};
        };
        return {
            point("Is the key rising?", rising()),         point("Is the traffic skewed?", skewed()),
            point("Is N enough?", enoughSalts()),          point("Is a stampede prevented?", stampede()),
            point("Is the fan-out acceptable?", fanOut()), point("Does the platform already absorb it?", absorbed())};
    }

private:
    using Said = std::pair<Finding, std::string>;

    static Finding fineIf(bool holds) { return holds ? Finding::Fine : Finding::Open; }

    std::string hottest(const Settled& settled) const {
        const Report& report = settled.report;
        if (report.dynamodb.indexLoad > report.load.peak)
            return "the index's hottest partition is at " + formatPercent(report.dynamodb.indexLoad);
        return fmt::format("the hottest {} is at {}", words_->shard, formatPercent(report.load.peak));
    }

    Said rising() const {
        const Workload& workload = settings_->workload;
        const auto stamped = std::ranges::find_if(workload.hotKeys, &HotKey::timestamp);
        const auto log = std::ranges::find_if(workload.hotKeys, [&](const HotKey& key) {
            return key.writesPerS > 0 && workload.dataOf(key) == Data::Log;
        });
        const Finding finding = fineIf(settled_->healthy());
        if (stamped != workload.hotKeys.end())
            return {finding, fmt::format("Yes: {} is a timestamp, so all its writes go to the newest name, and a split "
                                         "cannot part them. As proposed, {}.",
                                         stamped->key, hottest(*settled_))};
        if (const Tier* index = settled_->report.plan->index(); index && index->keys.stepS != never)
            return {finding, "Yes: the global index's key is the time, so all its writes go to the newest value."};
        if (settled_->report.plan->layout().placement().splitsNames() && log != workload.hotKeys.end())
            return {finding, fmt::format("Its sort key is: {} is a log, so a split cannot part the writes to one name. "
                                         "As proposed, {}.",
                                         log->key, hottest(*settled_))};
        return {Finding::Fine, "No key of the scenario is marked as a timestamp."};
    }

    Said skewed() const {
        const Workload& workload = settings_->workload;
        double allPerS = workload.readsPerS + workload.writesPerS;
        std::pair busiest{allPerS * Zipf(workload.keys, workload.skew).shareOf(1), backgroundKey(1)};
        for (const HotKey& key : workload.hotKeys) {
            allPerS += key.readsPerS + key.writesPerS;
            busiest = std::max(busiest, {key.readsPerS + key.writesPerS, key.key});
        }
        if (allPerS == 0)
            return {Finding::DoesNotApply, "There is no traffic."};
        const auto spread = [&](const Settled& settled) {
            return fmt::format("{} and the mean at {}", hottest(settled), formatPercent(settled.report.load.mean));
        };
        const Report& before = review_->before.settled.report;
        const Verdict& verdict = settled_->report.verdict;
        const bool uneven = std::max(before.load.peak, before.dynamodb.indexLoad) > 1.5 * before.load.mean;
        return {fineIf(!verdict.lists(VerdictKind::HotKey) && !verdict.lists(VerdictKind::HotShard)),
                fmt::format("{} The busiest key, {}, gets {} of all requests; {}.{}",
                            uneven ? "Yes." : "The load is even.", busiest.second,
                            formatPercent(busiest.first / allPerS), spread(review_->before.settled),
                            review_->after ? " After the change, " + spread(*settled_) + "." : "")};
    }

    Said enoughSalts() const {
        const Salt& salt = settings_->mitigations.salt;
        const bool hotName = settled_->report.verdict.lists(VerdictKind::HotKey);
        const bool unsalted = salt.n == 1 || !whyNoEffect(fieldAt("/mitigations/salt/n"), *settings_).empty();
        if (const GlobalIndex& index = settings_->cluster.index;
            unsalted && settled_->report.plan->index() && index.saltN > 1) {
            const std::string wait = settled_->healthy() ? untilSplits(*settings_, *checkpoint_) : "";
            return {fineIf(settled_->healthy() && wait.empty()),
                    fmt::format("{} With {} salts on the index's key, {}.{}", settled_->healthy() ? "Yes." : "No.",
                                index.saltN, hottest(*settled_), wait)};
        }
        if (unsalted)
            return hotName ? Said{Finding::Open, "Nothing is salted, and one name alone overloads its " +
                                                     std::string(words_->shard) + "."}
                           : Said{Finding::DoesNotApply, "Nothing is salted, and no single name is too hot."};
        const std::string with =
            fmt::format("With N = {} on {}, {}.", salt.n, saltedKeysOf(*settings_), hottest(*settled_));
        if (!settled_->healthy())
            return {Finding::Open,
                    fmt::format("{} {} {}", hotName ? "No." : "Not by itself.", with, verdictText(settled_->report))};
        const std::string_view unknown = whyPlacementIsUnknown(*settings_);
        if (unknown.empty())
            return {Finding::Fine, "Yes. " + with + " The names land where the real system puts them."};
        if (splitsForHeat(*settings_) && !review_->safePlacements) {
            const std::string wait = untilSplits(*settings_, *checkpoint_);
            return {fineIf(wait.empty()),
                    fmt::format("Yes, once splits have parted any salts that collide. {}{}", with, wait)};
        }
        const double safe =
            review_->safePlacements
                ? *review_->safePlacements
                : safeShareOfPlacements(*settled_, settled_->totals.atEnd->layout().placement().shardCount());
        if (safe >= safeEnough)
            return {Finding::Fine, fmt::format("Yes. {} Nothing fails in at least {} of random placements.", with,
                                               formatPercent(safeEnough))};
        return {Finding::Open,
                fmt::format("Only by luck. {} But {}, and requests fail in over {} of random placements.", with,
                            unknown, formatPercent(1 - safeEnough))};
    }

    Said stampede() const {
        const Cache& cache = settings_->mitigations.cache;
        if (cache.ttlS == 0)
            return {Finding::DoesNotApply, "There is no cache."};
        const Field refill = fieldAt("/mitigations/cache/refill");
        Settings slow = *settings_;
        slow.mitigations.cache.refillMs = std::max(cache.refillMs, slowFillMs);
        const Settled tried = settle(slow, *checkpoint_);
        const std::string trial =
            fmt::format("The refill is \"{}\"; when a fill takes {}, {}.", refill.setting->format(refill.get(slow)),
                        formatDuration(slow.mitigations.cache.refillMs / 1000), hottest(tried));
        if (tried.healthy())
            return {Finding::Fine, "Yes. " + trial};
        if (cache.refill == Refill::SingleFlight)
            return {Finding::Fine, "Yes: one reader in each cache refills it, so the load has another cause. " + trial};
        return {Finding::Open, fmt::format("{} {} Single flight lets one reader refill while the others wait.",
                                           settled_->healthy() ? "Only while fills are quick." : "No.", trial)};
    }

    Said fanOut() const {
        const double keys = review_->proposed().price.fanOut;
        if (keys < 1.05)
            return {Finding::DoesNotApply, "A read asks one key."};
        const Report& now = settled_->report;
        const double most = review_->bounds.fanOut.value_or(usualMostFanOut);
        const bool within = keys <= most * 1.001;
        const bool fills = now.verdict.lists(VerdictKind::FanOut);
        return {
            fineIf(within && !fills),
            fmt::format("{} A read asks up to {} keys, against {} of {}. {} reads a second become {} at the store{}, "
                        "and their p99 is {}.",
                        within && !fills ? "Yes." : "No.", formatCount(keys),
                        review_->bounds.fanOut ? "your bound" : "a rule of thumb", formatCount(most),
                        formatCount(now.reads.perS), formatCount(now.store.readsPerS),
                        fills ? ", which is undersized" : "", formatDuration(now.reads.p99Ms / 1000))};
    }

    /// Of the scenario before the change. It stays open only where nothing else deals with the heat.
    Said absorbed() const {
        const Design& before = review_->before;
        const Settings& settings = before.settled.settings();
        if (before.settled.healthy()) {
            const std::string wait = untilSplits(settings, *checkpoint_);
            return wait.empty() ? Said{Finding::Fine, "It has no need to: " + hottest(before.settled) + "."}
                                : Said{Finding::Open, "Yes, in time." + wait};
        }
        const Finding finding = fineIf(settled_->healthy());
        const double failed = worstFailedShare(before.settled.report);
        if (before.asRun.plan->table().hasBank() && failed >= healthyFailedShare &&
            worstFailedShare(before.asRun) < healthyFailedShare)
            return {finding,
                    fmt::format("Only for now. Once the burst bank is spent, up to {} of requests are throttled.",
                                formatPercent(failed))};
        const std::string remains =
            hottest(before.settled) +
            (failed >= healthyFailedShare ? fmt::format(", and up to {} of requests fail", formatPercent(failed)) : "");
        return {finding,
                fmt::format("No. {} {}.{}",
                            splitsForHeat(settings) ? "With every split done," : "Nothing here moves load by itself:",
                            remains, review_->after ? " So the change is needed." : "")};
    }

    const Review* review_;
    const Checkpoint* checkpoint_;
    const Settled* settled_;
    const Settings* settings_;
    const Vocabulary* words_;
};

} // namespace

std::vector<CheckedPoint> checklistOf(const Review& review, const Checkpoint& checkpoint) {
    return Checker(review, checkpoint).points();
}

} // namespace hotlab
