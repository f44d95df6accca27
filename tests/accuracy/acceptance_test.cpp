#include "model/file/scenario_file.h"
#include "model/results/totals.h"
#include "model/wording/report_json.h"
#include "tests/support/cases.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// The cases' figures are closed forms, measurements or a separate simulation's; each case says which.
class AcceptanceTest : public QObject {
    Q_OBJECT

    static void check(EngineChoice engine) {
        QFETCH(QByteArray, text);
        const auto row = nlohmann::json::parse(text.toStdString());
        const Scenario scenario = readScenario(row["scenario"].dump());
        const double mostAttempts = qEnvironmentVariableIsSet("HOTLAB_LONG_TESTS") ? mostAttemptsForEvents : 4e6;
        for (const nlohmann::json& check : row["checks"]) {
            const Span span{check["from_s"], check["to_s"]};
            std::shared_ptr<const Run> run = simulate(scenario, {.span = span, .engine = EngineChoice::Fluid});
            if (engine == EngineChoice::Events && attemptsIn(*run) > mostAttempts)
                QSKIP("too many requests to follow");
            if (const auto replacement = replacementOf(run, {.span = span, .engine = engine}))
                run = replacement;
            const std::string misses = missesOf(reportToJson(reportOn(*run, span)), check["expect"]);
            QVERIFY2(misses.empty(), misses.c_str());
        }
    }

private slots:
    void autoGivesTheFigures_data() { addCaseRows(); }
    void autoGivesTheFigures() { check(EngineChoice::Auto); }

    void fluidGivesTheFigures_data() { addCaseRows(); }
    void fluidGivesTheFigures() { check(EngineChoice::Fluid); }

    void eventsGivesTheFigures_data() { addCaseRows(); }
    void eventsGivesTheFigures() { check(EngineChoice::Events); }
};

HOTLAB_SUITE(AcceptanceTest);

} // namespace hotlab::test

#include "acceptance_test.moc"
