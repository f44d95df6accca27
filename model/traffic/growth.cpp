#include "model/traffic/growth.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

void Growth::add(double writes, double fromS, double toS) {
    constexpr double sameRateShare = 0.002; // nearer rates share one record, so a long run keeps few
    const double perS = writes / (toS - fromS);
    const Point next{toS, points_.back().total + writes};
    if (points_.size() > 1 && std::abs(perS - perS_) <= sameRateShare * perS_) {
        points_.back() = next;
    } else {
        points_.push_back(next);
        perS_ = perS;
    }
}

double Growth::totalAt(double timeS) const {
    const auto after = std::ranges::upper_bound(points_, timeS, {}, &Point::timeS);
    if (after == points_.begin())
        return 0;
    const Point& before = *std::prev(after);
    if (after == points_.end())
        return before.total + perS_ * (timeS - before.timeS);
    return std::lerp(before.total, after->total, (timeS - before.timeS) / (after->timeS - before.timeS));
}

double Growth::reachOf(double writes, double timeS, double earlierPerS) const {
    const double total = totalAt(timeS) - writes;
    if (total <= 0)
        return earlierPerS > 0 ? timeS - total / earlierPerS : never;
    const auto after = std::ranges::lower_bound(points_, total, {}, &Point::total);
    if (after == points_.end())
        return writes / perS_;
    const Point& before = *std::prev(after);
    return timeS - std::lerp(before.timeS, after->timeS, (total - before.total) / (after->total - before.total));
}

NameContents Growth::contentsOf(const Source& source, const ContentRules& contentRules, const Naming& naming,
                                std::int64_t bucket, int salt, double timeS) const {
    const HotKey& key = source.key();
    double firstS = salt == 0 ? sinceS_ : saltedSinceS_;
    double lastS = timeS;
    if (naming.timestamp) {
        firstS = std::max(firstS, static_cast<double>(*naming.timestamp) * source.workload().timestampS);
        lastS = std::min(lastS, static_cast<double>(*naming.timestamp + 1) * source.workload().timestampS);
    }
    if (naming.buckets.on) {
        const double sizeS = source.mitigations().bucket.sizeS;
        firstS = std::max(firstS, static_cast<double>(bucket) * sizeS);
        lastS = std::min(lastS, static_cast<double>(bucket + 1) * sizeS);
    }
    const auto agedBetween = [&](double youngestS, double oldestS) {
        const double fromS = std::max(firstS, timeS - oldestS);
        const double toS = std::min(lastS, timeS - youngestS);
        if (toS <= fromS || source.mitigations().salt.choice != SaltChoice::Weekday)
            return toS > fromS ? totalAt(toS) - totalAt(fromS) : 0;
        // Today's salt has only what was written on its own days.
        double writes = 0;
        for (std::int64_t day = periodAt(fromS, dayS); static_cast<double>(day) * dayS < toS; ++day)
            if (day % 7 % naming.salts.written == salt % naming.salts.written)
                writes += totalAt(std::min(toS, static_cast<double>(day + 1) * dayS)) -
                          totalAt(std::max(fromS, static_cast<double>(day) * dayS));
        return writes;
    };
    const double itemMb = source.itemBytes() / 1e6 * contentRules.entriesOfAnItem;
    if (!contentRules.tombstones)
        return {agedBetween(0, never) * itemMb, 0};

    // An expired item counts its grace time from its write (AbstractCell.purge in Cassandra's source).
    const Tombstones& rules = *contentRules.tombstones;
    const double expiresS = rules.expireAfterS > 0 ? rules.expireAfterS : never;
    const double deleted = key.deleteShare * agedBetween(0, rules.graceS + rules.compactionS);
    const double expired =
        (1 - key.deleteShare) * agedBetween(expiresS, std::max(expiresS, rules.graceS) + rules.compactionS);
    const double live = (1 - key.deleteShare) * agedBetween(0, expiresS);
    return {(live + deleted + expired) * itemMb, deleted + expired};
}

bool isPricedByContents(const Source& source, const ContentRules& rules) {
    const bool leavesTombstones =
        rules.tombstones && (source.key().deleteShare > 0 || rules.tombstones->expireAfterS > 0);
    return source.isHot() && !isOneItem(source.data()) &&
           (rules.slowAboveMb != never || rules.fullMb != never || leavesTombstones);
}

NamePrice priceOf(const ContentRules& rules, const NameContents& contents) {
    constexpr double surelyOver = 1.0001; // so that a name which refuses writes is also found too large
    const double bySize = std::max(1.0, contents.megabytes / rules.slowAboveMb);
    if (!rules.tombstones)
        return {bySize, bySize, false, contents.megabytes > rules.fullMb * surelyOver};
    // A read gives up once it has scanned the limit.
    const double scanned = std::min<double>(contents.tombstones, rules.tombstones->failAbove);
    return {bySize + scanned / rules.tombstones->perOp, bySize, contents.tombstones > rules.tombstones->failAbove};
}

} // namespace hotlab
