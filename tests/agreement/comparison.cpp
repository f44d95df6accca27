#include "tests/agreement/comparison.h"

#include "tests/reference/reference.h"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <fmt/format.h>

namespace hotlab::reference {
namespace {

struct Figure {
    Measure measure = Measure::Share;
    double value = 0;
    bool judged = true; // false where too few requests lie behind it, or at the edge of saturation
};
using FigureMap = std::map<std::string, Figure>;

/// Near 100% a queue's length wanders without settling, so its latency has no one value.
bool atEdgeOfSaturation(const Report& report, Kind kind) {
    return kind != Kind::DynamoDb && std::ranges::any_of(report.shards, [](const ShardReport& shard) {
               return shard.load > 0.9 && shard.load < 1.1;
           });
}

FigureMap figuresOf(const Report& report, const Cluster& cluster) {
    const double lengthS = report.span.toS - report.span.fromS;
    const bool settled = !atEdgeOfSaturation(report, cluster.kind);
    FigureMap figures;
    const auto addTraffic = [&](const std::string& group, const TrafficReport& traffic) {
        for (const auto& [at, requests] :
             {std::pair{group + "/reads", traffic.reads}, {group + "/writes", traffic.writes}}) {
            const double asked = requests.perS * lengthS;
            const double served = asked * (1 - requests.failedShare);
            figures[at + "/per_s"] = {Measure::Rate, requests.perS};
            figures[at + "/failed_share"] = {Measure::Share, requests.failedShare, asked >= 100};
            figures[at + "/p50_ms"] = {Measure::Latency, requests.p50Ms, settled && served >= 200};
            figures[at + "/p99_ms"] = {Measure::Latency, requests.p99Ms, settled && served >= 1000};
        }
    };
    addTraffic("", report);
    addTraffic("/background", report.background);
    for (std::size_t index = 0; index < report.hotKeys.size(); ++index)
        addTraffic(fmt::format("/hot_keys/{}", index), report.hotKeys[index]);
    // A split tablet goes to the coolest node, and among equals chance picks that one, so those loads go by rank.
    std::vector<ShardReport> shards = report.shards;
    if (cluster.kind == Kind::Bigtable && cluster.splitAfterS > 0)
        std::ranges::sort(shards, {}, &ShardReport::load);
    for (std::size_t index = 0; index < shards.size(); ++index)
        figures[fmt::format("/shards/{}/load", index)] = {Measure::Load, shards[index].load};
    figures["/load/max"] = {Measure::Load, report.load.max};
    figures["/load/mean"] = {Measure::Load, report.load.mean};
    figures["/store/reads_per_s"] = {Measure::Rate, report.store.readsPerS};
    figures["/store/writes_per_s"] = {Measure::Rate, report.store.writesPerS};
    figures["/store/fan_out"] = {Measure::Rate, report.store.fanOut};
    figures["/store/backlog"] = {Measure::Rate, report.store.backlog, settled && report.store.backlog >= 500};
    figures["/cache/hit_share"] = {Measure::Share, report.cache.hitShare, report.reads.perS * lengthS >= 100};
    figures["/flush/unflushed_writes"] = {Measure::Rate, report.flush.unflushedWrites};
    figures["/dynamodb/read_units_per_s"] = {Measure::Rate, report.dynamodb.readUnitsPerS};
    figures["/dynamodb/write_units_per_s"] = {Measure::Rate, report.dynamodb.writeUnitsPerS};
    figures["/dynamodb/table_load"] = {Measure::Load, report.dynamodb.tableLoad};
    return figures;
}

Check checkOf(const std::string& pointer, const Figure& engine, const std::vector<double>& samples, double lengthS) {
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(samples);
    // The engine's counts carry Poisson noise of their own. For a load, one run of the reference shows how much.
    const double countVariance = pointer.ends_with("per_s") ? engine.value / lengthS : 0;
    const double engineVariance = engine.measure == Measure::Load ? variance : countVariance;
    const double noise = 3 * std::sqrt(variance / static_cast<double>(samples.size()) + engineVariance);
    // A load under 2% is held to a tenth of a percent of the limit.
    const std::array tolerances{0.02, 0.05 * mean, 0.05 * std::max(mean, 0.02), 0.15 * mean};
    return {pointer, engine.measure, engine.value, mean, tolerances[static_cast<std::size_t>(engine.measure)], noise};
}

Regime regimeOf(const Scenario& scenario, const Report& report) {
    const bool readsFail = report.reads.failedShare > 0.001;
    if (scenario.start.mitigations.cache.refill == Refill::SingleFlight && readsFail)
        return Regime::SharedFailedFill;
    if (report.load.peak < 0.9 && !readsFail && report.writes.failedShare <= 0.001)
        return Regime::Unsaturated;
    return report.store.fanOut > 1 ? Regime::LegsMeet : Regime::Saturated;
}

/// A second's count is too noisy to say on which side of 80% a shard is when it is near.
bool healthIsClear(const Figures& figures, const Report& engine) {
    return !figures.healthy || engine.load.peak <= 0.8 || engine.load.peak > 1.1;
}

} // namespace

double Check::error() const {
    const double scale = measure == Measure::Share ? 1 : std::max({engine, reference, 1e-9});
    return std::abs(engine - reference) / scale;
}

bool Check::agrees() const {
    return std::abs(engine - reference) <= tolerance + noise + 1e-9;
}

std::string Check::describe() const {
    return fmt::format("{}: engine {:.4g}, reference {:.4g} +- {:.2g}\n", pointer, engine, reference, noise);
}

std::string Comparison::disagreements() const {
    std::string lines;
    for (const Check& check : checks)
        if (!check.agrees())
            lines += check.describe();
    return lines;
}

Comparison compareWithReference(const Scenario& scenario, Span span, unsigned runs) {
    const Cluster& cluster = scenario.start.cluster;
    const Report report = reportOn(*simulate(scenario, {.span = span}), span);
    Comparison comparison;
    std::vector<FigureMap> observed;
    unsigned healthyRuns = 0;
    bool healthJudged = true;
    for (unsigned stream = 0; stream < runs; ++stream) {
        const Figures figures = simulateRequests(scenario, span, stream);
        observed.push_back(figuresOf(figures.report, cluster));
        comparison.regime = std::max(comparison.regime, regimeOf(scenario, figures.report));
        healthyRuns += figures.healthy ? 1 : 0;
        healthJudged = healthJudged && healthIsClear(figures, report);
    }
    for (const auto& [pointer, figure] : figuresOf(report, cluster)) {
        std::vector<double> samples;
        bool judged = true;
        for (FigureMap& figures : observed) {
            samples.push_back(figures[pointer].value); // 0 for a shard that this run never had
            judged = judged && figures[pointer].judged;
        }
        const Check check = checkOf(pointer, figure, samples, span.toS - span.fromS);
        if (judged && (check.engine != 0 || check.reference != 0))
            comparison.checks.push_back(check);
    }
    if (healthJudged && healthyRuns % runs == 0)
        comparison.checks.push_back({"healthy", Measure::Health,
                                     report.verdict.kind == VerdictKind::Healthy ? 1.0 : 0.0,
                                     healthyRuns > 0 ? 1.0 : 0.0});
    return comparison;
}

} // namespace hotlab::reference
