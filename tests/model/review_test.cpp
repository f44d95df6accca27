#include "model/file/scenario_file.h"
#include "model/review/assumptions.h"
#include "model/review/checklist.h"
#include "model/review/markdown.h"
#include "model/review/pseudocode.h"
#include "model/review/review_page.h"
#include "tests/support/engines.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class ReviewTest : public QObject {
    Q_OBJECT

    /// One key, on Redis shards of 5,000 operations a second unless the settings say otherwise.
    static Scenario scenarioWith(const std::vector<std::string>& settings) {
        return readScenario(R"({"workload": {"hot_keys": [{"key": "k"}]}, "cluster": {"kind": "redis"}})", settings);
    }

    /// Of the scenario as it is, with no fix.
    static Review asItIs(const std::vector<std::string>& settings, const Bounds& bounds = {}) {
        return unfixed(scenarioWith(settings), bounds);
    }

    static Review unfixed(const Scenario& scenario, const Bounds& bounds = {}) {
        const Standard byFluid{.engine = EngineChoice::Fluid};
        Advice none;
        none.judgement = judge(scenario, byFluid);
        return reviewOf(scenario, bounds, none, 0, {}, byFluid);
    }

    static Scenario dayWithTwoSpikes() {
        return readScenario(sourceFile("tests/data/advice/dismisses-a-spike.json").toStdString());
    }

    static Review advised(const Scenario& scenario) {
        return reviewOf(scenario, {}, advise(scenario, {}, {}, {.engine = EngineChoice::Fluid}), 0, {},
                        {.engine = EngineChoice::Fluid});
    }

    static QString answerTo(const char* words, const Review& review) {
        for (const CheckedPoint& point : checklistOf(review))
            if (point.question.find(words) != std::string::npos)
                return QStringList{"fine: ", "open: ", "n/a: "}[static_cast<int>(point.finding)] +
                       QString::fromStdString(point.answer);
        return {};
    }

    static void expect(const QString& answer, const char* start, const char* words = "") {
        QVERIFY2(answer.startsWith(start) && answer.contains(words), qPrintable(answer));
    }

    static std::string writes(int perS) { return "/workload/hot_keys/0/writes_per_s=" + std::to_string(perS); }
    static std::string reads(int perS) { return "/workload/hot_keys/0/reads_per_s=" + std::to_string(perS); }

