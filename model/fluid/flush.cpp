#include "model/fluid/flush.h"

#include "model/base/chance.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {

void WriteBuffers::crash(double shareOfServers, std::size_t groups) {
    lost_.resize(groups);
    std::ranges::transform(lost_, held_.drop(shareOfServers, groups), lost_.begin(), std::plus<>());
}

void WriteBuffers::noteRecorded(double shareOfStep) {
    for (double& lost : lost_)
        lost *= 1 - shareOfStep;
}

const std::vector<FlushedWrites>& WriteBuffers::step(const Settings& settings, std::span<const KeyGroup> groups,
                                                     double fromS, double toS) {
    const bool on = settings.mitigations.flush.intervalS > 0;
    if (on)
        intervalS_ = settings.mitigations.flush.intervalS;
    writes_.assign(groups.size(), {});
    std::vector<double> buffered(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const double perS = groups[i].askedPerS[Write] * groups[i].admitted;
        if (on && groups[i].data == Data::Counter)
            writes_[i].buffered = buffered[i] = perS;
        else
            writes_[i].increments = writes_[i].sent = perS;
        writes_[i].lost = lost_.empty() ? 0 : lost_[i] / (toS - fromS);
    }
    unflushed_ = held_.held() / 2;
    if (!on && held_.empty())
        return writes_;

    // Each server's timer is anywhere in its interval, so an increment waits anywhere from 0 to F.
    const std::vector<double> flushed = held_.pass(buffered, fromS, toS, {0, intervalS_});
    unflushed_ += held_.held() / 2;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (flushed[i] == 0)
            continue;
        // A server sends a key that it got at least one of: S (1 - e^(-wF/S)) / F for each key.
        const double buffers = static_cast<double>(settings.client.appServers) * std::max(groups[i].keys, 1);
        writes_[i].increments += flushed[i];
        writes_[i].sent += flushed[i] * meanDecay(flushed[i] * intervalS_ / buffers);
    }
    return writes_;
}

} // namespace hotlab::fluid
