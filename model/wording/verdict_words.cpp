#include "model/wording/verdict_words.h"

#include "model/run/health.h"
#include "model/wording/figure.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab {
namespace {

/// Retries are worth a word once they add this much.
constexpr double notableRetries = 1.05;

class Sentences {
public:
    explicit Sentences(const Report& report) : report_(&report), words_(&vocabularyOf(report.system)) {}

    std::string operator()(const causes::RetryStorm& storm) const {
        return fmt::format("Retries keep {} at {} of {}. First attempts alone would fit, at {}.",
                           subject(storm.limitLoad), formatPercent(storm.limitLoad.load), limit(storm.limitLoad),
                           formatPercent(storm.limitLoad.firstLoad));
    }

    std::string operator()(const causes::FanOut& fan) const {
        return fmt::format(
            "Each read fetches {} keys, which takes {} to {}. With one key for each read, the load would be {}.",
            formatCount(fan.names), subject(fan.limitLoad), load(fan.limitLoad), formatPercent(fan.loadWithOneName));
    }

    std::string operator()(const causes::HotKey& hot) const {
        const HotName& worst = hot.names.front();
        const std::string alone = formatPercent(worst.load);
        if (worst.byLock)
            return fmt::format(
                "Writes to {} need its row lock {} of the time: one row takes only {} writes a second, however idle {} "
                "is. Waiting writes keep their connections. More {} or connections cannot cure that.",
                worst.name, alone, formatCount(1 / report_->plan->chargeOf(0, Write).work), subject(hot.limitLoad),
                words_->shards);
        std::string text =
            alone == formatPercent(hot.limitLoad.firstLoad)
                ? fmt::format("{} alone takes {} to {}", worst.name, subject(hot.limitLoad), load(hot.limitLoad))
                : fmt::format("{} is at {}, and {} alone accounts for {}", capitalized(subject(hot.limitLoad)),
                              load(hot.limitLoad), worst.name, alone);
        text += worst.inBursts ? ", each time its cache entry expires; "
                               : fmt::format(", mostly with {}; ", worst.mostly == Read ? "reads" : "writes");
        text += hot.splitsDivideIt
                    ? fmt::format("only a split can spread its items, and a split comes after {} at the limit.",
                                  formatDuration(report_->plan->table().splitAfterS))
                    : fmt::format("more {} cannot cure that.", words_->shards);
        if (hot.names.size() > 1)
            text += fmt::format(" {} is hot too, on {}{}.", hot.names[1].name,
                                subject({hot.names[1].tier, hot.names[1].shard()}),
                                hot.names.size() > 2 ? ", and so are others" : "");
        return text;
    }

    std::string operator()(const causes::Undersized& undersized) const {
        std::vector<std::string> sentences;
        for (const LimitLoad& limitLoad : undersized.limitLoads)
            sentences.push_back(limitLoad.op ? fmt::format("{} ask for {}.", *limitLoad.op == Read ? "Reads" : "Writes",
                                                           load(limitLoad, true))
                                             : fmt::format("{} {} at {}.", capitalized(subject(limitLoad)),
                                                           servers() == 1 ? "is" : "are", load(limitLoad)));
        return fmt::format("{}{}", fmt::join(sentences, " "), undersized.limitLoads.back().op ? burstBankNote() : "");
    }

    std::string operator()(const causes::HotShard& hot) const {
        if (hot.why == causes::HotShard::Why::Fragile)
            return fmt::format(
                "{} is at only {}, but chance alone makes some attempts time out. The server still does their work, so "
                "their retries can start an outage that never ends. A longer timeout prevents that.",
                capitalized(subject(hot.limitLoad)), load(hot.limitLoad));
        if (hot.why == causes::HotShard::Why::LargeRequests)
            return fmt::format("{} is at only {}, but requests for {} are so large ({}) that a few arriving together "
                               "use up a second's allowance.",
                               capitalized(subject(hot.limitLoad)), load(hot.limitLoad), hot.names[0],
                               formatMegabytes(hot.amount / 1e6));
        if (hot.why == causes::HotShard::Why::Moments)
            return fmt::format("{} is overloaded for brief moments, by bursts or by chance, although its worst second "
                               "averages only {}.",
                               capitalized(subject(hot.limitLoad)), load(hot.limitLoad));
        std::string text =
            fmt::format("{} reaches {}: {}.", capitalized(subject(hot.limitLoad)), load(hot.limitLoad), why(hot));
        if (hot.othersHot > 0)
            text += fmt::format(" {} above {}.", countOf(hot.othersHot, "other is", "others are"),
                                formatPercent(healthyLoad));
        return text + burstBankNote();
    }

