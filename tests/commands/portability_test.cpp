#include "tests/commands/program.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// What Linux gives for nothing, and Windows only with care. `./lab test windows` runs these there.
class PortabilityTest : public QObject {
    Q_OBJECT
    Program program_;
    const QString folder_ = "Übung Ж 日本語"; // no Windows code page but UTF-8 has all of these letters

private slots:
    void initTestCase() { QVERIFY(program_.folder().mkdir(folder_)); }

    void pathsAndArgumentsMayBeOutsideAscii() {
        const QString path = folder_ + "/é.json";
        QCOMPARE(program_.run({"export", "viral-post", "--set", "/name=" + folder_, "--out", path}).error, "");
        VERIFY_MENTIONS(QString(program_.read(path)), folder_);
        VERIFY_MENTIONS(QString(program_.run({"place", path, "--", "ключ"}).out), "ключ");
        VERIFY_MENTIONS(program_.run({"series", path, "--out", folder_ + "/./é.json"}).error, "would replace");
    }

    void aFailureNamesAPathOutsideAscii() {
        VERIFY_MENTIONS(program_.run({"run", folder_ + "/none.json"}).error, folder_ + "/none.json");
    }

    void aKeyIsNeverReadAsAPatternOfFileNames() {
        QVERIFY(program_.run({"place", "viral-post", "--json", "--", "*"}).json().at(0).at("key") == "*");
    }

    void linesEndInALineFeedAlone() {
        const QByteArray presets = program_.run({"presets"}).out;
        QVERIFY(presets.endsWith('\n') && !presets.contains('\r'));
    }

    /// With no font every letter is the same box, so two file names of one length would look alike.
    void renderDrawsLetters() {
        const auto pictureNamed = [&](const QString& name) {
            const QString path = folder_ + "/" + name + ".png";
            program_.write(name + ".json", "{}");
            program_.run({"render", name + ".json", "--out", path});
            return program_.read(path);
        };
        const QByteArray picture = pictureNamed("abc");
        QVERIFY(picture.startsWith("\x89PNG"));
        QVERIFY(pictureNamed("abc") == picture);
        const QByteArray other = pictureNamed("cba");
        QVERIFY(other.startsWith("\x89PNG") && other != picture);
    }
};

HOTLAB_SUITE(PortabilityTest);

} // namespace hotlab::test

#include "portability_test.moc"
