#include "model/advice/advisor.h"
#include "model/advice/luck.h"
#include "model/file/scenario_file.h"
#include "tests/support/suites.h"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_real_distribution.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hotlab::test {

/// Holds the search against every cell of a grid of moves. Which moves are legal is written out again here.
class AdviceGridTest : public QObject {
    Q_OBJECT

    /// One to three keys of any data, the first of them past the limit of a shard.
    static Scenario small(unsigned seed) {
        constexpr std::array kinds{"hash",      "redis", "postgres", "dynamodb",
                                   "cassandra", "kafka", "kinesis",  "bigtable"};
        constexpr std::array data{"counter", "counter", "log", "collection", "item", "exact"};
        boost::random::mt19937 random(seed);
        const auto between = [&](double low, double high) {
            return boost::random::uniform_real_distribution<>(low, high)(random);
        };
        const std::string_view kind = kinds.at(seed % kinds.size());
        const bool isStream = kind == "kafka" || kind == "kinesis";
        std::vector<std::string> keys(1 + random() % 3);
        for (std::size_t key = 0; key < keys.size(); ++key) {
            const double perS = 1000 * (key == 0 ? between(0.9, 4) : between(0.2, 1.5));
            const double readShare = isStream ? 0 : std::array{0.0, 0.05, 0.5, 0.97}.at(random() % 4);
            const char* const its = data.at(random() % data.size());
            keys[key] = fmt::format(R"({{"key": "k{}:{}", "reads_per_s": {}, "writes_per_s": {}, "data": "{}"}})", seed,
                                    key, perS * readShare * (kind == "dynamodb" ? 4 : 1), perS * (1 - readShare),
                                    isStream ? "log" : its);
        }
        const std::array background{between(0, 1500), between(0, 800), between(0, 1)};
        const auto shards = kind == "postgres" ? 1 : 4 + random() % 5;
        return readScenario(fmt::format(
            R"({{"duration_s": 30, "workload": {{"reads_per_s": {}, "writes_per_s": {}, "skew": {}, "data": "{}", "hot_keys": [{}]}},
            "cluster": {{"kind": "{}", "shards": {}, "shard_ops_per_s": 1000, "transaction_ms": 1, "max_name_mb": 1e9}}, "client": {{"app_servers": 20}}}})",
            isStream ? 0 : background[0], background[1], background[2], isStream ? "log" : "item", fmt::join(keys, ","),
            kind, shards));
    }

    using Move = std::function<void(Settings&)>;
    /// Each starts with doing nothing.
    using Axis = std::vector<Move>;

    static Axis axisOf(bool isLegal, const std::vector<double>& values,
                       const std::function<void(Settings&, double)>& set) {
        Axis axis{nullptr};
        for (const double value : isLegal ? values : std::vector<double>())
            axis.emplace_back([set, value](Settings& settings) { set(settings, value); });
        return axis;
    }

    static void salt(Settings& settings, double n, bool mergedToo) {
        auto& [workload, mitigations] = settings.families[0];
        mitigations.salt.n = static_cast<int>(n);
        mitigations.salt.keepsOldName = !systemOf(settings.cluster.kind).isAStream;
        mitigations.salt.position =
            settings.cluster.kind == Kind::Bigtable ? SaltPosition::Prefix : SaltPosition::Suffix;
        for (HotKey& key : workload.hotKeys) {
            key.salted =
                key.writesPerS > 300 && key.data <= OwnData::Collection && (mergedToo || key.data != OwnData::Counter);
            if (key.salted && key.data == OwnData::Collection)
                std::tie(mitigations.salt.choice, mitigations.salt.pointReadShare) =
                    std::pair{SaltChoice::Attribute, 0.0};
        }
    }

    static std::vector<Axis> axesOf(const Settings& start) {
        const Kind kind = start.cluster.kind;
        const auto holds = [&](OwnData data) {
            return std::ranges::count(start.families[0].workload.hotKeys, data, &HotKey::data) > 0;
        };
        const auto both = [](Axis axis, const Axis& more) {
            axis.insert(axis.end(), more.begin() + 1, more.end());
            return axis;
        };
        const std::vector<double> salts{2, 3, 4, 6, 9, 14, 24, 48};
        const std::vector<double> seconds{0.02, 0.2, 2};
        const auto flush = [](bool overwrites) {
            return [overwrites](Settings& its, double s) { its.families[0].mitigations.flush = {s, overwrites}; };
        };
        return {
            both(axisOf(true, salts, [](Settings& its, double n) { salt(its, n, true); }),
                 axisOf(holds(OwnData::Counter), salts, [](Settings& its, double n) { salt(its, n, false); })),
            both(axisOf(holds(OwnData::Counter), seconds, flush(false)),
                 axisOf(holds(OwnData::Item), seconds, flush(true))),
            axisOf(!systemOf(kind).isAStream, {0.01, 0.2, 2},
                   [kind](Settings& its, double ttlS) {
                       its.families[0].mitigations.cache = {
                           ttlS, kind == Kind::Redis ? CacheLocation::App : CacheLocation::Tier, Refill::SingleFlight};
                   }),
            kind == Kind::DynamoDb
                ? axisOf(true, {6, 10, 20, 40},
                         [](Settings& its, double partitions) { its.cluster.warmWriteUnits = 1000 * partitions; })
                : axisOf(true, {1.25, 1.6, 2.2, 3, 4},
                         [](Settings& its, double factor) {
                             its.cluster.shards = static_cast<int>(std::ceil(its.cluster.shards * factor));
                         }),
            kind == Kind::Postgres
                ? axisOf(true, {40, 100}, [](Settings& its, double pool) { its.cluster.pool = static_cast<int>(pool); })
                : axisOf((kind == Kind::Hash || kind == Kind::Redis) && !holds(OwnData::Exact), {2, 4},
                         [](Settings& its, double copies) { its.cluster.replicas = static_cast<int>(copies); })};
    }

    struct Cell {
        double points = never;
        Settings settings = {};
    };

    /// A cell counts if it meets the same standard as a sure fix.
    static void weigh(const Settings& settings, int moves, const Scenario& scenario, const Price& before, Cell& best) {
        const auto pointsIn = [&](const Run& run, Span span) {
            return pointsOfARemedy * moves +
                   pointsOf(priceOf(run, span, scenario.start), before, scenario.start, settings);
        };
        const std::array probes{probeOf(settings, 0, {})};
        const Probe& probe = probes.front();
        if (probe.totals.hottestLoad() > healthyLoad || pointsIn(*probe.run, probe.totals.span) > best.points + 0.5 ||
            safeShareOfPlacements(probes, Odds::SafeOrNot).value_or(1) < safeEnoughFor(settings))
            return;
        if (const std::shared_ptr<const Run> run =
                runToHorizon({settings, {}}, {}, {.frames = 30, .withLatency = false});
            isSafelyWell(*run) && pointsIn(*run, run->whole()) < best.points)
            best = {pointsIn(*run, run->whole()), settings};
    }

    static Cell bestOfTheGrid(const Scenario& scenario, const Price& before) {
        const std::vector<Axis> axes = axesOf(scenario.start);
        std::size_t cells = 1;
        for (const Axis& axis : axes)
            cells *= axis.size();
        Cell best;
        for (std::size_t cell = 1; cell < cells; ++cell) {
            Settings settings = scenario.start;
            int moves = 0;
            for (std::size_t rest = cell; const Axis& axis : axes)
                if (const Move& move = axis[std::exchange(rest, rest / axis.size()) % axis.size()]) {
                    move(settings);
                    ++moves;
                }
            weigh(settings, moves, scenario, before, best);
        }
        return best;
    }

    static bool isLegal(const Settings& fixed) {
        return std::ranges::all_of(sourcesOf(fixed), [](const Source& source) {
            const auto& [salt, bucket, cache, flush] = source.mitigations();
            const bool isSalted = source.isSalted() && salt.n > 1;
            const std::array mayBeSaltedInOrderOfData{salt.keepsOldName, true,
                                                      salt.choice == SaltChoice::Attribute && salt.pointReadShare == 0,
                                                      salt.choice == SaltChoice::Copies, false};
            return (!isSalted || mayBeSaltedInOrderOfData.at(static_cast<std::size_t>(source.data()))) &&
                   (bucket.sizeS == 0 || source.data() == Data::Log);
        });
    }

    int fixed_ = 0;
    int drawn_ = 0;

