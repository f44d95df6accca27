#include "model/wording/verdict_line.h"

#include "model/base/quantity.h"
#include "model/results/moment.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <fmt/format.h>

namespace hotlab {
namespace {

class ShortSentences {
public:
    explicit ShortSentences(const Report& report) : report_(&report), words_(&vocabularyOf(report.system)) {}

    std::string operator()(const causes::RetryStorm& storm) const {
        return gets(storm.strain) + ". Without retries, the load would fit.";
    }

    std::string operator()(const causes::FanOut& fan) const {
        return fmt::format("{}, because each read fetches {} keys.", gets(fan.strain), formatCount(fan.names));
    }

    std::string operator()(const causes::HotKey& hot) const {
        const HotName& worst = hot.names.front();
        const std::string key = shortKey(worst.name);
        if (worst.byLock)
            return fmt::format("Writes to {} wait for its row lock, and hold connections while they wait.", key);
        if (worst.inBursts)
            return fmt::format("{} each time {} expires from the cache.", gets(hot.strain), key);
        return fmt::format("{}, mostly {} {}.", gets(hot.strain), worst.mostly == Read ? "reads of" : "writes to", key);
    }

    std::string operator()(const causes::Undersized& undersized) const {
        const Strain& strain = undersized.strains.back();
        return gets(strain) + (strain.op ? "." : ", with no one key to blame.");
    }

    std::string operator()(const causes::HotShard& hot) const {
        using Why = causes::HotShard::Why;
        switch (hot.why) {
        case Why::OneKeysNames:
            return fmt::format("{}, because {} stored names of {} share it.", gets(hot.strain), hot.amount,
                               shortKey(hot.names[0]));
        case Why::TwoNames:
            return gets(hot.strain) + ", because two busy keys share it.";
        case Why::OneName:
            return fmt::format("{}, with {} on top of its other keys.", gets(hot.strain), shortKey(hot.names[0]));
        case Why::ManyKeys:
            return gets(hot.strain) + ", because it has more than its share of the keys.";
        case Why::Moments:
            return gets(hot.strain) + " on average, but is overloaded for brief moments.";
        case Why::LargeRequests:
            return gets(hot.strain) + " on average, but refuses large requests that arrive together.";
        case Why::Fragile:
            return gets(hot.strain) + ", but one timeout could start a retry storm.";
        case Why::MovingKeys:
            break;
        }
        return gets(hot.strain) + ", with no one key to blame.";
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
    /// As on the tiles, unless it was the other engine that found the cause.
    double loadOf(const Strain& strain) const {
        const auto shard = static_cast<std::size_t>(*strain.shard);
        return std::max(strain.firstLoad, shard < report_->shards.size() ? report_->shards[shard].peakLoad : 0);
    }

    /// "Shard 9 gets 182% of what it can serve".
    std::string gets(const Strain& strain) const {
        const bool shared = report_->plan->table().leaders.any();
        if (strain.shard && strain.tier != Table)
            return fmt::format("{} gets {} of what it can serve",
                               capitalized(shardName(*report_->plan, strain, *words_)), formatPercent(strain.load));
        if (strain.shard)
            return fmt::format("{} {} gets {} of what it can serve",
                               shared ? fmt::format("The {} of {}", words_->server, words_->shard)
                                      : capitalized(words_->shard),
                               *strain.shard, formatPercent(loadOf(strain)));
        if (strain.op)
            return fmt::format("{} gets {} of the {} that it is allowed",
                               capitalized(report_->plan->tiers[strain.tier].name), formatPercent(strain.load),
                               *strain.op == Read ? "reads" : "writes");
        // The tile's mean is over the span, and says the same unless the load comes in bursts.
        return fmt::format(
            "The cluster gets {} of what it can serve",
            formatPercent(strain.load > burstyPeak * report_->load.mean ? strain.load : report_->load.mean));
    }

    const Report* report_;
    const Vocabulary* words_;
};

} // namespace

std::string verdictLine(const Report& report) {
    if (report.verdict.causes.empty())
        return fmt::format("The busiest {} gets {} of what it can serve.", vocabularyOf(report.system).shard,
                           formatPercent(report.load.peak));
    return std::visit(ShortSentences(report), report.verdict.causes.front().facts);
}

} // namespace hotlab
