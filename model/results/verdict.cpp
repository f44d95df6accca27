#include "model/results/verdict.h"

#include "model/results/blame.h"
#include "model/results/incidents.h"
#include "model/results/inspect.h"
#include "model/scenario/timeline.h"
#include "model/systems/system.h"

#include <algorithm>

namespace hotlab {
namespace {

constexpr std::array<std::string_view, 10> verdictNames{"healthy",     "retry_storm", "fan_out", "hot_key",
                                                        "undersized",  "hot_shard",   "backlog", "too_large",
                                                        "writes_lost", "limited"};

/// Finds the causes that are present, and weighs each.
class CauseFinder {
public:
    CauseFinder(const Run& run, const Totals& totals)
        : run_(&run), totals_(&totals), plan_(totals.atEnd->plan.get()), blame_(blameIn(run, totals.span)),
          fails_(isPast(KeyFailing)) {
        // A name is weighed by its rate, a shard second by second; the part is never more than the whole.
        for (HotName name : totals.tally.hotNames)
            if (const Peak& peak = peakOf(name.tier, name.shard()); peak.firstPasses(healthyLoad)) {
                name.load = std::min(name.load, peak.firstLoad);
                hotNames_.push_back(std::move(name));
            }
        std::ranges::stable_sort(hotNames_, std::greater<>(), &HotName::load);
    }

    Verdict verdict() {
        if (blame_.retryStorm)
            add(VerdictKind::RetryStorm, *blame_.retryStorm, blame_.retryStorm->limitLoad.load);
        if (blame_.fanOut)
            add(VerdictKind::FanOut, *blame_.fanOut,
                totals_->gaugePeaks[blame_.fanOut->limitLoad.op ? gaugeOf(Table, Read) : meanLoadGauge].firstLoad);
        findHotKey();
        const bool isFull = findUndersized();
        findHotShard(isFull);
        findTombstones();
        findBacklog();
        if (blame_.unavailable)
            found_.push_back({{VerdictKind::Undersized, *blame_.unavailable}, blame_.refusedAsUnavailable, 0});
        findTooLarge(true);
        findFailuresWithoutHeat();
        findFragileShard();
        findTooLarge(false);
        findLostWrites();

        Verdict verdict;
        if (!found_.empty())
            std::rotate(found_.begin(), leader(), leader() + 1);
        for (Weighed& weighed : found_)
            verdict.causes.push_back(std::move(weighed.cause));
        if (const std::optional<std::size_t> key = mostRefusedKey(); key && isPast(KeyRefused))
            verdict.causes.push_back(
                {VerdictKind::Limited, causes::Limited{*key, totals_->tally.traffic[*key].sums[OfTraffic::Refused] /
                                                                 totals_->tally.seconds}});
        if (const Trace::Piece worst = worstOf(KeyFailing); fails_)
            verdict.harm = {static_cast<std::size_t>(worst.row / 2), bothOps.at(worst.row % 2), worst.value};
        verdict.kind = verdict.causes.empty() ? VerdictKind::Healthy : verdict.causes.front().kind;
        return verdict;
    }

private:
    struct Weighed {
        Cause cause;
        double failures = 0;
        double load = 0;
    };

    Trace::Piece worstOf(Signal signal) const { return run_->traces[signal].worstIn(totals_->span); }
    bool isPast(Signal signal) const { return worstOf(signal).value > Thresholds()[signal]; }

    template <typename Facts>
    void add(VerdictKind kind, Facts facts, double load) {
        found_.push_back({{kind, std::move(facts)}, fails_ ? blame_.failures[kind] : 0, load});
    }

    /// The first of those that weigh as much as any, give or take the rounding of seconds.
    std::vector<Weighed>::iterator leader() {
        constexpr double nearly = 0.98;
        const auto weight =
            std::ranges::max(found_, {}, &Weighed::failures).failures > 0 ? &Weighed::failures : &Weighed::load;
        const double most = std::ranges::max(found_, {}, weight).*weight;
        return std::ranges::find_if(found_, [&](const Weighed& cause) { return cause.*weight >= nearly * most; });
    }

