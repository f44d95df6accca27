#include "model/analysis/verdict.h"

#include "model/analysis/inspect.h"
#include "model/analysis/measures.h"
#include "model/analysis/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// Finds the causes that are present, and puts each into a sentence.
class Judge {
public:
    Judge(const Run& run, const Totals& totals, const Report& report)
        : run_(&run), totals_(&totals), report_(&report),
          settings_(settingsAt(run.scenario, totals.span.toS - 2 * instantS)),
          words_(&vocabularyOf(settings_.cluster.kind)) {
        for (const HotName& name : totals.tally.hotNames)
            if ((name.group ? totals.shards[name.shard].peak : totals.indexPeaks[name.shard]).load > healthyLoad)
                hotNames_.push_back(name);
        // A name is weighed by its rate, a shard second by second; the part is never more than the whole.
        for (HotName& name : hotNames_)
            name.load =
                std::min(name.load, (name.group ? totals.shards[name.shard].peak : totals.indexPeaks[name.shard]).load);
        std::ranges::stable_sort(hotNames_, std::greater<>(), &HotName::load);
    }

    Verdict verdict() const {
        const std::string hotKey = hotKeys();
        const std::string undersized = wholeCluster() + wholeTable();
        const bool standsOut = undersized.empty() || report_->load.peak > 2 * totals_->gaugePeaks[MeanLoad].load;
        const std::string hotShard = hotKey.empty() && standsOut ? hotShards() + hotIndex() : "";
        const bool fails = worstFailedShare(*report_) >= healthyFailedShare;
        Verdict verdict{VerdictKind::HotShard, hotKey + undersized + hotShard};
        if (!hotKey.empty())
            verdict.kind = VerdictKind::HotKey;
        else if (!undersized.empty())
            verdict.kind = VerdictKind::Undersized;
        else if (hotShard.empty() && !fails)
            verdict = {VerdictKind::Healthy, calm()};
        verdict.text += otherCauses() + harm();
        verdict.text.pop_back();
        return verdict;
    }

private:
    std::string limitOf(Op op) const {
        const Service& service = totals_->atEnd->service;
        if (service.limitIsShared)
            return fmt::format("its {} operations a second", formatCount(service.limit[op]));
        return fmt::format("its {} {} units a second", formatCount(service.limit[op]), op == Read ? "read" : "write");
    }

    std::string hotKeys() const {
        if (hotNames_.empty())
            return {};
        const HotName& worst = hotNames_.front();
        const std::string_view by = worst.mostly == Read ? "reads" : "writes";
        std::string text = fmt::format(
            "{} alone takes {}{} {} to {} of {}, {}; {}. ", worst.name, worst.group ? "" : "the index's ",
            words_->shard, worst.shard, formatPercent(worst.load),
            worst.group ? limitOf(worst.mostly) : "its 1,000 write units a second",
            worst.inBursts ? "each time its cache entry expires" : fmt::format("mostly with {}", by), cureOf(worst));
        if (hotNames_.size() > 1)
            text += fmt::format("{} is hot too, on {}{} {}{}. ", hotNames_[1].name,
                                hotNames_[1].group ? "" : "the index's ", words_->shard, hotNames_[1].shard,
                                hotNames_.size() > 2 ? ", and so are others" : "");
        return text;
    }

    std::string wholeCluster() const {
        const double mean = totals_->gaugePeaks[MeanLoad].load;
        // Beside a hot key, the cluster is a cause only if it would be full without that key.
        double ofHotNames = 0;
        for (const HotName& name : hotNames_)
            ofHotNames +=
                name.group ? name.load * totals_->atEnd->layout->copies() / totals_->atEnd->layout->shardsInUse() : 0;
        if (mean / (hotNames_.empty() ? 1 : report_->store.retryAmplification) - ofHotNames <= healthyLoad)
            return {};
        const double fanOut = report_->store.fanOut;
        return fmt::format("The {} {} at {} of {} limit on average{}. ",
                           countOf(totals_->atEnd->layout->shardsInUse(), words_->shard, words_->shards),
                           totals_->atEnd->layout->shardsInUse() == 1 ? "is" : "are", formatPercent(mean),
                           totals_->atEnd->layout->shardsInUse() == 1 ? "its" : "their",
                           fanOut > 1.5 ? fmt::format(", with each read asking {} keys", formatCount(fanOut)) : "");
    }

