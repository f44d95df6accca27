#include "app/commands/command_table.h"
#include "app/packaging/manual_page.h"
#include "tests/support/suites.h"

#include <QImage>

namespace hotlab::test {

class PackagingTest : public QObject {
    Q_OBJECT

private slots:
    void theManualPageHasEachCommandWithItsOptions() {
        const std::vector<Command> table = commandTable();
        const QStringList sections = manualPage(table).remove("\\&").replace("\\-", "-").split(".SS ").mid(1);
        QCOMPARE(static_cast<std::size_t>(sections.size()), table.size());
        for (qsizetype index = 0; const Command& command : table) {
            const QString& section = sections[index++];
            QVERIFY2(section.startsWith(("hotlab " + command.name).trimmed()), qPrintable(section));
            QCOMPARE(section.contains(".B --set POINTER=VALUE"), command.name != "presets" && command.name != "mark");
            for (const QCommandLineOption& option : command.options)
                QVERIFY2(section.contains(".B --" + option.names().constLast()), qPrintable(section));
        }
    }

    void aSummaryIsNeverReadAsRoff() {
        QVERIFY(manualPage({{.name = "x", .summary = ".so a\\b"}}).contains("\n\\&.so a\\eb\n"));
    }

    void theProgramCarriesItsIcon() { QCOMPARE(QImage(":/hotlab.png").size(), QSize(256, 256)); }
};

HOTLAB_SUITE(PackagingTest);

} // namespace hotlab::test

#include "packaging_test.moc"
