#include "model/review/checklist.h"

#include "model/advice/fix_words.h"
#include "model/advice/luck.h"
#include "model/base/zipf.h"
#include "model/review/key_sets.h"
#include "model/run/health.h"
#include "model/scenario/edits.h"
#include "model/wording/captions.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

constexpr double slowFillMs = 1000;

std::vector<PeakMoment> momentsOfDesign(const Design& design) {
    return peakMomentsOf(*design.run, trafficPeaksOf(design.scenario()));
}

/// Every answer rests on the verdict of the whole run, so that the two cannot disagree.
class Checker {
public:
    Checker(const Review& review, const Checkpoint& checkpoint)
        : review_(&review), checkpoint_(&checkpoint), report_(&review.proposed().report),
          moments_(momentsOfDesign(review.proposed())), settings_(&moments_.front().settings),
          words_(&vocabularyOf(settings_->cluster.kind)), passes_(review.proposed().passes) {}

    std::vector<CheckedPoint> points() const {
        std::vector<CheckedPoint> all;
        const auto add = [&](std::string question, FindingAndAnswer said) {
            all.push_back({std::move(question), said.first, std::move(said.second)});
        };
        for (const KeySet& keys : keySetsOf(review_->from, review_->to))
            if (keys.is != Treatment() || keys.readsOldNames())
                add(fmt::format("Does the data of {} stay right?", keys.name), staysRight(keys));
        add("Is every request served?", served());
        add("Is the key rising, as a timestamp does?", rising());
        add("Is the traffic skewed?", skewed());
        add("Is N enough?", enoughSalts());
        add("Is a stampede prevented?", stampede());
        add("Is the fan-out acceptable?", fanOut());
        add("Does the platform already absorb it?", absorbed());
        return all;
    }

private:
    using FindingAndAnswer = std::pair<Finding, std::string>;

    static Finding fineIf(bool holds) { return holds ? Finding::Fine : Finding::Open; }

    std::string hottest(const Report& report) const {
        return fmt::format("the {}hottest {} peaks at {}", report.worst.load > report.load.peak ? "index's " : "",
                           words_->shard, formatPercent(report.worst.load));
    }

    /// Runs each of the proposed design's peak moments, after this edit to its settings.
    std::vector<Probe> probes(const std::function<void(Settings&)>& edit) const {
        std::vector<Probe> all;
        all.reserve(moments_.size());
        for (PeakMoment moment : moments_) {
            edit(moment.settings);
            all.push_back(probeOf(moment.settings, moment.atS, *checkpoint_));
        }
        return all;
    }

    FindingAndAnswer staysRight(const KeySet& keys) const {
        const Treatment& is = keys.is;
        const LegalMoves& moves = legalMovesOf(keys.data);
        for (const std::string_view breaks : {keys.saltsBreak, keys.bucketsBreak})
            if (!breaks.empty())
                return {Finding::Open, fmt::format("No: {}.", breaks)};
        const auto isUnknown = [&](const Source& source) {
            return sourceAt(review_->from, source.number).data() == Data::Unknown;
        };
        if (keys.data == Data::Unknown)
            return {Finding::Open, "Only if a stale answer does no harm. The scenario does not say what the data is."};
        if (std::ranges::any_of(keys.sources, isUnknown))
            return {Finding::Open, fmt::format("Only if it is {}, which the scenario does not say.", moves.noun)};
        if (keys.readsOldNames() && !keys.isAStream)
            return {Finding::Open, "Only if reads keep the names that it had before, as the code below does. Their "
                                   "load is not in the figures."};
        std::vector<std::string_view> reasons;
        if (is.isSalted())
            reasons.push_back(is.hasCopies() ? "every copy gets every write" : moves.saltsKeep);
        if (is.hasBuckets())
            reasons.emplace_back(keys.data == Data::Counter
                                     ? "with buckets it counts only the read window, and no longer the total"
                                     : "an entry stays in the bucket of its time");
        if (is.isMerged())
            reasons.emplace_back(keys.data == Data::Counter ? "increments can be added in any order"
                                                            : "only its last value matters");
        if (is.isCached())
            reasons.emplace_back("the cache never changes what is stored");
        return {Finding::Fine, fmt::format("Yes. It is {}: {}.", moves.noun, fmt::join(reasons, "; "))};
    }

    FindingAndAnswer served() const {
        if (report_->verdict.kind == VerdictKind::Healthy) {
            const bool lasts = growthWarning(*review_->proposed().run).empty();
            return {fineIf(lasts), lasts ? "Yes." : "Only until a stored name grows too large."};
        }
        const Verdict& verdict = report_->verdict;
        const bool fails =
            verdict.harm || verdict.lists(VerdictKind::WritesLost) || verdict.lists(VerdictKind::Limited);
        return {Finding::Open, (fails ? "No." : "For now, but the run is not healthy.") +
                                   (review_->after ? " " + verdictHeadline(*report_) : "")};
    }

