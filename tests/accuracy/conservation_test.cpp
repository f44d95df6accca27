#include "model/file/scenario_file.h"
#include "model/run/run.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <utility>

namespace hotlab::test {

class ConservationTest : public QObject {
    Q_OBJECT
private slots:
    void everyRequestIsServedFailedOrWaiting() {
        for (unsigned seed = 1; seed <= 300; ++seed) {
            const Scenario scenario = readScenario(agreement::randomScenario(seed).json);
            if (scenario.start.cluster.retentionS < scenario.start.durationS)
                continue; // only the writes that expire are counted
            // No cycle is sampled that early. Across a sample, a backlog moves by its trend alone.
            const std::shared_ptr<const Run> run =
                simulate(scenario, {.span = Span{0, 25},
                                    .frames = 75,
                                    .engine = seed % 7 == 0 ? EngineChoice::Events : EngineChoice::Fluid});
            double waiting = 0;
            for (const Frame& frame : run->frames) {
                double offered = 0;
                double failed = 0;
                for (const std::vector<ShardFrame>& tier : frame.tiers)
                    for (const ShardFrame& shard : tier) {
                        offered += shard.requests;
                        failed += frame.snapshot.plan->appliesFailedWrites() ? 0 : shard.failed;
                    }
                const double more =
                    frame.snapshot.stocks.waiting - std::exchange(waiting, frame.snapshot.stocks.waiting);
                const double missing = offered - frame.tally->cluster[OfCluster::Served] - failed - more;
                // A step that a change cuts short is recorded as if it had gone on, and its backlog is then put right.
                if (std::ranges::any_of(scenario.changes, [&](const Change& change) {
                        return change.atS > frame.span.fromS - instantS && change.atS < frame.span.toS;
                    }))
                    continue;
                QVERIFY2(
                    std::abs(missing) <= 1e-4 * (offered + waiting) + 1e-6,
                    qPrintable(
                        QString("seed %1 at %2 s: %3 of %4").arg(seed).arg(frame.span.toS).arg(missing).arg(offered)));
            }
        }
    }
};

HOTLAB_SUITE(ConservationTest);

} // namespace hotlab::test

#include "conservation_test.moc"
