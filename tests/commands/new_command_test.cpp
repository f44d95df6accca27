#include "model/scenario/setting.h"
#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class NewCommandTest : public QObject {
    Q_OBJECT

private slots:
    void everySystemsTemplateIsHealthyWithOneWarmKey() {
        const Program hotlab;
        for (const Choice& kind : fieldAt("/cluster/kind").setting->choices) {
            const QString name = QString::fromUtf8(kind.name.data(), std::ssize(kind.name));
            QCOMPARE(hotlab.run({"new", name, "--out", name + ".json"}).status, 0);
            const auto report = hotlab.run({"run", name + ".json", "--json"}).json();
            QVERIFY2(report.at("verdict").at("kind") == "healthy", report.at("verdict").dump().c_str());
            QCOMPARE(report.at("hot_keys").size(), 1);
            QVERIFY2(report.at("load").at("max") > 0.3, qPrintable(name));
        }
    }

    void itReplacesNoFileOfTheUsersUnasked() {
        const Program hotlab;
        hotlab.write("mine.json", "{}");
        QCOMPARE(hotlab.run({"new", "redis", "--out", "mine.json"}).status, 2);
        QCOMPARE(hotlab.run({"new", "redis", "--out", "mine.json", "--force"}).status, 0);
        QCOMPARE(hotlab.run({"new", "redis", "--out", "mine.json"}).status, 0);
        VERIFY_MENTIONS(hotlab.run({"new", "mongo", "--out", "other.json"}).error, "kinesis");
    }
};

HOTLAB_SUITE(NewCommandTest);

} // namespace hotlab::test

#include "new_command_test.moc"
