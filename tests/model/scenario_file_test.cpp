#include "model/base/input_error.h"
#include "model/file/scenario_file.h"
#include "model/scenario/setting.h"
#include "tests/support/cases.h"
#include "tests/support/suites.h"

#include <nlohmann/json.hpp>

namespace hotlab::test {

class ScenarioFileTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& text, const std::vector<std::string>& overrides = {}) {
        try {
            readScenario(text, overrides);
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

    static void verifyNames(const QString& message, const QStringList& words) {
        for (const QString& word : words)
            QVERIFY2(message.contains(word), qPrintable("\"" + message + "\" lacks " + word));
    }

    static Value anotherValue(const Setting& setting, const Value& value) {
        switch (setting.type()) {
        case Type::Flag:
            return !std::get<bool>(value);
        case Type::Whole:
            return std::get<double>(value) + 1;
        case Type::Number:
            return std::max(setting.range.min, std::get<double>(value) / 2) + 1.0 / 3;
        case Type::Choice:
            return std::string(setting.choices[std::get<std::string>(value) == setting.choices[0].name ? 1 : 0].name);
        case Type::Numbers:
            return std::vector{2.0, 0.1};
        case Type::Texts:
            if (setting.pointer == "/cluster/slots" || setting.pointer == "/cluster/ring_tokens")
                return std::vector<std::string>{setting.pointer == "/cluster/slots" ? "0: 0-16383" : "0: -5 7"};
            return std::vector<std::string>{"a, b", "\"c\""};
        case Type::Text:
            break;
        }
        return std::string("<b>\"é\"</b>\n%1 \\ 🔥");
    }

    static std::string listOf(int count, const QString& entry) {
        QStringList entries;
        for (int index = 0; index < count; ++index)
            entries.push_back(QString(entry).replace("%", QString::number(index)));
        return "[" + entries.join(',').toStdString() + "]";
    }

private slots:
    void anEmptyObjectGivesTheDefaults() {
        QCOMPARE(readScenario("{}"), Scenario{});
        const auto written = nlohmann::json::parse(writeScenario({})).flatten();
        const auto documented = dataFile("defaults.json").flatten();
        for (const auto& [pointer, value] : documented.items())
            QVERIFY2(written.at(pointer) == value, pointer.c_str());
    }

    void commentsAreAccepted() { QCOMPARE(readScenario("{ // why\n\"seed\": /* this */ 7}").start.seed, 7); }

    void everySettingSurvivesSavingAndTouchesNoOther() {
        const Scenario plain = readScenario(R"({"workload": {"hot_keys": [{"key": "a"}, {"key": "b"}]}})");
        for (const Field& field : fieldsOf(plain.start)) {
            Scenario edited = plain;
            const Value value = anotherValue(*field.setting, field.get(plain.start));
            field.set(edited.start, value);
            if (field.setting->timing != Timing::Fixed)
                edited.changes.push_back({1.5, 0, {{field.pointer(), field.get(plain.start)}}});
            const Scenario opened = readScenario(writeScenario(edited));
            QVERIFY2(opened == edited, field.pointer().c_str());
            for (const Field& other : fieldsOf(plain.start))
                QVERIFY2(other.get(opened.start) == (other == field ? value : other.get(plain.start)),
                         other.pointer().c_str());
        }
    }

    void badInputNamesTheFieldAndWhatIsAllowed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const QString& text, const QStringList& words) {
            QTest::newRow(name) << text << words;
        };
        const auto change = [](const QString& body) { return R"({"changes": [)" + body + "]}"; };
        row("empty", "", {"not valid JSON"});
        row("cut short", "{\n\"cluster\": {\"shards\": 4", {"not valid JSON", "line 2"});
        row("trailing comma", R"({"seed": 1,})", {"not valid JSON", "column"});
        row("text after the end", "{} {}", {"not valid JSON"});
        row("not an object", "[]", {"must be an object"});
        row("unknown", R"({"workload": {"skw": 1}})", {"/workload/skw", "\"skew\""});
        row("no unit", R"({"duration": 1})", {"/duration", "\"duration_s\""});
        row("slash in a name", R"({"cluster/shards": 4})", {"unknown field"});
        row("repeated", R"({"cluster": {"shards": 1, "shards": 2}})", {"/cluster/shards", "repeated"});
        row("text for a number", R"({"seed": "1"})", {"/seed", "whole number"});
        row("null", R"({"duration_s": null})", {"/duration_s", "null"});
        row("fraction", R"({"cluster": {"shards": 2.5}})", {"/cluster/shards", "whole number", "2.5"});
        row("overflow", R"({"duration_s": 1e999})", {"/duration_s", "1e999"});
        row("negative", R"({"workload": {"reads_per_s": -1}})", {"/workload/reads_per_s", "from 0"});
        row("number for a flag", R"({"cluster": {"adaptive": 1}})", {"/cluster/adaptive", "true or false"});
        row("choice", R"({"cluster": {"kind": "mongo"}})", {"/cluster/kind", "cassandra", "bigtable"});
        row("number for a group", R"({"cluster": 4})", {"/cluster", "object"});
        row("object for a list", R"({"workload": {"hot_keys": {}}})", {"/workload/hot_keys", "list"});
        row("mixed list", R"({"mitigations": {"salt": {"weights": [1, "2"]}}})", {"/weights", "numbers"});
        row("nameless key", R"({"workload": {"hot_keys": [{}]}})", {"/workload/hot_keys/0/key"});
        row("key twice", R"({"workload": {"hot_keys": [{"key": "a"}, {"key": "a"}]}})", {"hot_keys/1/key", "twice"});
        row("newer", R"({"version": 2, "novelty": 1})", {"/version", "newer"});
        row("no such version", R"({"version": "1"})", {"/version", "must be 1"});
        row("change of nothing", change(R"({"set": {"/mitigations/salt/m": 2}})"), {"/changes/0", "salt/n"});
        row("change of kind", change(R"({"set": {"/cluster/kind": "redis"}})"), {"/cluster/kind", "cannot change"});
        row("change past a limit", change(R"({"set": {"/cluster/shards": 0}})"), {"/changes/0", "4096"});
        row("change of no key", change(R"({"set": {"/workload/hot_keys/0/salted": true}})"), {"no such hot key"});
        row("change before the run", change(R"({"at_s": -1})"), {"/changes/0/at_s"});
        row("change at a text", change(R"({"at_s": "5"})"), {"/changes/0/at_s", "number"});
        row("unknown in a change", change(R"({"at": 5})"), {"/changes/0/at", "at_s"});
        row("ramp of a step", change(R"({"ramp_s": 5, "set": {"/mitigations/bucket/size_s": 9}})"), {"ramp_s"});
        row("kafka shrinks",
            R"({"cluster": {"kind": "kafka"}, "changes": [{"at_s": 5, "set": {"/cluster/shards": 2}}]})",
            {"/cluster/shards", "at 5 s", "never remove"});
    }
    void badInputNamesTheFieldAndWhatIsAllowed() {
        QFETCH(QString, text);
        QFETCH(QStringList, words);
        verifyNames(refusalOf(text.toStdString()), words);
    }

    void aLimitIsAllowedAndMoreIsNot_data() {
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<QString>("limit");
        QTest::addColumn<QString>("beyond");
        for (const auto& [pointer, limit, beyond] :
             std::vector<std::array<const char*, 3>>{{"/workload/reads_per_s", "1000000000", "1000000001"},
                                                     {"/workload/writes_per_s", "1000000000", "1000000001"},
                                                     {"/workload/keys", "1000000000", "1000000001"},
                                                     {"/workload/skew", "3", "3.01"},
                                                     {"/duration_s", "31622400", "31622401"},
                                                     {"/mitigations/flush/interval_s", "0.001", "0.0009"},
                                                     {"/mitigations/cache/refill_ms", "1", "0.9"},
                                                     {"/cluster/replicas", "16", "17"},
                                                     {"/client/max_attempts", "100", "101"},
                                                     {"/client/app_servers", "100000", "100001"},
                                                     {"/cluster/shards", "4096", "4097"},
                                                     {"/cluster/partitions", "4096", "4097"},
                                                     {"/cluster/vnodes", "256", "257"},
                                                     {"/mitigations/salt/n", "65536", "65537"}})
            QTest::newRow(pointer) << pointer << limit << beyond;
    }
    void aLimitIsAllowedAndMoreIsNot() {
        QFETCH(QString, pointer);
        QFETCH(QString, limit);
        QFETCH(QString, beyond);
        const auto fileWith = [&](const QString& value) {
            return nlohmann::json{{pointer.toStdString(), value.toDouble()}}.unflatten().dump();
        };
        QCOMPARE(refusalOf(fileWith(limit)), "");
        verifyNames(refusalOf(fileWith(beyond)), {pointer, limit});
    }

    void limitsOnSizesHold() {
        const auto verifyLimit = [](int limit, const auto& fileWith, const QString& named) {
            QCOMPARE(refusalOf(fileWith(limit)), "");
            verifyNames(refusalOf(fileWith(limit + 1)), {named});
        };
        const auto hotKeys = [](const std::string& list) { return R"({"workload": {"hot_keys": )" + list + "}}"; };
        const auto repeat = [](int count, char letter) { return std::string(static_cast<std::size_t>(count), letter); };
        verifyLimit(
            1000, [&](int n) { return hotKeys(listOf(n, R"({"key": "k%"})")); }, "at most 1000");
        verifyLimit(
            2048,
            [&](int n) {
                return hotKeys(nlohmann::json{{{"key", repeat(n, 'k')}}}.dump());
            },
            "2048 bytes");
        verifyLimit(
            10000, [](int n) { return R"({"changes": )" + listOf(n, R"({"at_s": %})") + "}"; }, "most 10000");
        verifyLimit(
            8'000'000, [&](int n) { return "{}" + repeat(n - 2, ' '); }, "8 MB");
        verifyNames(refusalOf(repeat(32, '[') + repeat(32, ']')), {"must be an object"});
        verifyNames(refusalOf(repeat(33, '[') + repeat(33, ']')), {"32 levels"});
        verifyNames(refusalOf(repeat(1'000'000, '[')), {"32 levels"});
    }

    void limitsAcrossSettingsHold() {
        const std::string salted = R"({"mitigations": {"salt": {"n": 1000, "top_keys": 1000}}})";
        QCOMPARE(refusalOf(salted), "");
        verifyNames(refusalOf(salted, {"/mitigations/salt/n=1001"}), {"/mitigations/salt/n", "1000000"});
        QCOMPARE(refusalOf(salted, {"/mitigations/bucket/size_s=0.1"}), "");
        verifyNames(refusalOf(salted, {"/mitigations/bucket/size_s=0.05"}), {"one read", "1000000"});
        verifyNames(refusalOf(salted, {R"(/changes=[{"at_s": 9, "set": {"/mitigations/salt/n": 2000}}])"}),
                    {"at 9 s", "1000000"});
        const std::string table = R"({"cluster": {"kind": "dynamodb", "billing": "provisioned"}})";
        verifyNames(refusalOf(table, {"/workload/item_bytes=409601"}), {"/workload/item_bytes", "400 KB"});
        verifyNames(refusalOf(table, {"/cluster/wcu=4097000"}), {"4097 partitions", "4096"});
    }

    void overridesTakeTypedValuesAndJson() {
        const Settings settings =
            readScenario("{}", std::vector<std::string>{"/cluster/kind=redis", "/duration_s=2 min", "/name=a=b",
                                                        "/workload/reads_per_s=2.5k", "/workload/hot_keys/0/key=42",
                                                        R"(/mitigations/salt={"n": 4})", "/seed=1", "/seed=9"})
                .start;
        QCOMPARE(settings.cluster.kind, Kind::Redis);
        QCOMPARE(settings.durationS, 120);
        QCOMPARE(settings.name, "a=b");
        QCOMPARE(settings.families[0].workload.readsPerS, 2500);
        QCOMPARE(settings.families[0].workload.hotKeys.at(0).key, "42");
        QCOMPARE(settings.families[0].mitigations.salt.n, 4);
        QCOMPARE(settings.seed, 9);
    }

    void badOverridesAreRefused() {
        verifyNames(refusalOf("{}", {"seed=1"}), {"POINTER=VALUE"});
        verifyNames(refusalOf("{}", {"/seed"}), {"POINTER=VALUE"});
        verifyNames(refusalOf("{}", {"/cluster/shard=4"}), {"\"shards\""});
        verifyNames(refusalOf("{}", {"/cluster/shards=many"}), {"/cluster/shards", "4096", "many"});
        verifyNames(refusalOf("{}", {"/workload/hot_keys/999999999/key=a"}), {"no entry"});
        verifyNames(refusalOf(R"({"seed": 1})", {"/seed/x=1"}), {"no such field"});
    }
};

HOTLAB_SUITE(ScenarioFileTest);

} // namespace hotlab::test

#include "scenario_file_test.moc"
