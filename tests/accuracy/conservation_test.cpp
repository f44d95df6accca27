#include "model/engine/run.h"
#include "model/scenario/scenario_file.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <utility>

namespace hotlab::test {

class ConservationTest : public QObject {
    Q_OBJECT
private slots:
    void everyRequestIsServedFailedOrWaiting() {
        for (unsigned seed = 1; seed <= 300; ++seed) {
            const Scenario scenario = readScenario(reference::randomScenario(seed).json);
            const std::shared_ptr<const Run> run = simulate(scenario, {.frames = 120});
            double waiting = 0;
            for (const Frame& frame : run->frames) {
                double offered = 0;
                double failed = 0;
                for (const ShardFrame& shard : frame.shards) {
                    offered += shard.requests;
                    failed += shard.failed;
                }
                const double more = frame.standing.waiting - std::exchange(waiting, frame.standing.waiting);
                const double missing = offered - frame.tally.cluster[OfCluster::Served] - failed - more;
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