    const Peak& peakOf(TierIndex tier, int shard) const { return totals_->tiers[tier][shard].peak; }

    LimitLoad limitLoadOn(TierIndex tier, int shard) const {
        const ShardTotals& its = totals_->tiers[tier][shard];
        return {tier, shard, its.heaviestOp, its.peak.firstLoad, its.peak.load, its.dimension};
    }

    void findHotKey() {
        if (hotNames_.empty())
            return;
        // Other keys share the shards, so the busiest name need not be on the hottest of them.
        const auto hottestCopy = [this](const HotName& name) {
            return *std::ranges::max_element(name.shards, {}, [&](int shard) { return peakOf(name.tier, shard).load; });
        };
        const auto onHottest = std::ranges::max_element(hotNames_, {}, [&](const HotName& name) {
            return name.tier == hotNames_.front().tier ? peakOf(name.tier, hottestCopy(name)).load : 0;
        });
        std::rotate(hotNames_.begin(), onHottest, onHottest + 1);
        const HotName& worst = hotNames_.front();
        LimitLoad limitLoad = limitLoadOn(worst.tier, hottestCopy(worst));
        limitLoad.op = worst.mostly;
        add(VerdictKind::HotKey,
            causes::HotKey{limitLoad, hotNames_,
                           plan_->table().splitAfterS > 0 && plan_->layout().placement().splitsNames() &&
                               worst.isDivisible},
            limitLoad.firstLoad);
    }

    /// Returns whether the shards are full on average.
    bool findUndersized() {
        causes::Undersized undersized;
        // Beside a hot key, the cluster is a cause only if it would be full without that key.
        const Peak& mean = totals_->gaugePeaks[meanLoadGauge];
        const bool isFull = meanLoadBeside(hotNames_, mean.firstLoad - mean.chance, plan_->table()) > healthyLoad;
        for (std::size_t gauge = 0; gauge < totals_->gaugePeaks.size(); ++gauge)
            if (gauge == meanLoadGauge ? isFull : totals_->gaugePeaks[gauge].firstPasses(fullLoad))
                undersized.limitLoads.push_back(limitLoadOf(gauge, totals_->gaugePeaks[gauge]));
        // A table's limit may bind by less than one second's count can show, or only in bursts.
        if (undersized.limitLoads.empty() && fails_ && !blame_.retryStorm &&
            blame_.failures[VerdictKind::Undersized] > 0) {
            const auto tables = std::span(totals_->gaugePeaks)
                                    .subspan(plan_->table().tableLimitOn(Write) ? firstMeterGauge : meanLoadGauge);
            const Peak& fullest = *std::ranges::max_element(tables, {}, &Peak::firstLoad);
            undersized.limitLoads.push_back(
                limitLoadOf(static_cast<std::size_t>(&fullest - totals_->gaugePeaks.data()), fullest));
        }
        if (!undersized.limitLoads.empty())
            add(VerdictKind::Undersized, undersized,
                std::ranges::max(undersized.limitLoads, {}, &LimitLoad::firstLoad).firstLoad);
        return isFull;
    }

    bool holdsHotName(TierIndex tier, int shard) const {
        return std::ranges::any_of(hotNames_, [&](const HotName& name) {
            return name.tier == tier && (name.moves || name.isOnServerOf(shard, plan_->table().leaders));
        });
    }

    /// Of the shards that share a server, and so its load, the one with the most requests.
    bool speaksForItsServer(int shard) const {
        const Leaders& leaders = plan_->table().leaders;
        const auto rank = [this](int its) { return std::pair{totals_->shards()[its].requests, -its}; };
        for (int other = 0; leaders.any() && other < std::ssize(totals_->shards()); ++other)
            if (leaders.of(other) == leaders.of(shard) && rank(other) > rank(shard))
                return false;
        return true;
    }

