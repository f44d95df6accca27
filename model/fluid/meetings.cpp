#include "model/fluid/meetings.h"

#include <algorithm>
#include <cmath>

namespace hotlab::fluid {
namespace {

/// Two keys' bursts, as seen in each turn of the slower one.
class Approach {
public:
    Approach(const Burst& one, const Burst& other)
        : turnS_(std::max(one.cycleS, other.cycleS)), lapS_(std::min(one.cycleS, other.cycleS)),
          offsetS_(std::remainder(one.middleS() - other.middleS(), lapS_) * (one.cycleS < other.cycleS ? -1 : 1)),
          driftS_(std::remainder(turnS_, lapS_)), scatterS_(std::hypot(one.scatterS, other.scatterS)),
          shorterS_(std::min(one.lengthS, other.lengthS)), longerS_(std::max(one.lengthS, other.lengthS)),
          nearS_(std::min((longerS_ + shorterS_) / 2 + std::max(one.queueS, other.queueS), 0.4 * lapS_)) {}

    /// As nearly as their drift and jitter allow.
    bool coincides() const {
        return std::abs(offsetS_) <= (longerS_ - shorterS_) / 2 + std::max({std::abs(driftS_), scatterS_, slackS()});
    }
    /// As `coincides`, but loosely enough for three to do so at once.
    bool mostlyOverlaps() const {
        return std::abs(offsetS_) <=
               (longerS_ - shorterS_) / 2 + std::max({std::abs(driftS_), scatterS_, 4 * slackS()});
    }
    bool isNear() const { return std::abs(offsetS_) <= nearS_; }
    bool isClosing() const { return offsetS_ * driftS_ < 0; }
    /// Whether one is within reach of the other's queue, and has too little jitter to jump it.
    bool canBeHeld() const { return isNear() && scatterS_ < slackS(); }

    double roomS() const {
        constexpr double stridesInABurst = 32;
        constexpr double leapsInABurst = 4; // fewer, since a random walk goes back as well
        constexpr double deviations = 3;
        const double apartS = std::abs(offsetS_);
        const double aheadS = isClosing() ? apartS : lapS_ - apartS;
        // Without a queue, one slows the other only once they touch, so strides start small from there.
        const double fromTouchS = isClosing() ? std::abs(apartS - (longerS_ + shorterS_) / 2) : never;
        const double strideS =
            std::max(apartS > nearS_ ? aheadS - nearS_ : 0, std::min(fromTouchS, longerS_ / stridesInABurst));
        const double leapS = std::max((apartS - nearS_) / deviations, longerS_ / leapsInABurst);
        return turnS_ * std::min(driftS_ == 0 ? never : std::min(aheadS, strideS) / std::abs(driftS_),
                                 scatterS_ == 0 ? never : std::pow(leapS / scatterS_, 2));
    }

private:
    double slackS() const { return shorterS_ / 16; }

    double turnS_;
    double lapS_;    // the offset repeats after this
    double offsetS_; // between their middles
    double driftS_;  // what a turn adds to the offset
    double scatterS_;
    double shorterS_;
    double longerS_;
    double nearS_; // the offset within which one can slow the other; short of half a lap, so that they can part
};

/// Visits the pairs whose meeting may matter, each in the order of `bursts`.
template <typename Bursts, typename Visit>
void forEachPair(Bursts& bursts, Visit visit) {
    for (std::size_t later = 0; later < bursts.size(); ++later)
        for (std::size_t earlier = 0; earlier < later; ++earlier)
            if (bursts[earlier].place == bursts[later].place || (bursts[earlier].isHeavy && bursts[later].isHeavy))
                visit(bursts[earlier], bursts[later]);
}

/// Visits every three of the heaviest keys' bursts on one shard, with their groups and how each two of them approach.
template <typename Visit>
void forEachTrio(std::span<const Burst> bursts, Visit visit) {
    std::vector<Burst> heavy;
    std::ranges::copy_if(bursts, std::back_inserter(heavy), &Burst::isHeavy);
    std::ranges::sort(heavy, {}, &Burst::group);
    for (auto c = heavy.begin(); c != heavy.end(); ++c)
        for (auto b = heavy.begin(); b != c; ++b)
            for (auto a = heavy.begin(); a != b; ++a)
                if (a->place == b->place && b->place == c->place)
                    visit(std::array{a->group, b->group, c->group},
                          std::array{Approach(*a, *b), Approach(*a, *c), Approach(*b, *c)});
}

/// Three cannot meet before each two of them are near.
double roomOfATrioS(std::span<const Approach> approaches) {
    double untilNearS = 0;
    double strideS = never;
    for (const Approach& approach : approaches) {
        untilNearS = std::max(untilNearS, approach.isNear() ? 0 : approach.roomS());
        strideS = std::min(strideS, approach.roomS());
    }
    return std::max(untilNearS, strideS);
}

} // namespace

Meetings::Pair Meetings::stateOf(const Burst& one, const Burst& other) const {
    const auto found = pairs_.find(std::minmax(one.group, other.group));
    return found == pairs_.end() ? Pair() : found->second;
}

void Meetings::watch(std::span<const Burst> bursts, double turnTtlS) {
    ++turnsByTtl_[turnTtlS];
    forEachPair(bursts, [this](const Burst& one, const Burst& other) {
        const Approach approach(one, other);
        Pair& pair = pairs_[std::minmax(one.group, other.group)];
        pair.hasMet = pair.hasMet || approach.coincides();
        pair.hasParted = pair.hasParted || (pair.hasMet && !approach.isNear());
        const bool rebounds = std::exchange(pair.wasClosing, approach.isClosing()) && !approach.isClosing();
        pair.rebounds = approach.canBeHeld() ? pair.rebounds + (rebounds ? 1 : 0) : 0;
    });
    forEachTrio(bursts, [this](const auto& groups, const auto& approaches) {
        if (std::ranges::all_of(approaches, &Approach::mostlyOverlaps))
            metTrios_.insert(groups);
    });
}

std::vector<Burst> Meetings::withHolds(std::vector<Burst> bursts) const {
    forEachPair(bursts, [this](Burst& one, Burst& other) {
        if (!stateOf(one, other).isHeld())
            return;
        other.cycleS = other.cycleS < one.cycleS ? one.cycleS / std::round(one.cycleS / other.cycleS)
                                                 : one.cycleS * std::round(other.cycleS / one.cycleS);
        one.scatterS = other.scatterS = 0;
    });
    return bursts;
}

double Meetings::roomS(std::span<const Burst> bursts, double turnTtlS) const {
    constexpr int mostTurns = 8192; // some cycles never let their bursts meet
    double roomS = never;
    if (const auto turns = turnsByTtl_.find(turnTtlS); turns != turnsByTtl_.end() && turns->second > mostTurns)
        return roomS;
    forEachPair(bursts, [&](const Burst& one, const Burst& other) {
        if (const Pair pair = stateOf(one, other); !pair.hasParted && !pair.isHeld())
            roomS = std::min(roomS, Approach(one, other).roomS());
    });
    forEachTrio(bursts, [&](const auto& groups, const auto& approaches) {
        if (!metTrios_.contains(groups))
            roomS = std::min(roomS, roomOfATrioS(approaches));
    });
    return roomS;
}

} // namespace hotlab::fluid