    FindingAndAnswer rising() const {
        const std::vector<Source> keys = hotKeysOf(*settings_);
        const auto stamped = std::ranges::find_if(keys, [](const Source& key) { return key.key().timestamp; });
        std::vector<std::string> logs;
        for (const Source& key : keys)
            if (key.perS()[Write] > 0 && key.data() == Data::Log)
                logs.push_back(key.name());
        const Finding finding = fineIf(passes_);
        if (stamped != keys.end())
            return {finding, fmt::format("Yes: {} is a timestamp, so all its writes go to its newest value, and a "
                                         "split cannot spread them.",
                                         stamped->name())};
        for (const Tier& tier : report_->plan->tiers)
            if (tier.keys.stepS != never)
                return {finding,
                        fmt::format("Yes: {}'s key is the time, so all its writes go to the newest value.", tier.name)};
        if (report_->plan->layout().placement().splitsNames() && !logs.empty())
            return {finding,
                    fmt::format("Yes, the sort key of {} does, as in any log, so a split cannot spread the writes.",
                                listOf(logs))};
        return {Finding::Fine, "No. The scenario marks no key as a timestamp."};
    }

    FindingAndAnswer skewed() const {
        const Settings worst = momentsOfDesign(review_->before).front().settings;
        double allPerS = 0;
        std::pair<double, std::string> busiest;
        for (const Source& source : sourcesOf(worst)) {
            const double share = source.isHot() ? 1 : Zipf(source.workload().keys, source.workload().skew).shareOf(1);
            allPerS += source.allPerS();
            busiest = std::max(busiest, {source.allPerS() * share, source.name()});
        }
        if (allPerS == 0)
            return {Finding::DoesNotApply, "There is no traffic."};
        const auto isLopsided = [](const Report& report) {
            return report.verdict.lists(VerdictKind::HotKey) || report.verdict.lists(VerdictKind::HotShard);
        };
        const Report& before = review_->before.report;
        const double mean = gaugePeaksOf(review_->before.run->frames)[meanLoadGauge].load;
        return {fineIf(!isLopsided(*report_)),
                fmt::format(
                    "{} At the worst moment the busiest key, {}, gets {} of all requests, and the mean {} peaks at {}.",
                    isLopsided(before) || before.worst.load > 1.5 * mean ? "Yes." : "The load is even.", busiest.second,
                    formatPercent(busiest.first / allPerS), words_->shard, formatPercent(mean))};
    }

    FindingAndAnswer enoughSalts() const {
        const bool hotName = report_->verdict.lists(VerdictKind::HotKey);
        std::vector<std::string> salts;
        for (const Family& family : settings_->families)
            if (!saltedKeyNames(family).empty())
                salts.push_back(fmt::format("N = {} on {}", family.mitigations.salt.n, saltedKeysOf(family)));
        for (const Tier& tier : report_->plan->tiers)
            if (tier.keys.salts > 1)
                salts.push_back(fmt::format("{} salts on {}'s key", tier.keys.salts, tier.name));
        if (salts.empty())
            return hotName
                       ? FindingAndAnswer{Finding::Open, "Nothing is salted, and one key alone overloads its " +
                                                             std::string(words_->shard) + "."}
                       : FindingAndAnswer{Finding::DoesNotApply, "Nothing is salted, and no single key is too hot."};
        const std::string with = fmt::format("With {}, {}.", fmt::join(salts, " and "), hottest(*report_));
        if (!passes_)
            return {Finding::Open, fmt::format("{} {}", hotName ? "No." : "Not by itself.", with)};
        if (review_->fix) // whose odds are given with it
            return review_->fix->kind == Fix::Kind::Lucky ? FindingAndAnswer{Finding::Open, "Only by luck."}
                                                          : FindingAndAnswer{Finding::Fine, "Yes."};
        const std::optional<double> safe = safeShareOfPlacements(probes([](Settings&) {}), Odds::Exact);
        if (!safe)
            return {Finding::Fine, "Yes. " + with + " That does not depend on which keys happen to land together."};
        if (*safe >= safeEnoughFor(*settings_))
            return {Finding::Fine,
                    fmt::format("Yes. {} It is safe in {} of random placements.", with, oddsText(*safe))};
        return {Finding::Open,
                fmt::format("Only by luck. {} But {}, and the design is safe in only {} of random placements.", with,
                            whyPlacementIsUnknown(*settings_), oddsText(*safe))};
    }

