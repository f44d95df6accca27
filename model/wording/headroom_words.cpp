#include "model/wording/headroom_words.h"

#include "model/base/quantity.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"

#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

std::string shardLimit(const Tier& tier, const LimitLoad& limitLoad) {
    if (limitLoad.dimension == Dimension::LockTime)
        return "busiest row's lock";
    if (limitLoad.dimension == Dimension::Bytes && tier.bytesPerS(*limitLoad.op) != never)
        return formatCount(tier.bytesPerS(*limitLoad.op) / 1e6) + " MB a second";
    if (tier.rule() == Discipline::Pool)
        return "pool of connections";
    return fmt::format("{} {} a second", formatCount(tier.limitPerS(*limitLoad.op)), tier.limitOn(*limitLoad.op).unit);
}

bool reachesALimit(const Headroom& headroom) {
    return headroom.factor > 0 && headroom.factor != never;
}

} // namespace

std::string factorText(double factor) {
    constexpr double rounding = 1.0005; // a factor of exactly 2 comes out a little to either side
    const double digits = factor >= 1 && factor < 2 ? 3 : 2;
    const double step = std::pow(10, std::floor(std::log10(factor)) + 1 - digits);
    const double down = std::floor(factor * (factor < 1 && factor * rounding >= 1 ? 1 : rounding) / step) * step;
    if (down < 0.001)
        return fmt::format("{:.{}f}", down, static_cast<int>(std::lround(-std::log10(step))));
    return down < 100 ? fmt::format("{:.3g}", down) : formatCount(down);
}

std::string headroomFigure(const Headroom& headroom) {
    if (reachesALimit(headroom))
        return factorText(headroom.factor) + "×";
    return headroom.factor > 0 ? "no limit" : "none";
}

std::string shortLimitName(const Headroom& headroom) {
    if (!reachesALimit(headroom))
        return {};
    const Vocabulary& words = vocabularyOf(headroom.system);
    const LimitUse& limit = headroom.limit;
    const LimitLoad& limitLoad = limit.limitLoad;
    switch (limit.of) {
    case LimitUse::Of::NameSize:
        return "the size of " + shortKey(limit.key);
    case LimitUse::Of::Tombstones:
        return "the tombstones of " + shortKey(limit.key);
    case LimitUse::Of::Cap:
        return "the cap on " + shortKey(limit.key);
    case LimitUse::Of::Retention:
        return "retention";
    case LimitUse::Of::WholeTable:
        return fmt::format("{}'s {}", headroom.plan->tiers[limitLoad.tier].name,
                           headroom.plan->tierOrTable(limitLoad.tier).tableLimitOn(*limitLoad.op)->name);
    case LimitUse::Of::Shard:
        break;
    }
    const std::string shard = shardName(*headroom.plan, limitLoad, words);
    return headroom.plan->tierOrTable(limitLoad.tier).leaders.any() ? fmt::format("{}'s {}", shard, words.server)
                                                                    : shard;
}

std::string limitName(const Headroom& headroom) {
    if (!reachesALimit(headroom))
        return {};
    const LimitUse& limit = headroom.limit;
    const ContentRules& rules = headroom.plan->contents;
    switch (limit.of) {
    case LimitUse::Of::NameSize:
        return fmt::format("{} under one stored name of {}", formatMegabytes(rules.mostMb), limit.key);
    case LimitUse::Of::Tombstones:
        return fmt::format("{} tombstones in a read of {}", formatCount(rules.tombstones->failAbove), limit.key);
    case LimitUse::Of::Cap:
        return "the cap on " + limit.key;
    case LimitUse::Of::Retention:
        return "the retention time, after which records are lost unread";
    case LimitUse::Of::WholeTable:
        return shortLimitName(headroom) + (limit.limitLoad.op == Read ? " for reads" : " for writes");
    case LimitUse::Of::Shard:
        break;
    }
    return fmt::format("{}'s {}", shortLimitName(headroom),
                       shardLimit(headroom.plan->tierOrTable(limit.limitLoad.tier), limit.limitLoad));
}

std::string headroomText(const Headroom& headroom) {
    if (headroom.factor == 0 && headroom.limit.of == LimitUse::Of::Retention)
        return "Records are lost unread however little traffic there is.";
    if (!reachesALimit(headroom))
        return headroom.factor > 0 ? "A million times this traffic reaches no limit."
                                   : "Requests fail however little traffic there is.";
    constexpr double nearlyFull = 0.95;
    const LimitUse& limit = headroom.limit;
    if (limit.share < nearlyFull)
        return fmt::format("At {} times this traffic, bursts or chance make requests start to fail, although the load "
                           "is only {} of {}.",
                           factorText(headroom.factor), formatPercent(limit.share), limitName(headroom));
    return fmt::format("At {} times this traffic the first limit is {}reached: {}{}.", factorText(headroom.factor),
                       headroom.factor < 1 ? "already " : "", limitName(headroom),
                       limit.of == LimitUse::Of::Shard && !limit.key.empty() ? ", mostly by " + limit.key : "");
}

} // namespace hotlab
