#include "core/base/text.h"
#include "core/filter/filter_values.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/path_index.h"
#include "core/project/statistics.h"
#include "core/summary/value_summary.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// A column is given as `name: a|b|c`, with its values as JSON writes them, but in single quotes.
class MeaningsTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Profile> columnOf(const QString& column, Settings settings = {})
    {
        QString document;
        for (QString value : column.section(": ", 1).split('|'))
            document += QString("{\"%1\": %2}\n").arg(column.section(": ", 0, 0), value.replace('\'', '"'));
        settings.record = "/";
        settings.key = settings.type = "none";
        return profileOf(document.toStdString(), settings);
    }

    static const PathStats& statsOf(const Profile& profile)
    {
        return *profile.inventory.find(allTypes, profile.paths()[Paths::record].children.front());
    }

    /// The data type, and the values as the views hold them.
    static QString readingOf(const Profile& profile)
    {
        const PathStats& stats = statsOf(profile);
        QStringList cells;
        std::string buffer;
        for (const NodeId node : profile.pathIndex->nodes(stats.path)) {
            cells << toQString(
                standardText(profile.pathIndex->value(stats.path, node), stats.columnType, buffer).value_or("NULL"));
        }
        return toQString(dataTypeName(stats.columnType.type)) + ' ' + cells.join('|');
    }

    static QString asWritten(const QString& column) { return column.section(": ", 1).remove('\''); }

    static QString castReading(const QString& column, DataType type)
    {
        try {
            return readingOf(*columnOf(column, {.casts = {{'/' + column.section(':', 0, 0).toStdString(), type}}}));
        } catch (const Error& error) {
            return toQString(error.cause);
        }
    }

