#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace hotlab::test {

/// The order of docs/architecture.md.
class RoomsTest : public QObject {
    Q_OBJECT

    static QStringList sourcesIn(const QString& folder) {
        QStringList paths;
        for (QDirIterator file(HOTLAB_SOURCE_DIR "/" + folder, {"*.h", "*.cpp"}, QDir::Files,
                               QDirIterator::Subdirectories);
             file.hasNext();)
            paths.push_back(QDir(HOTLAB_SOURCE_DIR).relativeFilePath(file.next()));
        return paths;
    }

private slots:
    void eachRoomUsesOnlyThoseAboveIt() {
        const QStringList rooms{"base",   "scenario", "placement", "plan",   "systems", "traffic", "run",    "fluid",
                                "events", "results",  "wording",   "advice", "lesson",  "file",    "import", "review"};
        const QRegularExpression included("#include \"model/(\\w+)/");
        const QStringList paths = sourcesIn("model");
        QVERIFY(paths.size() > 100);
        for (const QString& path : paths) {
            const QString room = path.section('/', 1, 1);
            QVERIFY2(rooms.contains(room), qPrintable(path));
            for (const QRegularExpressionMatch& match : included.globalMatch(QString(sourceFile(path)))) {
                const QString used = match.captured(1);
                QVERIFY2(rooms.indexOf(used) <= rooms.indexOf(room), qPrintable(path + " includes " + used));
                // The engines share no arithmetic, and only the choice between them knows either.
                const bool isAnEngine = used == "fluid" || used == "events";
                QVERIFY2(!isAnEngine || used == room || path == "model/results/simulate.cpp",
                         qPrintable(path + " includes " + used));
            }
        }
    }

    // A tool's output says which system it is from, so a reader may name one.
    void nothingOutsideASystemAsksWhichKindItIs() {
        const QRegularExpression asking(R"([=!]= *Kind::|case Kind::|\bKindSet\b|kinds\.has|cluster\.kind [=!]=)");
        for (const QString& path : sourcesIn("model") + sourcesIn("views") + sourcesIn("app"))
            if (!path.startsWith("model/systems/") && !path.startsWith("model/scenario/setting"))
                QVERIFY2(!QString(sourceFile(path)).contains(asking), qPrintable(path));
    }
};

HOTLAB_SUITE(RoomsTest);

} // namespace hotlab::test

#include "rooms_test.moc"