    std::string operator()(const causes::Tombstones& cause) const {
        return tombstones(report_->hotKeys[cause.hotKey], "fails", report_->plan->contents.tombstones->failAbove);
    }

    std::string operator()(const causes::Backlog& backlog) const {
        if (backlog.isPaused)
            return fmt::format("The {} are paused, so {} wait unread.", words_->servers, words_->requests);
        return fmt::format("{} load fits, but {} is still {} behind with work from earlier.",
                           report_->verdict.kind == VerdictKind::Backlog ? "The" : "At times the",
                           subject({Table, backlog.shard}), formatDuration(backlog.waitS));
    }

    std::string operator()(const causes::Unavailable& cause) const {
        return fmt::format("The consistency level needs {} copies to answer, but there {} only {}, so every request is "
                           "refused as unavailable.",
                           cause.needed, cause.nodes == 1 ? "is" : "are",
                           countOf(cause.nodes, words_->shard, words_->shards));
    }

    std::string operator()(const causes::TooLarge& large) const {
        const std::string limit = formatMegabytes(large.mostMb);
        return fmt::format(
            "One stored name of {} {}. Shorter buckets, or more salts, keep each name smaller.", large.key,
            large.refusesWrites
                ? fmt::format("has reached the limit of {}, so writes that add to it fail", limit)
                : fmt::format("has grown to {}, past the limit of {}", formatMegabytes(large.megabytes), limit));
    }

    std::string operator()(const causes::WritesLost& lost) const {
        std::vector<std::string> sentences;
        if (lost.expired >= lost.inCrashes || lost.expired >= 0.5)
            sentences.push_back(fmt::format("Retention deleted {} that no {} had read.",
                                            countOf(lost.expired, "record", "records"), words_->server));
        if (lost.inCrashes > lost.expired || lost.inCrashes >= 0.5)
            sentences.push_back(fmt::format("A crash lost {} that had been acknowledged but not flushed.",
                                            countOf(lost.inCrashes, "write", "writes")));
        return fmt::format("{}", fmt::join(sentences, " "));
    }

    std::string operator()(const causes::Limited& limited) const {
        return fmt::format("The application refuses {} requests a second for {}, on purpose.",
                           formatCount(limited.refusedPerS), report_->hotKeys[limited.hotKey].key);
    }

    std::string healthy() const {
        constexpr double notableHits = 0.005;
        std::string text =
            fmt::format("The busiest {} peaks at {} of its limit.", words_->shard, formatPercent(report_->load.peak));
        const auto salted = std::ranges::find_if(
            report_->hotKeys, [](const HotKeyReport& key) { return key.salts > 1 && key.shardsReached > 0; });
        const bool isSalted = salted != report_->hotKeys.end();
        if (isSalted && salted->namesWritten > 1)
            text += fmt::format(" {} has {} copies on {}; a write goes to all, and a read to one.", salted->key,
                                salted->salts, countOf(salted->shardsReached, words_->shard, words_->shards));
        else if (isSalted && report_->plan->chargeOf(salted - report_->hotKeys.begin(), Write).lockS > 0)
            text += fmt::format(" {} salts split {} into as many rows, each with its own lock; each read fetches {}.",
                                salted->salts, salted->key, countOf(salted->fanOut, "key", "keys"));
        else if (isSalted)
            text += fmt::format(" {} salts spread {} over {}; each read fetches {}.", salted->salts, salted->key,
                                countOf(salted->shardsReached, words_->shard, words_->shards),
                                countOf(salted->fanOut, "key", "keys"));
        if (report_->cache.hitShare > notableHits)
            text += fmt::format(" The cache answers {} of reads.", formatPercent(report_->cache.hitShare));
        return text;
    }

