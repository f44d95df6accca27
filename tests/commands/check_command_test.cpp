#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class CheckCommandTest : public QObject {
    Q_OBJECT

    Program program_;

    /// One key at 40% of its shard.
    Finished check(const QStringList& options) const {
        return program_.run(QStringList{"check", "key.json"} + options);
    }

private slots:
    void initTestCase() {
        program_.write("key.json", R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 2000}]}})");
    }

    void theStatusSaysWhetherTheWholeRunIsWell_data() {
        QTest::addColumn<int>("status");
        const auto row = [](const char* options, int status) { QTest::newRow(options) << status; };
        row("--scale 1", 0);
        row("--scale 2.25", 3); // 90%: hot, though nothing fails
        row("--scale 2.25 --max-failed 0", 0);
        row("--scale 5 --max-failed 40%", 3); // nearly half fail
        row("--scale 5 --max-failed 0.55", 0);
        row("--scale 5 --set /workload/hot_keys/0/cap_per_s=3000", 3);
        row("--scale 5 --set /workload/hot_keys/0/cap_per_s=3000 --allow-limited", 0);
        row("--scale 5 --set /workload/hot_keys/0/cap_per_s=3000 --allow-limited --max-failed 1%", 0);
        row("--max-failed 1% --set /duration_s=1d --set /workload/hot_keys/0/profile=[[500,5],[510,1]]", 3);
        row("--set /workload/hot_keys/0/profile=[[500,5],[510,1]]", 3);
        row("--set /workload/hot_keys/0/profile=[[500,5],[510,1]] --horizon 8min", 0);
        row("--set /workload/hot_keys/0/profile=[[50,5],[55,1]] --horizon 10", 3);
        row("--scale 5 --set /workload/hot_keys/0/cap_per_s=3000 --max-failed 1%", 3);
        row("--set /duration_s=1d --set /workload/hot_keys/0/profile=[[500,5],[510,1]]", 3);
        for (const char* bad : {"--scale -1", "--scale much", "--scale 1e9", "--max-failed 5", "--max-failed few",
                                "--horizon soon", "--horizon 400d"})
            row(bad, 2);
    }
    void theStatusSaysWhetherTheWholeRunIsWell() {
        QFETCH(int, status);
        const QStringList options = QString(QTest::currentDataTag()).split(' ');
        const Finished checked = check(options);
        QCOMPARE(checked.status, status);
        if (status == 2)
            VERIFY_MENTIONS(checked.error, options.front());
        else
            QVERIFY(checked.out.startsWith(status == 0 ? "Passes" : "Fails") && checked.error.isEmpty());
    }

    void theJsonHasTheHeadroomOfTheScaledTraffic() {
        const nlohmann::json json = check({"--json", "--scale", "5"}).json();
        QVERIFY(json["passes"] == false);
        VERIFY_NEAR(json["headroom"].get<double>(), 0.5, 0.005);
        VERIFY_MENTIONS(QString::fromStdString(json["first_limit"]), "5,000 operations a second");
        QVERIFY(json["report"] == program_.run({"run", "key.json", "--json", "--set", "/workload/scale=5"}).json());
        QVERIFY(check({"--json", "--scale", "0"}).json()["headroom"].is_null());
    }

    void whatAdviseWritesPassesWithTheHeadroomThatItGave() {
        const nlohmann::json fix =
            program_.run({"advise", "key.json", "--set", "/workload/scale=5", "--json", "--out", "fixed.json"})
                .json()
                .at(0);
        const Finished checked = program_.run({"check", "fixed.json", "--json"});
        QCOMPARE(checked.status, 0);
        QVERIFY(fix["confirmed_by"] == "events");
        for (const char* name : {"passes", "headroom", "first_limit", "report"})
            QVERIFY2(fix[name] == checked.json()[name], name);
    }

    void adviseFixesForMoreTrafficAndKeepsTheFilesScale() {
        const Finished advised = program_.run({"advise", "key.json", "--scale", "5", "--out", "roomy.json"});
        VERIFY_MENTIONS(QString(advised.out), "for 5 times the scenario's traffic");
        QCOMPARE(program_.run({"check", "key.json", "--scale", "5"}).status, 3);
        QCOMPARE(program_.run({"check", "roomy.json", "--scale", "5"}).status, 0);
        QVERIFY(nlohmann::json::parse(program_.read("roomy.json").toStdString())["workload"]["scale"] == 1);
    }

    void aFixThatNeedsAnAnswerIsListedAndNeverWritten() {
        const Finished advised = program_.run(
            {"advise", "key.json", "--scale", "5", "--set", "/workload/data=unknown", "--json", "--out", "guess.json"});
        QCOMPARE(advised.status, 1);
        QVERIFY(advised.json().at(0)["kind"] == "if" && !program_.folder().exists("guess.json"));
        VERIFY_MENTIONS(advised.error, "Answer with --set /workload/hot_keys/0/data=KIND");
    }
};

HOTLAB_SUITE(CheckCommandTest);

} // namespace hotlab::test

#include "check_command_test.moc"
