#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace hotlab::test {

/// The order of docs/architecture.md.
class RoomsTest : public QObject {
    Q_OBJECT

    static QStringList sourcesIn(const QDir& root, const QStringList& folders) {
        QStringList paths;
        for (const QString& folder : folders)
            for (QDirIterator file(root.filePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
                 file.hasNext();)
                paths.push_back(root.relativeFilePath(file.next()));
        return paths;
    }

    static QString roomOf(const QString& path) { return path.section('/', 0, path.startsWith("model/") ? 1 : 0); }

    static bool mayInclude(const QString& path, const QString& header) {
        static const QStringList rooms{
            "model/base",   "model/scenario", "model/placement", "model/plan",    "model/systems", "model/traffic",
            "model/run",    "model/fluid",    "model/events",    "model/results", "model/wording", "model/advice",
            "model/lesson", "model/file",     "model/import",    "model/review",  "views",         "app"};
        const QString room = roomOf(path);
        const QString used = roomOf(header);
        if (room == used)
            return rooms.contains(room);
        // The engines share no arithmetic, and only the choice between them knows either.
        if (used == "model/fluid" || used == "model/events")
            return path == "model/results/simulate.cpp";
        // A tool's output says which system it is from, so a reader may use that system's sizes.
        if (header.startsWith("model/systems/dynamodb/"))
            return room == "model/import";
        return rooms.contains(used) && rooms.indexOf(used) < rooms.indexOf(room);
    }

    struct Survey {
        int includes = 0; // of the project's own headers
        QStringList forbidden;
    };

    /// Finds each header as the compiler does: beside the file, or else under the root.
    static Survey surveyOf(const QDir& root) {
        static const QRegularExpression directive(R"(^\s*#\s*include\s*([\x22<]?)([^\x22>\s]+))",
                                                  QRegularExpression::MultilineOption);
        static const QRegularExpression ofQt("^([Qq]t?[A-Z]|q\\w+\\.h)");
        Survey survey;
        for (const QString& path : sourcesIn(root, {"model", "views", "app"})) {
            const QString text = contentsOf(root.filePath(path));
            for (const QRegularExpressionMatch& match : directive.globalMatch(text)) {
                const QString name = match.captured(2);
                const QString beside = QDir::cleanPath(QFileInfo(path).path() + '/' + name);
                const QString header =
                    match.captured(1) == "\"" && root.exists(beside) ? beside : QDir::cleanPath(name);
                const bool isOwn = QFileInfo(root, header).isFile();
                const bool isAMacro = match.captured(1).isEmpty();
                survey.includes += isOwn ? 1 : 0;
                if (isAMacro || (isOwn ? !mayInclude(path, header) : path.startsWith("model/") && name.contains(ofQt)))
                    survey.forbidden.push_back(path + " includes " + header);
            }
        }
        return survey;
    }

private slots:
    void eachRoomUsesOnlyThoseAboveIt() {
        const Survey survey = surveyOf(QDir(HOTLAB_SOURCE_DIR));
        QVERIFY(survey.includes > 1000);
        QVERIFY2(survey.forbidden.isEmpty(), qPrintable(survey.forbidden.join('\n')));
    }

    void aForbiddenIncludeIsFound_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("found");
        const auto row = [](const char* path, const char* line, int found) {
            QTest::addRow("%s: %s", path, line) << path << line << found;
        };
        row("model/run/a.cpp", "#include \"model/plan/b.h\"", 0);
        row("model/results/simulate.cpp", "#include \"model/fluid/b.h\"", 0);
        row("views/a.cpp", "#include <QString>", 0);
        row("model/plan/a.cpp", "#include \"model/run/b.h\"", 1);
        row("model/plan/a.cpp", "#include <model/run/b.h>", 1);
        row("model/plan/a.cpp", "  #  include \"../run/b.h\"", 1);
        row("model/plan/a.cpp", "#include \"model/plan/../run/b.h\"", 1);
        row("model/plan/a.cpp", "#include HEADER", 1);
        row("model/events/a.h", "#include \"model/fluid/b.h\"", 1);
        row("model/wording/a.h", "#include \"model/systems/dynamodb/b.h\"", 1);
        row("model/review/a.h", "#include \"views/b.h\"", 1);
        row("model/review/a.h", "#include <QString>", 1);
        row("model/unlisted/a.h", "#include \"model/plan/b.h\"", 1);
        row("views/a.h", "#include \"app/b.h\"", 1);
        row("app/a.h", "#include \"model/fluid/b.h\"", 1);
        row("app/a.h", "#include \"tests/b.h\"", 1);
    }
    void aForbiddenIncludeIsFound() {
        QFETCH(QString, path);
        QFETCH(QString, line);
        QFETCH(int, found);
        const QTemporaryDir folder;
        const QDir root(folder.path());
        const auto write = [&](const QString& name, const QString& text) {
            QFile file(root.filePath(name));
            QVERIFY(root.mkpath(QFileInfo(name).path()) && file.open(QIODevice::WriteOnly));
            file.write(text.toUtf8());
        };
        for (const QString room :
             {"model/plan", "model/run", "model/fluid", "model/systems/dynamodb", "views", "app", "tests"})
            write(room + "/b.h", "");
        write(path, "#pragma once\n" + line + "\n");
        QCOMPARE(surveyOf(root).forbidden.size(), found);
    }

    // A tool's output says which system it is from, so a reader may name one.
    void nothingOutsideASystemAsksWhichKindItIs() {
        const QRegularExpression asking(R"([=!]= *Kind::|case Kind::|\bKindSet\b|kinds\.has|cluster\.kind [=!]=)");
        for (const QString& path : sourcesIn(QDir(HOTLAB_SOURCE_DIR), {"model", "views", "app"}))
            if (!path.startsWith("model/systems/") && !path.startsWith("model/scenario/setting"))
                QVERIFY2(!QString(sourceFile(path)).contains(asking), qPrintable(path));
    }

    void theSharedRoomsTextsNameNoSystem() {
        const QRegularExpression naming(
            R"(^[^/\n]*\x22[^\x22\n]*\b(AWS|DynamoDB|Cassandra|Kafka|Kinesis|Redis|Postgres|Bigtable)\b)",
            QRegularExpression::MultilineOption);
        for (const QString& path :
             sourcesIn(QDir(HOTLAB_SOURCE_DIR),
                       {"model/plan", "model/run", "model/results", "model/wording", "model/advice", "model/review"}))
            QVERIFY2(!QString(sourceFile(path)).contains(naming), qPrintable(path));
    }
};

HOTLAB_SUITE(RoomsTest);

} // namespace hotlab::test

#include "rooms_test.moc"
