#include "model/advice/advisor.h"
#include "model/file/scenario_file.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_real_distribution.hpp>
#include <fmt/format.h>

namespace hotlab::test {

class AdviceHoldsTest : public QObject {
    Q_OBJECT

    /// Any system with any mitigations, then a spike on one key and a late change. Two in three are calm without those.
    static Scenario eventful(unsigned seed) {
        Scenario scenario =
            readScenario((seed / 4 % 2 == 0 ? agreement::randomScenario(seed) : agreement::harshScenario(seed)).json);
        boost::random::mt19937 random(seed);
        const auto between = [&](double low, double high) {
            return boost::random::uniform_real_distribution<>(low, high)(random);
        };
        if (const double headroom = headroomOf(scenario, {.allowLimited = true, .engine = EngineChoice::Fluid}).factor;
            seed % 3 != 0 && headroom > 0)
            scenario = withTrafficScaled(scenario, std::min(1.0, headroom * between(0.3, 0.75)));
        const Settings& start = scenario.start;
        const HotKey& key = start.families[0].workload.hotKeys.front();
        const double fromS = std::round(between(0.1, 0.7) * start.durationS);
        const double factor = between(1.5, 8);
        for (const auto& [atS, times] : {std::pair{fromS, factor}, {fromS + between(0.03, 0.2) * start.durationS, 1}})
            scenario.changes.push_back({atS,
                                        0,
                                        {{"/workload/hot_keys/0/reads_per_s", key.readsPerS * times},
                                         {"/workload/hot_keys/0/writes_per_s", key.writesPerS * times}}});
        const std::array<Assignment, 7> late{
            {{"/mitigations/cache/ttl_s", between(0.1, 3)},
             {"/mitigations/cache/ttl_s", 0.0},
             {"/mitigations/cache/times_emptied", 2.0},
             {"/mitigations/flush/interval_s", between(0.05, 2)},
             {"/mitigations/salt/n", std::round(between(1, 12))},
             {"/workload/writes_per_s", start.families[0].workload.writesPerS * between(1, 4)},
             {"/workload/skew", between(0.5, 1.6)}}};
        scenario.changes.push_back(
            {std::round(between(0.8, 0.97) * start.durationS), 0, {late.at(seed % late.size())}});
        return scenario;
    }

    /// As `hotlab check` judges the saved file.
    static bool passes(const Scenario& scenario, bool allowLimited, EngineChoice engine = EngineChoice::Auto) {
        const Scenario saved = readScenario(writeScenario(scenario));
        return judge(saved, {.allowLimited = allowLimited, .engine = engine}).passes();
    }

    std::map<std::string, int> outcomes_;

private slots:
    void theFirstFixPassesAndNoFailingRunHasNothingToFix_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(8, qEnvironmentVariableIntValue("HOTLAB_ADVICE_SCENARIOS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void theFirstFixPassesAndNoFailingRunHasNothingToFix() {
        QFETCH(int, seed);
        const Scenario scenario = eventful(seed);
        const bool allowLimited = seed % 5 == 0;
        const Advice advice = advise(scenario, {}, {}, {.allowLimited = allowLimited});
        if (passes(scenario, allowLimited)) {
            ++outcomes_["passed as it was"];
            QVERIFY(advice.fixes.empty());
            return;
        }
        QVERIFY2(!advice.summary.starts_with("Nothing to fix"), advice.summary.c_str());
        if (advice.fixes.empty() || advice.fixes.front().kind != Fix::Kind::Sure)
            qInfo("%s", advice.summary.c_str());
        if (advice.fixes.empty()) {
            ++outcomes_["no fix"];
            return;
        }
        const Fix& first = advice.fixes.front();
        ++outcomes_[fmt::format("{}, by {}", nameOf(first.kind), nameOf(first.confirmation))];
        if (first.kind == Fix::Kind::Waits)
            return;
        const bool refuses = allowLimited || first.kind == Fix::Kind::Cap;
        QVERIFY2(first.kind != Fix::Kind::Lucky && passes(withFix(scenario, first), refuses), first.text().c_str());
        QVERIFY2(first.confirmation != Fix::Confirmation::Events ||
                     passes(withFix(scenario, first), refuses, EngineChoice::Events),
                 first.text().c_str());
    }

    /// An advisor that never found a fix would pass the test above.
    void cleanupTestCase() {
        int all = 0;
        for (const auto& [outcome, count] : outcomes_) {
            qInfo("%s: %d", outcome.c_str(), count);
            all += count;
        }
        QVERIFY(all < 8 || 4 * outcomes_["no fix"] <= all);
    }
};

HOTLAB_SUITE(AdviceHoldsTest);

} // namespace hotlab::test

#include "advice_holds_test.moc"
