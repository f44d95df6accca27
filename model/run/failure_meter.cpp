#include "model/run/failure_meter.h"

#include <algorithm>

namespace hotlab {

void FailureMeter::add(const Tally& tally, const Plan& plan, double forS) {
    Sums<OfTraffic> perS;
    for (const TrafficTally& traffic : tally.traffic)
        perS.add(traffic.sums, 1 / tally.seconds);
    // Counts are spread evenly over their stretch, so a failure may seem that much later too.
    const double failsWithinS = plan.lastFailureS() + (isCounted_ ? tally.seconds : 0);
    const auto fill = [&](double partS) {
        for (const Op op : bothOps) {
            asked_[op] += perS(OfTraffic::Asked, op) * partS;
            failed_[op] += perS(OfTraffic::Failed, op) * partS;
        }
        nowS_ += partS;
        filledS_ += partS;
        if (filledS_ >= 1 - instantS)
            endSecond(failsWithinS);
    };
    const double firstS = std::min(forS, 1 - filledS_);
    const double wholeS = std::floor(forS - firstS);
    fill(firstS);
    // Of many equal seconds, the last stands for all.
    if (wholeS >= 1) {
        nowS_ += wholeS - 1;
        fill(1);
    }
    fill(forS - firstS - wholeS);
}

// A request fails some time after it was asked. So where traffic has just dropped, the failures are set against the
// busier second that they may come from.
void FailureMeter::endSecond(double failsWithinS) {
    for (const Op op : bothOps) {
        const double asked = std::exchange(asked_[op], 0);
        const double failed = std::exchange(failed_[op], 0);
        std::erase_if(busiest_[op], [&](const Second& second) {
            return second.asked <= asked || second.endS < nowS_ - failsWithinS - 1 - instantS;
        });
        busiest_[op].push_back({nowS_, asked});
        const double most = busiest_[op].front().asked;
        const bool hasDropped = most - asked > (isCounted_ ? chanceDeviations * std::sqrt(2 * most) : 0);
        if (const double whole = hasDropped ? most : asked; whole > 0)
            worst_[op] = std::max(worst_[op], static_cast<float>(std::min(1.0, failed / whole)));
    }
    filledS_ = 0;
}

} // namespace hotlab