    std::string wholeTable() const {
        const Cluster& cluster = settings_.cluster;
        const bool provisioned = cluster.billing == Billing::Provisioned;
        const bool ownMaximum = cluster.maxOnDemandUnits > 0 && cluster.maxOnDemandUnits <= cluster.quotaUnits;
        const std::string_view onDemand = ownMaximum ? "on-demand maximum" : "quota";
        std::string text;
        for (const Gauge gauge : {TableReadLoad, TableWriteLoad, IndexWriteLoad})
            if (const double load = totals_->gaugePeaks[gauge].load; load > 1.00001)
                text += fmt::format("{} ask for {} of the {}'s {}. ", gauge == TableReadLoad ? "Reads" : "Writes",
                                    formatPercent(load), gauge == IndexWriteLoad ? "index" : "table",
                                    provisioned ? "provisioned capacity" : onDemand);
        return text + (text.empty() ? "" : bank());
    }

    std::string bank() const {
        const double left = totals_->atEnd->bankShare;
        if (!words_->metered || settings_.cluster.billing != Billing::Provisioned || settings_.cluster.burstS <= 1 ||
            left < 0.001 || left > 0.99999)
            return {};
        return fmt::format("The burst bank covers it for now, with {} left. ", formatPercent(left));
    }

    std::string causeOn(int shard, const Peak& peak) const {
        const std::vector<NameLoad> names = keysOnShard(*run_, peak.atS, shard, 4096).names;
        const auto weighs = [&](std::size_t i) { return i < names.size() && names[i].load > 0.12 * peak.load; };
        if (weighs(0) && names[0].name == retriesRow)
            return fmt::format("retries add {}", formatPercent(names[0].load));
        if (!names.empty() && names[0].hotKey) {
            double load = 0;
            for (const NameLoad& name : names)
                load += name.hotKey == names[0].hotKey ? name.load : 0;
            const auto count = std::ranges::count(names, names[0].hotKey, &NameLoad::hotKey);
            if (count > 2 && load > 0.3 * peak.load)
                return fmt::format("{} of {}'s names land on it", count, report_->hotKeys[*names[0].hotKey].key);
        }
        if (weighs(1) && names[1].name != retriesRow)
            return fmt::format("{} and {} both land on it", names[0].name, names[1].name);
        if (weighs(0))
            return fmt::format("{} adds {} to the rest", names[0].name, formatPercent(names[0].load));
        return settings_.mitigations.bucket.sizeS > 0 ? "no single key is to blame"
                                                      : "it has more than its share of the keys";
    }

    std::string cureOf(const HotName& name) const {
        if (words_->metered && name.isCollection(settings_.workload) && settings_.cluster.splitAfterS > 0)
            return fmt::format("only a split divides its items, after {} at the limit",
                               formatDuration(settings_.cluster.splitAfterS));
        return fmt::format("more {} cannot cure that", words_->shards);
    }

    std::string hotShards() const {
        const auto peakOf = [](const ShardTotals& shard) { return shard.peak.load; };
        const auto worst = std::ranges::max_element(totals_->shards, {}, peakOf);
        if (worst->peak.load <= healthyLoad)
            return {};
        const auto shard = static_cast<int>(worst - totals_->shards.begin());
        const Service& service = totals_->atEnd->service;
        const Op op = !service.limitIsShared && worst->load[Read] > worst->load[Write] ? Read : Write;
        const std::string cause = causeOn(shard, worst->peak);
        const auto others = std::ranges::count_if(
                                totals_->shards, [](double load) { return load > healthyLoad; }, peakOf) -
                            1;
        return fmt::format(
            "{} {} reaches {} of {}: {}. {}{}", capitalized(words_->shard), shard, formatPercent(worst->peak.load),
            limitOf(op), cause,
            others > 0 ? fmt::format("{} more pass{} {}. ", others, others == 1 ? "es" : "", formatPercent(healthyLoad))
                       : "",
            bank());
    }

    std::string hotIndex() const {
        const auto worst = std::ranges::max_element(totals_->indexPeaks, {}, &Peak::load);
        if (worst == totals_->indexPeaks.end() || worst->load <= healthyLoad)
            return {};
        return fmt::format("The index's partition {} reaches {} of its 1,000 write units a second. ",
                           worst - totals_->indexPeaks.begin(), formatPercent(worst->load));
    }