    void findHotShard(bool isFull) {
        // In a full cluster every shard is hot, and one is a cause of its own only if it stands out.
        const double threshold = isFull ? 2 * totals_->gaugePeaks[meanLoadGauge].firstLoad : healthyLoad;
        std::vector<LimitLoad> hot;
        for (TierIndex tier = Table; tier < totals_->tiers.size(); ++tier)
            for (int shard = 0; shard < std::ssize(totals_->tiers[tier]); ++shard)
                if (peakOf(tier, shard).firstPasses(tier == Table ? threshold : healthyLoad) &&
                    !holdsHotName(tier, shard) && (tier != Table || speaksForItsServer(shard)))
                    hot.push_back(limitLoadOn(tier, shard));
        if (hot.empty())
            return;
        causes::HotShard cause = explain(std::ranges::max(hot, {}, &LimitLoad::firstLoad));
        cause.othersHot = static_cast<int>(hot.size()) - 1;
        add(VerdictKind::HotShard, cause, cause.limitLoad.firstLoad);
    }

    causes::HotShard explain(const LimitLoad& limitLoad) const {
        using Why = causes::HotShard::Why;
        constexpr double notable = 0.12; // of the shard's load, for one name
        constexpr double together = 0.3; // and for all the names of one key
        if (limitLoad.tier != Table)
            return {limitLoad};
        const double atS = peakOf(Table, *limitLoad.shard).atS;
        ShardContents contents = keysOnShard(*run_, atS, *limitLoad.shard, limits::shards);
        std::vector<NameLoad>& names = contents.names;
        std::erase_if(names, [](const NameLoad& name) { return name.name == retriesRow; });
        if (!names.empty() && names[0].hotKey) {
            double load = 0;
            for (const NameLoad& name : names)
                load += name.hotKey == names[0].hotKey ? name.load : 0;
            const auto count = static_cast<double>(std::ranges::count(names, names[0].hotKey, &NameLoad::hotKey));
            if (count > 2 && load > together * limitLoad.firstLoad)
                return {limitLoad, Why::OneKeysNames, {sourceAt(run_->scenario.start, *names[0].hotKey).name()}, count};
        }
        const auto weighs = [&](std::size_t i) {
            return i < names.size() && names[i].load > notable * limitLoad.firstLoad;
        };
        if (weighs(1))
            return {limitLoad, Why::TwoNames, {names[0].name, names[1].name}};
        // A name's load is a frame's mean, which is no part of a peak that lasted for much less than the frame.
        constexpr double mostOfThePeak = 0.75;
        const bool isOfThePeak = contents.load > mostOfThePeak * limitLoad.load;
        if (weighs(0))
            return {limitLoad,
                    Why::OneName,
                    {names[0].name},
                    isOfThePeak ? std::min(names[0].load, limitLoad.firstLoad) : 0};
        const bool hasBuckets =
            std::ranges::any_of(settingsAt(run_->scenario, atS - 2 * instantS).families,
                                [](const Family& family) { return family.mitigations.bucket.sizeS > 0; });
        return {limitLoad, hasBuckets ? Why::MovingKeys : Why::ManyKeys};
    }

    /// They fail reads without a failure at any shard.
    void findTombstones() {
        const std::vector<NameContents>& names = totals_->fullestNames;
        const auto most = std::ranges::max_element(names, {}, &NameContents::tombstones);
        if (!plan_->contents.tombstones || most == names.end() ||
            most->tombstones <= plan_->contents.tombstones->failAbove)
            return;
        const auto key = static_cast<std::size_t>(most - names.begin());
        const Sums<OfTraffic>& sums = totals_->tally.traffic[key].sums;
        const double failures = sums(OfTraffic::Failed, Read) - sums[OfTraffic::Refused];
        if (failures > 0 || (sums(OfTraffic::Asked, Read) > 0 && run_->projectionFor(totals_->span)))
            found_.push_back({{VerdictKind::HotShard, causes::Tombstones{key}}, failures, 0});
    }

