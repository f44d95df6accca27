#include "app/commands/command_table.h"
#include "app/files/files.h"
#include "model/base/input_error.h"
#include "tests/support/suites.h"

#include <QtWidgets>

namespace hotlab::test {

class RenderTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QImage rendered(const QStringList& arguments) {
        const Command command = renderCommand();
        const QString path = folder_.filePath("picture.png");
        QCommandLineParser parser;
        parser.addOptions(command.options);
        parser.parse(QStringList{"hotlab", "--out", path} + arguments);
        command.run({&parser, "viral-post", loadPreset("viral-post")});
        return QImage(path);
    }

    static bool verdictIsRed(const QImage& picture) {
        const QColor colour = picture.pixelColor(picture.width() - 12, 62);
        return colour.red() > colour.green();
    }

private slots:
    void thePictureIsOfTheSizeAndTimeAsked() {
        const QImage hot = rendered({"--size", "1024x600", "--at", "30"});
        QCOMPARE(hot.size(), QSize(1024, 600));
        QVERIFY(verdictIsRed(hot));
        QVERIFY(!verdictIsRed(rendered({"--at", "1"})));
    }

    void theFlowAndAPageAreDrawn() {
        const QImage flow = rendered({"--size", "1280x720", "--view", "flow"});
        QVERIFY(flow != rendered({"--size", "1280x720", "--view", "plots"}));
        QVERIFY(flow != rendered({"--size", "1280x720", "--follow", "key:1"}));
        const QImage page = rendered({"--size", "1280x720", "--page", "3"});
        QCOMPARE(page.size(), QSize(1280, 720));
        QVERIFY(page != rendered({"--size", "1280x720", "--page", "1"}));
    }

    void aBadOptionIsRefused() {
        for (const char* page : {"0", "99", "x"})
            QVERIFY_THROWS_EXCEPTION(InputError, rendered({"--page", page}));
        QVERIFY_THROWS_EXCEPTION(InputError, rendered({"--view", "pie"}));
        for (const char* size : {"", "1600", "10x10", "99999x900", "1600x900x2"})
            QVERIFY_THROWS_EXCEPTION(InputError, rendered({"--size", size}));
        QVERIFY_THROWS_EXCEPTION(InputError, rendered({"--theme", "blue"}));
    }
};

HOTLAB_SUITE(RenderTest);

} // namespace hotlab::test

#include "render_test.moc"
