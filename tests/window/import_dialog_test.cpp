#include "app/files/files.h"
#include "app/import/import_action.h"
#include "app/import/import_dialog.h"
#include "tests/support/importing.h"
#include "tests/window/driver.h"

#include <QtWidgets>

namespace hotlab::test {

class ImportDialogTest : public QObject {
    Q_OBJECT

    static ImportDialog* openDialog(Driver& driver) {
        auto* dialog = new ImportDialog(&driver.window());
        dialog->show();
        dialog->activateWindow();
        if (!QTest::qWaitForWindowActive(dialog))
            throw std::runtime_error("the dialog did not open");
        return dialog;
    }

    static void waitUntilRead(QDialog* dialog) {
        if (!QTest::qWaitFor([=] { return dialog->findChild<QWidget*>("stop")->isHidden(); }, 60'000))
            throw std::runtime_error("the reading did not end");
    }

    static void dropFile(QDialog* dialog, const QString& path) {
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(dialog, &enter);
        QDropEvent drop({300, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(dialog, &drop);
    }

    static void pasteInto(QDialog* dialog, const QString& text) {
        QApplication::clipboard()->setText(text);
        QTest::keySequence(dialog, QKeySequence::Paste);
        waitUntilRead(dialog);
    }

    /// The main window has controls of the same names.
    static QWidget* partOf(QDialog* dialog, const QString& name, const QString& part) {
        return dialog->findChild<QWidget*>(name)->findChild<QWidget*>(part);
    }

    static QString previewRow(QDialog* dialog, int row) {
        const auto* table = dialog->findChild<QTableWidget*>("keys");
        QStringList cells;
        for (int column = 0; column < table->columnCount(); ++column)
            if (!table->isColumnHidden(column))
                cells.push_back(table->item(row, column)->text());
        return cells.join(' ').trimmed();
    }

private slots:
    void theShortcutLeadsFromAFileToARun() {
        Driver driver;
        driver.onDialog([&](QDialog* dialog) {
            dropFile(dialog, importSamplePath("key-rates.csv"));
            waitUntilRead(dialog);
            driver.choose(partOf(dialog, "/cluster/kind", "choice"), "DynamoDB");
            driver.click("openImported");
        });
        driver.shortcut(Qt::Key_I);
        const Settings& settings = driver.scenario().start;
        QCOMPARE(settings.cluster.kind, Kind::DynamoDb);
        VERIFY_NEAR(allRatesOf(settings)[Write], 9847, 1e-6);
        QCOMPARE(settings.families[0].workload.hotKeys[0].writesPerS, 9500.5);
        QCOMPARE(driver.verdict(), "hot key");
        QVERIFY(driver.window().isWindowModified());
        QVERIFY(QFileInfo(driver.window().lab()->document()->source()).isRelative());
    }

    void cancellingLeavesTheOpenScenario() {
        Driver driver;
        const Scenario before = driver.scenario();
        QString source;
        driver.onDialog([&](QDialog* dialog) {
            waitUntilRead(dialog);
            source = dialog->findChild<QLabel*>("source")->text();
            QTest::keyClick(dialog, Qt::Key_Escape);
        });
        MainWindow& window = driver.window();
        showImportDialog(window.lab(), window.files(), &window, {importSamplePath("redis-monitor.txt")});
        driver.settle();
        VERIFY_MENTIONS(source, "22 were not requests");
        QVERIFY(driver.scenario() == before);
    }

    void aFileCanBeChosen() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        driver.onFileDialog(importSamplePath("requests.csv"));
        driver.click("chooseFile");
        waitUntilRead(dialog);
        QCOMPARE(previewRow(dialog, 2), "room:9 2.6 10 unknown 500 B yes");
    }

    void asksBeforeItLetsAReportOpen() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        dropFile(dialog, importSamplePath("contributor-insights.json"));
        waitUntilRead(dialog);
        const QWidget* open = driver.find("openImported");
        QVERIFY(!open->isEnabled());
        QCOMPARE(previewRow(dialog, 0), "match:final-2031 ? ?");
        QVERIFY(partOf(dialog, "/cluster/peak_write_units", "field")->isVisible());
        QVERIFY(!partOf(dialog, "/cluster/shards", "field")->isVisible());

        driver.type("period", "5 min");
        driver.type("write-share", "20");
        VERIFY_MENTIONS(driver.text("problem"), "Write share must be");
        driver.type("write-share", "20%");
        QVERIFY(open->isEnabled());
        QVERIFY(previewRow(dialog, 2).startsWith("match:final-2031 2,163 541 "));
        driver.typeInto(partOf(dialog, "/workload/item_bytes", "field"), "2 KB"); // 1.6 units a request
        QVERIFY(previewRow(dialog, 2).startsWith("match:final-2031 1,352 338 "));

        driver.type("period", "270"); // 3,004 units a second
        QVERIFY(!open->isEnabled());
        VERIFY_MENTIONS(driver.text("problem"), "throttled");
        driver.type("throttled", "0");
        QVERIFY(open->isEnabled());

        driver.choose(partOf(dialog, "/cluster/billing", "choice"), "Provisioned");
        QVERIFY(partOf(dialog, "/cluster/wcu", "field")->isVisible());
        QVERIFY(dialog->isVisible());
    }

    void columnsAreChosenFromLists() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        dropFile(dialog, importSamplePath("tables/uniq-c.txt"));
        waitUntilRead(dialog);
        VERIFY_MENTIONS(driver.text("problem"), "The table has no header");
        for (const auto& [list, column] : {std::pair{"column-key", "2: /item/88"}, {"column-count", "1: 45000"}}) {
            driver.choose(driver.find(list), column);
            waitUntilRead(dialog);
        }
        driver.type("write-share", "0");
        QVERIFY(!driver.find("openImported")->isEnabled());
        driver.choose(partOf(dialog, "values", "choice"), "Rates a second");
        QCOMPARE(previewRow(dialog, 2), "/item/88 45k 0 item 500 B yes");
        QVERIFY(driver.find("openImported")->isEnabled());
    }

    void theDialogAsksForAZoneAndWhatTheKeysHold() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        QString log = "time,key,op,requests\n";
        for (const int hour : {1, 2, 2, 3})
            for (int minute = 10; minute < 70; minute += 10)
                log += QString("2026-10-25 0%1:%2:00,views:1,UpdateItem,6000\n")
                           .arg(hour)
                           .arg(minute - 10, 2, 10, QChar('0'));
        pasteInto(dialog, log);
        VERIFY_MENTIONS(driver.text("problem"), "give “Time zone”");
        driver.typeInto(driver.find("read-zone"), "Europe/Berlin");
        waitUntilRead(dialog);
        QCOMPARE(previewRow(dialog, 1), "views:1 0 10 unknown 500 B yes");
        driver.choose(partOf(dialog, "data-1", "choice"), "Counter");
        QCOMPARE(previewRow(dialog, 1), "views:1 0 10 counter 500 B yes");
    }

