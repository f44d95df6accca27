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
            {{"18", "/reads/failed_share"}, 0.04},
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
            {{"harsh 1", "/shards/11/load"}, 1.064},
            {{"harsh 1", "/shards/7/load"}, 1.074},
            {{"harsh 1", "/store/reads_per_s"}, 1.069},
            {{"harsh 2", "/load/max"}, 1.137},
            {{"harsh 2", "/shards/2/load"}, 1.137},
            {{"harsh 15", "/writes/p99_ms"}, 1.291},
            {{"harsh 16", "/background/reads/failed_share"}, 0.037},
        };
        const auto found = misses.find({scenario, figure});
        return found == misses.end() ? std::nullopt : std::optional(found->second);
    }

private slots:
    void theEnginesAgree_data() {
        QTest::addColumn<unsigned>("seed");
        QTest::addColumn<bool>("isHarsh");
        for (unsigned seed = 1; seed <= 48; ++seed)
            QTest::addRow("%u", seed) << seed << false;
        for (unsigned seed = 1; seed <= 16; ++seed)
            QTest::addRow("harsh %u", seed) << seed << true;
    }
    void theEnginesAgree() {
        QFETCH(unsigned, seed);
        QFETCH(bool, isHarsh);
        const agreement::RandomScenario drawn =
            isHarsh ? agreement::harshScenario(seed) : agreement::randomScenario(seed);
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
