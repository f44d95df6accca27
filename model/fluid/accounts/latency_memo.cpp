#include "model/fluid/accounts/latency_memo.h"

#include <algorithm>

namespace hotlab::fluid {

void LatencyMemo::follow(const Store& store) {
    constexpr double meansInTheTail = 4; // about the 99th percentile of an exponential wait
    store_ = &store;
    slowS_.clear();
    for (const ShardAnswer& answer : store.answers())
        slowS_.push_back(store.plan().baseLatencyS + answer.wait.backlogS + answer.wait.backlogSpreadS +
                         meansInTheTail * answer.wait.queueS);
}

LatencyMemo::Entry& LatencyMemo::entryFor(std::uint64_t route, std::span<const Leg> legs, Op op) {
    // A write need not wait for its slowest copy, unless it needs them all.
    const bool sparesOne = op == Write && store_->tier().copies.needed < store_->layout().copies();
    double meanS = 0;
    double meanSquare = 0;
    double meanSpeed = 0; // which follows the quick legs, where a slow one swamps the other two
    double fails = 0;
    for (const Leg& leg : legs) {
        double slowestS = 0;
        double nextS = 0;
        for (const int shard : store_->places()->shardsOf(leg.place)) {
            nextS = std::max(nextS, std::min(slowestS, slowS_[shard]));
            slowestS = std::max(slowestS, slowS_[shard]);
        }
        const double takesS = sparesOne ? nextS : slowestS;
        meanS += leg.share * takesS;
        meanSquare += leg.share * takesS * takesS;
        meanSpeed += leg.share / (takesS + instantS);
        fails += leg.share * store_->retries().attemptFails(Retries::laneOf(leg.place, op));
    }
    constexpr double unnoticedFails = 0.002;
    fails *= store_->retries().allowed();
    const double odds = (fails + unnoticedFails) / (1 - fails + unnoticedFails);
    return entries_[mixedBits(route) ^ (coarse(meanSpeed, 4) << 48U | coarse(meanSquare, 4) << 32U |
                                        coarse(meanS, 3) << 16U | coarse(odds, 2))];
}

} // namespace hotlab::fluid
