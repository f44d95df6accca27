#include "model/run/expiring.h"

#include <algorithm>
#include <cmath>

namespace hotlab {

void Expiring::add(Span lost, double count, double grainS) {
    if (count <= 0)
        return;
    if (!batches_.empty()) {
        constexpr double sameRateShare = 0.002;
        Batch& last = batches_.back();
        const bool goesOn =
            std::abs(lost.fromS - last.lost.toS) < instantS && lost.lengthS() > 0 &&
            std::abs(count / lost.lengthS() * last.lost.lengthS() - last.count) < sameRateShare * last.count;
        if (goesOn || lost.toS - last.lost.fromS < grainS) {
            last = {{last.lost.fromS, std::max(last.lost.toS, lost.toS)}, last.count + count};
            return;
        }
    }
    batches_.push_back({lost, count});
}

double Expiring::takeUntil(double timeS) {
    double taken = 0;
    auto kept = batches_.begin();
    for (; kept != batches_.end() && kept->lost.toS <= timeS; ++kept)
        taken += kept->count;
    batches_.erase(batches_.begin(), kept);
    if (batches_.empty() || batches_.front().lost.fromS >= timeS)
        return taken;
    Batch& batch = batches_.front();
    const double part = batch.count * (timeS - batch.lost.fromS) / batch.lost.lengthS();
    batch = {{timeS, batch.lost.toS}, batch.count - part};
    return taken + part;
}

double Expiring::held() const {
    double count = 0;
    for (const Batch& batch : batches_)
        count += batch.count;
    return count;
}

double Expiring::nextTurnS(double nowS) const {
    if (batches_.empty())
        return never;
    const Span& next = batches_.front().lost;
    return next.fromS > nowS + instantS ? next.fromS : next.toS;
}

} // namespace hotlab