    /// A frame's mean may hide a wait, and shows nothing of a pause.
    void findBacklog() {
        const Trace::Piece wait = worstOf(BacklogWait);
        const bool isPaused =
            isPast(BacklogWait) && compilePlan(settingsAt(run_->scenario, (wait.span.fromS + wait.span.toS) / 2))
                                       .table()
                                       .limitOn(Write)
                                       .paused;
        if (isPaused || (isPast(BacklogWait) && found_.empty() && !blame_.backlog))
            add(VerdictKind::Backlog, causes::Backlog{wait.row, wait.value, isPaused}, 0);
        else if (blame_.backlog)
            add(VerdictKind::Backlog,
                causes::Backlog{blame_.backlog->shard, blame_.backlog->waitS, plan_->table().limitOn(Write).paused}, 0);
    }

    void findFragileShard() {
        if (const int shard = worstOf(Fragility).row; found_.empty() && isPast(Fragility))
            add(VerdictKind::HotShard, causes::HotShard{limitLoadOn(Table, shard), causes::HotShard::Why::Fragile},
                totals_->shards()[shard].peak.firstLoad);
    }

    /// A name that is full refuses writes without a failure at any shard. The engines model that for hot keys only.
    void findTooLarge(bool isFull) {
        const ContentRules& rules = plan_->contents;
        std::optional<std::size_t> largest;
        double mostMb = rules.mostMb;
        for (std::size_t source = 0; source < totals_->fullestNames.size(); ++source)
            if (const double megabytes = totals_->fullestNames[source].megabytes;
                megabytes > mostMb && isFull == (source < totals_->tally.hotKeys && megabytes > rules.fullMb))
                std::tie(largest, mostMb) = std::pair{source, megabytes};
        if (!largest)
            return;
        const causes::TooLarge cause{sourceAt(run_->scenario.start, *largest).name(), mostMb,
                                     isFull ? rules.fullMb : rules.mostMb, isFull};
        found_.push_back({{VerdictKind::TooLarge, cause},
                          isFull ? totals_->tally.traffic[*largest].sums(OfTraffic::Failed, Write) : 0});
    }

    void findLostWrites() {
        const double lost = totals_->tally.cluster[OfCluster::LostWrites];
        const double expired = totals_->tally.cluster[OfCluster::ExpiredWrites];
        if (lost >= halfARequest)
            found_.push_back({{VerdictKind::WritesLost, causes::WritesLost{lost - expired, expired}}, lost, 0});
    }

    /// Failures are never without a cause: a shard may be full for moments only, in a burst or by chance.
    void findFailuresWithoutHeat() {
        const bool explained =
            std::ranges::any_of(found_, [this](const Weighed& cause) { return cause.failures > blame_.unexplained; });
        if (!fails_ || explained ||
            std::ranges::count(found_, VerdictKind::HotShard, [](const Weighed& its) { return its.cause.kind; }) > 0)
            return;
        LimitLoad limitLoad = limitLoadOn(Table, 0);
        const auto harmAt = [this](TierIndex tier, int shard) {
            return std::pair{totals_->tiers[tier][shard].failed, peakOf(tier, shard).load};
        };
        for (TierIndex tier = Table; tier < totals_->tiers.size(); ++tier)
            for (int shard = 0; shard < std::ssize(totals_->tiers[tier]); ++shard)
                if (harmAt(tier, shard) > harmAt(limitLoad.tier, *limitLoad.shard))
                    limitLoad = limitLoadOn(tier, shard);
        // Requests that fail at their last attempt may do so after their cause has gone.
        const double failures = found_.empty() ? 1 : blame_.unexplained;
        if (failures > 0)
            found_.push_back({{VerdictKind::HotShard, explainMoments(limitLoad)}, failures, limitLoad.firstLoad});
    }