    /// What piles up under a name, where that is not a cause of its own. Each sentence starts with a space.
    std::string growthNotes() const {
        const std::vector<HotKeyReport>& keys = report_->hotKeys;
        if (keys.empty() || !report_->plan)
            return {};
        const ContentRules& rules = report_->plan->contents;
        std::string text;
        const HotKeyReport& littered = *std::ranges::max_element(keys, {}, &HotKeyReport::tombstones);
        if (rules.tombstones && littered.tombstones > rules.tombstones->warnAbove &&
            littered.tombstones <= rules.tombstones->failAbove)
            text += " " + tombstones(littered, "warns of", rules.tombstones->warnAbove);
        if (const HotKeyReport& large = *std::ranges::max_element(keys, {}, &HotKeyReport::largestNameMb);
            large.largestNameMb > rules.slowAboveMb)
            text += fmt::format(" {} has grown to {} MB, which slows each request to it.", large.key,
                                formatCount(large.largestNameMb));
        return text;
    }

    /// Starts with a space, unless it is empty.
    std::string harmNote() const {
        constexpr double notableLagS = 0.05;
        const VerdictKind kind = report_->verdict.kind;
        if (kind == VerdictKind::Healthy)
            return {};
        if (worstFailedShare(*report_) < healthyFailedShare && report_->verdict.harm)
            return worstHarmText(*report_);
        if (worstFailedShare(*report_) < healthyFailedShare)
            return report_->store.lagS < notableLagS || report_->verdict.lists(VerdictKind::Backlog)
                       ? ""
                       : fmt::format(" {} {}.", words_->behind, formatDuration(report_->store.lagS));
        std::vector<std::string> failing;
        for (const auto& [name, requests] : {std::pair{"writes", report_->writes}, std::pair{"reads", report_->reads}})
            if (requests.failedShare >= healthyFailedShare)
                failing.push_back(fmt::format("{} of {}", formatPercent(requests.failedShare), name));
        const double bystanders = failedShareOfAll(report_->background);
        const bool hasHotKeys = std::ranges::any_of(
            report_->hotKeys, [](const HotKeyReport& key) { return key.reads.perS + key.writes.perS > 0; });
        return fmt::format(" {} fail{}.{}", fmt::join(failing, " and "),
                           bystanders >= healthyFailedShare && hasHotKeys
                               ? fmt::format("; so do {} of the bystanders' requests", formatPercent(bystanders))
                               : "",
                           servedLateNote());
    }

private:
    /// Starts with a space, unless it is empty.
    std::string servedLateNote() const {
        if (!report_->plan->appliesFailedWrites() || report_->writes.failedShare < healthyFailedShare)
            return {};
        return report_->store.repeatedWrites >= 1
                   ? " Writes that time out are still applied, and each retry applies them again."
                   : " Writes that time out are still applied.";
    }

    int servers() const { return report_->plan->table().servers(); }
    bool sharesServers() const { return report_->plan->table().leaders.any(); }

    /// "shard 3", "the 16 shards", "the table".
    std::string subject(const LimitLoad& limitLoad) const {
        if (limitLoad.shard && sharesServers())
            return fmt::format("the {} of {} {}", words_->server, words_->shard, *limitLoad.shard);
        if (limitLoad.shard)
            return shardName(*report_->plan, limitLoad, *words_);
        if (limitLoad.op)
            return report_->plan->tiers[limitLoad.tier].name;
        return "the " + (sharesServers() ? countOf(servers(), words_->server, words_->servers)
                                         : countOf(servers(), words_->shard, words_->shards));
    }

    /// "its 5,000 operations a second", "its quota"; with `named`, "the table's quota".
    std::string limit(const LimitLoad& limitLoad, bool named = false) const {
        if (!limitLoad.op)
            return servers() == 1 ? "its limit" : "their limit on average";
        const Tier& tier = report_->plan->tierOrTable(limitLoad.tier);
        if (!limitLoad.shard)
            return fmt::format("{} {}", named ? subject(limitLoad) + "'s" : "its",
                               tier.tableLimitOn(*limitLoad.op)->name);
        if (limitLoad.dimension == Dimension::LockTime)
            return "what its busiest row's lock lets through";
        if (limitLoad.dimension == Dimension::Bytes && tier.bytesPerS(*limitLoad.op) != never)
            return fmt::format("its {} MB a second", formatCount(tier.bytesPerS(*limitLoad.op) / 1e6));
        if (tier.rule() == Discipline::Pool)
            return tier.reserved.empty() ? "its " + countOf(tier.limitPerS(Write), "connection", "connections")
                                         : "the connections in the fullest part of its pool";
        return fmt::format("its {} {} a second", formatCount(tier.limitPerS(*limitLoad.op)),
                           tier.limitOn(*limitLoad.op).unit);
    }