    /// Of the family that leaves the most open.
    FindingAndAnswer stampede() const {
        FindingAndAnswer worst{Finding::DoesNotApply, "There is no cache."};
        for (std::size_t family = 0; family < settings_->families.size() && worst.first != Finding::Open; ++family)
            worst = stampedeIn(family).value_or(worst);
        return worst;
    }

    std::optional<FindingAndAnswer> stampedeIn(std::size_t family) const {
        const auto cached = std::ranges::find_if(moments_, [family](const PeakMoment& moment) {
            return moment.settings.families[family].mitigations.cache.ttlS > 0;
        });
        const Settings last = governingSettings(review_->proposed().scenario(), settings_->durationS);
        const Settings& settings = cached == moments_.end() ? last : cached->settings;
        Cache slow = settings.families[family].mitigations.cache;
        if (std::ranges::none_of(sourcesOf(settings, family), &Source::isCached))
            return std::nullopt;
        if (slow.refill == Refill::SingleFlight)
            return {{Finding::Fine, "Yes. One reader in each cache refills it, and the others wait."}};
        slow.refillMs = std::max(slow.refillMs, slowFillMs);
        double load = 0;
        for (const Probe& probe : probes([&](Settings& its) { its.families[family].mitigations.cache = slow; }))
            load = std::max(load, limitsIn(*probe.run, probe.totals).front().share);
        const Field refill = fieldAt("/mitigations/cache/refill").movedTo({family});
        const std::string trial =
            fmt::format("The cache's refill{} is \"{}\". If one refill takes {}, the hottest {} peaks at {}.",
                        forFamily(settings, family), refill.textIn(settings), formatDuration(slow.refillMs / 1000),
                        words_->shard, formatPercent(load));
        if (load <= healthyLoad)
            return {{Finding::Fine, "Yes. " + trial}};
        return {{Finding::Open, fmt::format("{} {} Single flight lets one reader refill while the others wait.",
                                            passes_ ? "Only while refills are quick." : "No.", trial)}};
    }

    FindingAndAnswer fanOut() const {
        const double keys = review_->proposed().price.fanOut;
        if (keys < 1.05 || systemOf(settings_->cluster.kind).isAStream)
            return {Finding::DoesNotApply, "No read of the table fetches several keys."};
        const double most = review_->bounds.fanOut.value_or(usualMostFanOut);
        const bool fills = report_->verdict.lists(VerdictKind::FanOut);
        const bool isFine = keys <= most * 1.001 && !fills;
        return {fineIf(isFine),
                fmt::format("{} The widest read is {} {} of {} keys. On average {} reads a second become {} at "
                            "the store{}, and their p99 is {}.",
                            isFine ? "Yes." : "No.", keys <= most * 1.001 ? "within" : "past",
                            review_->bounds.fanOut ? "your bound" : "a rule of thumb", formatCount(most),
                            formatCount(report_->reads.perS), formatCount(report_->store.readsPerS),
                            fills ? ", which overloads the store" : "", formatDuration(report_->reads.p99Ms / 1000))};
    }

    /// Answers for the scenario before the change. The box stays empty only if the proposed design is not healthy
    /// either.
    FindingAndAnswer absorbed() const {
        const Design& before = review_->before;
        if (before.report.verdict.isWell())
            return {Finding::Fine, "There is no overload to absorb."};
        const Finding finding = fineIf(passes_);

        const std::vector<Peak> gauges = gaugePeaksOf(before.run->frames);
        const double tableLoad =
            std::max(gauges[gaugeOf(Table, Read)].firstLoad, gauges[gaugeOf(Table, Write)].firstLoad);
        const bool fails = before.report.verdict.harm.has_value();
        const std::string_view bank = before.report.plan->table().overallLimit().bank;
        if (!bank.empty() && tableLoad > fullLoad && !fails)
            return {finding, fmt::format("Only for now. Once the {} is spent, up to {} of requests are throttled.",
                                         bank, formatPercent(1 - 1 / tableLoad))};

        const Settings worst = momentsOfDesign(before).front().settings;
        if (const std::optional<double> waitS = splitWaitOf(worst, *checkpoint_); waitS > 0)
            return {finding, fmt::format("Too late. If the traffic lasted, the platform would catch up after about {}.",
                                         formatDuration(*waitS))};
        return {finding, splitsForHeat(worst) ? "No. Splitting does not help."
                                              : "No. This system does not move load by itself."};
    }

    const Review* review_;
    const Checkpoint* checkpoint_;
    const Report* report_; // of the proposed design, as are the next two
    std::vector<PeakMoment> moments_;
    const Settings* settings_;
    const Vocabulary* words_;
    bool passes_;
};

} // namespace

std::vector<CheckedPoint> checklistOf(const Review& review, const Checkpoint& checkpoint) {
    return Checker(review, checkpoint).points();
}

} // namespace hotlab
