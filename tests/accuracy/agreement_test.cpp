#include "model/file/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <set>

namespace hotlab::test {

/// The first of the scenarios that `./lab compare` runs, all under the same bounds.
class AgreementTest : public QObject {
    Q_OBJECT

    /// Each of these figures is outside its bound, for a reason in docs/accuracy.md. One that comes inside it fails
    /// too.
    static bool isKnownMiss(unsigned seed, const std::string& figure) {
        static const std::set<std::pair<unsigned, std::string>> misses{
            {9, "/background/reads/p50_ms"},
            {9, "/background/writes/p50_ms"},
            {9, "/background/writes/p99_ms"},
            {9, "/hot_keys/0/reads/failed_share"},
            {9, "/hot_keys/0/reads/p50_ms"},
            {9, "/reads/failed_share"},
            {9, "/reads/p50_ms"},
            {9, "/reads/p99_ms"},
            {14, "/background/reads/p99_ms"},
            {14, "/background/writes/p99_ms"},
            {14, "/hot_keys/0/reads/p99_ms"},
            {14, "/hot_keys/0/writes/p99_ms"},
            {14, "/reads/p99_ms"},
            {14, "/writes/p50_ms"},
            {20, "/background/reads/p50_ms"},
            {20, "/cache/hit_share"},
            {20, "/hot_keys/2/reads/p50_ms"},
            {20, "/hot_keys/2/reads/p99_ms"},
            {20, "/reads/p50_ms"},
            {22, "/cache/hit_share"},
            {22, "/store/reads_per_s"},
            {32, "/background/reads/failed_share"},
            {32, "/shards/1/load"},
            {33, "/hot_keys/0/reads/p50_ms"},
            {33, "/hot_keys/0/reads/p99_ms"},
            {33, "/hot_keys/1/reads/p50_ms"},
            {33, "/reads/p99_ms"},
            {34, "/load/mean"},
            {34, "/shards/5/load"},
            {34, "/shards/6/load"},
            {34, "/shards/7/load"},
            {34, "/shards/8/load"},
            {34, "/shards/9/load"},
            {35, "/background/reads/p50_ms"},
            {38, "/load/max"},
            {38, "/shards/4/load"},
            {42, "/hot_keys/1/reads/p99_ms"},
            {42, "/reads/p99_ms"},
            {46, "/background/writes/p50_ms"},
        };
        return misses.contains({seed, figure});
    }

private slots:
    void theEnginesAgree_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 48; ++seed)
            QTest::addRow("%u", seed) << seed;
    }
    void theEnginesAgree() {
        QFETCH(unsigned, seed);
        const agreement::RandomScenario drawn = agreement::randomScenario(seed);
        const agreement::Comparison comparison = agreement::compareEngines(readScenario(drawn.json), drawn.span);
        QVERIFY(comparison.checks.size() >= 10);
        for (const agreement::Check& check : comparison.checks) {
            if (isKnownMiss(seed, check.pointer))
                QEXPECT_FAIL("", check.pointer.c_str(), Continue);
            QVERIFY2(check.agrees(), (check.describe() + drawn.json).c_str());
        }
    }
};

HOTLAB_SUITE(AgreementTest);

} // namespace hotlab::test

#include "agreement_test.moc"
