#include "app/files/files.h"
#include "app/links/link_actions.h"
#include "model/base/input_error.h"
#include "model/lesson/homework.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/window/lesson_driver.h"

#include <QtWidgets>

namespace hotlab::test {

class LinksTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const QString& fragment) {
        try {
            readLink(fragment);
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

    static QString fragmentWith(const QByteArray& json) {
        return "scenario=" + qCompress(json).mid(4).toBase64(QByteArray::Base64UrlEncoding);
    }

    static QString copiedBy(Driver& user, const std::function<void()>& act) {
        user.onDialog([](QDialog* dialog) {
            qobject_cast<QInputDialog*>(dialog)->setTextValue("https://example.org/lab/");
            dialog->accept();
        });
        act();
        return QApplication::clipboard()->text().section('#', 1);
    }

private slots:
    void everyPresetComesBackWholeFromALink() {
        for (const QString& name : presetNames()) {
            const Scenario scenario = loadScenario(name, {"/seed=77"});
            const QString address = addressOf(linkTo(scenario, 1), "https://example.org/");
            QVERIFY2(address.size() < longestSafeLink, qPrintable(name));
            const Link link = readLink(address.section('#', 1));
            QVERIFY2(link.scenario == scenario && link.page == 1 && link.preset.isEmpty(), qPrintable(name));
        }
    }

    /// Never edit that file: teachers have handed out such links.
    void aLinkOfAnEarlierReleaseStillOpens() {
        const Link link = readLink(QString(sourceFile("tests/data/homework/link.txt")).trimmed().section('#', 1));
        QVERIFY(link.scenario == copyForStudents(loadScenario(HOTLAB_SOURCE_DIR "/tests/data/homework/poll.json")));
        QCOMPARE(link.page.value_or(0), 3);
    }

    void aBadLinkIsRefusedWithItsCause() {
        const QString good = fragmentWith(R"({"name": "A poll", "cluster": {"shards": 12}})");
        QCOMPARE(readLink(good).scenario.start.cluster.shards, 12);
        for (qsizetype size = 9; size < good.size() - 3; ++size)
            VERIFY_MENTIONS(refusalOf(good.first(size)), "cut off");
        VERIFY_MENTIONS(refusalOf(good + "&page=1"), "no lesson");
        VERIFY_MENTIONS(refusalOf(good + "&preset=viral-post"), "either");
        VERIFY_MENTIONS(refusalOf("preset=../presets/viral-post"), "no preset");
        for (const QString page : {"0", "99", "-1", "two", "4294967297"})
            VERIFY_MENTIONS(refusalOf("preset=flash-sale&page=" + page), "pages 1 to");
    }

    void aFilesLimitsHoldOnceItIsUnpacked() {
        VERIFY_MENTIONS(refusalOf(fragmentWith("{" + QByteArray(20'000'000, ' ') + "}")), "at most 8 MB");
        QCOMPARE(refusalOf(fragmentWith("{" + QByteArray(7'999'998, ' ') + "}")), "");
        VERIFY_MENTIONS(refusalOf(fragmentWith(R"({"cluster": {"shards": 5000}})")), "/cluster/shards");
        VERIFY_MENTIONS(refusalOf(fragmentWith("{\"name\": \"\xff\"}")), "UTF-8");
    }

    void copyLinkGivesWhatIsShown() {
        Driver user;
        const auto copy = [&] { return copiedBy(user, [&] { user.click("copyLink"); }); };
        QCOMPARE(copy(), "preset=viral-post");
        user.click("lesson");
        user.click("answer:0");
        user.click("lessonNext");
        QCOMPARE(copy(), "preset=viral-post&page=2");
        user.click("lessonClose");
        user.type("/mitigations/salt/n", "7");
        QVERIFY(readLink(copy()).scenario == user.scenario());
        const QString theirs = copiedBy(user, [&] { user.pickFromMenu("export", {"linkForStudents"}); });
        QVERIFY(readLink(theirs).scenario == copyForStudents(loadPreset("viral-post")));
    }

    void aLinkWaitsForTheQuestionAboutUnsavedEdits() {
        Driver user;
        user.type("/mitigations/salt/n", "7");
        QString question;
        for (const auto reply : {QMessageBox::Cancel, QMessageBox::Discard}) {
            QVERIFY(walkOf(user) == nullptr && user.window().isWindowModified());
            user.onMessage(reply, question);
            openLink("preset=flash-sale&page=3", user.window().files(), user.window().lessons(), &user.window());
            user.settle();
        }
        QCOMPARE(walkOf(user)->index(), 2);
        QVERIFY(walkOf(user)->lesson() == loadPreset("flash-sale").lesson);
    }
};

HOTLAB_SUITE(LinksTest);

} // namespace hotlab::test

#include "links_test.moc"
