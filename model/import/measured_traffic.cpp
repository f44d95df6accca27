#include "model/import/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/time.h"
#include "model/base/zipf.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// DynamoDB's units for one request.
PerOp<double> unitsOfARequest(const Settings& settings) {
    const int bytes = settings.families.front().workload.itemBytes;
    return {dynamo::readUnits(bytes, settings.cluster.strongReads), dynamo::writeUnits(bytes)};
}

/// Contributor Insights counts 3 x write units + read units.
double keyUnitsOf(const PerOp<double>& requests, const Settings& settings) {
    const PerOp<double> units = unitsOfARequest(settings);
    return requests[Read] * units[Read] + 3 * requests[Write] * units[Write];
}

PerOp<double> mixOf(const Answers& answers) {
    return {1 - answers.writeShare.value_or(0), answers.writeShare.value_or(0)};
}

/// Where one request makes `amounts` of what was measured.
RateCurve ratesOfCurve(const Curve& curve, const Measurement& measurement, const Answers& answers,
                       const PerOp<double>& amounts) {
    const Interpretation interpretation(measurement, answers);
    const double divisor = interpretation.holdsRates ? measurement.samples : interpretation.periodS.value_or(1);
    const PerOp<double> mix = mixOf(answers);
    RateCurve rates;
    for (const Amount& amount : curve) {
        const double length = divisor * measurement.pieces[rates.size()];
        rates.push_back({(amount.reads + mix[Read] * amount.mixed) / length / amounts[Read],
                         (amount.writes + mix[Write] * amount.mixed) / length / amounts[Write]});
    }
    return rates;
}

PerOp<double> amountsOfARequest(const Measurement& measurement, const Answers& answers, const Settings& settings,
                                ImportNotes& notes) {
    const std::string items = fmt::format("items of {} and {} reads",
                                          formatQuantity(settings.families.front().workload.itemBytes, Unit::Bytes),
                                          settings.cluster.strongReads ? "strong" : "eventual");
    if (measurement.measure == Measure::TableUnits) {
        notes.push_back(fmt::format("Consumed units become requests for {}.", items));
        return unitsOfARequest(settings);
    }
    if (measurement.measure != Measure::KeyUnits || Interpretation(measurement, answers).countsThrottles)
        return {1, 1};
    const double units = keyUnitsOf(mixOf(answers), settings);
    notes.push_back(
        fmt::format("The report counts 3 x write units + read units, which is {:.3g} a request for {}.", units, items));
    return {units, units};
}

/// A split passes between items, so it cannot help a key whose one item has nearly all its traffic, or is too hot
/// alone.
std::optional<Data> dataOfKey(const MeasuredKey& key, const Measurement& measurement, double periodS) {
    constexpr double nearlyAll = 0.8;
    const double itemUnitsPerS = key.topItemShare * measurement.peakOf(key.curve) / periodS;
    return key.topItemShare >= nearlyAll || itemUnitsPerS >= nearlyAll * dynamo::partitionReadUnits ? Data::Counter
                                                                                                    : key.data;
}

void addInMix(PerOp<double>& rates, double perS, const PerOp<double>& mix) {
    for (const Op op : bothOps)
        rates[op] += perS * mix[op];
}

/// A throttled key was served as much as a partition gives. The others may only have shared its partition.
void addServedCeiling(MeasuredTraffic& traffic, const Answers& answers, const Settings& settings, ImportNotes& notes) {
    const PerOp<double> mix = mixOf(answers);
    const PerOp<double> units = unitsOfARequest(settings);
    const double ceilingPerS = 1 / std::max(mix[Read] * units[Read] / dynamo::partitionReadUnits,
                                            mix[Write] * units[Write] / dynamo::partitionWriteUnits);
    KeyTraffic& busiest = traffic.keys.front();
    for (PerOp<double>& rates : busiest.rates)
        addInMix(rates, rates == PerOp<double>{} ? 0 : ceilingPerS, mix);
    notes.push_back(
        fmt::format("The report counts only throttled requests. While {} was throttled, it is taken to have also been "
                    "served a partition's limit of {} requests a second. All other served traffic is "
                    "missing: import the report on the most accessed keys for that.",
                    cited(busiest.key), formatCount(ceilingPerS)));
}

