#include "tests/real/server.h"
#include "tests/support/suites.h"

namespace hotlab::test {

/// A shell stands in for the servers of `./lab real`, and prints what they do.
class ServerStartTest : public QObject {
    Q_OBJECT

    static constexpr const char* portIsTaken = "echo 'bind: Address already in use'; exit 1";

private slots:
    void aServerThatLosesItsPortIsGivenAnother() {
        int attempts = 0;
        real::Scratch().start(
            "sh",
            [&] {
                return QStringList{"-c", ++attempts < 3 ? portIsTaken : "echo Ready; exec sleep 60"};
            },
            "Ready");
        QCOMPARE(attempts, 3);
    }

    void onlyATakenPortIsRetriedAndNotForEver() {
        for (const auto& [script, wanted] :
             {std::pair{"echo 'Bad directive'; exit 1", 1}, std::pair{portIsTaken, 10}}) {
            int attempts = 0;
            const auto arguments = [&attempts, text = script] {
                ++attempts;
                return QStringList{"-c", text};
            };
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, real::Scratch().start("sh", arguments, "Ready"));
            QCOMPARE(attempts, wanted);
        }
    }
};

HOTLAB_SUITE(ServerStartTest);

} // namespace hotlab::test

#include "server_start_test.moc"
