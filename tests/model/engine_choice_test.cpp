#include "model/base/chance.h"
#include "model/base/input_error.h"
#include "model/events/agenda.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class EngineChoiceTest : public QObject {
    Q_OBJECT

    /// One key at twice its shard's limit from 10 s on.
    static constexpr std::string_view overloaded =
        R"({"duration_s": 20, "workload": {"hot_keys": [{"key": "k", "reads_per_s": 100}]},
        "cluster": {"shard_ops_per_s": 500}, "changes": [{"at_s": 10, "set": {"/workload/hot_keys/0/writes_per_s": 4000}}]})";

    static Engine engineFor(Span span, const std::vector<std::string>& overrides = {}) {
        return reportOf(overloaded, span, overrides, EngineChoice::Auto).engine;
    }

private slots:
    // Each event that is taken brings a later one, as a retry does, while far more wait than are kept in order.
    void aCrowdedAgendaGivesItsEventsInTheOrderOfTime() {
        SplitMix64 random(1);
        events::Agenda agenda;
        std::vector<double> addedS;
        const auto addAfter = [&](double nowS) {
            agenda.add({addedS.emplace_back(nowS + 2 * std::pow(random.uniform(), 3))});
        };
        while (addedS.size() < 20'000)
            addAfter(0);
        std::vector<double> takenS;
        while (agenda.nextS() != never) {
            takenS.push_back(agenda.take().atS);
            if (addedS.size() < 60'000)
                addAfter(takenS.back());
        }
        std::ranges::sort(addedS);
        QVERIFY(takenS == addedS);
    }

    void eventsTakeOverWhereOverloadMeetsFanOutACacheOrRetries() {
        QCOMPARE(engineFor({0, 20}), Engine::Fluid);
        for (const char* coupling : {"/mitigations/salt/n=2", "/mitigations/cache/ttl_s=1", "/client/max_attempts=2"}) {
            QCOMPARE(engineFor({0, 20}, {coupling}), Engine::Events);
            QCOMPARE(engineFor({0, 10}, {coupling}), Engine::Fluid);
        }
    }

    void theBudgetIsOfTheSpanAlone() {
        const std::vector<std::string> aYear{"/mitigations/salt/n=2", "/duration_s=31536000"};
        QCOMPARE(engineFor({0, 20}, aYear), Engine::Events);
        QCOMPARE(engineFor({0, 6000}, aYear), Engine::Fluid);
    }

    void tooManyRequestsAreRefusedWithTheirCount() {
        try {
            simulate(readScenario(R"({"workload": {"writes_per_s": 1e8}})"), {.engine = EngineChoice::Events});
            QFAIL("it ran");
        } catch (const InputError& error) {
            VERIFY_MENTIONS(QString(error.what()), "about 6");
        }
    }

    void anEventsRunReportsProgressAndCanBeAbandoned() {
        const auto fluid =
            simulate(readScenario(R"({"workload": {"writes_per_s": 5e6}})"), {.engine = EngineChoice::Fluid});
        std::vector<double> shares;
        const Checkpoint checkpoint([&](double share) {
            if (shares.push_back(share); shares.size() == 5)
                throw Abandoned();
        });
        QVERIFY_THROWS_EXCEPTION(Abandoned,
                                 replacementOf(fluid, {.checkpoint = checkpoint, .engine = EngineChoice::Events}));
        QVERIFY(std::ranges::is_sorted(shares) && shares.back() > 0 && shares.back() < 0.002);
    }
};

HOTLAB_SUITE(EngineChoiceTest);

} // namespace hotlab::test

#include "engine_choice_test.moc"
