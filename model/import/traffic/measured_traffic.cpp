#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/zipf.h"
#include "model/scenario/profile.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// A quotient's further digits say nothing, and would not fit the window's fields.
double toDigits(double value, int digits) {
    return parseQuantity(fmt::format("{:.{}g}", value, digits), Unit::None).value_or(value);
}

/// A step for each piece that differs from the one before, and one for the time after them.
Profile profileOfPieces(const MeasuredTraffic& traffic, const RateCurve& values, const PerOp<double>& before,
                        const PerOp<double>& after) {
    std::vector<ProfileStep> steps;
    double share = 0;
    for (std::size_t piece = 0; piece <= values.size(); ++piece) {
        const PerOp<double>& value = piece < values.size() ? values[piece] : after;
        const ProfileStep step{std::min(std::round(share * traffic.periodS.value_or(1) * 1e3) / 1e3, limits::longestS),
                               toDigits(value[Read], 4), toDigits(value[Write], 4)};
        if (!steps.empty() && steps.back().fromS == step.fromS)
            steps.pop_back();
        if (PerOp<double>{step.reads, step.writes} !=
            (steps.empty() ? before : PerOp<double>{steps.back().reads, steps.back().writes}))
            steps.push_back(step);
        share += piece < values.size() ? traffic.pieces[piece] : 0;
    }
    return profileOf(std::move(steps));
}

/// After the measured time, the rates are their averages.
template <typename KeyOrWorkload>
void setRatesOf(KeyOrWorkload& target, RateCurve rates, const MeasuredTraffic& traffic) {
    const PerOp<double> mean = traffic.meanOf(rates);
    // Rates that the file gives as they are keep their digits.
    const int digits = traffic.periodS ? 5 : 12;
    target.readsPerS = toDigits(mean[Read], digits);
    target.writesPerS = toDigits(mean[Write], digits);
    target.profile = {};
    if (mean == PerOp<double>{})
        return;
    const Op ofReads = mean[Read] > 0 ? Read : Write;
    const Op ofWrites = mean[Write] > 0 ? Write : Read;
    for (PerOp<double>& piece : rates)
        piece = {piece[ofReads] / mean[ofReads], piece[ofWrites] / mean[ofWrites]};
    target.profile = profileOfPieces(traffic, rates, {1, 1}, {1, 1});
}

} // namespace

void multiplyRates(RateCurve& rates, const PerOp<double>& factors) {
    for (PerOp<double>& piece : rates)
        for (const Op op : bothOps)
            piece[op] *= factors[op];
}

void addRates(RateCurve& rates, const RateCurve& more) {
    for (std::size_t piece = 0; piece < more.size(); ++piece)
        for (const Op op : bothOps)
            rates[piece][op] += more[piece][op];
}

// Ranks start again at 1 in the background, so the slope of the whole file would make a hot key that is not there.
double fittedSkew(int keys, double busiestShare) {
    constexpr double thousandths = 1000;
    int low = 0;
    for (int high = 3000; keys > 1 && low < high;) {
        const int middle = (low + high + 1) / 2;
        if (Zipf(keys, middle / thousandths).shareOf(1) <= busiestShare)
            low = middle;
        else
            high = middle - 1;
    }
    return low / thousandths;
}

PerOp<double> MeasuredTraffic::meanOf(const RateCurve& rates) const {
    PerOp<double> mean{};
    for (std::size_t piece = 0; piece < rates.size(); ++piece)
        for (const Op op : bothOps)
            mean[op] += pieces[piece] * rates[piece][op];
    return mean;
}

RateCurve MeasuredTraffic::total() const {
    RateCurve all(pieces.size());
    for (const FamilyTraffic& family : families)
        addRates(all, family.background);
    for (const KeyTraffic& key : keys)
        addRates(all, key.rates);
    return all;
}

Workload MeasuredTraffic::shapeOf(const FamilyTraffic& family) const {
    Workload workload = family.family.workload;
    if (const double perS = allPerS(family.background); perS > 0) {
        workload.keys = static_cast<int>(std::clamp<double>(std::round(family.keys / keyPeriods), 1, limits::keys));
        workload.skew = fittedSkew(workload.keys, family.busiestPerS * keyPeriods / perS);
    }
    return workload;
}

std::vector<Family> MeasuredTraffic::scenarioFamilies() const {
    std::vector<Family> all;
    for (const FamilyTraffic& family : families) {
        all.push_back({shapeOf(family), family.family.mitigations});
        all.back().workload.hotKeys.clear();
        setRatesOf(all.back().workload, family.background, *this);
    }
    for (const KeyTraffic& key : keys)
        setRatesOf(all[key.family].workload.hotKeys.emplace_back(key.key), key.rates, *this);
    return all;
}

Profile MeasuredTraffic::failedShares() const {
    RateCurve shares = total();
    for (std::size_t piece = 0; piece < failed.size(); ++piece) {
        const double allPerS = shares[piece][Read] + shares[piece][Write];
        shares[piece].fill(allPerS > 0 ? std::min(1.0, (failed[piece][Read] + failed[piece][Write]) / allPerS) : 0);
    }
    // Averages hold for the whole run.
    return failed.empty()
               ? Profile()
               : profileOfPieces(*this, shares, {-1, -1}, shares.size() == 1 ? shares.front() : PerOp<double>{});
}

} // namespace hotlab
