#include "model/import/measurement.h"

#include "model/import/tally/curves.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>

namespace hotlab {

Sizes Sizes::of(double requests, double bytes, Op op) {
    return {requests, requests * bytes,
            requests * (op == Read ? dynamo::readUnits(bytes, true) : dynamo::writeUnits(bytes))};
}

void Sizes::add(const Sizes& other, double weight) {
    requests += weight * other.requests;
    bytes += weight * other.bytes;
    units += weight * other.units;
}

void KeyFacts::add(const KeyFacts& other) {
    writes |= other.writes;
    shortLivedKeys += other.shortLivedKeys;
    lastingWrites = std::max(lastingWrites, other.lastingWrites);
    for (const Op op : bothOps) {
        sizes[op].add(other.sizes[op]);
        transactions[op].add(other.transactions[op]);
        if (sizesOverTime[op] && other.sizesOverTime[op]) {
            std::vector<Sizes> sum = *sizesOverTime[op];
            for (std::size_t window = 0; window < sum.size(); ++window)
                sum[window].add((*other.sizesOverTime[op])[window]);
            sizesOverTime[op] = std::make_shared<const std::vector<Sizes>>(std::move(sum));
        } else if (other.sizesOverTime[op]) {
            sizesOverTime[op] = other.sizesOverTime[op];
        }
    }
}

double Measurement::peakOf(const Curve& curve) const {
    return peakOfCurve(curve, pieces);
}

bool Measurement::hasSizes() const {
    const auto hasSize = [](const KeyFacts& facts) { return facts.itemBytes() > 0; };
    return std::ranges::any_of(busiest, hasSize, &MeasuredKey::facts) ||
           std::ranges::any_of(groups, hasSize, &PrefixGroup::facts);
}

double Measurement::keyPeriods() const {
    std::size_t periods = 1;
    for (const KeyPart& part : keyParts)
        periods = std::max(periods, part.of == KeyPart::Of::Column ? 1 : part.values);
    return static_cast<double>(periods);
}

} // namespace hotlab
