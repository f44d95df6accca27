#include "model/fluid/store/shared_fate.h"

#include <algorithm>
#include <bitset>
#include <boost/math/special_functions/erf.hpp>
#include <numbers>

namespace hotlab::fluid {
namespace {

/// Of more failing shards than this, the rest count as independent. So many share little of their traffic.
constexpr std::size_t mostFailing = 48;
/// A smaller correlation moves no failed share by more than 0.003.
constexpr double leastCorrelation = 0.02;
/// Nor does a shard that fails less than this share of its requests.
constexpr double leastFailed = 1e-3;

/// A Gauss-Hermite rule for a standard normal variable, from its upper half.
template <std::size_t Half>
constexpr std::array<CommonChance::Point, 2 * Half> mirrored(const std::array<CommonChance::Point, Half>& upper) {
    std::array<CommonChance::Point, 2 * Half> rule{};
    for (std::size_t point = 0; point < Half; ++point) {
        rule[point] = upper[point];
        rule[Half + point] = {-upper[point].value, upper[point].weight};
    }
    return rule;
}

/// The error of n points falls about as the correlation to the power of n, so a weak one needs few. That holds for a
/// ring's usual three copies, but the product of many chances is too steep for it.
constexpr double weakCorrelation = 0.15;
constexpr double fewThings = 3;
constexpr auto fourPoints = mirrored<2>({{{0.741963784303, 0.454124145232}, {2.33441421834, 0.045875854768}}});
constexpr auto sixteenPoints = mirrored<8>({{{0.386760604501, 0.286568521238},
                                             {1.16382910055, 0.158338372751},
                                             {1.95198034572, 0.047284752354},
                                             {2.76024504763, 0.00726693760118},
                                             {3.60087362417, 0.000525984926574},
                                             {4.49295530252, 1.53000321625e-05},
                                             {5.47222570595, 1.30947321629e-07},
                                             {6.63087819839, 1.49781472316e-10}}});

/// The standard normal distribution function, from a table. It is right to a millionth, and in the tails to 0.1% of
/// their size. A ring in trouble asks for thousands of values in each step.
double normalCdf(double x) {
    constexpr double reach = 8;
    constexpr std::size_t cells = 4096;
    static const std::vector<double> table = [] {
        std::vector<double> values;
        for (std::size_t cell = 0; cell < cells + 2; ++cell)
            values.push_back(std::erfc((reach - 2 * reach * static_cast<double>(cell) / cells) / std::numbers::sqrt2) /
                             2);
        return values;
    }();
    const double at = (std::clamp(x, -reach, reach) + reach) * (cells / (2 * reach));
    const auto cell = static_cast<int>(at);
    return table[cell] + (at - cell) * (table[cell + 1] - table[cell]);
}

/// From the correlation of the work that arrives at two full shards to that of their variables. Fitted to simulations
/// of 2 and 8 queues and token buckets, at loads from 1.05 to 4, with a quarter to all of their traffic in common.
double correlationOfFates(double ofWork, double failed) {
    return ofWork * (0.5 + 0.45 * ofWork) * (1 - 0.25 * failed);
}

/// Of the work that a shard has to do in a second, exponential service included.
double varianceOfWork(const Resource& limit, const Demand& demand) {
    double variance = 0;
    for (const Op op : bothOps)
        if (limit.counts(op) && demand.requests[op] > 0)
            variance +=
                2 * demand.workSecondMoment[op] -
                (limit.rule == Discipline::TokenBucket ? demand.work[op] * demand.work[op] / demand.requests[op] : 0);
    return variance;
}

} // namespace

void SharedFate::update(Op op, const Tier& tier, const Places& places, std::span<const Demand> ofPlaces,
                        std::span<const Demand> ofShards, std::span<const PerOp<double>> failed,
                        std::span<const GatherStream> gathers) {
    failing_.clear();
    ofPlaces_.clear();
    const Resource& limit = tier.limitOn(op);
    const auto isCounted = [&](const GatherStream& gather) { return limit.counts(gather.op); };
    const bool shareRequests = tier.layout->copies() > 1 || std::ranges::any_of(gathers, isCounted);
    for (int shard = 0; shareRequests && shard < std::ssize(failed); ++shard)
        if (failed[shard][op] > leastFailed || (failed[shard][Write] > leastFailed && limit.counts(Write)))
            failing_.push_back(shard);
    replicated_ = tier.copies.readReplicas > 1;
    if (failing_.size() < (replicated_ ? 1 : 2)) {
        failing_.clear();
        return;
    }
    const auto failedAt = [&](int shard) { return failed[shard][op]; };
    std::ranges::stable_sort(failing_, std::greater<>(), failedAt);
    failing_.resize(std::min(failing_.size(), mostFailing));
    const std::size_t count = failing_.size();
    indexOf_.assign(failed.size(), -1);
    failed_.clear();
    for (const int shard : failing_) {
        indexOf_[shard] = static_cast<int>(failed_.size());
        failed_.push_back(failedAt(shard));
    }

    pairs_.assign(count * count, 0);
    addCopies(tier, places, ofPlaces);
    for (std::size_t i = 0; replicated_ && i < count; ++i)
        if (const Demand& demand = ofShards[failing_[i]]; demand.requests[Write] > 0)
            covariance(i, i) += demand.work[Write] * demand.work[Write] / demand.requests[Write];
    for (const GatherStream& gather : gathers)
        if (isCounted(gather))
            addGather(tier, places, gather);
    turnIntoCorrelations(limit, ofShards);
    for (int place = 0; tier.layout->copies() > 1 && place < places.count(); ++place)
        ofPlaces_.push_back(among(places.shardsOf(place)));
}

void SharedFate::turnIntoCorrelations(const Resource& limit, std::span<const Demand> ofShards) {
    std::vector<double> deviations;
    deviations.reserve(failing_.size());
    for (const int shard : failing_)
        deviations.push_back(std::sqrt(varianceOfWork(limit, ofShards[shard])));
    for (std::size_t i = 0; i < failing_.size(); ++i)
        for (std::size_t j = 0; j <= i; ++j)
            if (covariance(i, j) > 0)
                covariance(i, j) = correlationOfFates(std::min(1.0, covariance(i, j) / (deviations[i] * deviations[j])),
                                                      (failed_[i] + failed_[j]) / 2);
}

void SharedFate::addCopies(const Tier& tier, const Places& places, std::span<const Demand> ofPlaces) {
    const double copies = tier.layout->copies();
    if (copies == 1)
        return;
    const double needed = tier.copies.needed;
    const PerOp<double> asksBoth{needed * (needed - 1) / (copies * (copies - 1)), 1};
    for (int place = 0; place < std::ssize(ofPlaces); ++place) {
        const Demand& demand = ofPlaces[place];
        double shared = 0;
        for (const Op op : bothOps)
            shared +=
                demand.requests[op] > 0 ? asksBoth[op] * demand.work[op] * demand.work[op] / demand.requests[op] : 0;
        for (const int one : places.shardsOf(place))
            for (const int other : indexOf_[one] >= 0 ? places.shardsOf(place) : std::span<const int>())
                if (indexOf_[other] >= 0)
                    covariance(indexOf_[one], indexOf_[other]) += shared;
    }
}

void SharedFate::addGather(const Tier& tier, const Places& places, const GatherStream& gather) {
    const double share = tier.shareOfACopy(gather.op);
    std::array<double, mostFailing> work{};
    for (const PlaceShare& leg : gather.work)
        for (const int shard : places.shardsOf(leg.place))
            if (indexOf_[shard] >= 0)
                work[indexOf_[shard]] += leg.share * share;
    for (std::size_t i = 0; i < failing_.size(); ++i) {
        const double ofRow = gather.perS * work[i];
        const std::span<double> row(&covariance(i, 0), ofRow > 0 ? i + 1 : 0);
        for (std::size_t j = 0; j < row.size(); ++j)
            row[j] += ofRow * work[j];
    }
}

double SharedFate::among(std::span<const int> shards) const {
    if (!any())
        return 0;
    boost::container::static_vector<std::size_t, mostFailing> found;
    std::bitset<mostFailing> isFound;
    for (const int shard : shards)
        if (const int index = shard < std::ssize(indexOf_) ? indexOf_[shard] : -1; index >= 0 && !isFound[index]) {
            isFound[index] = true;
            found.push_back(index);
        }
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < found.size(); ++i)
        for (std::size_t j = 0; j < i + (replicated_ ? 1 : 0); ++j) {
            const double weight = failed_[found[i]] * failed_[found[j]];
            sum += weight * pairs_[std::max(found[i], found[j]) * failing_.size() + std::min(found[i], found[j])];
            weights += weight;
        }
    return sum > leastCorrelation * weights ? sum / weights : 0;
}

Threshold::Threshold(double passingChance) : chance(std::clamp(passingChance, 0.0, 1.0)) {
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    if (chance > 0 && chance < 1)
        value = -std::numbers::sqrt2 * boost::math::erfc_inv(2 * chance, InDoubles());
}

CommonChance::CommonChance(double correlation, double things)
    : rule_(correlation < weakCorrelation && things <= fewThings ? std::span<const Point>(fourPoints) : sixteenPoints),
      loading_(std::sqrt(correlation)), scale_(1 / std::sqrt(1 - correlation)) {}

CommonChance::AtEach CommonChance::passes(const Threshold& threshold) const {
    AtEach chances; // NOLINT(*-member-init): clearing it would take as long as the rest
    const bool isSure = threshold.chance == 0 || threshold.chance == 1;
    for (std::size_t point = 0; point < points(); ++point)
        chances[point] =
            isSure ? threshold.chance : normalCdf((threshold.value - loading_ * rule_[point].value) * scale_);
    return chances;
}

double CommonChance::meanOf(const AtEach& values) const {
    double mean = 0;
    for (std::size_t point = 0; point < points(); ++point)
        mean += rule_[point].weight * values[point];
    return std::min(mean, 1.0);
}

} // namespace hotlab::fluid
