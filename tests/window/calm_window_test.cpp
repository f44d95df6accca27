#include "app/files/files.h"
#include "tests/window/driver.h"
#include "tests/window/text_faults.h"
#include "views/controls/slider.h"
#include "views/flow/flow_view.h"
#include "views/plots/heat_plot.h"
#include "views/style/theme.h"

#include <QLabel>

namespace hotlab::test {

/// What the window shows at first sight, and what is a click away.
class CalmWindowTest : public QObject {
    Q_OBJECT

    static bool isWhollyInSight(const QWidget* widget) {
        return widget->visibleRegion().boundingRect() == widget->rect();
    }

    /// A digit in a key's name is no number.
    static qsizetype numbersIn(const QStringList& texts) {
        static const QRegularExpression number(R"((?<![\w:#.,\x{2060}])\d)");
        return texts.join('\n').count(number);
    }

    static qsizetype numbersBesidesAxesAndRowLabels(Driver& user) {
        qsizetype numbers = numbersIn(paintedTexts(user.window())) + numbersIn(paintedTexts(*user.find("loadBars")));
        for (QCustomPlot* plot : user.window().findChildren<QCustomPlot*>())
            numbers -= numbersIn(paintedTexts(*plot));
        const FlowScene& scene = *dynamic_cast<FlowView*>(user.find("flow"))->scene();
        for (std::size_t row = 0; row < scene.flow.rows.size(); ++row) {
            const FlowLayout::Row& place = scene.layout.rows[row];
            numbers -= place.badge.isEmpty() ? 0 : numbersIn({QString::fromStdString(scene.flow.rows[row].name)});
            numbers -= scene.flow.form == Flow::Form::Log && !place.server.isEmpty() ? 1 : 0;
        }
        return numbers;
    }

    static QStringList captionsInSight(Driver& user) {
        QStringList owners;
        for (const QWidget* caption : user.find("sidebar")->findChildren<QWidget*>("caption"))
            if (caption->isVisible())
                owners.push_back(caption->parentWidget()->objectName());
        return owners;
    }

    static void resize(Driver& user, QSize size) {
        user.window().resize(size);
        user.window().waitUntilDrawn();
    }

private slots:
    void everyPresetOpensCalmAndWhole_data() {
        QTest::addColumn<QString>("preset");
        for (const QString& name : presetNames())
            QTest::newRow(qPrintable(name)) << name;
    }

    void everyPresetOpensCalmAndWhole() {
        QFETCH(const QString, preset);
        Driver user({}, preset);
        user.seek(0.7 * user.scenario().start.durationS);
        const qsizetype numbers = numbersBesidesAxesAndRowLabels(user);
        QVERIFY2(numbers >= 10 && numbers <= 30, qPrintable(QString::number(numbers)));

        resize(user, {960, 540});
        QCOMPARE(user.window().size(), QSize(960, 540));
        for (const char* name : {"flow", "heatmap", "symptomPlot", "readsPlot", "detailCard", "/workload/skew",
                                 "/mitigations/flush/interval_s", "cluster", "more", "editMode", "suggest"})
            QVERIFY2(isWhollyInSight(user.find(name)), name);
        // A key's name may be shortened, where it is long, in the controls and in the flow's boxes.
        QStringList faults = textFaults(user.window());
        faults.removeIf([](const QString& fault) {
            return fault.startsWith("shortened") &&
                   (fault.endsWith(" rateChoice") || fault.endsWith(" saltedKeys") || fault.endsWith(" flow"));
        });
        QCOMPARE(faults.join('\n'), "");
    }

    void aSmallWindowKeepsItsPictureAndReadablePlots() {
        Driver user({"/mitigations/salt/n=4"});
        resize(user, {960, 540});
        for (const auto& [button, card] :
             {std::pair{"more", "moreDrawer"}, std::pair{"moreFigures", "moreFiguresCard"},
              std::pair{"more", "moreDrawer"}, std::pair{"moreFigures", "moreFiguresCard"}}) {
            user.click(button);
            QVERIFY2(user.find(card)->isVisible() && user.find("fixCosts")->isVisible() &&
                         isWhollyInSight(user.find("flow")),
                     button);
        }
        user.click("view:plots");
        for (const char* plot : {"symptomPlot", "extraPlot"})
            QVERIFY2(user.find<QCustomPlot>(plot)->axisRect()->height() >= 25, plot);
        user.click("latency");
        QCOMPARE(user.find("extraPlot")->accessibleName(), "Latency");
    }

    void theQueuesStandBesideTheirRowsOfTheHeatmap() {
        for (const QSize size : {QSize(960, 540), QSize(1920, 1080)}) {
            Driver user;
            resize(user, size);
            auto* flow = dynamic_cast<FlowView*>(user.find("flow"));
            const auto* heatmap = dynamic_cast<HeatPlot*>(user.find("heatmap"));
            QCOMPARE(flow->scene()->layout.rows.size(), 16U);
            for (std::size_t row = 0; row < 16; ++row)
                VERIFY_NEAR(flow->mapToGlobal(flow->scene()->layout.rows[row].queue.center()).y(),
                            heatmap->mapToGlobal(heatmap->bands().back().boxOfRow(row).center()).y(), 0.5);
        }
    }

