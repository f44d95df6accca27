#include "tests/fuzz/targets.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDir>

namespace hotlab::test {

/// tests/data/fuzz/TARGET holds each target's seeds, and every input that once broke it.
class FuzzFindingsTest : public QObject {
    Q_OBJECT

private slots:
    void theInputIsRefusedOrHandled_data() {
        QTest::addColumn<std::size_t>("target");
        QTest::addColumn<QString>("path");
        for (std::size_t target = 0; target < fuzzTargets().size(); ++target) {
            const QString name = QString::fromStdString(std::string(fuzzTargets()[target].name));
            for (const QFileInfo& file : QDir(HOTLAB_SOURCE_DIR "/tests/data/fuzz/" + name).entryInfoList(QDir::Files))
                QTest::newRow(qPrintable(name + "/" + file.fileName())) << target << file.filePath();
        }
    }
    void theInputIsRefusedOrHandled() {
        QFETCH(std::size_t, target);
        QFETCH(QString, path);
        QVERIFY_THROWS_NO_EXCEPTION(fuzzTargets()[target].check(contentsOf(path).toStdString()));
    }
};

HOTLAB_SUITE(FuzzFindingsTest);

} // namespace hotlab::test

#include "fuzz_findings_test.moc"