    /// "104% of its quota (360% with retries)".
    std::string load(const LimitLoad& limitLoad, bool named = false) const {
        return fmt::format("{} of {}{}", formatPercent(limitLoad.firstLoad), limit(limitLoad, named),
                           limitLoad.load > notableRetries * limitLoad.firstLoad
                               ? fmt::format(" ({} with retries)", formatPercent(limitLoad.load))
                               : "");
    }

    static std::string why(const causes::HotShard& hot) {
        using Why = causes::HotShard::Why;
        switch (hot.why) {
        case Why::OneKeysNames:
            return fmt::format("{} stored names of {} share it", hot.amount, hot.names[0]);
        case Why::TwoNames:
            return fmt::format("{} and {} both land on it", hot.names[0], hot.names[1]);
        case Why::OneName:
            if (hot.amount == 0)
                return fmt::format("{} is the busiest key on it", hot.names[0]);
            return fmt::format("{} adds {} to the load of the other keys", hot.names[0], formatPercent(hot.amount));
        case Why::ManyKeys:
            return "it has more than its share of the keys";
        case Why::MovingKeys:
        case Why::Moments:
        case Why::LargeRequests:
        case Why::Fragile:
            break;
        }
        return "no single key is to blame";
    }

    std::string tombstones(const HotKeyReport& key, std::string_view verb, int threshold) const {
        return fmt::format("{} holds {} tombstones; {} {} a read that scans over {}.", key.key,
                           formatCount(key.tombstones), words_->vendor, verb, formatCount(threshold));
    }

    /// Starts with a space, unless it is empty.
    std::string burstBankNote() const {
        constexpr double emptyShare = 0.001;
        const double left = report_->units.burstBankShare;
        const std::string_view name = report_->plan->table().overallLimit().bank;
        if (name.empty() || left < emptyShare || left * fullLoad > 1)
            return {};
        return fmt::format(" The {} covers the excess for now, and has {} left.", name, formatPercent(left));
    }

    const Report* report_;
    const Vocabulary* words_;
};

} // namespace

std::string shardName(const Plan& plan, const LimitLoad& limitLoad, const Vocabulary& words) {
    std::string shard = fmt::format("{} {}", words.shard, *limitLoad.shard);
    if (limitLoad.tier == Table)
        return shard;
    return plan.tiers.size() == 2 ? "index " + shard : fmt::format("{}'s {}", plan.tiers[limitLoad.tier].name, shard);
}

std::string verdictTitle(VerdictKind kind) {
    std::string title = capitalized(nameOf(kind));
    std::ranges::replace(title, '_', kind == VerdictKind::FanOut ? '-' : ' ');
    return title;
}

std::string causeText(const Cause& cause, const Report& report) {
    return std::visit(Sentences(report), cause.facts);
}

std::string worstHarmText(const Report& report) {
    const std::optional<Verdict::Harm>& harm = report.verdict.harm;
    if (!harm)
        return {};
    const bool isHot = harm->source < report.hotKeys.size();
    const std::string whose = isHot ? (harm->op == Read ? " of " : " to ") + report.hotKeys[harm->source].key : "";
    return fmt::format(" At worst, {} of the {}{}{} fail.", formatPercent(harm->failedShare),
                       isHot || report.hotKeys.empty() ? "" : "background's ", harm->op == Read ? "reads" : "writes",
                       whose);
}

std::string verdictHeadline(const Report& report) {
    const Sentences sentences(report);
    const std::vector<Cause>& causes = report.verdict.causes;
    return (causes.empty() ? sentences.healthy() : causeText(causes.front(), report)) + sentences.growthNotes() +
           sentences.harmNote();
}

std::string verdictText(const Report& report) {
    std::string text = verdictHeadline(report);
    for (std::size_t cause = 1; cause < report.verdict.causes.size(); ++cause)
        text += " " + causeText(report.verdict.causes[cause], report);
    return text;
}

} // namespace hotlab