void addGivenThrottles(MeasuredTraffic& traffic, const Answers& answers, const Settings& settings, ImportNotes& notes) {
    const auto isCapped = [&](const PerOp<double>& rates) {
        return isNearCeiling(keyUnitsOf(rates, settings) * (1 + 1e-9));
    };
    const auto wasCapped = [&](const KeyTraffic& key) { return std::ranges::any_of(key.rates, isCapped); };
    notes.push_back(
        fmt::format("Throttled requests are not in the report, so {} may have had more traffic than the report shows.",
                    answers.throttledPerS ? "any other key" : "a key"));
    if (const auto capped = std::count_if(traffic.keys.begin() + 1, traffic.keys.end(), wasCapped); capped > 0)
        notes.push_back(fmt::format("Other keys are at a partition's ceiling too, starting with {}; there are {}. Add "
                                    "their throttled requests to their rates.",
                                    cited(traffic.keys[1].key), capped));
    KeyTraffic& busiest = traffic.keys.front();
    const bool atTimes = wasCapped(busiest);
    if (atTimes && !answers.throttledPerS)
        notes.push_back(fmt::format("{} came within 5% of a partition's ceiling, and its real demand may be far "
                                    "higher: give its throttled rate.",
                                    cited(busiest.key)));
    const double throttledPerS = answers.throttledPerS.value_or(0);
    if (throttledPerS == 0)
        return;
    for (PerOp<double>& rates : busiest.rates)
        addInMix(rates, !atTimes || isCapped(rates) ? throttledPerS : 0, mixOf(answers));
    notes.push_back(fmt::format("{} throttled requests a second are added to {}{}, in its mix of reads and writes.",
                                formatCount(throttledPerS), cited(busiest.key),
                                atTimes ? " while it is at the ceiling" : ""));
}

/// No key counts for more than a partition gives, unless the file says that it was served.
PerOp<double> servedUnits(const MeasuredTraffic& traffic, std::size_t piece, const Settings& settings, bool wasServed) {
    const PerOp<double> units = unitsOfARequest(settings);
    const PerOp<double> ceiling{dynamo::partitionReadUnits, dynamo::partitionWriteUnits};
    PerOp<double> sum{};
    for (const Op op : bothOps) {
        sum[op] = traffic.background[piece][op] * units[op];
        for (const KeyTraffic& key : traffic.keys)
            sum[op] += std::min(key.rates[piece][op] * units[op], wasServed ? never : ceiling[op]);
    }
    return sum;
}

} // namespace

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
        addInMix(mean, pieces[piece], rates[piece]);
    return mean;
}

void MeasuredTraffic::shapeBackground(Workload& workload) const {
    workload.keys = static_cast<int>(std::clamp<double>(backgroundKeys, 1, limits::keys));
    workload.skew = fittedSkew(workload.keys, busiestShare);
}

MeasuredTraffic servedTraffic(const Measurement& measurement, const Answers& answers, const Settings& settings,
                              ImportNotes& notes) {
    const PerOp<double> amounts = amountsOfARequest(measurement, answers, settings, notes);
    const double periodS = Interpretation(measurement, answers).periodS.value_or(1);
    const OtherKeys& others = measurement.others;
    MeasuredTraffic traffic{measurement.pieces,
                            {},
                            ratesOfCurve(others.curve, measurement, answers, amounts),
                            others.keys,
                            others.busiest > 0 ? others.busiest / sumOf(others.curve).total() : 0};
    for (const MeasuredKey& key : measurement.busiest)
        traffic.keys.push_back(
            {key.key, ratesOfCurve(key.curve, measurement, answers, amounts), dataOfKey(key, measurement, periodS)});
    if (!traffic.keys.empty() && measurement.busiest.front().topItemShare > 0 &&
        traffic.keys.front().data == Data::Counter)
        notes.push_back(
            fmt::format("One item has {} of the traffic of {}, so that key is one item, which no split can help.",
                        formatPercent(measurement.busiest.front().topItemShare), cited(traffic.keys.front().key)));
    return traffic;
}

