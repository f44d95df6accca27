#include "tests/window/driver.h"
#include "tests/window/text_faults.h"

#include <QtWidgets>

namespace hotlab::test {

class FamilyControlsTest : public QObject {
    Q_OBJECT

    const QString comments_ = R"(/more_families=[{"workload": {"key_prefix": "comments:", "data": "log",
        "hot_keys": [{"key": "comments:top", "reads_per_s": 10, "writes_per_s": 100}]}}])";
    const QString second_ = "/more_families/0";
    const QString salts_ = "/mitigations/salt/n";

    static int saltsOf(Driver& user, std::size_t family) {
        return user.scenario().start.families.at(family).mitigations.salt.n;
    }

private slots:
    void oneFamilyIsNotNamedOverTheSliders() { QVERIFY(Driver().find("slidersFamily")->isHidden()); }

    void theSlidersActOnTheFamilyThatIsFollowed() {
        Driver user({comments_});
        auto* family = user.find<QComboBox>("slidersFamily");
        QVERIFY(family->isVisible());
        QCOMPARE(family->currentText(), "for key:*");
        user.choose(family, "for comments:*");
        user.drag(second_ + salts_, 4);
        QCOMPARE(saltsOf(user, 0), 1);
        QCOMPARE(saltsOf(user, 1), 4);
        QCOMPARE(user.figure("fan_out"), 4);
        QCOMPARE(textFaults(user.window()), QStringList());
        user.choose(family, "for key:*");
        QCOMPARE(user.text(salts_, "field"), "1");
        QCOMPARE(user.figure("fan_out"), 1);
    }

    // The profile gets the most requests, but a read costs a sixth of a write.
    void theKeyThatLoadsItsShardMostIsFollowedFirst() {
        QCOMPARE(Driver({}, "three-kinds-of-key").find<QComboBox>("slidersFamily")->currentText(), "for likes:*");
    }

    void aFamilyIsAddedRenamedAndRemovedWithUndo() {
        Driver user;
        const Scenario opened = user.scenario();
        user.click("more");
        user.click("addFamily");
        user.type(second_ + "/workload/key_prefix", "<b>carts:");
        user.drag(second_ + salts_, 4);
        const Scenario withCarts = user.scenario();
        QCOMPARE(withCarts.start.families.at(1).workload.keyPrefix, "<b>carts:");
        QCOMPARE(user.find<QComboBox>("slidersFamily")->currentText(), "for <b>carts:*");
        QVERIFY(withCarts.start.families[0] == opened.start.families[0]);

        user.type(second_ + "/workload/key_prefix", "key:"); // the first family has it
        QVERIFY(user.scenario() == withCarts);
        user.click("removeFamily");
        QVERIFY(user.scenario() == opened);
        user.press(user.find("/workload/key_prefix", "field"), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.scenario() == withCarts);
        for (int step = 0; step < 3; ++step)
            user.click("undo");
        QVERIFY(user.scenario() == opened);
        QVERIFY(user.find("slidersFamily")->isHidden());
    }

    void anIndexIsAddedAndEditedOnItsOwn() {
        Driver user({"/cluster/kind=dynamodb", "/cluster/index/key=status", "/cluster/index/values=5"});
        user.click("more");
        user.click("addIndex");
        user.type("/cluster/more_indexes/0/values", "77");
        const std::vector<GlobalIndex> indexes = user.scenario().start.cluster.indexes;
        QCOMPARE(indexes.size(), 2U);
        QCOMPARE(indexes[0].values, 5);
        QCOMPARE(indexes[1].values, 77);
    }
};

HOTLAB_SUITE(FamilyControlsTest);

} // namespace hotlab::test

#include "family_controls_test.moc"
