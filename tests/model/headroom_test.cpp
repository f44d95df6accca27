#include "model/wording/headroom_words.h"
#include "tests/support/runs.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class HeadroomTest : public QObject {
    Q_OBJECT

    /// One key with 2,000 writes a second, on shards of 5,000.
    static Headroom headroomWith(const std::vector<std::string>& settings,
                                 const Standard& standard = {.allowLimited = true}) {
        return headroomOf(readScenario(R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 2000}]}})", settings),
                          standard);
    }
    static QString textOf(const Headroom& headroom) { return QString::fromStdString(headroomText(headroom)); }

private slots:
    void isTheLimitOverTheLoad_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<double>("factor");
        QTest::addColumn<QString>("limit");
        const auto row = [](const char* name, const char* settings, double factor, const char* limit) {
            QTest::newRow(name) << settings << factor << limit;
        };
        row("a shard", "/seed=1", 2.5, "5,000 operations a second, mostly by k");
        row("already over", "/workload/scale=5", 0.5, "already reached");
        row("served late", "/cluster/kind=redis", 2.5, "5,000 operations");
        row("bytes", "/cluster/shard_mb_per_s=2", 2, "2 MB a second");
        row("a partition", "/cluster/kind=dynamodb /client/sdk=standard", 0.5, "1,000 write units");
        row("a table", "/cluster/kind=dynamodb /workload/scale=0.1 /cluster/billing=provisioned /cluster/wcu=600", 3,
            "the table's provisioned capacity for writes");
        row("an index",
            "/cluster/kind=dynamodb /workload/scale=0.1 /cluster/index/key=status "
            "/cluster/index/writes_per_write=2",
            2.5, "index partition");
        row("a row lock", "/cluster/kind=postgres /workload/scale=0.1", 2.5,
            "row's lock"); // 200 a second, for 2 ms each
        row("a consumer", "/cluster/kind=kafka /cluster/consumers=2", 2.5, "consumer");
        row("a size", "/cluster/kind=cassandra /workload/data=log", 100.0 / (30 * 86400),
            "100 MB under one stored name of k");
        row("a minute of a day", R"(/duration_s=1d /workload/hot_keys/0/profile=[[40000,2],[40060,1]])", 1.25, "5,000");
        row("a change of scale", R"(/changes=[{"at_s":30,"set":{"/workload/scale":2}}])", 1.25, "5,000");
        // The cap holds the key at 1,000, so the background's 100 on each shard may grow to 4,000.
        row("beside a cap",
            "/workload/hot_keys/0/cap_per_s=1000 /workload/writes_per_s=1600 /workload/skew=0 "
            "/workload/keys=1e9",
            40, "5,000");
        // 50 app servers each send at most 200 a second: 10,000 (1 - exp(-rate / 10,000)) is 5,000 at 6,931.
        row("behind a flush", "/mitigations/flush/interval_s=0.005", 6931.0 / 2000, "5,000");
    }
    void isTheLimitOverTheLoad() {
        QFETCH(QString, settings);
        QFETCH(double, factor);
        QFETCH(QString, limit);
        std::vector<std::string> overrides;
        for (const QString& setting : settings.split(' '))
            overrides.push_back(setting.toStdString());
        const Headroom headroom = headroomWith(overrides);
        VERIFY_NEAR(headroom.factor, factor, 0.015 * factor);
        VERIFY_MENTIONS(textOf(headroom), limit);
    }

    void endsWhereRequestsFailByChance() {
        // A timeout of ten services loses 0.1% of requests well before the shard is full.
        const Headroom headroom = headroomWith({"/cluster/timeout_ms=2"});
        QVERIFY(headroom.factor > 1 && headroom.factor < 0.9 * 2.5);
        VERIFY_MENTIONS(textOf(headroom), "start to fail");
    }

    void hasNoEndWhereTheLoadHasNone() {
        for (const char* setting : {"/workload/hot_keys/0/writes_per_s=0", "/workload/hot_keys/0/cap_per_s=3000"})
            QCOMPARE(headroomFigure(headroomWith({setting})), "no limit");
    }

    void endsAtACapUnlessRefusalsAreAllowed() {
        const Headroom headroom =
            headroomWith({"/workload/hot_keys/0/cap_per_s=3000"}, {.engine = EngineChoice::Fluid});
        VERIFY_NEAR(headroom.factor, 1.5, 0.01);
        VERIFY_MENTIONS(textOf(headroom), "the cap on k");
    }

    void isNoneWhereNothingIsServed() {
        const Headroom headroom =
            headroomWith({R"(/cluster={"kind": "cassandra", "shards": 1, "replicas": 3, "consistency": "all"})"});
        QCOMPARE(headroom.factor, 0);
        QCOMPARE(headroomFigure(headroom), "none");
    }

    void isNeverRoundedUp() {
        for (const auto& [factor, figure] :
             {std::pair{0.9999, "0.99×"}, {1.259, "1.25×"}, {1.9999, "2×"}, {27.9, "27×"}})
            QCOMPARE(headroomFigure({.factor = factor}), figure);
    }

    void canBeAbandoned() {
        QVERIFY_THROWS_EXCEPTION(Abandoned, headroomOf(Scenario(), {}, Checkpoint([](double) { throw Abandoned(); })));
    }
};

HOTLAB_SUITE(HeadroomTest);

} // namespace hotlab::test

#include "headroom_test.moc"
