#include "model/placement/hashes.h"
#include "tests/support/importing.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// Logs whose keys have Redis's hash tags.
class ImportTagsTest : public QObject {
    Q_OBJECT

    static inline const std::vector<std::string> redis{"/cluster/kind=redis", "/cluster/shards=16",
                                                       "/cluster/shard_ops_per_s=5000"};

    /// 300 keys for each.
    static QByteArray tenants(const QByteArray& prefix, int first, int count, const QByteArray& rest) {
        QByteArray rows;
        for (int tenant = first; tenant < first + count; ++tenant)
            rows += manyKeys(prefix + ":{t" + QByteArray::number(tenant) + "}:", 300, rest);
        return rows;
    }

    static QMap<QString, Data> dataByPrefix(const Scenario& scenario) {
        QMap<QString, Data> data;
        for (const Family& family : scenario.start.families)
            data[QString::fromStdString(family.workload.keyPrefix).remove('~')] = family.workload.data;
        return data;
    }

private slots:
    void smallKeysThatShareAHashTagStillShareAShard() {
        for (const int keys : {40, 1000}) {
            const QByteArray log = "key,reads/s\n" + manyKeys("cart:{acme}:", keys, QByteArray::number(8000 / keys));
            VERIFY_NEAR(reportOnImport(importOf(log, {}, redis).scenario).load.max, 1.6, 0.01);
            QVERIFY(reportOnImport(importOf(log).scenario).load.max < 0.4); // a plain hash has no tags
        }
    }

    void theKeysOfAHashTagStayManyKeys() {
        QByteArray log = "key,op,rate\n" + manyKeys("cart:", 3000, "GET,3");
        for (int key = 0; key < 4000; ++key) // the tag may come anywhere
            log += QString("cart:%1:{acme},GET,2\n").arg(key).toUtf8();
        const Scenario scenario = importOf(log, {}, redis).scenario;
        VERIFY_NEAR(reportOnImport(scenario).load.max, (8000 + 9000 / 16.0) / 5000, 0.03);
        // Each key is read twice a second, so a cache of 10 ms hits 2% of the reads.
        std::vector<std::string> cached = redis;
        cached.emplace_back("/mitigations/cache/ttl_s=0.01");
        QVERIFY(reportOnImport(importOf(log, {}, cached).scenario).load.max > 1.6);

        // The same under a plan that knew of no tag, and under one that did.
        for (const QByteArray& before : {"key,op,rate\n" + manyKeys("cart:", 3000, "GET,3"), log}) {
            const Scenario after = importOf(log, {.plan = planOf(importOf(before, {}, redis).scenario)}).scenario;
            QCOMPARE(after.start.families.size(), 2);
            VERIFY_NEAR(reportOnImport(after).load.max, (8000 + 9000 / 16.0) / 5000, 0.03);
        }
        const QByteArray withStock = "key,op,rate\n" + manyKeys("v:{acme}:", 500, "INCR,4") + "v:stock,DECR,1\n";
        const Scenario mixed = importOf(withStock, {}, redis).scenario;
        for (const Family& family : mixed.start.families)
            QCOMPARE(family.workload.data, Data::Unknown);
    }

    void aHashTagKeepsItsShardUnderAnyPrefixes() {
        QByteArray log = "key,op,rate\n";
        for (int prefix = 0; prefix < 200; ++prefix)
            log += manyKeys("p" + QByteArray::number(prefix) + ":{acme}:", 20, prefix % 2 == 0 ? "GET,2" : "INCR,2");
        VERIFY_NEAR(reportOnImport(importOf(log, {}, redis).scenario).load.max, 1.6, 0.01);

        const QByteArray stock = "key,op,rate\n" + manyKeys("stock:{acme}:", 500, "GET,4") + "other:1,SETNX,0.1\n";
        QCOMPARE(dataOf(importOf(stock + "stock:9,SETNX,0.1\n", {}, redis).scenario, "stock:{acme}:1"), "exact");
        QCOMPARE(
            dataOf(
                importOf(QByteArray(stock).replace("stock:", "stock"), saying({"stock{acme}:=exact"}), redis).scenario,
                "stock{acme}:1"),
            "exact");
    }

    void aPrefixThatIsWrittenElsewhereIsNotOnlyReadUnderATag() {
        const QByteArray log =
            "key,reads/s,writes/s\n" + manyKeys("stock:{acme}:", 500, "20,0") + manyKeys("stock:", 200, "1,1");
        QCOMPARE(dataByPrefix(importOf(log, {}, redis).scenario).values(), (QList{Data::Unknown, Data::Unknown}));
    }

    /// The dialog's answers come after the file has been read.
    void aLaterAnswerAboutAPrefixHoldsUnderEveryTag() {
        QByteArray log = "key,op,rate\nstock:{acme}:big,UpdateItem,1500\n" + manyKeys("stock:", 100, "UpdateItem,1");
        for (const QByteArray prefix : {"a", "b", "c", "d"})
            log += manyKeys(prefix + ":{acme}:", 300, "GET,10");
        log += manyKeys("stock:{acme}:", 300, "UpdateItem,2") + manyKeys("views:{acme}:", 300, "UpdateItem,2");
        const Scenario scenario =
            importedWithOverrides(measurementOf(log), saying({"stock=exact", "counter"}), redis).scenario;
        QCOMPARE(dataOf(scenario, "stock:{acme}:big"), "exact");
        QCOMPARE(dataByPrefix(scenario).value("stock:{acme}:"), Data::Exact);
        QCOMPARE(dataByPrefix(scenario).value("views:{acme}:"), Data::Counter);
    }

