#pragma once

#include <QTest>
#include <memory>

namespace hotlab::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool addSuite(SuiteFactory factory);

} // namespace hotlab::test

/// Adds a Qt Test class to the program that its file is built into.
#define HOTLAB_SUITE(Suite)                                                                                            \
    const bool added##Suite = hotlab::test::addSuite([] { return std::unique_ptr<QObject>(new (Suite)); })

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double got = (actual);                                                                                   \
        const double wanted = (expected);                                                                              \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                                \
                 qPrintable(QStringLiteral("%1 is %2, not %3").arg(QStringLiteral(#actual)).arg(got).arg(wanted)));    \
    } while (false)

#define VERIFY_MENTIONS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
