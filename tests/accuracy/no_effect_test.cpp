#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/systems/validation.h"
#include "model/wording/no_effect.h"
#include "model/wording/report_json.h"
#include "tests/agreement/random_scenario.h"
#include "tests/support/suites.h"

#include <nlohmann/json.hpp>
#include <set>

namespace hotlab::test {

/// Holds what is said to have no effect against the engines themselves.
class NoEffectTest : public QObject {
    Q_OBJECT

    static std::optional<Value> anotherValue(const Field& field, const Settings& settings, unsigned seed) {
        const Setting& setting = *field.setting;
        const Value now = field.get(settings);
        std::vector<Value> values{true, false, std::string("~"), std::vector{1.0, 2.0},
                                  std::vector<std::string>{"0: 5"}};
        for (const Choice& choice : setting.choices)
            values.emplace_back(std::string(choice.name));
        if (const double* number = std::get_if<double>(&now))
            values = {*number * 3, std::floor(*number / 3), 0.5, 3.0};
        std::erase_if(values, [&](const Value& value) {
            return value.index() != now.index() || value == now || !setting.accepts(value);
        });
        return values.empty() ? std::nullopt : std::optional(values[seed % values.size()]);
    }

    static nlohmann::json figuresOf(const Scenario& scenario, EngineChoice engine) {
        const Span whole{0, scenario.start.durationS};
        nlohmann::json report = reportToJson(reportOn(*simulate(scenario, {.frames = 10, .engine = engine}), whole));
        // It bounds the age of an answer, and is given even where there are no answers.
        if (report["cache"]["hit_share"] == 0)
            report["cache"].erase("staleness_s");
        return report;
    }

    static Scenario withOthersFor(Scenario scenario, std::span<const Field> fields, unsigned seed) {
        for (const Field& field : fields) {
            // One of those before it may have given it an effect.
            const std::optional<Value> value = anotherValue(field, scenario.start, seed);
            if (!value || IdleSettings(scenario).noteOn(field).empty())
                continue;
            Scenario changed = scenario;
            field.set(changed.start, *value);
            try {
                validate(changed);
                scenario = std::move(changed);
            } catch (const InputError&) {
                continue;
            }
        }
        return scenario;
    }

    /// Changes them all at once, and halves the list only to find those that matter.
    static QStringList thoseThatMatter(const Scenario& scenario, const std::vector<Field>& fields, unsigned seed,
                                       EngineChoice engine) {
        const nlohmann::json before = figuresOf(scenario, engine);
        QStringList found;
        for (std::vector<std::span<const Field>> ahead{fields}; !ahead.empty();) {
            const std::span<const Field> some = ahead.back();
            ahead.pop_back();
            const nlohmann::json after = figuresOf(withOthersFor(scenario, some, seed), engine);
            if (after == before)
                continue;
            if (some.size() > 1) {
                ahead.insert(ahead.end(), {some.first(some.size() / 2), some.subspan(some.size() / 2)});
                continue;
            }
            found << QString::fromStdString(some[0].pointer() + ": " + nlohmann::json::diff(before, after)[0].dump());
        }
        return found;
    }

    /// The generator always has traffic of every sort, so some is taken away. The last seeds have several families.
    static Scenario scenarioFor(unsigned seed) {
        Scenario scenario =
            readScenario((seed < 192 ? agreement::randomScenario(seed) : agreement::familiesScenario(seed)).json);
        Workload& workload = scenario.start.families[0].workload;
        const unsigned lack = seed / 8 % 6;
        for (HotKey& key : workload.hotKeys) {
            key.readsPerS *= lack == 1 ? 0 : 1;
            key.writesPerS *= lack == 2 ? 0 : 1;
        }
        workload.readsPerS *= lack == 1 || lack == 3 ? 0 : 1;
        workload.writesPerS *= lack == 2 || lack == 3 ? 0 : 1;
        if (lack == 4) {
            workload.hotKeys[0].blocked = true;
            workload.hotKeys.push_back({"idle"});
            for (HotKey& key : workload.hotKeys)
                key.salted = false;
        }
        return scenario;
    }

    static QString note(const char* pointer, const char* json) {
        return QString::fromStdString(IdleSettings(readScenario(json)).noteOn(fieldAt(pointer)));
    }

private slots:
    void changingSuchASettingLeavesTheReportAsItIs_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 0; seed < 240; ++seed)
            QTest::addRow("%u", seed) << seed;
    }
    void changingSuchASettingLeavesTheReportAsItIs() {
        QFETCH(unsigned, seed);
        const Scenario scenario = scenarioFor(seed);
        const IdleSettings idle(scenario);
        const auto idleBut = [&](const std::set<std::string_view>& spared) {
            std::vector<Field> fields = fieldsOf(scenario.start);
            std::erase_if(fields, [&](const Field& field) {
                return idle.noteOn(field).empty() || spared.contains(field.setting->pointer);
            });
            return fields;
        };
        // These move the ends of the fluid engine's steps, and so its numerical error.
        const std::vector<Field> underFluid =
            idleBut({"/mitigations/cache/ttl_s", "/mitigations/bucket/read", "/mitigations/salt/top_keys",
                     "/workload/hot_keys/*/delete_share"});
        // These decide whether a request draws its app server, and so give another sample of the same run.
        // So does a number of salted keys that ends inside one of a small family's wider bands.
        const std::vector<Field> underEvents =
            idleBut({"/mitigations/cache/location", "/mitigations/flush/interval_s", "/mitigations/salt/choice",
                     "/client/app_servers", scenario.start.families.size() > 1 ? "/mitigations/salt/top_keys" : ""});
        QStringList found = thoseThatMatter(scenario, underFluid, seed / 8, EngineChoice::Fluid);
        if (seed % 9 <= 1)
            found << thoseThatMatter(scenario, underEvents, seed / 8, EngineChoice::Events);
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    void aChangeWithinTheRunGivesASettingItsEffect() {
        const char* refill = "/mitigations/cache/refill_ms";
        QCOMPARE(note(refill, "{}"), "no effect: the cache is off");
        QCOMPARE(note(refill, R"({"workload": {"reads_per_s": 9},
            "changes": [{"at_s": 59, "set": {"/mitigations/cache/ttl_s": 1}}]})"),
                 "");
        QCOMPARE(note("/client/max_attempts", R"({"cluster": {"kind": "dynamodb"}, "client": {"sdk": "standard"},
            "changes": [{"at_s": 30, "set": {"/client/sdk": "custom"}}]})"),
                 "");
        // Reads go on fetching the old salts.
        QCOMPARE(note("/mitigations/salt/separator", R"({"workload": {"hot_keys": [{"key": "k"}]},
            "mitigations": {"salt": {"n": 4}}, "changes": [{"at_s": 1, "set": {"/mitigations/salt/n": 1}}]})"),
                 "");
    }

    void eachHotKeyIsJudgedByItself() {
        const char* keys = R"({"cluster": {"kind": "dynamodb"}, "workload": {"hot_keys": [
            {"key": "a", "reads_per_s": 9}, {"key": "b", "reads_per_s": 9, "data": "log"}]}})";
        VERIFY_MENTIONS(note("/workload/hot_keys/0/items_per_read", keys), "not a log");
        QCOMPARE(note("/workload/hot_keys/1/items_per_read", keys), "");
        QCOMPARE(note("/workload/hot_keys/1/cost_ops", keys), "no effect: it does not apply to DynamoDB");
    }
};

HOTLAB_SUITE(NoEffectTest);

} // namespace hotlab::test

#include "no_effect_test.moc"