    void aFamilyThatMustMixKindsIsExact() {
        QByteArray log = "key,op,rate\n" + tenants("stock", 0, 12, "UpdateItem,1");
        Answers answers = saying({"stock=exact", "counter"});
        for (int prefix = 0; prefix < 11; ++prefix) {
            log += tenants("p" + QByteArray::number(prefix), 0, 12, "UpdateItem,2");
            answers.addData("p" + std::to_string(prefix) + "=counter");
        }
        answers.keepsAllKeys = false;
        const Imported imported = importOf(log, answers, redis);
        int counters = 0;
        for (const Family& family : imported.scenario.start.families)
            if (family.workload.data != Data::Exact) {
                QVERIFY(family.workload.writesPerS <= 11 * 300 * 2); // none of the stock's
                ++counters;
            }
        QCOMPARE(counters, 3); // 15 families for 12 tags
        QVERIFY(hasNote(imported, "There are more sorts of keys"));
    }

    void aPlansIdleHashTagsMakeRoomForNewOnes() {
        const std::vector<std::string> large{"/cluster/kind=redis", "/cluster/shards=1000",
                                             "/cluster/shard_ops_per_s=1000"};
        const QByteArray before = "key,op,rate\n" + tenants("cart", 0, 12, "GET,1");
        const QByteArray later = "key,op,rate\n" + tenants("cart", 20, 12, "GET,1");
        Scenario plan = importOf(before, {}, large).scenario;
        for (Family& family : plan.start.families) // which was meant for none of the new tenants
            family.mitigations.cache.ttlS = 10;
        const Scenario after = importOf(later, {.loggedAt = "app", .plan = planOf(plan)}).scenario;
        VERIFY_NEAR(reportOnImport(after).load.max, reportOnImport(importOf(later, {}, large).scenario).load.max,
                    0.001);
        QVERIFY(hasNote(importOf(before + tenants("cart", 20, 12, "GET,1"), {}, large), "More hash tags are busy"));
    }

    void keysWithoutATagNeverJoinAPlansTag() {
        const QByteArray log = "key,op,rate\n" + tenants("cart", 0, 8, "GET,1") + tenants("likes", 0, 8, "INCR,1");
        const QByteArray more = log + manyKeys("session:", 8000, "GET,1");
        const Scenario after = importOf(more, {.plan = planOf(importOf(log, {}, redis).scenario)}).scenario;
        VERIFY_NEAR(reportOnImport(after).load.max, reportOnImport(importOf(more, {}, redis).scenario).load.max, 0.02);
    }

    void aShortBurstOnOneTagKeepsItsShard() {
        QByteArray log = "time,key,op,requests\n";
        for (int second = 0; second < 200; ++second) // 400 other tags each get more in all
            for (int tenant = 0; tenant < 400; ++tenant)
                log += QString("%1,page:{t%2}:1,GET,45\n").arg(1798700400 + second).arg(tenant).toUtf8();
        log += manyKeys("1798700500,cart:{acme}:", 2000, "GET,4");
        QVERIFY(reportOnImport(importOf(log, {}, redis).scenario).load.peak >= 8000.0 / 5000);
    }

    void aNewTenantGetsThePlansKindOfDataButNotItsMitigations() {
        const QByteArray acme = "key,op,rate\nstock:{acme}:big,GET,1500\n" + manyKeys("stock:{acme}:", 300, "GET,2");
        const QByteArray others = "stock:{beta}:big,GET,7000\nstock:plain,GET,10\n";
        const Scenario exact = importOf(acme, saying({"stock=exact"}), redis).scenario;
        const Scenario later = importOf("key,op,rate\n" + others, {.plan = planOf(exact)}).scenario;
        QCOMPARE(dataOf(later, "stock:{beta}:big"), "exact");

        Scenario cached = importOf(acme, {}, redis).scenario;
        for (const QByteArray key : {"stock:{beta}:big", "stock:{acme}:big", "stock:{acme}:new"}) {
            const QByteArray sold = "key,op,rate\n" + key + ",DECR,7000\n";
            QCOMPARE(dataOf(importOf(sold, {.plan = planOf(cached)}).scenario, key.toStdString()), "unknown");
        }
        cached.start.families[0].mitigations.cache.ttlS = 5;
        const QByteArray all = "key,op,rate\nstock:{acme}:big,GET,1500\n" + others;
        VERIFY_NEAR(reportOnImport(importOf(all, {.loggedAt = "app", .plan = planOf(cached)}).scenario).load.max,
                    7000.0 / 5000, 0.01);
    }

    void aTagThatCannotBeWrittenKeepsItsSlot() {
        const QByteArray stem = "cart:{" + QByteArray(300, 'x') + "}:";
        const Scenario scenario = importOf("key,op,rate\n" + manyKeys(stem, 1000, "GET,8"), {}, redis).scenario;
        QCOMPARE(redisSlot(scenario.start.families[0].workload.keyPrefix), redisSlot(stem.toStdString()));
    }

    void theKeysOfAHashTagStayOnTheNodeThatWasCaptured() {
        QByteArray log;
        for (int request = 0; request < 8000; ++request)
            log += QString("%1 [0 a:1] \"GET\" \"%2\"\n")
                       .arg(1798728625 + request / 4000.0, 0, 'f', 6)
                       .arg(request % 4 == 0 ? "top" : "{acme}:" + QString::number(request))
                       .toUtf8();
        const Report report =
            reportOnImport(importOf(log, {}, {"/cluster/shards=16", "/cluster/shard_ops_per_s=5000"}).scenario);
        VERIFY_NEAR(report.load.max, 0.8, 0.01);
    }
};

HOTLAB_SUITE(ImportTagsTest);

} // namespace hotlab::test

#include "import_tags_test.moc"
