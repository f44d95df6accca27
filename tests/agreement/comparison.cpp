#include "tests/agreement/comparison.h"

#include "model/results/blame.h"
#include "model/scenario/timeline.h"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <fmt/format.h>

namespace hotlab::agreement {
namespace {

struct Figure {
    Measure measure = Measure::FailedShare;
    double value = 0;
    bool judged = true; // false where too few requests lie behind it, or at the edge of saturation
};
using FigureMap = std::map<std::string, Figure>;

/// Near 100% a queue's length wanders without settling, so its latency has no one value.
bool atEdgeOfSaturation(const Report& report) {
    return report.plan->table().limitOn(Write).rule != Discipline::TokenBucket &&
           std::ranges::any_of(report.shards,
                               [](const ShardReport& shard) { return shard.load > 0.9 && shard.load < 1.1; });
}

FigureMap figuresOf(const Report& report) {
    const double lengthS = report.span.toS - report.span.fromS;
    const bool settled = !atEdgeOfSaturation(report);
    FigureMap figures;
    const auto addTraffic = [&](const std::string& group, const TrafficReport& traffic) {
        for (const auto& [at, requests] :
             {std::pair{group + "/reads", traffic.reads}, {group + "/writes", traffic.writes}}) {
            const double asked = requests.perS * lengthS;
            const double served = asked * (1 - requests.failedShare);
            figures[at + "/per_s"] = {Measure::Rate, requests.perS};
            figures[at + "/failed_share"] = {Measure::FailedShare, requests.failedShare, asked >= 100};
            figures[at + "/p50_ms"] = {Measure::Latency, requests.p50Ms, settled && served >= 200};
            figures[at + "/p99_ms"] = {Measure::Latency, requests.p99Ms, settled && served >= 1000};
        }
    };
    addTraffic("", report);
    addTraffic("/background", report.background);
    for (std::size_t index = 0; index < report.hotKeys.size(); ++index)
        addTraffic(fmt::format("/hot_keys/{}", index), report.hotKeys[index]);
    for (std::size_t index = 0; report.families.size() > 1 && index < report.families.size(); ++index)
        addTraffic(fmt::format("/families/{}", index), report.families[index]);
    // Among equals, chance picks the shard that splits first and the node that takes a tablet, so those loads go by
    // rank.
    std::vector<ShardReport> shards = report.shards;
    if (report.plan->table().splitAfterS > 0)
        std::ranges::sort(shards, {}, &ShardReport::load);
    for (std::size_t index = 0; index < shards.size(); ++index)
        figures[fmt::format("/shards/{}/load", index)] = {Measure::Load, shards[index].load};
    figures["/load/max"] = {Measure::Load, report.load.max};
    figures["/load/mean"] = {Measure::Load, report.load.mean};
    figures["/store/reads_per_s"] = {Measure::Rate, report.store.readsPerS};
    figures["/store/writes_per_s"] = {Measure::Rate, report.store.writesPerS};
    figures["/store/fan_out"] = {Measure::Rate, report.store.fanOut};
    figures["/store/backlog"] = {Measure::Rate, report.store.backlog, settled && report.store.backlog >= 500};
    figures["/cache/hit_share"] = {Measure::HitShare, report.cache.hitShare, report.reads.perS * lengthS >= 100};
    figures["/cache/stale_share"] = {Measure::HitShare, report.cache.staleShare, report.reads.perS * lengthS >= 100};
    figures["/flush/lost_writes"] = {Measure::Rate, report.flush.lostWrites, report.flush.lostWrites >= 100};
    figures["/dynamodb/index_load"] = {Measure::Load, report.units.indexLoad};
    figures["/flush/unflushed_writes"] = {Measure::Rate, report.flush.unflushedWrites};
    figures["/dynamodb/read_units_per_s"] = {Measure::Rate, report.units.readUnitsPerS};
    figures["/dynamodb/write_units_per_s"] = {Measure::Rate, report.units.writeUnitsPerS};
    figures["/dynamodb/index_read_units_per_s"] = {Measure::Rate, report.units.indexReadUnitsPerS};
    figures["/dynamodb/index_write_units_per_s"] = {Measure::Rate, report.units.indexWriteUnitsPerS};
    figures["/dynamodb/table_load"] = {Measure::Load, report.units.tableLoad};
    return figures;
}

Check checkOf(const std::string& pointer, const Figure& fluid, const std::vector<double>& samples, double lengthS) {
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(samples);
    // A few samples can agree by luck, but no count is surer than Poisson's.
    const double leastVariance = pointer.ends_with("/per_s") ? fluid.value / lengthS : 0;
    const double noise = 3 * std::sqrt(std::max(variance, leastVariance) / static_cast<double>(samples.size()));
    // A load under 2% is held to a tenth of a percent of the limit.
    const std::array tolerances{0.03, 0.03, 0.05 * mean, 0.05 * std::max(mean, 0.02), 0.15 * mean};
    return {pointer, fluid.measure, fluid.value, mean, tolerances[static_cast<std::size_t>(fluid.measure)], noise};
}

Class classOf(const Scenario& scenario, const Report& report) {
    const bool readsFail = report.reads.failedShare > healthyFailedShare;
    const auto sharesFills = [](const Family& family) {
        return family.mitigations.cache.ttlS > 0 && family.mitigations.cache.refill == Refill::SingleFlight;
    };
    if (readsFail && std::ranges::any_of(settingsAt(scenario, report.span.toS).families, sharesFills))
        return Class::SharedFailedFill;
    if (report.load.peak < 0.9 && !readsFail && report.writes.failedShare <= healthyFailedShare)
        return Class::Unsaturated;
    return report.store.fanOut > fullLoad ? Class::LegsMeet : Class::Saturated;
}

/// An engine's word on a run, and what failed in it without being refused on purpose.
struct Health {
    bool isWell = true;
    double failedShare = 0;
};

Health healthOf(const Run& run, const Report& report) {
    const Tally tally = totalsOf(run, report.span).tally;
    Health health{report.verdict.isWell()};
    for (const Op op : bothOps)
        health.failedShare = std::max(
            health.failedShare, shareOf(unwantedFailures(tally, op) - 1e-6, allTraffic(tally)(OfTraffic::Asked, op)));
    return health;
}

} // namespace

double Check::error() const {
    const double scale = measure <= Measure::HitShare ? 1 : std::max({fluid, events, 1e-9});
    return std::abs(fluid - events) / scale;
}

bool Check::agrees() const {
    return std::abs(fluid - events) <= tolerance + noise + 1e-9;
}

std::string Check::describe() const {
    return fmt::format("{}: fluid {:.4g}, events {:.4g} +- {:.2g}\n", pointer, fluid, events, noise);
}

Comparison compareEngines(const Scenario& scenario, Span span, unsigned runs) {
    constexpr double outageShare = 0.02;
    const std::shared_ptr<const Run> fluid =
        simulate(scenario, {.span = span, .frames = 40, .engine = EngineChoice::Fluid});
    const Report report = reportOn(*fluid, span);
    const Health fluidHealth = healthOf(*fluid, report);

    Comparison comparison{{Class::Unsaturated}, {}};
    std::vector<FigureMap> observed;
    bool healthDiffers = false;
    for (unsigned stream = 0; stream < runs; ++stream) {
        const auto run =
            replacementOf(fluid, {.span = span, .frames = 40, .engine = EngineChoice::Events, .stream = stream});
        const Report sample = reportOn(*run, span);
        const Health health = healthOf(*run, sample);
        observed.push_back(figuresOf(sample));
        comparison.classes[0] = std::max(comparison.classes[0], classOf(scenario, sample));
        healthDiffers = healthDiffers || (fluidHealth.isWell && health.failedShare > outageShare) ||
                        (health.isWell && fluidHealth.failedShare > outageShare);
    }
    for (const auto& [pointer, figure] : figuresOf(report)) {
        std::vector<double> samples;
        bool judged = true;
        for (FigureMap& figures : observed) {
            samples.push_back(figures[pointer].value); // 0 for a shard that this run never had
            judged = judged && figures[pointer].judged;
        }
        // That neither engine sees any of a thing is no test of them.
        const Check check = checkOf(pointer, figure, samples, span.lengthS());
        if (judged && std::max(check.fluid, check.events) > 1e-6)
            comparison.checks.push_back(check);
    }
    comparison.checks.push_back(
        {"one is healthy where the other has an outage", Measure::Health, healthDiffers ? 1.0 : 0.0, 0});

    if (scenario.start.durationS > 100)
        comparison.classes.push_back(Class::Long);
    if (!scenario.changes.empty())
        comparison.classes.push_back(Class::Changed);
    if (scenario.start.families[0].mitigations.cache.ttlS == 0 &&
        settingsAt(scenario, span.toS).families[0].mitigations.cache.ttlS > 0)
        comparison.classes.push_back(Class::LateCache);
    return comparison;
}

} // namespace hotlab::agreement
