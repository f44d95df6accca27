#include "model/fluid/meetings.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {
namespace {

/// Two keys' bursts, as seen in each turn of the slower one.
struct Approach {
    Approach(const Burst& slower, const Burst& faster)
        : groups(std::minmax(slower.group, faster.group)), turnS(slower.cycleS), lapS(faster.cycleS),
          offsetS(std::remainder(slower.middleS() - faster.middleS(), lapS)), driftS(std::remainder(turnS, lapS)),
          shorterS(std::min(slower.lengthS, faster.lengthS)), longerS(std::max(slower.lengthS, faster.lengthS)) {}

    /// As nearly as their drift allows.
    bool coincides() const {
        return std::abs(offsetS) <= (longerS - shorterS) / 2 + std::max(std::abs(driftS), shorterS / 16);
    }

    double roomS() const {
        constexpr double strides = 4;
        if (driftS == 0)
            return never;
        const double aheadS = offsetS * driftS <= 0 ? std::abs(offsetS) : lapS - std::abs(offsetS);
        const double gapS = aheadS - (longerS + shorterS) / 2;
        return std::min(aheadS, std::max(gapS, shorterS / strides)) / std::abs(driftS) * turnS;
    }

    std::pair<std::size_t, std::size_t> groups;
    double turnS;
    double lapS;    // the offset repeats after this
    double offsetS; // between their middles
    double driftS;  // what a turn adds to the offset
    double shorterS;
    double longerS;
};

std::vector<Approach> approachesOf(std::span<const Burst> bursts) {
    std::vector<Approach> approaches;
    for (std::size_t one = 0; one < bursts.size(); ++one)
        for (const Burst& other : bursts.first(one))
            approaches.push_back(other.cycleS < bursts[one].cycleS ? Approach(bursts[one], other)
                                                                   : Approach(other, bursts[one]));
    return approaches;
}

} // namespace

void Meetings::watch(std::span<const Burst> bursts) {
    for (const Approach& approach : approachesOf(bursts))
        if (approach.coincides())
            met_.insert(approach.groups);
}

double Meetings::roomS(std::span<const Burst> bursts) const {
    double roomS = never;
    for (const Approach& approach : approachesOf(bursts))
        if (!met_.contains(approach.groups))
            roomS = std::min(roomS, approach.roomS());
    return roomS;
}

} // namespace hotlab::fluid