private Q_SLOTS:
    void valuesAreTyped_data()
    {
        QTest::addColumn<QString>("reading");
        const auto row = [](const char* column, const char* reading) { QTest::newRow(column) << reading; };
        row("price: '48.00'|'9.50'", "decimal 48.00|9.50");
        row("x: '7'|12|'300'", "integer 7|12|300");
        row("stock: '10000'|'25000'", "integer 10000|25000");
        row("x: 'true'|'False'", "boolean true|false");
        row("x: 'yes'|'No'|'YES'", "boolean true|false|true");
        row("x: 'Y'|'N'", "boolean true|false");
        row("x: 'ja'|'nein'", "boolean true|false");
        row("x: 'no'|'no'", "boolean false|false");
        row("is_new: 'N'", "boolean false");
        row("x: 'Wed, 16 Jan 2019 13:01:52 +0000'|'6 Feb 2019 8:01 EST'|'Thu, 07 Mar 2019 00:00:00 GMT'",
            "timestamptz 2019-01-16T13:01:52+00:00|2019-02-06T08:01:00-05:00|2019-03-07T00:00:00Z");
        row("x: 'Wed Jan 16 13:01:52 +0100 2019'|'Wed Jan 16 2019 13:01:52 GMT+0100 (Central European Time)'",
            "timestamptz 2019-01-16T13:01:52+01:00|2019-01-16T13:01:52+01:00");
        row("x: 'Sun Jan  6 13:01:52 2019'|'January 16, 2019 at 12:05 AM'",
            "timestamp 2019-01-06T13:01:52|2019-01-16T00:05:00");
        row("x: '10/Oct/2000:13:55:36 -0700'", "timestamptz 2000-10-10T13:55:36-07:00");
        row("x: 'Monday, March 4th, 2019'|'4. März 2019'|'1er août 2019'|'16 de enero de 2019'|'Mar 5 2019'",
            "date 2019-03-04|2019-03-04|2019-08-01|2019-01-16|2019-03-05");
        row("x: '2014-09-13 10:27:54 +0100'|'2014-09-13T10:27:54Z'|'2014-09-13 10:27:54.5 UTC'",
            "timestamptz 2014-09-13T10:27:54+01:00|2014-09-13T10:27:54Z|2014-09-13T10:27:54.5Z");
        row("x: '2014-09-13 10:27:54,120'|'2019:01:16 13:01:52'",
            "timestamp 2014-09-13T10:27:54.120|2019-01-16T13:01:52");
        row("x: '2015-03-26'|'2015-03-27-04:00'|'2015-03-28Z'", "date 2015-03-26|2015-03-27|2015-03-28");
        row("x: '1/16/2019 1:01:52 PM'|'2/3/2019 12:00:00 PM'", "timestamp 2019-01-16T13:01:52|2019-02-03T12:00:00");
        row("x: '16.01.2019 13:01 CET'", "timestamptz 2019-01-16T13:01:00+01:00");
        row("x: '/Date(1709280000000)/'|'/Date(1709280000123+0100)/'|'/Date(-1)/'",
            "timestamptz 2024-03-01T08:00:00.000Z|2024-03-01T08:00:00.123Z|1969-12-31T23:59:59.999Z");
        row("x: '20190601T120000Z'|'20080715003000 -0600'",
            "timestamptz 2019-06-01T12:00:00Z|2008-07-15T00:30:00-06:00");
        row("PublicationDate: 20190601|'19991231'", "date 2019-06-01|1999-12-31");
        row("valid_to: 20190601|99991231", "date 2019-06-01|9999-12-31");
        row("changed: 20190601123005", "timestamp 2019-06-01T12:30:05");
        row("time: 1372701600000", "timestamptz 2013-07-01T18:00:00.000Z");
        row("createdAt: 1372701600|1372701601.25", "timestamptz 2013-07-01T18:00:00Z|2013-07-01T18:00:01.25Z");
    }

    void valuesAreTyped()
    {
        const QString column = QTest::currentDataTag();
        const auto profile = columnOf(column);
        QTEST(readingOf(*profile), "reading");
        QVERIFY(!statsOf(*profile).whyType.empty());
        QCOMPARE(rowsOf(profile, "SELECT group_concat(value, '|') FROM path_value"), asWritten(column));
        QVERIFY(statsOf(*columnOf(column, {.findsMeanings = false})).dataType != statsOf(*profile).dataType);
    }

    void othersStayText_data()
    {
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* column, const char* reason) { QTest::newRow(column) << reason; };
        for (const char* column : {"EAN: 4006381333931", "gtin13: 4006381333932", "isbn_13: 9783161484100"})
            row(column, "the name says EAN");
        row("x: 4006381333931|9783161484100|96385074|5901234123457", "check digits");
        for (const char* column : {"sku: 17", "articleNumber: 4711", "Artikelnummer: 4711", "part_no: 12.10"})
            row(column, "article number");
        for (const char* column : {"zip: 10115", "postalCode: 75001", "PLZ: 80331", "zipcode: 90210"})
            row(column, "postal code");
        for (const char* column : {"phone: 5551234567", "Telefonnummer: 301234567", "daytime_phone: 2025550123"})
            row(column, "phone number");
        for (const char* column : {"version: 1.10|1.2|2", "release: '1.10'|'1.1'", "revision: 2.10|2.9"})
            row(column, "version");
        row("id: '17'|'230'", "named like one");
        row("x: '10115'|'80331'", "all of one length");
        row("x: '1050118621198921728'|'20'", "too long");
        row("x: '007'|'12'", "leading zeros");
        for (const char* column : {"language: 'no'", "x: 'NO'", "x: 'ja'|'no'"})
            row(column, "country or language");
        row("x: 'N'", "one letter");
        row("x: '2/3/2019 1:00 PM'", "either way round");
        row("x: 'Wed, 16 Jan 2019'|'Wed, 16 Jan 2019 13:01 GMT'", "with and without a time");
        row("x: '2014-09-13 10:27:54 +0100'|'2014-09-13 10:27:54'", "with and without an offset");
    }

    void othersStayText()
    {
        QFETCH(const QString, reason);
        const auto profile = columnOf(QTest::currentDataTag());
        QCOMPARE(readingOf(*profile), "text " + asWritten(QTest::currentDataTag()));
        QVERIFY2(toQString(statsOf(*profile).whyText).contains(reason), std::string(statsOf(*profile).whyText).c_str());
    }

    void lookalikesKeepTheirPlainType_data()
    {
        QTest::addColumn<QString>("type");
        for (const char* column : {"id: 20190601", "id: 70000001|70000002|70000003|70000004", "x: 1372701600000",
                                   "time: 1200", "sku_count: 12", "date: 20191301", "elapsed_time: 1372701600",
                                   "created: 0|1372701600", "version: 3", "revenue_to_date: 1709280000", "sku_id: 4711",
                                   "created_by: 1372701600", "mobile: 0|1", "x: 4006381333931"})
            QTest::newRow(column) << "integer";
        for (const char* column : {"x: 'no'|'se'|'dk'", "x: 'N'|'S'", "x: 'Fri, 30 Feb 2019 13:01:52 GMT'",
                                   "x: '16 Jan 2019 13:01 XYZ'", "x: 'Room 16 Jan 2019'", "x: '13.01.2024 10:00-12:00'",
                                   "x: '1/16/2019 13:01 PM'", "x: '/Date()/'", "x: '/Date(999999999999999)/'"})
            QTest::newRow(column) << "text";
    }

    void lookalikesKeepTheirPlainType()
    {
        QTEST(toQString(dataTypeName(statsOf(*columnOf(QTest::currentDataTag())).dataType.type)), "type");
    }

    void aPairGoesByItsName()
    {
        const auto profile =
            profileOf(R"(<c><p><f n="EAN"><value>4006381333931</value></f><f n="Size"><value>56</value></f>
                                          <zips><zip><value>10115</value></zip></zips></p></c>)",
                      {.record = "/c/p", .pairs = {{"/f", "@n"}}});
        QCOMPARE(rowsOf(profile, "SELECT data_type FROM inventory WHERE path LIKE '%/value' ORDER BY path"),
                 "text; integer; text");
    }

    void codesAreTextInEveryRecordType()
    {
        const auto profile = profileOf(R"({"t": "a", "x": 4006381333931} {"t": "a", "x": 9783161484100}
                                          {"t": "b", "x": 96385074} {"t": "b", "x": 5901234123457})",
                                       {.record = "/", .key = "none", .type = "/t"});
        QCOMPARE(rowsOf(profile, "SELECT DISTINCT typeof(x) FROM v_b"), "text");
    }

    void statisticsAndFiltersUseTheTypedValue()
    {
        const auto prices = columnOf("price: '9.50'|'48.00'|'100.00'");
        QCOMPARE(statsOf(*prices).max, "100.00");
        const auto profile =
            columnOf("x: 'Wed, 16 Jan 2019 13:01 GMT'|'Fri, 01 Feb 2019 09:00 GMT'|'1 Feb 2019 9:00 CET'");
        const PathStats& stats = statsOf(*profile);
        QCOMPARE(stats.min, "Wed, 16 Jan 2019 13:01 GMT");
        QCOMPARE(stats.max, "Fri, 01 Feb 2019 09:00 GMT");
        const std::vector<Bin> bins = summarizeValues(*profile, stats, 10).histogram;
        QCOMPARE(bins.back().count, 2U);
        QCOMPARE(rowsOf(profile, toQString(inRange(*profile, stats, bins.back(), "").sql)), "2; 3");
    }

    void onlyWhatIsNoNumberBreaksQuotedNumbers()
    {
        const auto profile = columnOf("x: '1'|'2'|'3'|'4'|'many'");
        QCOMPARE(summarizeValues(*profile, statsOf(*profile), 10).exceptions.size(), 1U);
        QCOMPARE(rowsOf(profile, toQString(breakingNearType(*profile, statsOf(*profile)).sql)), "5");
        QCOMPARE(rowsOf(profile, "SELECT count(*) FROM finding WHERE message LIKE '%integer except for 1 value%'"),
                 "1");
    }

    void deliveriesAddUpToWhatTheyAreTogether_data()
    {
        QTest::addColumn<QString>("later");
        const auto row = [](const char* first, const char* later) { QTest::newRow(first) << later; };
        row("x: 'Y'", "'N'");
        row("x: 'ja'", "'no'");
        row("price: '1.5'", "20");
        row("zip: 10115", "80331");
        row("time: 1372701600", "1472701600");
        row("time: 1372701600|1000", "1472701600");
        row("date: 20190601", "20191301");
        row("x: '2015-03-26'", "'2015-03-27-04:00'");
        row("x: '2/3/2019 1:00 PM'", "'2/13/2019 1:00 PM'");
        row("x: 'Wed, 16 Jan 2019 13:01 GMT'", "'16 Jan 2019 13:01'");
    }

    void deliveriesAddUpToWhatTheyAreTogether()
    {
        QFETCH(const QString, later);
        const QString first = QTest::currentDataTag();
        Statistics statistics = statisticsOf(*buildModel(columnOf(first)));
        QVERIFY(addDelivery(statistics, *buildModel(columnOf(first.section(": ", 0, 0) + ": " + later))));
        const PathId path = statistics.paths[Paths::record].children.front();
        QCOMPARE(statistics.paths[path].all.dataType, statsOf(*columnOf(first + '|' + later)).dataType);
    }

    void aCastReadsEverySpelling()
    {
        QCOMPARE(castReading("x: 20190601", DataType::Date), "date 2019-06-01");
        QCOMPARE(castReading("x: 0|86400", DataType::TimestampTz),
                 "timestamptz 1970-01-01T00:00:00Z|1970-01-02T00:00:00Z");
        QCOMPARE(castReading("x: 1372701600000", DataType::Timestamp), "timestamp 2013-07-01T18:00:00.000");
        QCOMPARE(castReading("x: 'N'", DataType::Boolean), "boolean false");
        QCOMPARE(castReading("x: '02.03.2021'", DataType::Date), "date 2021-03-02");
        QCOMPARE(castReading("zip: '10115'", DataType::Integer), "integer 10115");
        QCOMPARE(castReading("model: '12V'", DataType::Decimal), "decimal 12");
        QCOMPARE(castReading("time: 1372701600", DataType::Integer), "integer 1372701600");
        QCOMPARE(castReading("x: 'yes'", DataType::Text), "text yes");
    }

    void aCastThatLosesAValueIsRefused()
    {
        QCOMPARE(castReading("x: 1|'007'|'b'", DataType::Integer),
                 "/x cannot be integer, since '007', 'b' would be lost");
        QCOMPARE(castReading("x: 20190601|20191301", DataType::Date),
                 "/x cannot be date, since '20191301' would be lost");
        QCOMPARE(castReading("x: '02/03/2021'", DataType::Date),
                 "/x cannot be date, since day and month could be either way round, as in '02/03/2021'");
    }

    void aFilterChangesNoReading_data()
    {
        QTest::addColumn<QString>("reading");
        const auto row = [](const char* column, const char* reading) { QTest::newRow(column) << reading; };
        row("x: '1.200'|'1.300,5'", "decimal 1200");
        row("x: '1.250 kg'|'1.300,5 kg'", "decimal 1250");
        row("x: '01/02/2024'|'13/02/2024'", "date 2024-02-01");
        row("x: 'Y'|'N'", "boolean 1");
        row("x: '12000'|'7'", "integer 12000");
        row("x: 4006381333931|9783161484100|96385074|5901234123457", "text 4006381333931");
        row("x: '7'|'many'", "integer 7");
    }

    void aFilterChangesNoReading()
    {
        const auto profile = columnOf(QTest::currentDataTag());
        const auto kept = keepRecords(*profile, profile->records().first(1));
        for (const auto& each : {kept, groupBy(*kept, "/x")}) {
            QTEST(toQString(dataTypeName(statsOf(*each).columnType.type)) + ' ' + rowsOf(each, "SELECT x FROM v_all"),
                  "reading");
        }
    }

    void aCastOutlastsAFilter()
    {
        const auto profile = columnOf("x: '02/03/2021'|'24/03/2021'", {.casts = {{"x", DataType::Date}}});
        const auto kept = keepRecords(*profile, profile->records().first(1));
        QCOMPARE(rowsOf(kept, "SELECT x FROM v_all"), "2021-03-02");
        QCOMPARE(statsOf(*kept).max, "02/03/2021");
    }
};

QTEST_GUILESS_MAIN(MeaningsTest)
#include "meanings_test.moc"