    std::string calm() const {
        std::string text =
            fmt::format("The busiest {} peaks at {} of its limit. ", words_->shard, formatPercent(report_->load.peak));
        const std::vector<Salts>& salts = totals_->atEnd->salts;
        const auto salted = std::ranges::find_if(salts, [](const Salts& its) { return its.written > 1; });
        if (salted != salts.end()) {
            const HotKeyReport& key = report_->hotKeys[salted - salts.begin()];
            if (key.shardsReached > 0)
                text += fmt::format("{} salts spread {} over {}; a read of it asks {}. ", salted->written, key.key,
                                    countOf(key.shardsReached, words_->shard, words_->shards),
                                    countOf(key.fanOut, "key", "keys"));
        }
        if (report_->cache.hitShare > 0.005)
            text += fmt::format("The cache answers {} of reads. ", formatPercent(report_->cache.hitShare));
        return text;
    }

    std::string otherCauses() const {
        std::string text;
        const std::vector<HotKeyReport>& keys = report_->hotKeys;
        const Tombstones& rules = settings_.cluster.tombstones;
        if (const auto key = std::ranges::max_element(keys, {}, &HotKeyReport::tombstones);
            key != keys.end() && key->tombstones > std::min(rules.warnAbove, rules.failAbove))
            text += fmt::format("{} holds {} tombstones; Cassandra {} a read that scans over {}. ", key->key,
                                formatCount(key->tombstones), key->tombstones > rules.failAbove ? "fails" : "warns of",
                                formatCount(key->tombstones > rules.failAbove ? rules.failAbove : rules.warnAbove));
        if (const auto key = std::ranges::max_element(keys, {}, &HotKeyReport::largestNameMb);
            key != keys.end() && settings_.cluster.slowAboveMb > 0 && !words_->metered && !words_->lags &&
            key->largestNameMb > settings_.cluster.slowAboveMb)
            text += fmt::format("{} has grown to {} MB, which slows each request to it. ", key->key,
                                formatCount(key->largestNameMb));
        if (const auto key = std::ranges::max_element(keys, {}, &HotKeyReport::refusedPerS);
            key != keys.end() && key->refusedPerS > 0)
            text += fmt::format("The application refuses {} requests a second for {}. ", formatCount(key->refusedPerS),
                                key->key);
        if (report_->store.retryAmplification > 1.05)
            text +=
                fmt::format("Retries multiply the requests by {}. ", formatCount(report_->store.retryAmplification));
        if (report_->flush.lostWrites >= 0.5)
            text += fmt::format("A crash lost {} unflushed writes. ", formatCount(report_->flush.lostWrites));
        return text;
    }

    std::string harm() const {
        if (worstFailedShare(*report_) < healthyFailedShare) {
            if (report_->store.lagS < 0.05)
                return {};
            return fmt::format("{} {}. ", words_->lags ? "The consumer is behind by" : "Requests wait in a backlog of",
                               formatDuration(report_->store.lagS));
        }
        std::vector<std::string> failing;
        for (const auto& [name, requests] : {std::pair{"writes", report_->writes}, std::pair{"reads", report_->reads}})
            if (requests.failedShare >= healthyFailedShare)
                failing.push_back(fmt::format("{} of {}", formatPercent(requests.failedShare), name));
        const double bystanders = failedShareOf(totals_->tally.traffic.back().sums);
        return fmt::format(
            "{} fail{}. ", fmt::join(failing, " and "),
            bystanders >= healthyFailedShare &&
                    std::ranges::any_of(report_->hotKeys,
                                        [](const HotKeyReport& key) { return key.reads.perS + key.writes.perS > 0; })
                ? fmt::format("; so do {} of the bystanders' requests", formatPercent(bystanders))
                : "");
    }

    const Run* run_;
    const Totals* totals_;
    const Report* report_;
    Settings settings_;
    const Vocabulary* words_;
    std::vector<HotName> hotNames_;
};

} // namespace

Verdict verdictOn(const Run& run, const Totals& totals, const Report& report) {
    return Judge(run, totals, report).verdict();
}

std::string_view nameOf(VerdictKind kind) {
    constexpr std::array<std::string_view, 4> names{"healthy", "hot_key", "hot_shard", "undersized"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace hotlab
