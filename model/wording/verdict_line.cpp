#include "model/wording/verdict_line.h"

#include "model/base/quantity.h"
#include "model/results/moment.h"
#include "model/run/health.h"
#include "model/wording/readings.h"
#include "model/wording/vocabulary.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

class ShortSentences {
public:
    ShortSentences(const Report& report, bool byMeanLoad)
        : report_(&report), words_(&vocabularyOf(report.system)), byMeanLoad_(byMeanLoad) {}

    std::string healthy() const {
        return fmt::format("The busiest {} {} of what it can serve.",
                           words_->lag.empty() ? words_->shard : words_->server,
                           getsOrPeaksAt(byMeanLoad_ ? "/load/max" : "/load/peak"));
    }

    std::string operator()(const causes::RetryStorm& storm) const {
        return loadClause(storm.limitLoad) + ", and would fit without retries.";
    }

    std::string operator()(const causes::FanOut& fan) const {
        const auto key = std::ranges::max_element(report_->hotKeys, {}, &HotKeyReport::storeReadsPerS);
        const double allPerS = report_->store.readsPerS / report_->store.retryAmplification;
        if (key != report_->hotKeys.end() && key->fanOut > 1 && key->storeReadsPerS > allPerS / 2)
            return fmt::format("{}, because a read of {} fetches {} keys.", loadClause(fan.limitLoad),
                               shortKey(key->key), formatCount(key->fanOut));
        return fmt::format("{}, because the average read fetches {} keys.", loadClause(fan.limitLoad),
                           formatCount(report_->store.fanOut));
    }

    std::string operator()(const causes::HotKey& hot) const {
        const HotName& worst = hot.names.front();
        const std::string key = shortKey(worst.name);
        if (worst.byLock)
            return fmt::format("Writes to {} wait for its row lock, and hold connections while they wait.", key);
        if (worst.inBursts)
            return fmt::format("{} each time {} expires from the cache.", loadClause(hot.limitLoad), key);
        return fmt::format("{}, mostly {} {}.", loadClause(hot.limitLoad),
                           worst.mostly == Read ? "reads of" : "writes to", key);
    }

    std::string operator()(const causes::Undersized& undersized) const {
        const LimitLoad limitLoad = std::ranges::max(
            undersized.limitLoads, {}, [](const LimitLoad& its) { return std::pair(its.op.has_value(), its.load); });
        return loadClause(limitLoad) + (limitLoad.op ? "." : ", so spreading the keys would not be enough.");
    }

    std::string operator()(const causes::HotShard& hot) const {
        using Why = causes::HotShard::Why;
        switch (hot.why) {
        case Why::OneKeysNames:
            return fmt::format("{}, because {} stored names of {} share it.", loadClause(hot.limitLoad), hot.amount,
                               shortKey(hot.names[0]));
        case Why::TwoNames:
            return fmt::format("{}, because busy keys such as {} and {} share it.", loadClause(hot.limitLoad),
                               shortKey(hot.names[0]), shortKey(hot.names[1]));
        case Why::OneName:
            return fmt::format("{}, with {} on top of its other keys.", loadClause(hot.limitLoad),
                               shortKey(hot.names[0]));
        case Why::ManyKeys:
            return loadClause(hot.limitLoad) + ", because it has more than its share of the keys.";
        case Why::Moments:
            return loadClause(hot.limitLoad) + ", but is overloaded for parts of a second.";
        case Why::LargeRequests:
            return loadClause(hot.limitLoad) + ", but refuses large requests that arrive together.";
        case Why::Fragile:
            return loadClause(hot.limitLoad) + ", but one timeout could start a retry storm.";
        case Why::MovingKeys:
            break;
        }
        return loadClause(hot.limitLoad) + ", with no one key to blame.";
    }

    std::string operator()(const causes::Tombstones& cause) const {
        const HotKeyReport& key = report_->hotKeys[cause.hotKey];
        return fmt::format("Reads of {} fail, because each would scan {} tombstones.", shortKey(key.key),
                           formatCount(key.tombstones));
    }

    std::string operator()(const causes::Backlog& backlog) const {
        if (backlog.isPaused)
            return fmt::format("The {} are paused, so the lag grows.", words_->servers);
        return fmt::format("The load fits, but {} {} is still behind with work from earlier.", words_->shard,
                           backlog.shard);
    }

    std::string operator()(const causes::Unavailable& cause) const {
        return fmt::format("Every request is refused: {} copies must answer, and the cluster has only {}.",
                           cause.needed, countOf(cause.nodes, words_->shard, words_->shards));
    }

    std::string operator()(const causes::TooLarge& large) const {
        return fmt::format("One stored name has grown to {}, past the limit of {}.", formatMegabytes(large.megabytes),
                           formatMegabytes(large.mostMb));
    }

