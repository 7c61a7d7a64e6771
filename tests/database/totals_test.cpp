#include "core/database/apply_filters.h"
#include "core/database/column_filter.h"
#include "core/database/exact_sum.h"
#include "core/database/readable_view.h"
#include "core/database/totals.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>

#include <numeric>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::uint32_t columnNamed(const View& view, std::string_view name)
{
    const auto found = std::ranges::find(view.columns, name, &Column::name);
    if (found == view.columns.end())
        throw std::runtime_error("no column is named " + std::string(name));
    return static_cast<std::uint32_t>(found - view.columns.begin());
}

/// A line for each group: its units, rows, count, sum, mean and median.
QString totalsOf(const std::string& document, std::string_view name)
{
    const auto model = buildModel(profileOf(document));
    const View& view = *model->find("v_all");
    const std::uint32_t column = columnNamed(view, name);
    Grouping grouping;
    for (const TotalKind kind : totalKinds)
        grouping.totals.push_back({column, kind, unitColumnsOf(*model->profile, view, column)});
    const Totals totals = totalRows(*viewGrid(model, view), grouping, "Rows");
    GridIndexes columns(totals.grid->columns.size());
    std::iota(columns.begin(), columns.end(), 0);
    const QString text =
        QString::fromStdString(clipboardText(*totals.grid, orderRows(*totals.grid, {}), columns, false));
    return text.trimmed().replace(u'\t', u' ') +
           (totals.leftOut == 0 ? "" : QString(" without %1").arg(totals.leftOut));
}

} // namespace

class TotalsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sumsAndDividesExactly_data()
    {
        QTest::addColumn<QString>("numbers");
        QTest::addColumn<uint>("divisor");
        QTest::addColumn<QString>("expected");
        QTest::newRow("tenths") << "0.1 0.2" << 1U << "0.3";
        QTest::newRow("to zero") << "-1.5 1.5" << 1U << "0";
        QTest::newRow("negative") << "0.05 -100" << 1U << "-99.95";
        QTest::newRow("whole tens") << "99 1" << 1U << "100";
        QTest::newRow("past 64 bits") << "9223372036854775807 9223372036854775807" << 1U << "18446744073709551614";
        QTest::newRow("exponents") << "1e+20 1.5e-07 -1E20" << 1U << "0.00000015";
        QTest::newRow("thirds") << "2" << 3U << "0.67";
        QTest::newRow("a half goes away from zero") << "-1" << 8U << "-0.13";
        QTest::newRow("rounding carries") << "9999" << 1000U << "10";
        QTest::newRow("no negative zero") << "-1" << 1000U << "0";
    }

    void sumsAndDividesExactly()
    {
        QFETCH(QString, numbers);
        QFETCH(uint, divisor);
        ExactSum sum;
        for (const QString& number : numbers.split(u' ')) {
            const std::string text = number.toStdString();
            sum.add(readNumber(text).value_or(NumberText()));
        }
        QTEST(QString::fromStdString(sum.dividedBy(divisor, sum.decimals() + 2)), "expected");
    }

    void totals_data()
    {
        QTest::addColumn<QString>("document");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("expected");
        QTest::newRow("blanks") << R"([{"n": 0.1}, {"n": null}, {"n": 0.2}, {"n": 10}, {"n": 9}])"
                                << "n"
                                << "5 4 19.3 4.825 4.6";
        QTest::newRow("long") << R"([{"n": 10.1234567890123456}, {"n": 9.1234567890123457}, {"n": 100}])"
                              << "n"
                              << "3 3 119.2469135780246913 39.7489711926748971 10.1234567890123456";
        QTest::newRow("amounts") << R"([{"w": "1 kg"}, {"w": "500 g"}, {"w": "2 kg"}, {"w": "4 kg"}])"
                                 << "w"
                                 << "g 1 1 500 500 500\nkg 3 3 7 2.33 2";
        QTest::newRow("a unit as attribute")
            << "<r><p><price currency='USD'>1</price></p><p><price currency='EUR'>2</price></p></r>"
            << "price"
            << "EUR 1 1 2 2 2\nUSD 1 1 1 1 1";
        const QString siblings = R"([{"price": 1, "weight": 3, "stock": 5, "currency": "USD", "weight_unit": "g"},
                                     {"price": 2, "weight": 4, "stock": 6, "currency": "EUR", "weight_unit": "kg"}])";
        QTest::newRow("a currency beside it") << siblings << "price"
                                              << "EUR 1 1 2 2 2\nUSD 1 1 1 1 1";
        QTest::newRow("a unit beside it") << siblings << "weight"
                                          << "g 1 1 3 3 3\nkg 1 1 4 4 4";
        QTest::newRow("the units of others") << siblings << "stock"
                                             << "2 2 11 5.5 5.5";
        QTest::newRow("no numbers") << R"([{"n": 1}, {"n": "many"}, {"n": "1e999999999"}, {"n": 3}])"
                                    << "n"
                                    << "4 4 4 2 2 without 2";
    }

    void totals()
    {
        QFETCH(QString, document);
        QFETCH(QString, column);
        QTEST(totalsOf(document.toStdString(), column.toStdString()).remove(u'"'), "expected");
    }

    void everyListedValuePicksTheRowsThatItCounts()
    {
        const auto model = buildModel(profileOf(R"([
            {"order": "it's", "real": 0.30000000000000004, "long": 1.12345678901234567890, "on": true, "tags": ["a", "b"]},
            {"order": "", "real": 1e-300, "long": 2, "on": false, "tags": ["a"], "fine": 51.000001},
            {"order": null, "real": -2.5, "on": false, "tags": ["c", "a"], "fine": 0.123456789}])"));
        int checked = 0;
        for (const View& view : model->views) {
            for (const Column& column : view.columns) {
                if (view.kind == ViewKind::Envelope)
                    continue;
                const FilterColumn where{&view, &column};
                for (const ValueCounts::Entry& entry : countValues(model, where, {}, {}, {}).entries) {
                    for (const bool excludes : {false, true}) {
                        const std::array filters{
                            filterByColumn(*model->profile, where, {.values = {entry.value}, .excludes = excludes})};
                        QVERIFY2(rowsPassing(model, filters).size() ==
                                     (excludes ? view.rowCount - entry.rows : entry.rows),
                                 filters[0].condition.c_str());
                        ++checked;
                    }
                }
            }
        }
        QVERIFY(checked > 50);
    }

    void aRangeComparesLongNumbersByValue()
    {
        const auto model =
            buildModel(profileOf(R"([{"n": 10.1234567890123456}, {"n": 9.1234567890123456}, {"n": 100}])"));
        const View& view = *model->find("v_all");
        const FilterColumn where{&view, &view.columns[columnNamed(view, "n")]};
        const ColumnFilter range = filterByColumn(*model->profile, where, {.from = "9.5", .to = "100"});
        QCOMPARE(range.filter.label, "n from 9.5 to 100");
        QCOMPARE(recordsPassing(model, {&range.filter, 1}).size(), 2U);
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = filterByColumn(*model->profile, where, {.from = "1 OR 1"}));
    }

    void aViewInPartsIsReadAsOne()
    {
        const auto profile =
            profileOf("<r>" + repeated(3, "<p id='k#'><a>1</a><b>2</b><c>3</c><name>N#</name></p>") + "</r>");
        const auto model = buildModel(profile, {.maxColumns = 5});
        QStringList names;
        for (const Column& column : readableView(*model, *model->find("v_all")).view.columns)
            names << QString::fromStdString(column.name);
        QCOMPARE(names.join(u' '), "id name a b c record_id record_key record_type");
    }
};

QTEST_GUILESS_MAIN(TotalsTest)
#include "totals_test.moc"
