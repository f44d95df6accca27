#include "app/exports/export_files.h"
#include "app/files/files.h"
#include "tests/support/files.h"
#include "tests/window/driver.h"
#include "views/style/theme.h"

#include <QtWidgets>

namespace hotlab::test {

class ExportsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QByteArray exported(Driver& user, const QStringList& items, const QString& name) {
        user.onFileDialog(folder_.filePath(name));
        user.pickFromMenu("export", items);
        return contentsOf(folder_.filePath(name));
    }

private slots:
    /// The window works out the moment on another thread, and the command does so as it paints.
    void aMomentsPictureIsTheOneThatTheCommandWrites() {
        Driver user;
        Lab* lab = user.window().lab();
        QTRY_VERIFY_WITH_TIMEOUT(lab->runner()->drawing()->isJudged(), 120'000);
        const QString direct = folder_.filePath("direct.png");
        savePlot(direct, {.drawing = lab->runner()->drawing(), .focus = lab->focus()}, "flow", slideSize);
        QVERIFY(QImage::fromData(exported(user, {"exportPlot:png", "plot:flow"}, "flow.png")) == QImage(direct));
    }

    void theWindowBecomesAPicture() {
        Driver user;
        QCOMPARE(QImage::fromData(exported(user, {"exportWindow"}, "window.png")).size(), user.window().size());
    }

    void aPlotBecomesAPngOrAPdf() {
        Driver user({"/workload/hot_keys/0/key=p", R"(/changes/0/set={"/workload/hot_keys/0/writes_per_s": 20000})"});
        const QImage heat = QImage::fromData(exported(user, {"exportPlot:png", "plot:heatmap"}, "heat.png"));
        QCOMPARE(heat.size(), QSize(1920, 1080));
        int hotRows = 0;
        for (int y = 100; y < heat.height(); ++y)
            hotRows += heat.pixel(1400, y) == loadColour(2).rgb() ? 1 : 0;
        VERIFY_NEAR(hotRows, 2 * (540 - 38 - 22 - 21) / 16.0, 6); // one shard of 16, between the title and the labels
        const QByteArray pdf = exported(user, {"exportPlot:pdf", "plot:heatmap"}, "heat.pdf");
        QVERIFY(pdf.startsWith("%PDF"));
        QVERIFY(!pdf.contains("DCTDecode")); // JPEG
    }

    void aRightClickOffersThePlotUnderIt() {
        Driver user;
        QWidget* plot = user.find("readsPlot");
        QContextMenuEvent click(QContextMenuEvent::Mouse, {200, 30}, plot->mapToGlobal(QPoint(200, 30)));
        QApplication::sendEvent(plot, &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        QString offered;
        user.onDialog([&](QDialog* dialog) {
            offered = dialog->findChild<QLineEdit*>("fileNameEdit")->text();
            dialog->reject();
        });
        menu->setActiveAction(menu->actions().constLast());
        user.press(menu, Qt::Key_Return);
        QCOMPARE(offered, "viral-post-reads.pdf");
    }

    void aSweepsPlotIsExportedFromItsDialog() {
        Driver user;
        user.onDialog([&](QDialog* sweep) {
            user.onFileDialog(folder_.filePath("sweep.png"));
            user.click("exportSweep");
            sweep->reject();
        });
        user.click("sweep");
        QVERIFY(QImage(folder_.filePath("sweep.png")).width() > 1000);
    }

    void theSeriesKeepAKeyAsText() {
        Driver user({"/workload/hot_keys/0/key==1+1"});
        const QByteArray csv = exported(user, {"exportSeries"}, "series.csv");
        QCOMPARE(csv.count('\n'), 601);
        QVERIFY(csv.contains(",'=1+1,") && !csv.contains(",=1+1"));
    }

    void aReportReplacesTheUsersPictureOnlyAfterAsking() {
        saveFile(folder_.filePath("review-before.png"), "mine");
        Driver user;
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QCOMPARE(contentsOf(folder_.filePath("review-before.png")), "mine");
            QVERIFY(!QFile::exists(folder_.filePath("review.md")));
            QString asked;
            QTimer look; // the report's progress is a dialog too
            connect(&look, &QTimer::timeout, [&] {
                if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                    asked = box->text();
                    box->button(answer)->click();
                }
            });
            look.start(5);
            exported(user, {"exportReport"}, "review.md");
            VERIFY_MENTIONS(asked, "review-before.png");
        }
        QVERIFY(contentsOf(folder_.filePath("review-before.png")).startsWith("\x89PNG"));
    }

    void noOtherKindOfFileIsExportedOverTheOpenScenario() {
        const QString path = folder_.filePath("open.json");
        saveFile(path, "{}");
        Driver user({}, path);
        QString message;
        user.onDialog([&](QDialog* dialog) {
            qobject_cast<QFileDialog*>(dialog)->setOption(QFileDialog::DontConfirmOverwrite);
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dialog->accept();
            user.onMessage(QMessageBox::Ok, message);
        });
        user.pickFromMenu("export", {"exportSeries"});
        QCOMPARE(contentsOf(path), "{}");
        VERIFY_MENTIONS(message, "open scenario");
    }

    void presetsReplaceFilesOnlyAfterAsking() {
        const QDir folder(folder_.filePath("presets"));
        QVERIFY(folder.mkpath("."));
        saveFile(folder.filePath("viral-post.json"), "{}");
        Driver user;
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            QCOMPARE(folder.entryList(QDir::Files).size(), 1);
            user.onDialog([&](QDialog* dialog) {
                user.onDialog([answer](QDialog* box) { qobject_cast<QMessageBox*>(box)->button(answer)->click(); });
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(folder.path());
                dialog->accept();
            });
            user.pickFromMenu("export", {"exportPresets"});
        }
        for (const QString& name : presetNames())
            QVERIFY(loadScenario(folder.filePath(name + ".json")) == loadPreset(name));
    }
};

HOTLAB_SUITE(ExportsTest);

} // namespace hotlab::test

#include "exports_test.moc"
