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
            {7, "/hot_keys/0/reads/p99_ms"},
            {7, "/hot_keys/1/reads/p99_ms"},
            {7, "/shards/2/load"},
            {7, "/store/fan_out"},
            {7, "/store/reads_per_s"},
            {11, "/background/reads/p99_ms"},
            {11, "/background/writes/p99_ms"},
            {11, "/writes/p99_ms"},
            {16, "/reads/p50_ms"},
            {23, "/cache/stale_share"},
            {28, "/background/reads/p50_ms"},
            {28, "/background/reads/p99_ms"},
            {28, "/cache/hit_share"},
            {28, "/hot_keys/0/reads/p50_ms"},
            {28, "/hot_keys/1/reads/p50_ms"},
            {28, "/hot_keys/2/reads/p50_ms"},
            {28, "/reads/p50_ms"},
            {28, "/reads/p99_ms"},
            {28, "/store/backlog"},
            {28, "/store/writes_per_s"},
            {36, "/background/reads/p50_ms"},
            {36, "/reads/p50_ms"},
            {40, "/background/writes/p50_ms"},
            {40, "/background/writes/p99_ms"},
            {40, "/cache/hit_share"},
            {40, "/cache/stale_share"},
            {40, "/hot_keys/0/reads/p50_ms"},
            {40, "/hot_keys/0/reads/p99_ms"},
            {40, "/hot_keys/0/writes/p50_ms"},
            {40, "/hot_keys/1/reads/p50_ms"},
            {40, "/hot_keys/1/writes/p50_ms"},
            {40, "/hot_keys/1/writes/p99_ms"},
            {40, "/hot_keys/2/writes/p50_ms"},
            {40, "/hot_keys/2/writes/p99_ms"},
            {40, "/load/max"},
            {40, "/load/mean"},
            {40, "/reads/p50_ms"},
            {40, "/reads/p99_ms"},
            {40, "/shards/0/load"},
            {40, "/shards/1/load"},
            {40, "/shards/2/load"},
            {40, "/shards/3/load"},
            {40, "/shards/4/load"},
            {40, "/shards/5/load"},
            {40, "/shards/6/load"},
            {40, "/store/reads_per_s"},
            {40, "/writes/p50_ms"},
            {40, "/writes/p99_ms"},
            {43, "/hot_keys/0/reads/p99_ms"},
            {43, "/reads/p99_ms"},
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
