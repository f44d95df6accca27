#include "model/scenario/scenario_file.h"
#include "tests/agreement/comparison.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <set>

namespace hotlab::test {

/// The first of the scenarios that `./lab compare` runs. docs/accuracy.md explains the tolerances and what is rough.
class AgreementTest : public QObject {
    Q_OBJECT

    /// Where the engine is known to miss a tolerance although neither fan-out nor waiters meet a saturated shard.
    static bool isKnownToBeRough(unsigned seed) {
        static const std::set<unsigned> seeds{
            2,  // throttling spaces invalidations evenly, and the engine takes them as random
            42, // early refresh with a TTL of only two fills
            43, // a stampede's size, where each fetch waits for the slowest of several copies
        };
        return seeds.contains(seed);
    }

private slots:
    void engineAgreesWithTheReference_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 48; ++seed)
            QTest::addRow("%u", seed) << seed;
    }
    void engineAgreesWithTheReference() {
        QFETCH(unsigned, seed);
        const reference::RandomScenario drawn = reference::randomScenario(seed);
        const reference::Comparison comparison = reference::compareWithReference(readScenario(drawn.json), drawn.span);
        const bool rough = comparison.regime >= reference::Regime::LegsMeet || isKnownToBeRough(seed);
        QVERIFY(comparison.checks.size() >= 10);
        for (const reference::Check& check : comparison.checks) {
            // Even there the verdict's health must agree, and shares, rates and loads stay near.
            const bool nearEnough = rough && (check.measure == reference::Measure::Latency || check.error() < 0.3);
            QVERIFY2(check.agrees() || nearEnough, (check.describe() + drawn.json).c_str());
        }
    }
};

HOTLAB_SUITE(AgreementTest);

} // namespace hotlab::test

#include "agreement_test.moc"
