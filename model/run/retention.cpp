#include "model/run/retention.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

void Retention::add(std::span<const double> work, double nowS, double retentionS) {
    constexpr double grainShare = 1.0 / 256; // of the retention time; nearer points are joined
    if (points_.size() == 1 || nowS - points_[points_.size() - 2].timeS > grainShare * retentionS)
        points_.push_back(points_.back());
    Point& last = points_.back();
    last.timeS = nowS;
    last.totals.resize(work.size());
    std::ranges::transform(last.totals, work, last.totals.begin(), std::plus<>());
    while (points_.size() > 2 && points_[1].timeS <= nowS - retentionS)
        points_.pop_front();
}

std::vector<double> Retention::kept(const Leaders& leaders, double retentionS) const {
    const Point& now = points_.back();
    const double deleted =
        std::clamp((now.timeS - retentionS - points_[0].timeS) / (points_[1].timeS - points_[0].timeS), 0.0, 1.0);
    std::vector<double> work(now.totals.size());
    for (std::size_t shard = 0; shard < work.size(); ++shard) {
        const auto totalAt = [shard](const Point& at) { return shard < at.totals.size() ? at.totals[shard] : 0; };
        work[leaders.of(shard)] += totalAt(now) - std::lerp(totalAt(points_[0]), totalAt(points_[1]), deleted);
    }
    return work;
}

} // namespace hotlab