    void onlyTheSliderInUseHasItsCaptionAndStaysUnderThePointer() {
        Driver user;
        QCOMPARE(captionsInSight(user), QStringList());
        user.drag("/mitigations/salt/n", 4);
        QCOMPARE(captionsInSight(user), QStringList{"/mitigations/salt/n"});

        auto* lower = dynamic_cast<Slider*>(user.find("/mitigations/cache/ttl_s", "slider"));
        const QPoint before = lower->mapToGlobal(QPoint());
        QTest::mousePress(lower, Qt::LeftButton, {}, lower->pointOf(5));
        user.window().waitUntilDrawn();
        QCOMPARE(lower->mapToGlobal(QPoint()), before);
        QTest::mouseRelease(lower, Qt::LeftButton, {}, lower->pointOf(5));
        QCOMPARE(captionsInSight(user), QStringList{"/mitigations/cache/ttl_s"});

        user.press(lower, Qt::Key_Tab);
        QCOMPARE(captionsInSight(user), QStringList{"/mitigations/flush/interval_s"});
    }

    /// 800 reads a second, of 4 names each.
    void theCostsAreInSightInEveryViewOnceAFixIsOn() {
        Driver user;
        QVERIFY(!user.find("fixCosts")->isVisible());
        user.drag("/mitigations/salt/n", 4);
        user.press(user.find("heatmap"), Qt::Key_Down);
        for (const char* view : {"view:plots", "view:ring", "view:skew", "view:flow"}) {
            user.click(view);
            QVERIFY2(isWhollyInSight(user.find("costsText")) && isWhollyInSight(user.find("shardKeys")), view);
            VERIFY_MENTIONS(user.text("costsText"), "Each read of post:24 fetches 4 keys: 3,200 reads a second.");
        }
    }

    void anEditFromNowOnShowsAtOnceWithWhatWasBefore() {
        Driver user;
        user.choose(user.find("editMode"), "Edits: from now on");
        user.drag("/mitigations/salt/n", 4);
        QCOMPARE(user.text("tile:fan_out", "value") + " " + user.text("tile:fan_out", "detail"), "4 was 1");
        QCOMPARE(user.text("tile:hottest", "detail"), "was 182%");
        QCOMPARE(user.text("span"), "next 1 s");
        QVERIFY(paintedTexts(*user.find("flow")).contains("post:24#3"));
        user.seek(50);
        VERIFY_MENTIONS(user.text("verdictText"), "The overload that began at ");
        VERIFY_MENTIONS(user.text("verdictText"), "ended after the change at 30 s.");
        QVERIFY(paintedTexts(*user.find("verdict")).join(' ').contains("Healthy now"));
    }

    void aHealthyRunHasNoRedInItsPictures() {
        Driver user({"/mitigations/salt/n=4"});
        for (const auto& [view, picture] : {std::pair{"view:flow", "flow"}, std::pair{"view:flow", "heatmap"},
                                            std::pair{"view:plots", "readsPlot"}, std::pair{"view:plots", "extraPlot"},
                                            std::pair{"view:ring", "placement"}, std::pair{"view:skew", "skewCurve"}}) {
            user.click(view);
            const QImage image = user.find(picture)->grab().toImage().convertToFormat(QImage::Format_RGB32);
            const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                                   static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb));
            QVERIFY2(std::ranges::count(pixels, theme().hot.rgb()) == 0, picture);
        }
    }

    void kafkaHasLagAndNoWriteLatency() {
        Driver user({}, "kafka-lag");
        user.click("moreFigures");
        for (const char* view : {"view:flow", "view:plots"}) {
            user.click(view);
            const QString texts = paintedTexts(user.window()).join('\n');
            VERIFY_MENTIONS(texts, "Consumer lag");
            QVERIFY2(!texts.contains("latency", Qt::CaseInsensitive) && !texts.contains("write p99"),
                     qPrintable(texts));
        }
    }

    void aTimeIntoTheRunDoesNotLookLikeATimeOfDay() {
        Driver user({"/changes=[]", "/duration_s=1d"});
        user.seek(13.9 * 3600);
        for (int zooms = 0; zooms < 5; ++zooms) {
            const QString texts = paintedTexts(*user.find("readsPlot")).join('\n') + '\n' + user.text("time");
            QVERIFY2(!texts.contains(QRegularExpression(R"(\d:\d\d|(^|\n)[1-9]\d* h)")), qPrintable(texts));
            QCOMPARE(textFaults(*user.find("readsPlot")), QStringList());
            user.press(&user.window(), Qt::Key_Plus);
        }
    }

    void aLongHashIsWholeOnlyInItsTooltip() {
        const QRegularExpression longNumber("[0-9a-f]{11}");
        for (const char* kind : {"hash", "cassandra", "kinesis", "dynamodb"}) {
            Driver user({QString("/cluster/kind=") + kind});
            user.click("view:ring");
            QVERIFY2(!paintedTexts(*user.find("placement")).join(' ').contains(longNumber), kind);
            QVERIFY2(user.tipAt(user.find("pathNames"), {20, 10}).contains(longNumber), kind);
        }
    }
};

HOTLAB_SUITE(CalmWindowTest);

} // namespace hotlab::test

#include "calm_window_test.moc"
