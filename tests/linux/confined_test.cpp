#include "tests/commands/program.h"
#include "tests/support/suites.h"

#include <csignal>
#include <cstring>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

namespace hotlab::test {

/// The real program with little memory, time or disk.
class ConfinedTest : public QObject {
    Q_OBJECT

    static void cap(decltype(RLIMIT_AS) resource, rlim_t most) {
        const rlimit limit{most, most};
        if (setrlimit(resource, &limit) != 0)
            std::_Exit(99);
    }

    /// Processor time, so a busy machine does not matter.
    static void littleMemoryAndTime() {
        cap(RLIMIT_AS, 600'000'000);
        cap(RLIMIT_CPU, 5);
    }

    static QByteArray entries(int count, const QByteArray& entry) {
        QByteArrayList all;
        for (int index = 0; index < count; ++index)
            all.push_back(QByteArray(entry).replace('%', QByteArray::number(index)));
        return all.join(',');
    }

    /// Exports over an old file, and verifies that it is whole afterwards.
    static void verifySaveFails(const Program& program, int status, const QString& cause,
                                const std::function<void()>& confine) {
        const Finished finished = program.run({"export", "viral-post", "--out", "old.json"}, confine);
        QCOMPARE(finished.status, status);
        QCOMPARE(program.read("old.json"), "{}");
        if (status == 1) {
            VERIFY_MENTIONS(finished.error, "old.json: cannot be written: " + cause);
            QCOMPARE(program.folder().entryList(QDir::Files | QDir::Hidden), QStringList{"old.json"});
        }
    }

private slots:
    void farPastALimitIsRefusedCheaply_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* name, const QByteArray& file, const QString& named) {
            QTest::newRow(name) << file << named;
        };
        for (const auto& [pointer, limit] : {std::pair{"/workload/reads_per_s", "1000000000"},
                                             {"/workload/keys", "1000000000"},
                                             {"/duration_s", "31622400"},
                                             {"/cluster/replicas", "16"},
                                             {"/client/max_attempts", "100"},
                                             {"/client/app_servers", "100000"},
                                             {"/cluster/shards", "4096"},
                                             {"/cluster/partitions", "4096"},
                                             {"/cluster/vnodes", "256"},
                                             {"/mitigations/salt/n", "65536"}})
            row(pointer, QByteArray::fromStdString(nlohmann::json{{pointer, 1e18}}.unflatten().dump()), limit);
        const auto hotKeys = [](const QByteArray& list) { return R"({"workload": {"hot_keys": [)" + list + "]}"; };
        row("a short time", R"({"mitigations": {"bucket": {"size_s": 1e-300}}})", "0.001");
        row("salted names", R"({"workload": {"keys": 1e9}, "mitigations": {"salt": {"n": 65536, "top_keys": 1000}}})",
            "at most 1000000");
        row("keys in a read", R"({"mitigations": {"bucket": {"size_s": 0.001, "read_window_s": 3e7}}})",
            "at most 1000000");
        row("implied partitions", R"({"cluster": {"kind": "dynamodb", "billing": "provisioned", "wcu": 1e9}})", "4096");
        row("hot keys", hotKeys(entries(400'000, R"({"key":"%"})")) + "}", "at most 1000");
        row("changes", R"({"changes": [)" + QByteArray("{},").repeated(2'600'000) + "{}]}", "at most 10000");
        row("a key", hotKeys(R"({"key": ")" + QByteArray(7'900'000, 'k') + R"("})") + "}", "2048 bytes");
        row("a field's name", R"({")" + QByteArray(7'900'000, 'k') + R"(": 1})", "unknown field");
        row("fields", "{" + entries(600'000, R"("%":0)") + "}", "unknown field");
        row("nesting", QByteArray(7'900'000, '['), "32 levels");
        row("the last of the most changes to the most keys",
            hotKeys(entries(1000, R"({"key":"%"})")) + R"(, "changes": [)" +
                entries(9999, R"({"at_s": %, "ramp_s": 9999, "set": {"/workload/reads_per_s": %}})") +
                R"(, {"at_s": 30000, "set": {"/mitigations/salt/n": 2000}}]})",
            "at most 1000000");
    }
    void farPastALimitIsRefusedCheaply() {
        QFETCH(QByteArray, file);
        QFETCH(QString, named);
        const Program program;
        program.write("past.json", file);
        const Finished finished = program.run({"run", "past.json"}, littleMemoryAndTime);
        QCOMPARE(finished.status, 2);
        QVERIFY2(finished.error.contains(named) && finished.error.size() < 500, qPrintable(finished.error.left(600)));
    }

    void anEndlessFileIsRefusedCheaply() {
        const Finished scenario = Program().run({"run", "/dev/zero"}, littleMemoryAndTime);
        QCOMPARE(scenario.status, 2);
        VERIFY_MENTIONS(scenario.error, "8 MB");
        QCOMPARE(Program().run({"import", "/dev/zero", "--out", "s.json"}, littleMemoryAndTime).status, 2);
    }

    /// Past a cap on its size a write fails part of the way, as on a full disk, or kills the process there.
    void aSaveCutShortLeavesTheOldFile() {
        for (const bool killed : {false, true})
            for (const rlim_t bytes : {0, 1, 4096}) {
                const Program program;
                program.write("old.json", "{}");
                verifySaveFails(program, killed ? -1 : 1, std::strerror(EFBIG), [=] {
                    std::signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
                    cap(RLIMIT_CORE, 0);
                    cap(RLIMIT_FSIZE, bytes);
                });
            }
    }

    /// The page is under the cap on a file's size, and its pictures are over it.
    void aReportCutShortLeavesTheOldOneAndItsPictures() {
        const Program program;
        program.write("old.json", R"({"workload": {"hot_keys": [{"key": "old", "writes_per_s": 6000}]}})");
        program.write("new.json", R"({"workload": {"hot_keys": [{"key": "new", "writes_per_s": 9000}]}})");
        QCOMPARE(program.run({"report", "old.json", "--out", "r.md"}).status, 0);
        const auto files = [&] {
            QMap<QString, QByteArray> all;
            for (const QString& name : program.folder().entryList(QDir::Files | QDir::Hidden))
                all[name] = program.read(name);
            return all;
        };
        const QMap<QString, QByteArray> before = files();
        const Finished cut = program.run({"report", "new.json", "--out", "r.md"}, [&] {
            std::signal(SIGXFSZ, SIG_IGN);
            cap(RLIMIT_FSIZE, 2 * before["r.md"].size());
        });
        VERIFY_MENTIONS(cut.error, QString(".png: cannot be written: ") + std::strerror(EFBIG));
        QVERIFY(files() == before);

        // The first picture can be written, and the second cannot.
        QVERIFY(program.folder().remove("r-after.png") && program.folder().mkdir("r-after.png"));
        const QMap<QString, QByteArray> left = files();
        QCOMPARE(program.run({"report", "new.json", "--out", "r.md"}).status, 1);
        QVERIFY(files() == left);
    }

    void aFolderThatCannotBeMadeSaysWhy() {
        const Program program;
        program.write("file", "");
        VERIFY_MENTIONS(program.run({"presets", "--out", "file/all"}).error, std::strerror(ENOTDIR));
    }

    void anUnwritableFolderLeavesTheOldFile() {
        const Program program;
        program.write("old.json", "{}");
        QFile folder(program.folder().path());
        QVERIFY(folder.setPermissions(QFile::ReadOwner | QFile::ExeOwner));
        // Root gives up its right to write anywhere. For anyone else the call fails, and is not needed.
        verifySaveFails(program, 1, std::strerror(EACCES), [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0); });
        QVERIFY(folder.setPermissions(folder.permissions() | QFile::WriteOwner));
    }
};

HOTLAB_SUITE(ConfinedTest);

} // namespace hotlab::test

#include "confined_test.moc"