    std::string operator()(const causes::WritesLost& lost) const {
        return lost.expired > lost.inCrashes
                   ? fmt::format("Retention deleted records before any {} had read them.", words_->server)
                   : "A crash lost writes that had been acknowledged but not flushed.";
    }

    std::string operator()(const causes::Limited& limited) const {
        return fmt::format("The application refuses requests for {}, on purpose.",
                           shortKey(report_->hotKeys[limited.hotKey].key));
    }

private:
    /// "gets 182%", or "peaks at 182%".
    std::string getsOrPeaksAt(double load) const {
        return (showsPeaks(*report_, byMeanLoad_) ? "peaks at " : "gets ") + formatPercent(load);
    }

    /// The report's own figure, also where it was the other engine that found the cause.
    std::string getsOrPeaksAt(std::string_view pointer) const {
        const FigureAt figure = figureAt(pointer);
        return getsOrPeaksAt(figure.isMeasuredIn(*report_) ? figure.numberIn(*report_) : 0);
    }

    /// "Shard 9 gets 182% of what it can serve".
    std::string loadClause(const LimitLoad& limitLoad) const {
        const bool shared = report_->plan->table().leaders.any();
        if (limitLoad.shard && limitLoad.tier != Table)
            return fmt::format("The hottest index {} {} of what it can serve", words_->shard,
                               getsOrPeaksAt(byMeanLoad_ ? "/dynamodb/index_load" : "/dynamodb/peak_index_load"));
        if (limitLoad.shard)
            return fmt::format(
                "{} {} {} of what it can serve",
                shared ? fmt::format("The {} of {}", words_->server, words_->shard) : capitalized(words_->shard),
                *limitLoad.shard,
                getsOrPeaksAt(fmt::format("/shards/{}/{}", *limitLoad.shard, byMeanLoad_ ? "load" : "peak_load")));
        if (limitLoad.op)
            return fmt::format("{} {} of the {} that it is allowed",
                               capitalized(report_->plan->tiers[limitLoad.tier].name),
                               limitLoad.tier == Table
                                   ? getsOrPeaksAt(byMeanLoad_ ? "/dynamodb/table_load" : "/dynamodb/peak_table_load")
                                   : getsOrPeaksAt(limitLoad.load),
                               *limitLoad.op == Read ? "reads" : "writes");
        // The mean over the span says too little where the load comes in bursts.
        const bool peaks = showsPeaks(*report_, byMeanLoad_) && limitLoad.load > burstyPeak * report_->load.mean;
        return fmt::format("The whole cluster {} {} of what it can serve", peaks ? "peaks at" : "gets",
                           formatPercent(peaks ? limitLoad.load : report_->load.mean));
    }

    const Report* report_;
    const Vocabulary* words_;
    bool byMeanLoad_;
};

std::string_view nounFor(const Incident& incident) {
    if (incident.sort != Incident::Sort::Overload)
        return incident.sort == Incident::Sort::Size ? "trouble with a key's size" : "refusal of requests";
    return incident.isOnlyBusy ? "period of high load" : "overload";
}

} // namespace

std::string verdictLine(const Report& report, bool byMeanLoad) {
    const ShortSentences sentences(report, byMeanLoad);
    return report.verdict.causes.empty() ? sentences.healthy()
                                         : std::visit(sentences, report.verdict.causes.front().facts);
}

std::string calmLine(const Scenario& scenario, std::span<const Incident> incidents, Span span) {
    const auto next =
        std::ranges::find_if(incidents, [&](const Incident& incident) { return incident.span.fromS >= span.fromS; });
    if (next == incidents.begin())
        return fmt::format("The first {} begins {}.", nounFor(*next), whenInRun(next->span.fromS));
    const Incident& last = *std::prev(next);
    // Those that are close together count as one, so a calm span may lie inside it.
    if (last.span.toS > span.toS)
        return fmt::format("This is a lull in the {} that began {}.", nounFor(last), whenInRun(last.span.fromS));
    constexpr double mostOfIt = 0.75; // an earlier change was not what ended it
    double changedAtS = 0;
    for (const Change& change : scenario.changes)
        if (change.atS > last.span.fromS + mostOfIt * last.span.lengthS() && change.atS <= last.span.toS + instantS)
            changedAtS = std::max(changedAtS, change.atS);
    const std::string afterChange = changedAtS > 0 ? "after the change " + whenInRun(changedAtS) : "";
    // Retries can keep a shard red between two incidents, so only the first has a beginning that the heatmap shows.
    if (&last != incidents.data())
        return fmt::format("The last {} ended {}.", nounFor(last),
                           changedAtS > 0 ? afterChange : whenInRun(last.span.toS));
    return fmt::format("The {} that began {} ended {}.", nounFor(last), whenInRun(last.span.fromS),
                       changedAtS > 0 ? afterChange : formatDuration(last.span.lengthS()) + " later");
}

} // namespace hotlab
