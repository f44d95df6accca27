#include "app/advice/previews.h"
#include "tests/window/driver.h"
#include "views/controls/preview_slider.h"
#include "views/controls/slider_stops.h"

#include <QtWidgets>

namespace hotlab::test {

class PreviewsTest : public QObject {
    Q_OBJECT

    static Previews* previewsOf(Driver& user) { return user.window().findChild<Previews*>(); }
    static void fill(Driver& user) { previewsOf(user)->waitUntilFilled(QDeadlineTimer(60'000)); }

    /// In percent; -1 where there is none.
    static double bar(Driver& user, const char* pointer, double value) {
        const auto* slider = dynamic_cast<PreviewSlider*>(user.find(pointer, "slider"));
        return 100 * slider->barAt(nearestStop(sliderStops(*fieldAt(pointer).setting), value)).value_or(-0.01);
    }

private slots:
    void aBarForetellsTheTile() {
        Driver user;
        for (const auto& [pointer, value] : {std::pair{"/mitigations/salt/n", 8.0},
                                             {"/mitigations/cache/ttl_s", 1},
                                             {"/mitigations/flush/interval_s", 0.02},
                                             {"/mitigations/bucket/size_s", 20}}) {
            fill(user);
            const double foretold = bar(user, pointer, value);
            user.drag(pointer, value);
            VERIFY_NEAR(foretold, user.figure("hottest"), 1 + 0.03 * foretold);
        }
    }

    void aDragKeepsItsOwnBarsAndOutdatesTheOthers() {
        Driver user;
        fill(user);
        QVERIFY(bar(user, "/mitigations/cache/ttl_s", 0) > 156); // the key alone
        QTest::keyClick(user.find("/mitigations/salt/n", "slider"), Qt::Key_PageUp);
        QVERIFY(bar(user, "/mitigations/salt/n", 1) > 156);
        QCOMPARE(bar(user, "/mitigations/cache/ttl_s", 0), -1);
        fill(user);
        VERIFY_NEAR(bar(user, "/mitigations/cache/ttl_s", 0), user.figure("hottest"), 2);
    }

    void theBarsFollowThePlayheadAndTheEditMode() {
        Driver user;
        user.seek(1.5); // before the post goes viral
        fill(user);
        VERIFY_NEAR(bar(user, "/mitigations/salt/n", 1), user.figure("hottest"), 2);
        QVERIFY(bar(user, "/mitigations/salt/n", 1) < 80);
        user.seek(30);
        user.choose(user.find("editMode"), "Edits: from now on");
        fill(user);
        QVERIFY(bar(user, "/mitigations/salt/n", 1) > 156);
        VERIFY_NEAR(bar(user, "/mitigations/salt/n", 4), 60, 20); // a quarter of the key, and the background
    }

    void aRefusedValueHasNoBar() {
        Driver user({"/mitigations/bucket/read_window_s=30d", "/workload/reads_per_s=0"});
        user.seek(1);
        fill(user);
        QCOMPARE(bar(user, "/mitigations/bucket/size_s", 1), -1); // 2.6 million keys for one read
        QVERIFY(bar(user, "/mitigations/bucket/size_s", 86400) > 0);
    }

    void nothingRunsWhileNothingChanges() {
        Driver user;
        fill(user);
        user.clickAt(user.find("heatmap"), {20, 60}); // picks a shard, and does not seek
        QVERIFY(!previewsOf(user)->isBusy());
    }

    void theControlsStillFitASmallScreen() {
        Driver user;
        QCOMPARE(user.find("sidebar")->findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);
        QCOMPARE(user.window().size(), QSize(1280, 720));
    }
};

HOTLAB_SUITE(PreviewsTest);

} // namespace hotlab::test

#include "previews_test.moc"
