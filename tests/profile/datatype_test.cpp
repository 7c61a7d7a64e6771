#include "core/base/text.h"
#include "core/profile/values/data_type_evidence.h"

#include <QTest>

#include <random>

using namespace pathlens;

namespace {

/// A column given as "a|b|c". A value in double quotes is a JSON string, and one after `#` a JSON number.
class TypedColumn {
public:
    explicit TypedColumn(const QString& values)
    {
        for (const QString& value : values.split('|'))
            m_texts.push_back(value.toStdString());
        for (const std::string_view text : m_texts) {
            const bool isQuoted = text.starts_with('"');
            if (text.starts_with('#'))
                cells.push_back({{Kind::Number, text.substr(1)}, false});
            else
                cells.push_back({{Kind::Text, isQuoted ? text.substr(1, text.size() - 2) : text}, isQuoted});
        }
    }

    [[nodiscard]] DataTypeVerdict verdict() const
    {
        DataTypeEvidence evidence;
        for (const auto& [value, isQuoted] : cells)
            evidence.add(value, isQuoted, 1);
        return evidence.verdict();
    }

    [[nodiscard]] QString standardTexts() const
    {
        const ColumnType type = verdict().type;
        QStringList texts;
        std::string buffer;
        for (const auto& cell : cells)
            texts << toQString(standardText(cell.first, type, buffer).value_or("NULL"));
        return texts.join('|');
    }

    std::vector<std::pair<Value, bool>> cells;

private:
    std::vector<std::string> m_texts;
};

} // namespace

class DatatypeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void columnsGetTheNarrowestLosslessType_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("standard");
        const auto row = [](const char* values, const char* type, const char* standard = nullptr) {
            QTest::newRow(values) << values << type << (standard != nullptr ? standard : values);
        };
        row("true|false", "boolean");
        row("True|FALSE|true", "boolean", "true|false|true");
        row("0|1", "integer");
        row("70000001 | 70000002|  ", "integer", "70000001|70000002|NULL");
        row("9223372036854775807|-9223372036854775808", "integer");
        row("1|9223372036854775808", "decimal");
        row("1|18446744073709551617", "decimal");
        row("0.25|9007199254740995", "decimal");
        row("2.10|2.1|-.5", "decimal", "2.10|2.1|-0.5");
        row("1.250|2.500", "decimal");
        row("12,50|8,05|3", "decimal", "12.50|8.05|3");
        row("1,250|0,250", "decimal", "1.250|0.250");
        row("1.234,5|1.250", "decimal", "1234.5|1250");
        row("1,234.5|1,250", "decimal", "1234.5|1250");
        row("1,234,567|1,250|7", "integer", "1234567|1250|7");
        row("1.5e-3|2|0.30000000000000004", "double");
        row("#1e5", "double", "1e5");
        row("2021-02-03|2020-02-29", "date");
        row("\"2021-02-03\"", "date", "2021-02-03");
        row("3.2.2021|24.12.2021", "date", "2021-02-03|2021-12-24");
        row("02/03/2021|12/24/2021", "date", "2021-02-03|2021-12-24");
        row("01.01.2021|02.02.2021", "date", "2021-01-01|2021-02-02");
        row("2021/02/03", "date", "2021-02-03");
        row("Feb 03 2021|3 February 2021|May 4, 2021|04-MAR-2021", "date",
            "2021-02-03|2021-02-03|2021-05-04|2021-03-04");
        row("10:30|23:59:59.5", "time");
        row("2021-02-03 04:05:06|2021-02-04T07:08:09.250", "timestamp");
        row("24.12.2021 8:30", "timestamp", "2021-12-24T08:30:00");
        row("2022-06-01T10:00:00+09:00|2022-06-01T10:00:00Z", "timestamptz");
        for (const char* text : {"00AA11BB22CC33DD44EE55FF66778899", " a |7", "2021-02-30", "0000-00-00", "24:00:00",
                                 "1.2.3", "2021.1.3", "5.", "-", "NaN|1.5", "1e", "1,23,4", "  "})
            row(text, "text");
    }

    void columnsGetTheNarrowestLosslessType()
    {
        QFETCH(QString, values);
        const TypedColumn column(values);
        QTEST(toQString(dataTypeName(column.verdict().type.type)), "type");
        QTEST(column.standardTexts(), "standard");
    }

    void lookalikesStayTextWithTheReason_data()
    {
        QTest::addColumn<QString>("reason");
        QTest::newRow("00420|01067|10115") << "leading zeros";
        QTest::newRow("000") << "leading zeros";
        QTest::newRow("+49|33") << "a leading plus sign";
        QTest::newRow("\"4711\"|#815") << "quoted in the JSON";
        QTest::newRow("\"true\"") << "quoted in the JSON";
        QTest::newRow("12E4|3301") << "these may be hex codes";
        QTest::newRow("1,250|2,500|3") << "a separator could mark decimals or thousands";
        QTest::newRow("1,250|12.5") << "a separator could mark decimals or thousands";
        QTest::newRow("1.250|12,5") << "a separator could mark decimals or thousands";
        QTest::newRow("192.168.100.200") << "digits in groups may be codes";
        QTest::newRow("1,5|1.5") << "numbers in different spellings";
        QTest::newRow("1.5e3|9007199254740993") << "more digits than a double holds";
        QTest::newRow("#1e999") << "more digits than a double holds";
        QTest::newRow("02/03/2021|04/05/2021") << "day and month could be either way round";
        QTest::newRow("2021-02-03|24.12.2021") << "dates in different spellings";
        QTest::newRow("2022-06-01T10:00:00+09:00|2022-06-01T10:00:00") << "times with and without an offset";
        QTest::newRow("2022-06-01|2022-06-01T10:00:00") << "dates with and without a time";
    }

    void lookalikesStayTextWithTheReason()
    {
        const DataTypeVerdict verdict = TypedColumn(QTest::currentDataTag()).verdict();
        QCOMPARE(verdict.type.type, DataType::Text);
        QTEST(toQString(verdict.whyText), "reason");
    }

    void rangesFollowTheOrderOfTheType_data()
    {
        QTest::addColumn<QString>("range");
        QTest::newRow("9|10|-2|-11") << "-11 10";
        QTest::newRow("9|10|b") << "10 b";
        QTest::newRow("100000000000000000000000000000002|100000000000000000000000000000003|"
                      "100000000000000000000000000000001")
            << "100000000000000000000000000000001 100000000000000000000000000000003";
        QTest::newRow("-0.100000000000000000001|-0.1|-0.100000000000000000002") << "-0.100000000000000000002 -0.1";
        QTest::newRow("999,5|1.250|1.000,25") << "999,5 1.250";
        QTest::newRow("5e-1|0.4|1.0E1") << "0.4 1.0E1";
        QTest::newRow("24.01.2021|01.02.2021|02.01.2021") << "02.01.2021 01.02.2021";
        QTest::newRow("2022-06-01T10:00:00+09:00|2022-06-01T05:00:00Z")
            << "2022-06-01T10:00:00+09:00 2022-06-01T05:00:00Z";
        QTest::newRow("TRUE|false") << "false TRUE";
    }

    void rangesFollowTheOrderOfTheType()
    {
        const TypedColumn column(QTest::currentDataTag());
        const DataTypeVerdict verdict = column.verdict();
        QTEST(toQString(verdict.min) + ' ' + toQString(verdict.max), "range");
    }

    void sizesCoverEveryValue()
    {
        QCOMPARE(TypedColumn("-1234.5|0.125 |7").verdict().type,
                 (ColumnType{DataType::Decimal, Spelling::Standard, 4, 3, 7}));
        QCOMPARE(TypedColumn("1.250|1,5|1.000,5").verdict().type,
                 (ColumnType{DataType::Decimal, Spelling::DecimalComma, 4, 1, 7}));
        QCOMPARE(DataTypeEvidence().verdict().type, ColumnType{DataType::Text});
    }

    void aNearTypeCountsValuesAndNotTexts()
    {
        DataTypeEvidence evidence;
        evidence.add({Kind::Text, "12"}, false, 97);
        evidence.add({Kind::Text, "n/a"}, false, 3);
        QVERIFY(evidence.verdict().nearType);
        QCOMPARE(evidence.verdict().nearType->type.type, DataType::Integer);
        QCOMPARE(evidence.verdict().nearType->exceptions, 3U);
        evidence.add({Kind::Text, "many"}, false, 50);
        QVERIFY(!evidence.verdict().nearType);
        QVERIFY(!TypedColumn("10115|20095|80331|50667|01067").verdict().nearType);
    }

    void valuesHaveNumbersAndMagnitudes()
    {
        QCOMPARE(numberOf({Kind::Text, "12,50"}, {DataType::Decimal, Spelling::DecimalComma}), 12.5);
        QCOMPARE(numberOf({Kind::Text, " -3"}, {DataType::Text}), -3.0);
        for (const char* text : {"12,50", "007", "12E4", "1.0e999", "x"})
            QVERIFY2(!numberOf({Kind::Text, text}, {DataType::Text}), text);
        QCOMPARE(magnitudeOf({Kind::Text, "1970-01-02T01:00:00.5+01:00"}, {DataType::TimestampTz}), 86400.5);
        QCOMPARE(magnitudeOf({Kind::Text, "00:01"}, {DataType::Time}), 60.0);
        std::string buffer;
        QCOMPARE(standardText({Kind::Empty, ""}, {DataType::Text}, buffer), "");
        QVERIFY(!standardText({Kind::Empty, ""}, {DataType::Integer}, buffer));
        QVERIFY(!standardText({Kind::Null, ""}, {DataType::Text}, buffer));
    }

    /// Whatever is mixed, the verdict agrees with `fitsType` on each value, and with a verdict reached by merging.
    void verdictsAgreeWithEachValue()
    {
        const QStringList pool = QString("7|-0|9300000000000000001|1.5|1.250|1,250|12,5|1.234,5|1.234.567|1,234,567|"
                                         "1,234.5|.5|1e5|1.5e-3|1e999|007|+1|\"7\"|true|True|x| |10:30|2021-02-03|"
                                         "2021-02-03 10:30|3.2.2021|13.2.2021|2.13.2021|1.1.2021|Feb 3 2021")
                                     .split('|');
        std::mt19937 random(1);
        int nearTypes = 0;
        for (int round = 0; round < 5000; ++round) {
            const auto pick = [&] { return pool[static_cast<qsizetype>(random() % pool.size())]; };
            const QString values = (pick() + '|').repeated(10) + (pick() + '|').repeated(10) + pick() + '|' + pick();
            const TypedColumn column(values);
            const DataTypeVerdict verdict = column.verdict();
            DataTypeEvidence merged;
            std::uint32_t exceptions = 0;
            for (auto cell = column.cells.rbegin(); cell != column.cells.rend(); ++cell) {
                QVERIFY2(fitsType(cell->first, cell->second, verdict.type), qPrintable(values));
                exceptions += verdict.nearType && !fitsType(cell->first, cell->second, verdict.nearType->type) ? 1 : 0;
                DataTypeEvidence single;
                single.add(cell->first, cell->second, 1);
                merged.merge(single);
            }
            nearTypes += verdict.nearType ? 1 : 0;
            QVERIFY2(exceptions == verdict.nearType.value_or(NearType()).exceptions, qPrintable(values));
            const DataTypeVerdict other = merged.verdict();
            QVERIFY2(other.type == verdict.type && other.min == verdict.min && other.max == verdict.max,
                     qPrintable(values));
        }
        QVERIFY(nearTypes > 500);
    }
};

QTEST_GUILESS_MAIN(DatatypeTest)
#include "datatype_test.moc"
