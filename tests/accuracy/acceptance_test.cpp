#include "model/analysis/report_json.h"
#include "model/scenario/scenario_file.h"
#include "model/scenario/timeline.h"
#include "tests/reference/reference.h"
#include "tests/support/cases.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// The cases' figures are closed forms or published values; each case says which.
class AcceptanceTest : public QObject {
    Q_OBJECT

    static double requestsUntil(const Scenario& scenario, double endS) {
        double requests = 0;
        for (int slice = 0; slice < 100; ++slice) {
            const Workload workload = settingsAt(scenario, endS * slice / 100).workload;
            requests += (workload.readsPerS + workload.writesPerS) * endS / 100;
            for (const HotKey& key : workload.hotKeys)
                requests += (key.readsPerS + key.writesPerS) * endS / 100;
        }
        return requests;
    }

private slots:
    void engineGivesTheFigures_data() { addCaseRows(); }
    void engineGivesTheFigures() {
        QFETCH(QByteArray, text);
        const auto row = nlohmann::json::parse(text.toStdString());
        const Scenario scenario = readScenario(row["scenario"].dump());
        for (const nlohmann::json& check : row["checks"]) {
            const Span span{check["from_s"], check["to_s"]};
            const Report report = reportOn(*simulate(scenario, {.span = span}), span);
            const std::string misses = missesOf(reportToJson(report), check["expect"]);
            QVERIFY2(misses.empty(), misses.c_str());
        }
    }

    void referenceGivesTheFigures_data() { addCaseRows(); }
    void referenceGivesTheFigures() {
        QFETCH(QByteArray, text);
        const auto row = nlohmann::json::parse(text.toStdString());
        const Scenario scenario = readScenario(row["scenario"].dump());
        const double mostRequests = qEnvironmentVariableIsSet("HOTLAB_LONG_TESTS") ? 1e8 : 2.5e6;
        if (requestsUntil(scenario, scenario.start.durationS) > mostRequests)
            QSKIP("too many requests to walk");
        for (const nlohmann::json& check : row["checks"]) {
            const reference::Figures figures = reference::simulateRequests(scenario, {check["from_s"], check["to_s"]});
            nlohmann::json expected = check["expect"];
            if (expected.contains("/verdict/kind"))
                QCOMPARE(figures.healthy, expected["/verdict/kind"] == "healthy");
            // The reference names no cause and prices nothing.
            expected.erase("/verdict/kind");
            expected.erase("/dynamodb/usd_per_month");
            const std::string misses = missesOf(reportToJson(figures.report), expected);
            QVERIFY2(misses.empty(), misses.c_str());
        }
    }
};

HOTLAB_SUITE(AcceptanceTest);

} // namespace hotlab::test

#include "acceptance_test.moc"
