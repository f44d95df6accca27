#include "tests/reference/heat.h"

#include <algorithm>
#include <cmath>

namespace hotlab::reference {

void Demand::add(double amount, double nowS) {
    const double before = nowS == latestS ? latestBatch : 0;
    latestS = nowS;
    latestBatch = before + amount;
    sum += amount;
    variance += latestBatch * latestBatch - before * before;
}

double Demand::atLeast() const {
    return sum - 4 * std::sqrt(variance);
}

double Demand::atMost() const {
    return sum + 4 * std::sqrt(variance);
}

void Heat::add(Op op, double busyS, double ceilingS, double nowS) {
    ofLimit_[op].add(busyS, nowS);
    ofCeiling_[op].add(ceilingS, nowS);
    spell_.ceilingS[op] += ceilingS;
}

void Heat::addName(const std::string& name, Op op, double ceilingS, bool divisible) {
    NameDemand& demand = spell_.names[name];
    demand.ceilingS[op] += ceilingS;
    demand.divisible = divisible;
}

double Heat::endSecond() {
    ++spell_.lengthS;
    if (std::max(ofCeiling_[Read].atMost(), ofCeiling_[Write].atMost()) < 1 || !isHeldFor(0))
        spell_ = {};
    const double surely = std::max(ofLimit_[Read].atLeast(), ofLimit_[Write].atLeast());
    latestLoad_ = std::max(ofCeiling_[Read].sum, ofCeiling_[Write].sum);
    ofLimit_ = {};
    ofCeiling_ = {};
    return surely;
}

bool Heat::isHeldFor(double seconds) const {
    return spell_.lengthS >= seconds && std::ranges::max(spell_.ceilingS) >= spell_.lengthS;
}

HotShard Heat::takeCause(int shard) {
    const Op binding = spell_.ceilingS[Read] > spell_.ceilingS[Write] ? Read : Write;
    HotShard cause{shard};
    for (const auto& [name, demand] : spell_.names) {
        const double load = demand.ceilingS[binding] / spell_.lengthS;
        if (load >= 0.003)
            cause.names.push_back({name, load, demand.divisible});
        else
            cause.otherLoad += load;
    }
    spell_ = {};
    return cause;
}

} // namespace hotlab::reference
