#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class EngineOptionTest : public QObject {
    Q_OBJECT

private slots:
    void theReportSaysWhichEngineGaveIt() {
        const Program hotlab;
        const auto engineOf = [&](const QStringList& more) {
            const auto report = hotlab.run(QStringList{"run", "retry-storm", "--json", "--to", "14"} + more).json();
            return QString::fromStdString(report.at("engine").get<std::string>());
        };
        QCOMPARE(engineOf({}), "events");
        QCOMPARE(engineOf({"--engine", "fluid"}), "fluid");
        QCOMPARE(engineOf({"--to", "9"}), "fluid");
        QCOMPARE(engineOf({"--to", "9", "--engine", "events"}), "events");
    }

    void everyCommandThatRunsAScenarioTakesIt() {
        const Program hotlab;
        hotlab.write("huge.json", R"({"workload": {"hot_keys": [{"key": "k", "writes_per_s": 1e8}]}})");
        const QList<QStringList> calls{{"run"},
                                       {"sweep", "--param", "/seed", "--values", "1"},
                                       {"series"},
                                       {"advise"},
                                       {"plot", "--out", "a.png"},
                                       {"render", "--out", "a.png"},
                                       {"report", "--out", "a.md"}};
        for (const QStringList& call : calls) {
            const Finished refused = hotlab.run(call + QStringList{"huge.json", "--engine", "events"});
            QCOMPARE(refused.status, 2);
            VERIFY_MENTIONS(refused.error, "follows at most 500M attempts, and this run has about");
            const Finished mistyped = hotlab.run(call + QStringList{"huge.json", "--engine", "event"});
            QCOMPARE(mistyped.status, 2);
            VERIFY_MENTIONS(mistyped.error, "--engine: must be auto, fluid or events");
        }
    }
};

HOTLAB_SUITE(EngineOptionTest);

} // namespace hotlab::test

#include "engine_option_test.moc"