private slots:
    void anUnfixedHotKeyLeavesItsQuestionsOpen() {
        const Review review = asItIs({writes(10000), "/workload/writes_per_s=10000", "/workload/skew=0"});
        QVERIFY(!review.after);
        expect(answerTo("served", review), "open: No.");
        expect(answerTo("skewed", review), "open: Yes.", "k, gets 50% of all requests");
        expect(answerTo("N enough", review), "open: Nothing is salted");
        expect(answerTo("absorb", review), "open: No.");
        expect(answerTo("stampede", review), "n/a");
        expect(answerTo("rising", review), "fine: No");
    }

    void twoSaltsAreTooFewForTwiceTheLimit() {
        expect(answerTo("N enough", asItIs({writes(10000), "/mitigations/salt/n=2"})), "open: No.");
        expect(answerTo("N enough", asItIs({writes(10000), "/mitigations/salt/n=64"})), "fine: Yes.");
    }

    void aLuckyHashIsCalledLuck() {
        // Two salts at 60% each fail when they share a shard: in one placement of 8, or of 128.
        for (const auto& [shards, start] : {std::pair{"8", "open: Only by luck"}, {"128", "fine: Yes."}})
            expect(answerTo("N enough", asItIs({writes(6000), "/mitigations/salt/n=2", "/cluster/kind=hash",
                                                std::string("/cluster/shards=") + shards})),
                   start);
    }

    void aTimestampIsARisingKey() {
        expect(answerTo("rising", asItIs({writes(10000), "/workload/hot_keys/0/timestamp=true"})), "open: Yes");
    }

    void aNaiveCacheHoldsOnlyWhileFillsAreQuick() {
        std::vector<std::string> settings{reads(8000), "/mitigations/cache/ttl_s=10"};
        expect(answerTo("stampede", asItIs(settings)), "open: Only while refills are quick");
        settings.emplace_back("/mitigations/cache/refill=single_flight");
        expect(answerTo("stampede", asItIs(settings)), "fine: Yes.");
    }

    void theFanOutIsHeldAgainstTheUsersBound() {
        const std::vector<std::string> settings{reads(100), "/mitigations/salt/n=8"};
        expect(answerTo("fan-out", asItIs(settings)), "fine: Yes.", "within a rule of thumb of 100");
        expect(answerTo("fan-out", asItIs(settings, {.fanOut = 4})), "open: No.", "your bound of 4");
    }

    void aBurstBankAbsorbsItOnlyForNow() {
        // The bank of 300 x 400 units covers 200 too many for 600 s; then a third is throttled.
        const Review review =
            asItIs({writes(600), "/cluster/kind=dynamodb", "/cluster/billing=provisioned", "/cluster/wcu=400"});
        expect(answerTo("absorb", review), "open: Only for now", "33%");
    }

    void splitsAbsorbACollectionButNotACounter() {
        std::vector<std::string> settings{writes(1500), "/cluster/kind=dynamodb"};
        expect(answerTo("absorb", asItIs(settings)), "open: No. Splitting does not help");
        settings.emplace_back("/workload/data=collection");
        expect(answerTo("absorb", asItIs(settings)), "open: Too late", "after about 10 min");
    }

    void aHotIndexIsNotAbsorbed() {
        const Review review = asItIs({"/workload/writes_per_s=2000", "/workload/skew=0", "/workload/data=log",
                                      "/cluster/kind=dynamodb", "/cluster/index/key=time"});
        expect(answerTo("absorb", review), "open: No.");
        expect(answerTo("rising", review), "open: Yes");
    }

    void saltsOnAnIndexCountAsN() {
        // 2,000 writes a second over two names are 1,000 each, and 80% of a partition is 800.
        expect(answerTo("N enough", asItIs({"/workload/writes_per_s=2000", "/workload/skew=0", "/cluster/kind=dynamodb",
                                            "/cluster/index/key=status", "/cluster/index/salt_n=2"})),
               "open: No. With 2 salts on the index's key");
    }

    void exactDataIsWrittenAsBeforeAndItsSaltsAreAnOpenPoint() {
        const QString page = QString::fromStdString(reviewPage(
            asItIs({writes(100), "/workload/data=exact", "/mitigations/salt/n=2", "/mitigations/cache/ttl_s=1",
                    "/mitigations/flush/interval_s=1", "/mitigations/flush/overwrites=true"}),
            "a.png", "b.png"));
        VERIFY_MENTIONS(page, "with its condition or transaction");
        VERIFY_MENTIONS(page, "- [ ] **Does the data of k stay right?** No");
        for (const char* wrong : {"store.put", "pending", "cache.set", "Deploy the cache", "Turn the flush"})
            QVERIFY2(!page.contains(wrong), wrong);
    }

    void eachHotFamilyGetsTheFixThatSuitsItsData() {
        Scenario scenario = scenarioWith({writes(9000)});
        for (const Data data : {Data::Counter, Data::Counter, Data::Counter, Data::Collection, Data::Item}) {
            const std::string prefix = "f" + std::to_string(scenario.start.families.size()) + ":";
            const HotKey key{prefix + "top", data == Data::Item ? 9000.0 : 0, data == Data::Item ? 0 : 6000.0};
            scenario.start.families.push_back({{.keyPrefix = prefix, .hotKeys = {key}}, {}});
            scenario.start.families.back().workload.data = data;
        }
        const Review review = advised(scenario);
        QVERIFY(review.proposed().passes);
        const std::vector<Family>& fixed = review.proposed().scenario().start.families;
        for (const Family& counter : std::span(fixed).first(4))
            QVERIFY((counter.mitigations.flush.intervalS > 0) != (counter.mitigations.salt.n > 1));
        QVERIFY(fixed[4].mitigations.salt.n > 1 && fixed[4].mitigations.salt.choice == SaltChoice::Attribute);
        QVERIFY(fixed[5].mitigations.cache.ttlS > 0 && fixed[5].mitigations.salt.n == 1);
    }

    void aFixOfOnesOwnIsComparedWithNone() {
        const Review review = asItIs({writes(10000), "/mitigations/flush/interval_s=1"});
        VERIFY_NEAR(review.before.report.load.peak, 2, 0.01);
        VERIFY_NEAR(review.proposed().report.load.peak, 50.0 / 5000, 0.001);
        const QString page = QString::fromStdString(reviewPage(review, "a.png", "b.png"));
        for (const char* row : {"| Flush interval | Off | 1 s |", "| Hottest shard, at worst | 200% | 1% |", "(a.png)",
                                "(b.png)", "**Its price.** Answers are up to 1 s stale"})
            VERIFY_MENTIONS(page, row);
    }

    void theIncidentsOfADayAreFoundAndShownCloseUp() {
        // 2,500 and 1,400 writes a second on a partition of 1,000, beside 5 of the background.
        const Review review = advised(dayWithTwoSpikes());
        QCOMPARE(review.incidents.size(), 2U);
        for (const auto& [at, fromS, toS, perS] : {std::tuple{0, 36000, 36240, 2500}, {1, 68400, 69000, 1400}}) {
            const Span shown = review.closeUps.at(at);
            QVERIFY(shown.fromS < fromS && shown.toS > toS && shown.lengthS() < 3 * (toS - fromS));
            const auto incident = std::ranges::find_if(review.incidents, [&shown](const Incident& its) {
                return its.span.fromS > shown.fromS && its.span.toS < shown.toS;
            });
            VERIFY_NEAR(incident->span.fromS, fromS, 12);
            VERIFY_NEAR(incident->span.toS, toS, 12);
            const auto index = static_cast<std::size_t>(incident - review.incidents.begin());
            VERIFY_NEAR(review.before.incidents.at(index).worst.failedShare, (perS - 1000.0) / (perS + 5), 0.005);
            QVERIFY(review.proposed().incidents.at(index).verdict.isWell());
        }
        const QString page = QString::fromStdString(reviewPage(review, "a.png", "b.png"));
        for (const char* words :
             {"| Reads or writes throttled, at worst | 60% | 0% |", "| Hot key: order:flash | 60% → 0% | 250% → "})
            VERIFY_MENTIONS(page, words);
    }

    void atWorstIsTheWorstSecondOfAnyRun_data() { addEngines(); }
    void atWorstIsTheWorstSecondOfAnyRun() {
        // Twice a partition's limit for 20 s of an hour. Retries fail seconds later, when little else is asked.
        for (const char* attempts : {"/client/max_attempts=1", "/client/max_attempts=3"}) {
            const Report report = judged(
                R"({"duration_s": 3600, "workload": {"hot_keys": [{"key": "k", "writes_per_s": 100, "profile": [[1000, 20], [1020, 1]]}]},
                "cluster": {"kind": "dynamodb"}, "client": {"backoff_ms": 500}})",
                {0, 3600}, {attempts});
            VERIFY_NEAR(report.worst.failedShare, 0.5, 0.04);
            VERIFY_NEAR(report.writes.failedShare, 19000.0 / 398000, 0.003);
        }
    }

    void theChecklistAgreesWithTheVerdict() {
        const auto openBoxes = [](const Review& review) {
            return std::ranges::count(checklistOf(review), Finding::Open, &CheckedPoint::finding);
        };
        const Review unfixed = ReviewTest::unfixed(dayWithTwoSpikes());
        expect(answerTo("served", unfixed), "open: No.");
        expect(answerTo("skewed", unfixed), "open: Yes.", "order:flash");
        expect(answerTo("absorb", unfixed), "open: Too late");
        QCOMPARE(openBoxes(advised(dayWithTwoSpikes())), 0);
    }

    void itHasWhatAnImplementerNeeds() {
        const QString page = QString::fromStdString(reviewPage(advised(dayWithTwoSpikes()), "a.png", "b.png"));
        qsizetype at = 0;
        for (const char* words : {"## Building it", R"(KEY\#SALT)", "name = salted(name, hash(member) % N)",
                                  "union(store.get(n) for n in names)", "Deploy readers", "Switch every writer",
                                  "WriteKeyRangeThroughputThrottleEvents"}) {
            at = page.indexOf(words, at);
            QVERIFY2(at > 0, words);
        }
    }

    void itOpensWithHalfAPageAndSaysNothingTwice() {
        for (const char* preset : {"viral-post", "three-kinds-of-key", "kafka-lag", "what-cannot-be-split"}) {
            const Scenario scenario = readScenario(sourceFile(QString("presets/%1.json").arg(preset)).toStdString());
            const QString page = QString::fromStdString(reviewPage(advised(scenario), "a.png", "b.png"));
            const QString summary = page.section("\n## ", 1, 1);
            for (const char* lead :
                 {"Summary\n", "**What fails.**", "**Why.**", "**The fix.**", "**How far it holds.**"})
                VERIFY_MENTIONS(summary, lead);
            QVERIFY2(summary.count(' ') < 250, qPrintable(summary));
            const QString prose = QString(page).remove(QRegularExpression(R"(\n(    |\|).*|\*\*|\n- |\n\d+\. )"));
            QStringList sentences =
                prose.split(QRegularExpression(R"(\.\s*|\n)")).filter(QRegularExpression(R"((\S+ ){6})"));
            sentences.sort();
            const auto twice = std::ranges::adjacent_find(sentences);
            QVERIFY2(twice == sentences.end(), qPrintable(twice == sentences.end() ? "" : *twice));
        }
    }

    void theKeysFormatFollowsTheSettings() {
        const Settings settings =
            scenarioWith({R"(/mitigations={"salt": {"n": 8, "position": "prefix", "separator": "|"},
            "bucket": {"size_s": 60}})"})
                .start;
        const KeyFormat format = keyFormatsOf(settings).front();
        QCOMPARE(format.pattern, "SALT|KEY:BUCKET");
        QCOMPARE(format.example, "7|k:17");
        QCOMPARE(std::ranges::count(pseudocodeOf(settings, settings), R"(salted(name, s) = s + "|" + name)"), 1);
    }

    void aSaltedItemIsPutAndItsNewestCopyIsRead() {
        const Settings salted = scenarioWith({"/workload/data=item", "/mitigations/salt/n=4"}).start;
        const std::vector<std::string> lines = pseudocodeOf(salted, salted);
        QCOMPARE(std::ranges::count(lines, "  store.put(name, value)"), 1);
        QCOMPARE(std::ranges::count(lines, "  return newest(store.get(n) for n in names)  # in parallel"), 1);
    }

    void onlyTheAssumptionsThatBearAreListed() {
        const auto mentions = [](const char* kind, const char* words) {
            return std::ranges::any_of(assumptionsUnder(scenarioWith({std::string("/cluster/kind=") + kind}).start),
                                       [&](const std::string& line) { return line.find(words) != std::string::npos; });
        };
        for (const char* words : {"Prices are as of", "Split after", "only an example here"})
            QVERIFY(mentions("dynamodb", words) && !mentions("redis", words));
        QVERIFY(!mentions("dynamodb", "Index buffer"));
    }

    void aBucketWithNoReadWindowIsReadAlone() {
        Settings settings;
        settings.families[0].mitigations.bucket.sizeS = 60;
        settings.families[0].mitigations.bucket.readWindowS = 0;
        QVERIFY(std::ranges::any_of(assumptionsUnder(settings), [](const std::string& line) {
            return line.starts_with("A read needs only the current bucket.");
        }));
    }

    void usersTextStaysTextInMarkdown() {
        QCOMPARE(markdownText("<b>x</b> a|b *c* [d](e) &amp;"), R"(\<b\>x\</b\> a\|b \*c\* \[d\](e) \&amp;)");
        QCOMPARE(markdownText("post:42 user:100:x www.a http://a"), R"(post:42 user\:100:x www\.a http\://a)");
        QCOMPARE(markdownCode({"a\n# b"}), "    a\\x0a# b\n\n");
        QVERIFY(markdownText("a\n# b").find('\n') == std::string::npos);
    }
};

HOTLAB_SUITE(ReviewTest);

} // namespace hotlab::test

#include "review_test.moc"

#include <QRegularExpression>
