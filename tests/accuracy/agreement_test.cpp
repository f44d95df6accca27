#include "model/file/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// The first of the scenarios that `./lab compare` runs, all under the same bounds.
class AgreementTest : public QObject {
    Q_OBJECT

    /// Each of these figures is outside its bound, for a reason in docs/accuracy.md, by this Check::error. One that
    /// gets worse fails, and so does one that comes inside its bound.
    static std::optional<double> knownError(const std::string& scenario, const std::string& figure) {
        static const std::map<std::pair<std::string, std::string>, double> misses{
            {{"6", "/hot_keys/0/reads/p50_ms"}, 0.173},
            {{"9", "/background/reads/p50_ms"}, 0.399},
            {{"9", "/reads/p50_ms"}, 0.962},
            {{"20", "/background/reads/p50_ms"}, 0.999},
            {{"20", "/cache/hit_share"}, 0.27},
            {{"20", "/hot_keys/2/reads/p50_ms"}, 0.525},
            {{"20", "/hot_keys/2/reads/p99_ms"}, 0.526},
            {{"20", "/reads/p50_ms"}, 1},
            {{"22", "/cache/hit_share"}, 0.164},
            {{"22", "/store/reads_per_s"}, 0.208},
            {{"32", "/background/reads/failed_share"}, 0.048},
            {{"32", "/shards/1/load"}, 0.16},
            {{"33", "/hot_keys/0/reads/p50_ms"}, 0.169},
            {{"33", "/hot_keys/0/reads/p99_ms"}, 0.191},
            {{"33", "/hot_keys/1/reads/p50_ms"}, 0.245},
            {{"33", "/reads/p99_ms"}, 0.179},
            {{"34", "/load/mean"}, 0.089},
            {{"34", "/shards/5/load"}, 0.206},
            {{"34", "/shards/6/load"}, 0.253},
            {{"34", "/shards/7/load"}, 0.367},
            {{"34", "/shards/8/load"}, 0.882},
            {{"34", "/shards/9/load"}, 0.593},
            {{"35", "/background/reads/p50_ms"}, 0.138},
            {{"38", "/load/max"}, 0.089},
            {{"38", "/shards/4/load"}, 0.089},
            {{"46", "/background/writes/p50_ms"}, 0.409},
            {{"harsh 1", "/cache/hit_share"}, 0.071},
            {{"harsh 1", "/cache/stale_share"}, 0.038},
            {{"harsh 1", "/shards/11/load"}, 0.059},
            {{"harsh 1", "/shards/7/load"}, 0.068},
            {{"harsh 1", "/store/reads_per_s"}, 0.064},
            {{"harsh 2", "/load/max"}, 0.12},
            {{"harsh 2", "/shards/2/load"}, 0.12},
            {{"harsh 15", "/writes/p99_ms"}, 0.225},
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
            QVERIFY2(pinned ? !check.agrees() && check.error() <= *pinned : check.agrees(),
                     (check.describe() + drawn.json).c_str());
        }
    }
};

HOTLAB_SUITE(AgreementTest);

} // namespace hotlab::test

#include "agreement_test.moc"

#include <map>
