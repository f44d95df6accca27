#include "tests/support/suites.h"

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using TestApplication = QApplication;
#else
#include <QCoreApplication>
using TestApplication = QCoreApplication;
#endif

namespace hotlab::test {
namespace {

std::vector<SuiteFactory>& suites() {
    static std::vector<SuiteFactory> all;
    return all;
}

} // namespace

bool addSuite(SuiteFactory factory) {
    suites().push_back(factory);
    return true;
}

} // namespace hotlab::test

int main(int argc, char** argv) {
    const TestApplication application(argc, argv);
    QStringList arguments = TestApplication::arguments();
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto factory : hotlab::test::suites()) {
        const std::unique_ptr<QObject> suite = factory();
        if (only.isEmpty() || QString(suite->metaObject()->className()).endsWith(only)) {
            failed += QTest::qExec(suite.get(), arguments);
            ++ran;
        }
    }
    return failed == 0 && ran > 0 ? 0 : 1;
}
