#include "model/file/scenario_file.h"
#include "model/scenario/value_json.h"
#include "tests/support/cases.h"
#include "tests/support/suites.h"

#include <QDirIterator>

namespace hotlab::test {

/// tests/data/saved/VERSION holds the presets as that version exported them. Never edit them: users have such files.
class SavedFilesTest : public QObject {
    Q_OBJECT

    /// A line for each value of `saved` that `now` lacks or has otherwise. `now` may have more fields, but a list or
    /// a `set` may not grow.
    static std::string lossesOf(const nlohmann::json& saved, const nlohmann::json& now, const std::string& pointer) {
        const bool mayGrow = saved.is_object() && !pointer.ends_with("/set");
        if (!saved.is_structured() || saved.type() != now.type() || (!mayGrow && saved.size() != now.size()))
            return saved == now ? "" : pointer + " was " + saved.dump() + " and is " + now.dump() + "\n";
        std::string losses;
        for (const auto& [name, value] : saved.items()) {
            const auto step = nlohmann::json::json_pointer() / name;
            losses += lossesOf(value, now.contains(step) ? now[step] : nullptr, pointer + step.to_string());
        }
        return losses;
    }

    /// A page's `"ring": true` is written as `"picture": "ring"`.
    static nlohmann::json migrated(nlohmann::json saved) {
        for (nlohmann::json& step : saved["lesson"]["steps"])
            if (step.erase("ring") > 0)
                step["picture"] = "ring";
        return saved;
    }

private slots:
    void opensToTheSameSettingsChangesAndLesson_data() {
        QTest::addColumn<QString>("name");
        const QDir data(HOTLAB_SOURCE_DIR "/tests/data");
        int files = 0;
        for (QDirIterator file(data.filePath("saved"), QDir::Files, QDirIterator::Subdirectories); file.hasNext();
             ++files) {
            const QString name = data.relativeFilePath(file.next());
            QTest::newRow(qPrintable(name)) << name;
        }
        QVERIFY(files >= 23 + 26);
    }
    void opensToTheSameSettingsChangesAndLesson() {
        QFETCH(QString, name);
        const nlohmann::json saved = dataFile(name);
        const Scenario opened = readScenario(saved.dump());
        QVERIFY(opened.lesson);
        nlohmann::json written = nlohmann::json::parse(writeScenario(opened));
        written["version"] = saved["version"];
        QCOMPARE(QString::fromStdString(lossesOf(migrated(saved), written, "")), "");
        // The settings themselves too, since a reader's fault and a writer's could cancel.
        for (const Field& field : fieldsOf(opened.start))
            if (const nlohmann::json::json_pointer pointer(field.pointer()); saved.contains(pointer))
                QVERIFY2(nlohmann::json(valueToJson(field.get(opened.start))) == saved[pointer],
                         field.pointer().c_str());
    }

    void theComparisonSeesLossesAndAllowsNewFields() {
        const auto saved = R"({"a": 1, "list": [{"b": 2}]})"_json;
        QVERIFY(lossesOf(saved, R"({"a": 1, "list": [{"b": 2, "c": 3}], "d": 4})"_json, "").empty());
        for (const auto& now : {R"({"list": [{"b": 2}]})"_json, R"({"a": 1, "list": [{"b": 3}]})"_json,
                                R"({"a": 1, "list": [{"b": 2}, {}]})"_json})
            QVERIFY(!lossesOf(saved, now, "").empty());
    }
};

HOTLAB_SUITE(SavedFilesTest);

} // namespace hotlab::test

#include "saved_files_test.moc"
