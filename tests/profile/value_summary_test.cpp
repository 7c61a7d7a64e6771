#include "core/base/text.h"
#include "core/summary/value_summary.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::shared_ptr<const Profile> profileOfColumn(const QString& values)
{
    const QString document = "<c><r><v>" + values.split(u' ').join("</v></r><r><v>") + "</v></r></c>";
    return profileOf(document.toStdString(), {.record = "/c/r", .type = "none"});
}

} // namespace

class ValueSummaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void putsEveryValueInItsBin_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("filledBins");
        QTest::newRow("small integers") << "3 5 5"
                                        << "3:1 5:2";
        QTest::newRow("negative") << "-100 -1 0 99"
                                  << "-100:1 -5:1 0:1 95:1";
        QTest::newRow("tenths on the bounds") << "0.1 0.3 0.6 0.7"
                                              << "0.1:1 0.3:1 0.6:1 0.7:1";
        QTest::newRow("days") << "1970-01-02 1970-01-04"
                              << "86400:1 259200:1";
        QTest::newRow("years") << "1970-01-01 1970-12-31 1971-01-01 2000-06-01"
                               << "0:2 3.1536e+07:1 9.46685e+08:1";
        QTest::newRow("huge") << "-1e300 1e300"
                              << "-1e+300:1 1e+300:1";
        QTest::newRow("one value") << "7 7"
                                   << "";
        QTest::newRow("booleans") << "true false"
                                  << "";
    }

    void putsEveryValueInItsBin()
    {
        QFETCH(QString, values);
        const auto profile = profileOfColumn(values);
        QStringList bins;
        for (const Bin& bin : summarizeValues(*profile, statsOf(*profile, "/v"), 10).histogram) {
            if (bin.count != 0)
                bins << QString("%1:%2").arg(bin.low).arg(bin.count);
        }
        QTEST(bins.join(u' '), "filledBins");
    }

    void cutsListsButNotCounts()
    {
        const auto profile = profileOfColumn("é é B 7x");
        const ValueSummary summary = summarizeValues(*profile, statsOf(*profile, "/v"), 1);
        QCOMPARE(summary.commonest.size(), 1);
        QCOMPARE(summary.patterns.size(), 1);
        QCOMPARE(summary.distinct, 3);
        QCOMPARE(summary.total, 4);
        QCOMPARE(summary.lengths.at(0).characters, 1);
        QCOMPARE(summary.lengths.at(0).count, 3);
    }

    void findsTheShapeOfText() { QCOMPARE(toQString(patternOf("AB-12 Größe")), "AA-99 Aa"); }
};

QTEST_GUILESS_MAIN(ValueSummaryTest)
#include "value_summary_test.moc"
