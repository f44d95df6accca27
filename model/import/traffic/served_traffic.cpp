#include "model/import/traffic/measured_traffic.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/base/time.h"
#include "model/systems/dynamodb/sizing.h"

#include <algorithm>
#include <fmt/format.h>

namespace hotlab {
namespace {

/// DynamoDB's units for one request.
PerOp<double> unitsOfARequest(const Source& source, const Settings& settings) {
    const double bytes = source.itemBytes();
    return {dynamo::readUnits(bytes * source.itemsPerRead(), settings.cluster.strongReads) * source.readUnitsFactor(),
            dynamo::writeUnits(bytes) * source.writeUnitsFactor()};
}

/// Where the file has units, and so no sizes.
PerOp<double> unitsOfARequest(const Settings& settings) {
    return unitsOfARequest(backgroundOf(settings, 0), settings);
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
                    cited(busiest.key.key), formatCount(ceilingPerS)));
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
                                    cited(traffic.keys[1].key.key), capped));
    KeyTraffic& busiest = traffic.keys.front();
    const bool atTimes = wasCapped(busiest);
    if (atTimes && !answers.throttledPerS)
        notes.push_back(fmt::format("{} came within 5% of a partition's ceiling, and its real demand may be far "
                                    "higher: give its throttled rate.",
                                    cited(busiest.key.key)));
    const double throttledPerS = answers.throttledPerS.value_or(0);
    if (throttledPerS == 0)
        return;
    for (PerOp<double>& rates : busiest.rates)
        addInMix(rates, !atTimes || isCapped(rates) ? throttledPerS : 0, mixOf(answers));
    notes.push_back(fmt::format("{} throttled requests a second are added to {}{}, in its mix of reads and writes.",
                                formatCount(throttledPerS), cited(busiest.key.key),
                                atTimes ? " while it is at the ceiling" : ""));
}

/// No key counts for more than a partition gives, unless the file says that it was served.
PerOp<double> servedUnits(const MeasuredTraffic& traffic, std::size_t piece, const Settings& settings, bool wasServed) {
    const PerOp<double> ceiling{dynamo::partitionReadUnits, dynamo::partitionWriteUnits};
    PerOp<double> sum{};
    for (const Op op : bothOps) {
        for (const FamilyTraffic& family : traffic.families)
            sum[op] +=
                family.background[piece][op] * unitsOfARequest({.at = {}, .family = &family.family}, settings)[op];
        for (const KeyTraffic& key : traffic.keys)
            sum[op] += std::min(key.rates[piece][op] * unitsOfARequest(traffic.sourceOf(key), settings)[op],
                                wasServed ? never : ceiling[op]);
    }
    return sum;
}

} // namespace

MeasuredTraffic servedTraffic(const Measurement& measurement, const Answers& answers, const Settings& settings,
                              ImportNotes& notes) {
    const PerOp<double> amounts = amountsOfARequest(measurement, answers, settings, notes);
    MeasuredTraffic traffic{
        measurement.pieces, Interpretation(measurement, answers).periodS, measurement.keyPeriods(), {}, {}};
    for (const PrefixGroup& group : measurement.groups) {
        const RateCurve rates = ratesOfCurve(group.curve, measurement, answers, amounts);
        const double busiestShare = group.busiest > 0 ? group.busiest / sumOf(group.curve).total() : 0;
        traffic.families.push_back(
            {settings.families.front(), rates, group.keys, busiestShare * traffic.allPerS(rates), group.facts});
    }
    for (const MeasuredKey& key : measurement.busiest)
        traffic.keys.push_back({{.key = key.key},
                                ratesOfCurve(key.curve, measurement, answers, amounts),
                                key.group,
                                key.facts,
                                key.stored});
    traffic.failed = ratesOfCurve(measurement.failed, measurement, answers, {1, 1});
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
    const double share = measurement.failedAreUncounted && traffic.allPerS(traffic.failed) > 0 ? 0.5 : 1;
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
    if (measurement.failedAreUncounted && traffic.allPerS(traffic.failed) > 0) {
        addRates(traffic.families.front().background, traffic.failed);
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
