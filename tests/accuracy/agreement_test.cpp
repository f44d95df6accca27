#include "model/file/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <map>

namespace hotlab::test {

/// The first of the scenarios that `./lab compare` runs, all under the same bounds.
class AgreementTest : public QObject {
    Q_OBJECT

    /// Each of these figures is outside its bound, for a reason in docs/accuracy.md, by this error: the difference of
    /// two shares, and otherwise the ratio of the larger figure to the smaller. One that gets worse fails, and so does
    /// one that comes inside its bound.
    static std::optional<double> knownError(const std::string& scenario, const std::string& figure) {
        static const std::map<std::pair<std::string, std::string>, double> misses{
            {{"6", "/hot_keys/0/reads/p50_ms"}, 1.211},
            {{"9", "/background/reads/p50_ms"}, 1.665},
            {{"9", "/reads/p50_ms"}, 25.87},
            {{"18", "/background/reads/failed_share"}, 0.077},
            {{"18", "/reads/failed_share"}, 0.038},
            {{"20", "/background/reads/p50_ms"}, 551.1},
            {{"20", "/cache/hit_share"}, 0.27},
            {{"20", "/hot_keys/2/reads/p50_ms"}, 2.107},
            {{"20", "/hot_keys/2/reads/p99_ms"}, 2.11},
            {{"20", "/reads/p50_ms"}, 1053},
            {{"22", "/cache/hit_share"}, 0.164},
            {{"22", "/store/reads_per_s"}, 1.263},
            {{"32", "/background/reads/failed_share"}, 0.048},
            {{"32", "/shards/1/load"}, 1.192},
            {{"33", "/hot_keys/0/reads/p50_ms"}, 1.204},
            {{"33", "/hot_keys/0/reads/p99_ms"}, 1.237},
            {{"33", "/hot_keys/1/reads/p50_ms"}, 1.325},
            {{"33", "/reads/p99_ms"}, 1.219},
            {{"34", "/load/mean"}, 1.099},
            {{"34", "/shards/5/load"}, 1.26},
            {{"34", "/shards/6/load"}, 1.339},
            {{"34", "/shards/7/load"}, 1.581},
            {{"34", "/shards/8/load"}, 8.418},
            {{"34", "/shards/9/load"}, 2.455},
            {{"35", "/background/reads/p50_ms"}, 1.161},
            {{"38", "/load/max"}, 1.098},
            {{"38", "/shards/4/load"}, 1.098},
            {{"46", "/background/writes/p50_ms"}, 1.693},
            {{"harsh 1", "/cache/hit_share"}, 0.071},
            {{"harsh 1", "/cache/stale_share"}, 0.038},
            {{"harsh 1", "/shards/7/load"}, 1.074},
            {{"harsh 1", "/store/reads_per_s"}, 1.069},
            {{"harsh 2", "/load/max"}, 1.137},
            {{"harsh 2", "/shards/2/load"}, 1.137},
            {{"harsh 15", "/writes/p99_ms"}, 1.291},
            {{"harsh 16", "/background/reads/failed_share"}, 0.037},
            {{"families 1", "/families/0/writes/p99_ms"}, 1.504},
            {{"families 1", "/families/1/reads/p99_ms"}, 1.98},
            {{"families 1", "/hot_keys/0/writes/p99_ms"}, 1.504},
            {{"families 1", "/hot_keys/1/reads/p50_ms"}, 1.994},
            {{"families 1", "/reads/p50_ms"}, 1.261},
            {{"families 4", "/families/1/reads/p99_ms"}, 1.319},
            {{"families 4", "/families/1/writes/p99_ms"}, 1.369},
            {{"families 4", "/hot_keys/2/reads/p99_ms"}, 1.472},
            {{"families 4", "/hot_keys/2/writes/p99_ms"}, 1.453},
            {{"families 5", "/families/2/reads/failed_share"}, 0.169},
            {{"families 5", "/hot_keys/2/reads/failed_share"}, 0.343},
            {{"families 5", "/hot_keys/3/reads/failed_share"}, 0.355},
            {{"families 5", "/hot_keys/3/reads/p50_ms"}, 2.587},
            {{"families 6", "/families/3/writes/p99_ms"}, 1.427},
            {{"families 6", "/hot_keys/5/writes/p50_ms"}, 1.163},
            {{"families 6", "/hot_keys/5/writes/p99_ms"}, 1.475},
            {{"families 6", "/store/backlog"}, 16.61},
            {{"families 6", "/writes/p99_ms"}, 1.456},
            {{"families 8", "/writes/p50_ms"}, 1.643},
            {{"families 9", "/hot_keys/4/reads/failed_share"}, 0.08},
            {{"families 11", "/background/reads/p99_ms"}, 8.611},
            {{"families 11", "/background/writes/p99_ms"}, 4.73},
            {{"families 11", "/families/0/writes/p99_ms"}, 13.96},
            {{"families 11", "/families/1/reads/p99_ms"}, 5.456},
            {{"families 11", "/families/2/reads/p99_ms"}, 5.596},
            {{"families 11", "/families/3/writes/p50_ms"}, 9.926},
            {{"families 11", "/families/4/reads/p99_ms"}, 8.677},
            {{"families 11", "/reads/p99_ms"}, 8.631},
            {{"families 11", "/writes/p99_ms"}, 8.252},
            {{"families 12", "/hot_keys/3/reads/p99_ms"}, 2.301},
            {{"families 14", "/background/reads/p50_ms"}, 1.265},
            {{"families 14", "/background/writes/p50_ms"}, 1.471},
            {{"families 14", "/families/0/reads/p50_ms"}, 1.445},
            {{"families 14", "/families/1/reads/p50_ms"}, 1.269},
            {{"families 14", "/families/2/reads/p50_ms"}, 1.245},
            {{"families 14", "/hot_keys/0/reads/p50_ms"}, 8.232},
            {{"families 14", "/hot_keys/0/writes/p50_ms"}, 1.307},
            {{"families 14", "/hot_keys/2/reads/p50_ms"}, 2.207},
            {{"families 14", "/hot_keys/5/writes/p50_ms"}, 1.23},
            {{"families 14", "/shards/1/load"}, 1.077},
            {{"families 14", "/store/backlog"}, 40.17},
            {{"families 14", "/writes/p50_ms"}, 1.779},
            {{"families 15", "/families/2/writes/failed_share"}, 0.041},
            {{"families 15", "/hot_keys/5/writes/failed_share"}, 0.055},
            {{"families 18", "/dynamodb/index_load"}, 1.238},
            {{"families 18", "/hot_keys/2/writes/p50_ms"}, 1.322},
            {{"families 26", "/background/reads/failed_share"}, 0.04},
            {{"families 26", "/families/0/reads/failed_share"}, 0.071},
            {{"families 26", "/families/1/reads/failed_share"}, 0.067},
            {{"families 26", "/hot_keys/0/reads/failed_share"}, 0.089},
            {{"families 26", "/hot_keys/1/reads/failed_share"}, 0.052},
            {{"families 26", "/hot_keys/2/reads/failed_share"}, 0.105},
            {{"families 26", "/hot_keys/4/reads/p99_ms"}, 2.067},
            {{"families 26", "/hot_keys/5/reads/failed_share"}, 0.111},
            {{"families 26", "/reads/failed_share"}, 0.047},
            {{"families 34", "/dynamodb/index_load"}, 1.154},
            {{"families 34", "/families/2/reads/failed_share"}, 0.041},
            {{"families 34", "/hot_keys/6/reads/failed_share"}, 0.104},
            {{"families 42", "/families/1/reads/p99_ms"}, 1.478},

        };
        const auto found = misses.find({scenario, figure});
        return found == misses.end() ? std::nullopt : std::optional(found->second);
    }

private slots:
    void theEnginesAgree_data() {
        QTest::addColumn<agreement::RandomScenario>("drawn");
        for (unsigned seed = 1; seed <= 48; ++seed)
            QTest::addRow("%u", seed) << agreement::randomScenario(seed);
        for (unsigned seed = 1; seed <= 16; ++seed)
            QTest::addRow("harsh %u", seed) << agreement::harshScenario(seed);
        // Past the first 16, only DynamoDB's, for their indexes.
        for (unsigned seed = 1; seed <= 48; ++seed)
            if (seed <= 16 || seed % 8 == 2)
                QTest::addRow("families %u", seed) << agreement::familiesScenario(seed);
    }
    void theEnginesAgree() {
        QFETCH(agreement::RandomScenario, drawn);
        const agreement::Comparison comparison = agreement::compareEngines(readScenario(drawn.json), drawn.span);
        QVERIFY(comparison.checks.size() >= 10);
        for (const agreement::Check& check : comparison.checks) {
            const std::optional<double> pinned = knownError(QTest::currentDataTag(), check.pointer);
            const auto [least, most] = std::minmax(check.fluid, check.events);
            const double error = check.pointer.ends_with("_share") ? most - least : most / least;
            QVERIFY2(pinned ? !check.agrees() && error <= *pinned : check.agrees(),
                     (check.describe() + drawn.json).c_str());
        }
    }
};

HOTLAB_SUITE(AgreementTest);

} // namespace hotlab::test

#include "agreement_test.moc"