    causes::HotShard explainMoments(const LimitLoad& limitLoad) const {
        constexpr double largeShare = 0.05; // of a second's allowance
        causes::HotShard cause{limitLoad, causes::HotShard::Why::Moments};

        double largest = plan_->table().rule() == Discipline::TokenBucket ? largeShare : never;
        for (std::size_t key = 0; key < plan_->operations.size(); ++key)
            for (const Op op : bothOps)
                if (const double share = plan_->loadOfARequest(key, op);
                    share > largest && totals_->tally.traffic[key].sums(OfTraffic::Failed, op) > 0) {
                    largest = share;
                    cause = {limitLoad,
                             causes::HotShard::Why::LargeRequests,
                             {key < totals_->tally.hotKeys ? sourceAt(run_->scenario.start, key).name()
                                                           : "the background keys"},
                             plan_->chargeOf(key, op).bytes};
                }
        return cause;
    }

    std::optional<std::size_t> mostRefusedKey() const {
        std::optional<std::size_t> most;
        double mostRefused = 0;
        for (std::size_t key = 0; key < totals_->tally.hotKeys; ++key) {
            const double refused = totals_->tally.traffic[key].sums[OfTraffic::Refused];
            if (refused > mostRefused)
                std::tie(most, mostRefused) = std::pair{key, refused};
        }
        return most;
    }

    const Run* run_;
    const Totals* totals_;
    const Plan* plan_;
    Blame blame_;
    bool fails_;
    std::vector<HotName> hotNames_;
    std::vector<Weighed> found_;
};

} // namespace

Verdict verdictOn(const Run& run, const Totals& totals) {
    const Span span = totals.span;
    // Counts may show a load that is high beyond chance at another moment than the rates did. That is worth saying of a
    // part of an events run, but is no incident of the whole.
    const bool isPart = span.fromS > run.span.fromS + instantS || span.toS < run.span.toS - instantS;
    const bool describesCounts = run.engine == Engine::Events && (isPart || hasIncident(run, span));
    Verdict verdict = describesCounts || hasOwnIncident(run, span) ? CauseFinder(run, totals).verdict() : Verdict();
    const auto verdictOf = [&](const Run& other) {
        const Span shared{std::max(span.fromS, other.whole().fromS), std::min(span.toS, other.whole().toS)};
        const Totals its = totalsOf(other, shared);
        return CauseFinder(other, its).verdict();
    };
    // A short span may count too few requests to single out the key that the rates show.
    if (run.fluid && verdict.kind == VerdictKind::HotShard &&
        std::ranges::count(verdict.causes, VerdictKind::HotKey, &Cause::kind) == 0)
        if (Verdict ofRates = verdictOf(*run.fluid); ofRates.kind == VerdictKind::HotKey)
            std::tie(verdict.kind, verdict.causes.front()) = std::pair(ofRates.kind, ofRates.causes.front());
    const auto defer = [&](const Run& other, const Thresholds& thresholds) {
        if (!verdict.isWell() || !hasOwnIncident(other, span, thresholds))
            return;
        if (Verdict found = verdictOf(other); found.kind != VerdictKind::Healthy)
            verdict = std::move(found);
    };
    if (run.fluid) {
        // Failures and backlogs come at other moments under the two engines, so a part keeps to its own.
        Thresholds ofRates;
        for (const Signal signal : {KeyFailing, BacklogWait, LostSoFar, ExpiredSoFar})
            ofRates[signal] = isPart ? never : ofRates[signal];
        defer(*run.fluid, ofRates);
    }
    for (const auto& stretch : run.failingStretches)
        defer(*stretch, {});
    return verdict;
}

std::string_view nameOf(VerdictKind kind) {
    return verdictNames.at(static_cast<std::size_t>(kind));
}

std::optional<VerdictKind> verdictNamed(std::string_view name) {
    const auto found = std::ranges::find(verdictNames, name);
    return found == verdictNames.end() ? std::nullopt
                                       : std::optional(static_cast<VerdictKind>(found - verdictNames.begin()));
}

} // namespace hotlab
