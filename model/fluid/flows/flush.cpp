#include "model/fluid/flows/flush.h"

#include "model/base/chance.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {

void WriteBuffers::crash(double shareOfServers, std::size_t groups) {
    lost_.resize(groups);
    for (Buffers& buffers : families_) {
        const std::vector<double> dropped = buffers.held.drop(shareOfServers, buffers.groups.size());
        for (std::size_t lane = 0; lane < dropped.size(); ++lane)
            lost_[buffers.groups[lane]] += dropped[lane];
    }
}

void WriteBuffers::noteRecorded(double shareOfStep) {
    for (double& lost : lost_)
        lost *= 1 - shareOfStep;
}

const std::vector<FlushedWrites>& WriteBuffers::step(const Settings& settings, std::span<const KeyGroup> groups,
                                                     Span step) {
    if (families_.empty()) {
        families_.resize(settings.families.size());
        for (std::size_t group = 0; group < groups.size(); ++group)
            families_[groups[group].family].groups.push_back(group);
    }
    writes_.resize(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const double perS = groups[group].askedPerS[Write] * groups[group].admitted;
        const double direct = groups[group].merged ? 0 : perS;
        writes_[group] = {perS - direct, direct, direct, lost_.empty() ? 0 : lost_[group] / step.lengthS()};
    }
    unflushed_ = 0;
    for (std::size_t family = 0; family < families_.size(); ++family) {
        Buffers& buffers = families_[family];
        const double intervalS = settings.families[family].mitigations.flush.intervalS;
        buffers.intervalS = intervalS > 0 ? intervalS : buffers.intervalS;
        if (intervalS > 0 || !buffers.held.empty())
            pass(buffers, groups, settings.client.appServers, step);
    }
    return writes_;
}

void WriteBuffers::pass(Buffers& buffers, std::span<const KeyGroup> groups, int appServers, Span step) {
    std::vector<double> buffered(buffers.groups.size());
    std::ranges::transform(buffers.groups, buffered.begin(),
                           [this](std::size_t group) { return writes_[group].buffered; });
    unflushed_ += buffers.held.held() / 2;
    // Each server's timer is anywhere in its interval, so a write waits anywhere from 0 to F.
    const std::vector<double> flushed = buffers.held.pass(buffered, step.fromS, step.toS, {0, buffers.intervalS});
    unflushed_ += buffers.held.held() / 2;
    for (std::size_t lane = 0; lane < flushed.size(); ++lane) {
        if (flushed[lane] == 0)
            continue;
        // A server sends a key that it got at least one of: S (1 - e^(-wF/S)) / F for each key.
        const std::size_t group = buffers.groups[lane];
        const double count = static_cast<double>(appServers) * std::max(groups[group].keys, 1);
        writes_[group].increments += flushed[lane];
        writes_[group].sent += flushed[lane] * meanDecay(flushed[lane] * buffers.intervalS / count);
    }
}

} // namespace hotlab::fluid