// Consumed units were served, peaks included. Of other traffic only the mean is taken to have been, since its peak may
// be the very incident.
void sizeServedTable(const MeasuredTraffic& traffic, const Measurement& measurement, Settings& settings,
                     ImportNotes& notes) {
    const bool wasServed = measurement.measure == Measure::KeyUnits || measurement.measure == Measure::TableUnits;
    PerOp<double> served{};
    for (std::size_t piece = 0; piece < traffic.pieces.size(); ++piece) {
        const PerOp<double> units = servedUnits(traffic, piece, settings, wasServed);
        for (const Op op : bothOps)
            served[op] = wasServed ? std::max(served[op], units[op]) : served[op] + units[op] * traffic.pieces[piece];
    }
    served = {std::ceil(served[Read] - 1e-6), std::ceil(served[Write] - 1e-6)};
    const std::string said =
        fmt::format("{} read and {} write units a second", formatCount(served[Read]), formatCount(served[Write]));
    Cluster& cluster = settings.cluster;
    if (cluster.billing == Billing::Provisioned) {
        if (wasServed && (served[Read] > cluster.rcu || served[Write] > cluster.wcu))
            notes.push_back(fmt::format(
                "The table served up to {}, which is more than the capacity given here. Check that capacity.", said));
        return;
    }
    if (const double most = std::max(served[Read], served[Write]);
        wasServed && most > cluster.quotaUnits && cluster.quotaUnits == Cluster().quotaUnits) {
        cluster.quotaUnits = std::min(2 * most, limits::ratePerS);
        notes.push_back(fmt::format("The table served more than the usual quota, so its quota is taken to be {} units.",
                                    formatCount(cluster.quotaUnits)));
    }
    if (cluster.partitions + cluster.peakReadUnits + cluster.peakWriteUnits + cluster.warmReadUnits +
            cluster.warmWriteUnits >
        0)
        return;
    // An on-demand table takes twice its previous peak. One that throttled is taken to have been at that limit.
    const double share = measurement.throttled.empty() ? 1 : 0.5;
    if (dynamo::partitionsFor(2 * share * served[Read], 2 * share * served[Write]) <= dynamo::partitionsNeeded(cluster))
        return;
    cluster.peakReadUnits = share * served[Read];
    cluster.peakWriteUnits = share * served[Write];
    notes.push_back(
        fmt::format("The table {} {}, so it starts with {} partitions. For a new table, set its partitions to 4.",
                    wasServed ? "served up to" : "is taken to have served its average of", said,
                    dynamo::partitionsNeeded(cluster)));
}

void addThrottled(MeasuredTraffic& traffic, const Measurement& measurement, const Answers& answers,
                  const Settings& settings, ImportNotes& notes) {
    if (!measurement.throttled.empty()) {
        const RateCurve throttled = ratesOfCurve(measurement.throttled, measurement, answers, {1, 1});
        for (std::size_t piece = 0; piece < throttled.size(); ++piece)
            addInMix(traffic.background[piece], 1, throttled[piece]);
        notes.emplace_back(
            "Throttled requests are added as demand, retries among them. Metrics of a whole table cannot show a hot "
            "key. If the table's capacity does not explain the throttling, import a Contributor Insights report.");
    }
    if (measurement.measure != Measure::KeyUnits || traffic.keys.empty())
        return;
    if (Interpretation(measurement, answers).countsThrottles)
        addServedCeiling(traffic, answers, settings, notes);
    else
        addGivenThrottles(traffic, answers, settings, notes);
}

} // namespace hotlab