    void aRolloutIsCheckedAgainstItsPlan() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog,
                  "key,op,result,rate\npost:24#0,INCR,ok,5000\npost:24#0,INCR,timeout,2000\npost:24#1,INCR,ok,1000\n");
        const QTemporaryDir folder;
        QFile plan(folder.filePath("plan.json"));
        QVERIFY(plan.open(QIODevice::WriteOnly));
        plan.write(R"({"workload": {"hot_keys": [{"key": "post:24"}]}, "mitigations": {"salt": {"n": 2}}})");
        plan.close();
        driver.onFileDialog(plan.fileName());
        driver.click("choosePlan");
        waitUntilRead(dialog);
        QCOMPARE(previewRow(dialog, 1), "post:24 0 8,000 counter 500 B yes");
        QTRY_VERIFY_WITH_TIMEOUT(driver.text("failures").startsWith("Failed requests: 25% measured, "), 60'000);
    }

    void anAnswerForOtherKeysLeavesUnknownOnesAlone() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        QString log = "key,op,rate\ncart:x,UpdateItem,900\n";
        for (int tenant = 0; tenant < 40; ++tenant)
            log += QString("t%1/views,UpdateItem,0.1\n").arg(tenant);
        pasteInto(dialog, log);
        driver.choose(partOf(dialog, "data-2", "choice"), "Counter");
        const Settings settings = dialog->scenario().value_or(Scenario()).start;
        QCOMPARE(keyNamed(settings, "cart:x").source.data(), Data::Unknown);
        QCOMPARE(settings.families.back().workload.data, Data::Counter);
    }

    void aSeriesKeyIsChosenByItsLabel() {
        Driver driver;
        QDialog* dialog = openDialog(driver);
        pasteInto(dialog, R"({"data": {"resultType": "vector", "result": [
            {"metric": {"team": "a", "host": "1", "op": "write"}, "value": [0, "400"]},
            {"metric": {"team": "a", "host": "2", "op": "write"}, "value": [0, "300"]}]}})");
        driver.typeInto(driver.find("key-label"), "team");
        waitUntilRead(dialog);
        QVERIFY2(previewRow(dialog, 1).startsWith("a 0 700 "), qPrintable(previewRow(dialog, 1)));
    }

    void aDateAndItsTimeAreJoined() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, "Tag,Uhr,key,op,requests\n2026-11-27,10:00:00,a,GET,5\n2026-11-28,10:00:00,a,GET,5\n"
                          "2026-11-29,10:00:00,a,GET,5\n");
        VERIFY_MENTIONS(driver.text("problem"), "\"Uhr\" may hold their times of day");
        for (const auto& [list, column] : {std::pair{"column-time", "Uhr"}, std::pair{"column-date", "Tag"}}) {
            driver.choose(driver.find(list), column);
            waitUntilRead(dialog);
        }
        QCOMPARE(dialog->scenario().value_or(Scenario()).start.durationS, 3 * 86400);
    }

    void oneFilesKindOfClusterIsNotTheNextOnes() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, importSample("redis-monitor.txt"));
        pasteInto(dialog, "key,reads/s\na,5\n");
        QVERIFY(dialog->scenario().has_value());
        QCOMPARE(dialog->scenario().value_or(Scenario()).start.cluster.kind, Kind::Hash);
    }

    void startingOverForgetsTheCluster() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, importSample("tools/redis-cluster-nodes.txt"));
        pasteInto(dialog, "key,reads/s\na,5\n");
        QCOMPARE(dialog->scenario().value_or(Scenario()).start.cluster.kind, Kind::Redis);
        driver.click("startOver");
        QVERIFY(!dialog->scenario().has_value());
        pasteInto(dialog, "key,reads/s\na,5\n");
        QVERIFY(dialog->scenario().has_value());
        QCOMPARE(dialog->scenario().value_or(Scenario()).start.cluster.kind, Kind::Hash);
    }

    void aRolloutGetsItsVerdict() {
        Driver driver;
        QDialog* dialog = openDialog(driver);
        const QTemporaryDir folder;
        saveFile(folder.filePath("plan.json"),
                 R"({"workload": {"hot_keys": [{"key": "a"}]}, "mitigations": {"salt": {"n": 2}},
            "cluster": {"kind": "dynamodb", "partitions": 64}})");
        pasteInto(dialog, "key,writes/s\na#0,1400\na#1,100\n");
        driver.onFileDialog(folder.filePath("plan.json"));
        driver.click("choosePlan");
        QTRY_VERIFY_WITH_TIMEOUT(driver.text("rollout").startsWith("The rollout fails. "), 60'000);
        const QString notes = dialog->findChild<QPlainTextEdit*>("notes")->toPlainText();
        VERIFY_MENTIONS(notes.section("Assumed:", 0, 0), "Salt 0 of \"a\" gets up to 93%");
        QVERIFY(notes.contains("Assumed:"));
        pasteInto(dialog, "key,writes/s\na#0,300\na#1,300\n");
        QTRY_COMPARE_WITH_TIMEOUT(driver.text("rollout"), "The rollout's load passes.", 60'000);
    }

    void theDialogOpensAsItWasLeft() {
        Driver driver;
        driver.onDialog([&](QDialog* dialog) {
            pasteInto(dialog, "key,writes\na,600\n");
            driver.startTyping(partOf(dialog, "period", "field"), "1 min");
            QTest::keyClick(dialog, Qt::Key_Escape);
        });
        driver.shortcut(Qt::Key_I);
        driver.onDialog([&](QDialog* dialog) {
            dialog->accept();
            dialog->hide();
        });
        driver.shortcut(Qt::Key_I);
        QCOMPARE(ratesAt(driver.scenario(), "a", 0)[Write], 10);
    }

    void theNotesNameTheDialogsFields() {
        Driver driver;
        QDialog* dialog = openDialog(driver);
        pasteInto(dialog, "10.0.0.1 - - [14/Mar/2026:09:30:00 +0100] \"GET /a?id=1 HTTP/1.1\" 200 512\n"
                          "10.0.0.1 - - [14/Mar/2026:09:40:00 +0100] \"POST /a?id=2 HTTP/1.1\" 200 512\n");
        const QString notes = dialog->findChild<QPlainTextEdit*>("notes")->toPlainText();
        VERIFY_MENTIONS(notes, "give “Key” url");
        VERIFY_MENTIONS(notes, "that data is unknown");
        QVERIFY2(!notes.contains("--"), qPrintable(notes));
    }

    void aClickOpensACandidateKey() {
        Driver driver;
        QString first;
        driver.onDialog([&](QDialog* dialog) {
            dropFile(dialog, importSamplePath("orders.csv"));
            waitUntilRead(dialog);
            driver.choose(partOf(dialog, "/cluster/kind", "choice"), "DynamoDB");
            dialog->findChild<QTabBar*>("importTabs")->setCurrentIndex(1);
            driver.typeInto(driver.find("candidates"), "tenant_id+day, order_id");
            waitUntilRead(dialog);
            first = driver.text("candidate-1", "verdict");
            QApplication::processEvents();
            QTest::mouseClick(partOf(dialog, "candidate-2", "smallHeatmap"), Qt::LeftButton);
        });
        driver.shortcut(Qt::Key_I);
        VERIFY_MENTIONS(first, "Passes");
        QCOMPARE(driver.scenario().start.families[0].workload.hotKeys[0].key, "acme#2026-12-31");
        QCOMPARE(driver.verdict(), "hot key");
    }

    void aKindBringsItsTemplateAndAFileItsCluster() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, "key,reads/s\na,5\n");
        driver.typeInto(partOf(dialog, "/cluster/shard_ops_per_s", "field"), "700");
        driver.choose(partOf(dialog, "/cluster/kind", "choice"), "Cassandra");
        const auto cluster = [&] { return dialog->scenario().value_or(Scenario()).start.cluster; };
        QVERIFY(cluster().shards == 6 && cluster().replicas == 3 && cluster().shardOpsPerS == 700);
        driver.onFileDialog(importSamplePath("tools/nodetool-ring.txt"));
        driver.click("chooseCluster");
        QVERIFY(cluster().shards == 3 && !cluster().ringTokens.empty() && cluster().shardOpsPerS == 700);
        dropFile(dialog, importSamplePath("tools/redis-cluster-nodes.txt"));
        waitUntilRead(dialog);
        QCOMPARE(cluster().kind, Kind::Redis);
        QCOMPARE(previewRow(dialog, 1), "a 5 0 item 500 B yes");
    }

    void theWindowOpensAtTheWorstMoment() {
        Driver driver;
        QString series = "time,key,writes_per_s\n";
        for (int minute = 0; minute < 1440; ++minute)
            series += QString("%1,a,%2\n").arg(60 * minute).arg(minute == 1000 ? 12500 : 10);
        driver.onDialog([&](QDialog* dialog) {
            pasteInto(dialog, series);
            driver.click("openImported");
        });
        driver.shortcut(Qt::Key_I);
        driver.window().waitUntilDrawn();
        VERIFY_NEAR(driver.window().lab()->playback()->timeS(), 60030, 30);
        QVERIFY(!driver.window().lab()->playback()->isPlaying());
        QCOMPARE(driver.verdict(), "hot key");
    }

    void aBadPasteLeavesTheLastGoodOne() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, "key\treads/s\twrites/s\n<b>x</b>\t5\t7\n");
        QCOMPARE(previewRow(dialog, 1), "<b>x</b> 5 7 unknown 500 B yes");
        pasteInto(dialog, "key,reads/s\na,many\n");
        VERIFY_MENTIONS(driver.text("problem"), "pasted text: line 2: \"many\"");
        QCOMPARE(previewRow(dialog, 1), "<b>x</b> 5 7 unknown 500 B yes");
    }

    void aWrongValueStillInItsFieldHoldsTheDialogOpen() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        pasteInto(dialog, "key,reads/s\na,5\n");
        QWidget* shards = partOf(dialog, "/cluster/shards", "field");
        shards->setFocus();
        QTest::keyClicks(shards, "x");
        driver.click("openImported");
        QVERIFY(dialog->isVisible());
        VERIFY_MENTIONS(driver.text("problem"), "Shards");
    }

    void stopDropsTheRead() {
        Driver driver;
        ImportDialog* dialog = openDialog(driver);
        dropFile(dialog, importSamplePath("key-rates.csv"));
        QTest::mouseClick(driver.find("stop"), Qt::LeftButton);
        QTest::qWait(100);
        QVERIFY(driver.find("invitation")->isVisible());
        QVERIFY(!dialog->scenario());
    }

    void readingReportsProgressAndEndsWhenTold() {
        double lastShare = 0;
        const Checkpoint untilHalf([&](double share) {
            lastShare = share;
            if (share >= 0.5)
                throw Abandoned();
        });
        const ImportInput input{{}, "key,op\n" + QString("a,read\n").repeated(100'000)};
        ReadSpec spec;
        QVERIFY_THROWS_EXCEPTION(Abandoned, input.read({}, spec, untilHalf));
        VERIFY_NEAR(lastShare, 0.55, 0.06);
    }
};

HOTLAB_SUITE(ImportDialogTest);

} // namespace hotlab::test

#include "import_dialog_test.moc"
