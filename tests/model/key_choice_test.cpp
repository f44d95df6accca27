#include "model/import/key_choice.h"
#include "model/systems/planner.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// Candidate partition keys.
class KeyChoiceTest : public QObject {
    Q_OBJECT

    /// Three hours by the minute. Each minute acme has 10 orders and 5 other tenants 2 each, of 7,200 writes apiece.
    static QByteArray orders() {
        QByteArray text = "time,tenant,order,status,op,requests\n";
        for (int order = 0; order < 180 * 20; ++order)
            text += QString("%1,%2,%3,%4,PutItem,7200\n")
                        .arg(1798700400 + order / 20 * 60)
                        .arg(order % 2 == 0 ? "acme" : "t" + QString::number(order % 10))
                        .arg(order)
                        .arg(QStringList{"new", "paid", "sent"}[order % 3])
                        .toUtf8();
        return text;
    }

    static std::map<std::string, JudgedKey> judged(const KeyQuestion& question, const std::vector<std::string>& cluster,
                                                   QString* order = nullptr) {
        const auto import = [&](const Measurement& measurement) {
            return importedWithOverrides(measurement, {}, cluster);
        };
        std::map<std::string, JudgedKey> keys;
        for (const JudgedKey& key :
             judgeKeys(question, measurementsOf({orders()}, {.candidates = question.keysToRead()}), import,
                       {.engine = EngineChoice::Fluid})) {
            keys.emplace(key.key, key);
            if (order != nullptr)
                *order += QString::fromStdString(key.key) + " ";
        }
        return keys;
    }

    static inline const std::vector<std::string> table{"/cluster/kind=dynamodb", "/cluster/partitions=64",
                                                       "/client/sdk=custom"};

private slots:
    void eachCandidateIsJudgedOnTheSameTraffic() {
        QString order;
        const auto keys = judged({{"Tenant", "tenant+status", "order", "hour"}, {}}, table, &order);
        QCOMPARE(order, "order tenant+status tenant hour ");
        for (const auto& [name, key] : keys)
            VERIFY_NEAR(allRatesOf(key.imported.scenario.start)[Write], 2400, 0.1);
        const JudgedKey& tenant = keys.at("tenant");
        QVERIFY(!tenant.passes && !tenant.rises && keys.at("tenant+status").passes);
        VERIFY_NEAR(tenant.headroom.factor, 1000.0 / 1200, 0.02);
        QCOMPARE(tenant.distinct, 6);
        QCOMPARE(tenant.busiestShare, 0.5);
        QCOMPARE(keys.at("order").distinct, 3600);
        QVERIFY(keys.at("order").rises && keys.at("hour").rises);
    }

    void aKeyWithAnHourLandsWhereItsNameDoesHourByHour() {
        const JudgedKey key =
            judged({{"tenant+hour"}, {}}, {"/cluster/kind=kafka", "/cluster/shards=64", "/cluster/consumers=0"})
                .at("tenant+hour");
        const PlanPtr plan = Planner(key.imported.scenario.start).plan();
        const Heat heat = heatOverTheLog(key);
        const std::size_t frames = heat.loads.size() / heat.rows;
        for (std::size_t hour = 0; hour < 3; ++hour) {
            const auto loads = std::span(heat.loads).subspan((2 * hour + 1) * frames / 6 * heat.rows, heat.rows);
            QCOMPARE(std::ranges::max_element(loads) - loads.begin(),
                     plan->layout().placement().placeOf("acme#2026-12-31T0" + std::to_string(7 + hour)));
        }
        const Measurement local =
            measurementOf(orders(), choosing({{KeyColumn, "day+tenant"}}), {.zone = "Pacific/Honolulu"});
        QCOMPARE(local.busiest.front().key, "2026-12-30#acme");
    }

    void queriesCostFanOutOrAnIndex() {
        const auto keys = judged({{"tenant", "tenant+hour+status", "tenant+order", "order"}, {"tenant"}}, table);
        const auto costOf = [](const JudgedKey& key) {
            return std::pair{key.queries.front().fanOut, key.queries.front().needsIndex};
        };
        QCOMPARE(costOf(keys.at("tenant")), (std::pair{1.0, false}));
        QCOMPARE(costOf(keys.at("tenant+hour+status")), (std::pair{9.0, false}));
        QCOMPARE(costOf(keys.at("tenant+order")), (std::pair{64.0, true}));
        QCOMPARE(costOf(keys.at("order")), (std::pair{64.0, true}));
        QVERIFY(!keys.at("order").queries.front().indexPasses);
        QCOMPARE(costOf(judged({{"tenant+order"}, {"tenant"}}, {"/cluster/kind=bigtable"}).at("tenant+order")),
                 (std::pair{1.0, false}));
    }

    void requestsThatLackACandidateStillCount() {
        const KeyQuestion question{{"coupon"}, {}};
        const QByteArray log = "coupon,op\nx,put\n" + QByteArray(",put\n").repeated(9);
        const JudgedKey key =
            judgeKeys(
                question, measurementsOf({log}, {.candidates = question.candidates}),
                [](const Measurement& measurement) { return importedWithOverrides(measurement, answering(1), {}); }, {})
                .front();
        QCOMPARE(allRatesOf(key.imported.scenario.start)[Write], 10);
        QCOMPARE(key.distinct, 1);
        QCOMPARE(key.missingShare, 0.9);
    }

    void aRisingKeyLoadsOneTabletWhereKeysAreSorted() {
        const auto peakLoadOn = [](const char* kind) {
            return reportOnImport(judged({{"order"}, {}}, {kind, "/cluster/shards=8", "/cluster/shard_ops_per_s=2000"})
                                      .at("order")
                                      .imported.scenario)
                .load.peak;
        };
        QVERIFY(peakLoadOn("/cluster/kind=bigtable") > 1.1); // 2,400 writes a second
        QVERIFY(peakLoadOn("/cluster/kind=hash") < 0.3);
    }
};

HOTLAB_SUITE(KeyChoiceTest);

} // namespace hotlab::test

#include "key_choice_test.moc"
