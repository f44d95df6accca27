#include "model/base/quantity.h"
#include "tests/support/suites.h"

namespace hotlab::test {

class QuantityTest : public QObject {
    Q_OBJECT
private slots:
    void readsWhatPeopleType() {
        QCOMPARE(parseQuantity("2.5k", Unit::PerSecond), 2500);
        QCOMPARE(parseQuantity("10,000 /s", Unit::PerSecond), 10000);
        QCOMPARE(parseQuantity("500 ms", Unit::Seconds), 0.5);
        QCOMPARE(parseQuantity("1 d", Unit::Seconds), 86400);
        QCOMPARE(parseQuantity("5 minutes", Unit::Seconds), 300);
        QCOMPARE(parseQuantity("2s", Unit::Milliseconds), 2000);
        QCOMPARE(parseQuantity("20 KB", Unit::Bytes), 20480);
        QCOMPARE(parseQuantity("7%", Unit::Share), 0.07);
    }

    void refusesWhatIsUnclear() {
        for (const char* text : {"", "2,5", "0,500", "1,0000", "nan", "inf", "1e999", "5 ms", "k", "1..2"})
            QVERIFY2(!parseQuantity(text, Unit::PerSecond), text);
    }

    void readsBackWhatItWrites() {
        for (const Unit unit : {Unit::None, Unit::PerSecond, Unit::Seconds, Unit::Milliseconds, Unit::Bytes,
                                Unit::Megabytes, Unit::Share, Unit::Dollars})
            for (const double value : {0.0, 0.001, 0.25, 1.0, 61.0, 90.0, 1234.5, 20480.0, 86400.0, 1e9})
                QCOMPARE(parseQuantity(formatQuantity(value, unit), unit), value);
    }

    void roundsFiguresForSentences() {
        QCOMPARE(formatCount(1400.2), "1,400");
        QCOMPARE(formatCount(52040), "52k");
        QCOMPARE(formatPercent(0.0341), "3.4%");
        QCOMPARE(formatPercent(1.8), "180%");
        QCOMPARE(formatDuration(0.00451), "4.5 ms");
        QCOMPARE(formatDuration(0.9999), "1 s");
    }
};

HOTLAB_SUITE(QuantityTest);

} // namespace hotlab::test

#include "quantity_test.moc"
