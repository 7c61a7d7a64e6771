#include "core/filter/unit_filters.h"
#include "core/profile/counts/amounts.h"
#include "core/report/report.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"

#include <QTest>
#include <fmt/format.h>

using namespace pathlens;
using namespace pathlens::testing;

class AmountsTest : public QObject {
    Q_OBJECT

    /// One record for each of the values between bars.
    static std::shared_ptr<const Profile> columnOf(const QString& name, const QString& values,
                                                   bool findsMeanings = true)
    {
        QString document;
        for (const QString& value : values.split('|'))
            document += QString("<p><%1>%2</%1></p>").arg(name, value);
        Settings settings{.record = "/c/p", .key = "none", .type = "none"};
        settings.findsMeanings = findsMeanings;
        return profileOf("<c>" + document.toStdString() + "</c>", settings);
    }

    static const PathStats& statsOf(const Profile& profile)
    {
        return *profile.inventory.find(allTypes, profile.paths()[Paths::record].children.front());
    }

private Q_SLOTS:
    void areANumberAndItsUnit_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* values, const char* rows, const char* name = "x") {
            QTest::newRow(values) << name << rows;
        };
        row("75.00 USD|9.50 THB", "75|USD; 9.5|THB");
        row("$49.95|$1,299|-$5|R$ 3", "49.95|$; 1299|$; -5|$; 3|R$");
        row("$1,299|$49", "1299|$; 49|$");
        row("1.13 lb|2lbs.|.5 oz", "1.13|lb; 2|lbs; 0.5|oz");
        row("12 %|-3%|0", "12|%; -3|%; 0|NULL");
        row("1.299,00 €|5 €", "1299|€; 5|€");
        row("1.299 €|49,95 €", "1299|€; 49.95|€");
        row("1 299,50 zł|12\u00A0000\u202FKč", "1299.5|zł; 12000|Kč");
        row("EUR 12|CHF 1'200.50|Fr. 3", "12|EUR; 1200.5|CHF; 3|Fr");
        row("PHP 8.00|PHP 120", "8|PHP; 120|PHP");
        row("25 km/h|3 m2|80 g/m²|4 €/kg|21 °C", "25|km/h; 3|m2; 80|g/m²; 4|€/kg; 21|°C");
        row("500g|1kg|2 KG", "500|g; 1|kg; 2|KG");
        row("1|2|3|4 kg|5 kg|6 kg", "1|NULL; 2|NULL; 3|NULL; 4|kg; 5|kg; 6|kg");
        row("5 m|7m", "5|m; 7|m");
        row("750 Вт|2 кг", "750|Вт; 2|кг");
        row("12V|230V", "12|V; 230|V", "voltage");
        row("2700K", "2700|K", "colour_temperature");
    }

    void areANumberAndItsUnit()
    {
        QFETCH(const QString, name);
        QTEST(rowsOf(columnOf(name, QTest::currentDataTag()), QString("SELECT %1, %1_unit FROM v_all").arg(name)),
              "rows");
    }

    void othersStayText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("why");
        const auto row = [](const char* values, const char* why = "", const char* name = "x") {
            QTest::newRow(values) << name << why;
        };
        for (const char* values :
             {"12B|14B", "3XL|4XL", "5 Main|7 Main", "1st|2nd", "4K|8K", "1080p", "5 pm", "EUR-12", "007 kg",
              "10-12 kg", "2 x 5 kg", "38|40|3L", "5 kg|heavy|light", "12 ABC", "Rs.500"})
            row(values);
        for (const char* values : {"3L|4L", "12 A|14 A", "1980s|1990s", "3g|4g", "PHP 7.4|PHP 8", "AMD 3600", "USD123"})
            row(values, "the letters may belong to a code, and be no unit");
        for (const char* values :
             {"1,250 kg", "1,250 kg|12.5 kg", "1.299 €|15 €", "$12.990|$990", "$1,299|12,50 €", "1.250 kg|12,5 kg"})
            row(values, "a separator could mark decimals or thousands");
        row("1.5 kg|2,5 kg|3.75 kg", "amounts in different spellings");
        row("5K|10K", "", "distance");
        row("10mm|12mm", "", "sku");
        row("64GB|128GB", "", "model");
    }

    void othersStayText()
    {
        QFETCH(const QString, name);
        const auto profile = columnOf(name, QTest::currentDataTag());
        QCOMPARE(statsOf(*profile).columnType.type, DataType::Text);
        QTEST(QString::fromStdString(std::string(statsOf(*profile).whyText)), "why");
    }

    void theSettingSwitchesThemOff()
    {
        QCOMPARE(rowsOf(columnOf("x", "5 kg", false), "SELECT * FROM v_all"), "1|NULL|p|5 kg");
    }

    void valuesStayAsWrittenAndRangesGoByTheNumber()
    {
        const auto profile = columnOf("price", "75.00 USD|9.50 USD|120.00 USD");
        QCOMPARE(rowsOf(profile, "SELECT value, number, unit_of(value) FROM path_value WHERE number < 10"),
                 "9.50 USD|9.5|USD");
        QCOMPARE(rowsOf(profile, "SELECT data_type, min, max FROM inventory_all WHERE path = '/price'"),
                 "decimal|9.50 USD|120.00 USD");
        QCOMPARE(statsOf(*profile).whyType, "amounts of money");
    }

    void mixedUnitsHaveARangeEach()
    {
        const auto profile = columnOf("x", "900 g|1.5 kg|12 kg|3 kg");
        QCOMPARE(statsOf(*profile).whyType, "amounts in mixed units");
        QCOMPARE(rowsOf(profile, "SELECT min, max FROM inventory_all WHERE path = '/x'"), "NULL|NULL");
        QCOMPARE(describeUnitRanges(unitRanges(*profile, statsOf(*profile))), "1.5 kg to 12 kg (3), 900 g (1)");
    }

    void everyReportHasTheRangeOfEachUnit()
    {
        const auto profile = columnOf("x", "900 g|1.5 kg|12 kg|3 kg");
        for (const auto write : {writeTextReport, writeJsonReport, writeCsvReport, writeHtmlReport}) {
            std::string report;
            write(*profile, {.hasRareValues = true}, [&](std::string_view piece) { report += piece; });
            QVERIFY2(report.find("1.5 kg to 12 kg (3), 900 g (1)") != std::string::npos, report.c_str());
            QVERIFY(report.find("mixed units") != std::string::npos);
        }
    }

    void aCastKeepsTheUnitsApart()
    {
        Settings settings{.record = "/", .key = "none", .type = "none"};
        settings.casts = {{"/size", DataType::Decimal}};
        const auto profile = profileOf(R"({"size": "3L"} {"size": "5m"})", settings);
        QCOMPARE(rowsOf(profile, "SELECT size, size_unit FROM v_all"), "3|L; 5|m");
        QVERIFY(hasMixedUnits(statsOf(*profile)));
    }

    void eachUnitHasItsHistogramAndFilters()
    {
        const auto profile = columnOf("x", "2 g|1,5 kg|12 kg|2 kg|3 g");
        const PathStats& stats = statsOf(*profile);
        const ValueSummary summary = summarizeValues(*profile, stats, 10);
        QCOMPARE(summary.units.size(), 2U);
        QCOMPARE(summary.histogram.front().low, 1.5);
        QCOMPARE(summary.units[1].histogram.front().low, 2.0);
        const auto records = [&](const Filter& filter) { return rowsOf(profile, QString::fromStdString(filter.sql)); };
        QCOMPARE(records(inRangeOfUnit(*profile, stats, {1, 3}, "1 to 2", "kg")), "2; 4");
        QCOMPARE(records(havingUnit(*profile, stats, "g")), "1; 5");
    }

    void aUnitTakesNoPathsOwnName()
    {
        const auto profile = profileOf(R"([{"w": "5 kg", "w_unit": "net"}, {"w": "6 kg", "w_unit": "net"}])");
        QCOMPARE(rowsOf(profile, "SELECT w, w_unit, w_unit_2 FROM v_all LIMIT 1"), "5|net|kg");
    }

    void fewExceptionsMakeANearType()
    {
        const auto profile = columnOf("x", "1 kg|2 kg|3 kg|4 kg|unknown weight");
        const NearType near = statsOf(*profile).nearType.value_or(NearType());
        QVERIFY(near.type.hasUnit);
        QCOMPARE(near.exceptions, 1U);
        QCOMPARE(rowsOf(profile, "SELECT x FROM v_all LIMIT 1"), "1 kg");
    }
};

QTEST_GUILESS_MAIN(AmountsTest)
#include "amounts_test.moc"
