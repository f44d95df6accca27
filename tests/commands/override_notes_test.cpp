#include "tests/commands/program.h"
#include "tests/support/suites.h"

#include <cstdio>

namespace hotlab::test {

/// viral-post's one change takes its hot key to 7,000 writes a second.
class OverrideNotesTest : public QObject {
    Q_OBJECT
    Program program_;

    static constexpr const char* setRate = "/workload/hot_keys/0/writes_per_s=12000";
    static constexpr const char* changesRate = "/changes/0/set/~1workload~1hot_keys~10~1writes_per_s";

private slots:
    void everyCommandNamesTheChangesValue_data() {
        QTest::addColumn<QString>("arguments");
        for (const char* arguments :
             {"run viral-post", "export viral-post --out a.json", "place viral-post k", "series viral-post",
              "sweep viral-post --param /seed --values 1", "advise viral-post", "report viral-post --out a.md",
              "plot viral-post --out a.png", "render viral-post --out a.png"})
            QTest::newRow(arguments) << arguments;
#ifdef Q_OS_LINUX // elsewhere there is always a display, so the window would stay open
        QTest::newRow("the window") << "viral-post";
#endif
    }
    void everyCommandNamesTheChangesValue() {
        QFETCH(QString, arguments);
        VERIFY_MENTIONS(program_.run(arguments.split(' ') << "--set" << setRate).error, changesRate);
    }

    void theSuggestedOptionSetsTheValue_data() {
        QTest::addColumn<QString>("source");
        QTest::newRow("a preset") << "viral-post";
        QTest::newRow("a change to a group") << "group.json";
    }
    void theSuggestedOptionSetsTheValue() {
        QFETCH(QString, source);
        program_.write("group.json", R"({"workload": {"hot_keys": [{"key": "k"}]}, "changes": [)"
                                     R"({"at_s": 9, "set": {"/workload/hot_keys/0": {"writes_per_s": 7000}}}]})");
        QStringList arguments{"run", source, "--json", "--from", "20", "--set", setRate};
        const Finished noted = program_.run(arguments);
        QCOMPARE(noted.status, 0);
        VERIFY_NEAR(noted.json()["hot_keys"][0]["writes"]["per_s"].get<double>(), 7000, 70);
        const Finished mended = program_.run(arguments << "--set" << noted.error.trimmed().section(' ', -1));
        QCOMPARE(mended.error, "");
        VERIFY_NEAR(mended.json()["hot_keys"][0]["writes"]["per_s"].get<double>(), 12000, 120);
    }

    void aGroupAndASweepAreNotedToo() {
        VERIFY_MENTIONS(program_.run({"run", "viral-post", "--set", R"(/workload/hot_keys/0={"key": "k"})"}).error,
                        changesRate);
        VERIFY_MENTIONS(
            program_.run({"sweep", "viral-post", "--param", "/workload/hot_keys/0/writes_per_s", "--values", "1"})
                .error,
            changesRate);
    }

    void aNoteThatCannotBeWrittenDoesNotStopTheCommand() {
        if (!QFile::exists("/dev/full"))
            QSKIP("there is no device that is always full");
        const Finished done = program_.run({"run", "viral-post", "--json", "--set", setRate}, [] {
            if (std::freopen("/dev/full", "w", stderr) == nullptr)
                std::abort();
        });
        QCOMPARE(done.status, 0);
        QVERIFY(done.json().contains("verdict"));
    }

    void aSettingWithNoEffectIsNoted_data() {
        everyCommandNamesTheChangesValue_data();
        for (const char* arguments : {"check viral-post", "new dynamodb --out new.json", "import k.csv --out k.json"})
            QTest::newRow(arguments) << arguments;
    }
    void aSettingWithNoEffectIsNoted() {
        QFETCH(QString, arguments);
        program_.write("k.csv", "key,writes_per_s\nk,100\n");
        VERIFY_MENTIONS(program_
                            .run(arguments.split(' ') << "--set"
                                                      << "/cluster/pool=5")
                            .error,
                        "/cluster/pool has no effect: it does not apply to");
    }

    void aSettingIsFoundInAGroupAndInAChange() {
        program_.write("sdk.json", R"({"cluster": {"kind": "dynamodb"}, "client": {"sdk": "standard"},
                                       "changes": [{"at_s": 9, "set": {"/client/max_attempts": 2}}]})");
        for (const char* set : {"/client/max_attempts=1", R"(/client={"sdk": "java_2", "max_attempts": 1})",
                                "/changes/0/set/~1client~1max_attempts=5"})
            VERIFY_MENTIONS(program_.run({"run", "sdk.json", "--set", set}).error,
                            "/client/max_attempts has no effect: the SDK");
    }

    void aSweepIsJudgedAtAllOfItsValues() {
        const auto notes = [&](const char* param, const char* values) {
            return program_
                .run({"sweep", "viral-post", "--engine", "fluid", "--set", "/mitigations/cache/location=app", "--param",
                      param, "--values", values})
                .error;
        };
        QCOMPARE(notes("/mitigations/cache/ttl_s", "0,1"), "");
        QCOMPARE(notes("/mitigations/cache/refill_ms", "1,2").count("no effect: the cache is off"), 2);
    }

    void aValueThatHoldsIsNotNoted() {
        QCOMPARE(program_.run({"run", "viral-post", "--set", setRate, "--set", "/changes=[]"}).error, "");
        QCOMPARE(program_.run({"run", "viral-post", "--set", "/workload/hot_keys/0/writes_per_s=7k"}).error, "");
    }
};

HOTLAB_SUITE(OverrideNotesTest);

} // namespace hotlab::test

#include "override_notes_test.moc"