private slots:
    void theAdvisorComesWithinAPointOfTheGrid_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(16, qEnvironmentVariableIntValue("HOTLAB_GRID_SCENARIOS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void theAdvisorComesWithinAPointOfTheGrid() {
        QFETCH(int, seed);
        const Scenario scenario = small(seed);
        const Advice advice = advise(scenario, {}, {}, {.engine = EngineChoice::Fluid});
        ++drawn_;
        if (advice.judgement.passes())
            return;
        double points = never;
        for (const Fix& fix : advice.fixes) {
            QVERIFY2(isLegal(withFix(scenario, fix).start), fix.title.c_str());
            points = std::min(points, fix.kind == Fix::Kind::Sure ? fix.points : never);
        }
        const Cell best = bestOfTheGrid(scenario, priceOf(*advice.judgement.run, advice.judgement.run->whole()));
        fixed_ += best.points != never ? 1 : 0;
        qInfo("the advisor has %.2f points, the grid %.2f", points, best.points);
        const Mitigations& its = best.settings.families[0].mitigations;
        QVERIFY2(
            points <= best.points + 1,
            fmt::format("\"{}\" against N = {}, a flush of {} s, a TTL of {} s, {} shards, {} copies and {} warm units",
                        advice.fixes.empty() ? advice.summary : advice.fixes.front().title, its.salt.n,
                        its.flush.intervalS, its.cache.ttlS, best.settings.cluster.shards,
                        best.settings.cluster.replicas, best.settings.cluster.warmWriteUnits)
                .c_str());
    }

    /// A grid that found nothing would pass the test above.
    void cleanupTestCase() const { QVERIFY(drawn_ < 16 || 2 * fixed_ >= drawn_); }
};

HOTLAB_SUITE(AdviceGridTest);

} // namespace hotlab::test

#include "advice_grid_test.moc"
