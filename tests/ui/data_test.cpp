#include "core/base/text.h"
#include "core/filter/filter_values.h"
#include "tests/support/describe.h"
#include "tests/ui/grid_driver.h"
#include "ui/widgets/code_editor.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QScrollBar>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

constexpr std::string_view shop = R"([
{"shelf": "A", "price": "0.10 EUR", "sale": true, "title": "Éclair", "id": "p1", "made": "2024-01-31",
 "offers": [{"shop": "x", "stock": 1}, {"shop": "y", "stock": 10}]},
{"shelf": "A", "price": "0.20 EUR", "sale": false, "title": "Bun", "id": "p2", "made": "2024-02-01",
 "offers": [{"shop": "x", "stock": 2}]},
{"shelf": "A", "price": "7.00 USD", "sale": true, "title": "Mini éclair", "id": "p3", "made": "2024-02-29",
 "offers": [{"shop": "y", "stock": 20}]},
{"shelf": "B", "price": "4.50 EUR", "sale": false, "title": "Tart", "id": "p4", "made": "2024-03-01",
 "offers": [{"shop": "x", "stock": 4}]},
{"price": "1.00 EUR", "sale": false, "title": "Roll", "id": "p5", "made": "2025-01-01",
 "offers": [{"shop": "z", "stock": 0}]}])";

QStringList headingsOf(const GridDriver& driver, const QString& view)
{
    const QAbstractItemModel* model = driver.find<QTableView>(view)->model();
    QStringList headings;
    for (int column = 0; column < model->columnCount(); ++column)
        headings << model->headerData(column, Qt::Horizontal).toString();
    return headings;
}

void type(const GridDriver& driver, const QString& field, const QString& text)
{
    driver.find<QLineEdit>(field)->setText(text);
    driver.waitForValues();
}

} // namespace

class DataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theAnalystsColumnsComeFirstAndBooleansAreWords()
    {
        const GridDriver driver(shop, "Data");
        QCOMPARE(headingsOf(driver, "Rows").first(4).join(u' '), "id title shelf price");
        QCOMPARE(headingsOf(driver, "Rows").last(2).join(u' '), "record_id record_key");
        QCOMPARE(driver.column("sale"), "true false true false false");
        QCOMPARE(driver.column("price"), "0.10 0.20 7.00 4.50 1.00");
        Settings settings;
        settings.labels.push_back({"/made", "Baked on"});
        driver.session().applySettings(settings);
        driver.settle();
        QCOMPARE(headingsOf(driver, "Rows").first(4).join(u'|'), "id|title|Baked on|shelf");
    }

    void theMeanPriceOfEachShelfTakesNoSql()
    {
        GridDriver driver(shop, "Data");
        driver.checkModels();
        driver.chooseInHeader("shelf", "Group by");
        QCOMPARE(driver.rows("Totals", {0, 1}), "A|3\nB|1\nNULL|1");
        driver.chooseInHeader("price", "Mean");
        QCOMPARE(driver.rows("Totals", {0, 1, 2, 3}),
                 "A|EUR|2|0.1500\nA|USD|1|7.0000\nB|EUR|1|4.5000\nNULL|EUR|1|1.0000");
        QVERIFY(driver.text("Totals status").contains("each unit apart"));

        const QString expected = "shelf\tprice_unit\tRecords\tMean of price\nA\tEUR\t2\t0.15\nA\tUSD\t1\t7\n"
                                 "B\tEUR\t1\t4.5\n\tEUR\t1\t1\n";
        driver.click("Copy");
        QCOMPARE(QApplication::clipboard()->text(), expected);
        static_cast<GridView*>(driver.find("Totals")->parentWidget())
            ->save(toQString(driver.folder().path("totals.csv")), GridFormat::ExactCsv);
        driver.settle();
        QCOMPARE(toQString(driver.folder().read("totals.csv")), QString(expected).replace(u'\t', u','));

        driver.clickRow("Totals", "A");
        QCOMPARE(driver.column("id"), "p1 p2");
        QCOMPARE(driver.text("Listed records"), "2 rows: shelf = A, price_unit = EUR");
        driver.click("Show All");
        QCOMPARE(driver.column("id"), "p1 p2 p3 p4 p5");

        driver.session().addFilter(containingText("USD"));
        driver.settle();
        QCOMPARE(driver.rows("Totals", {0, 1, 2}), "A|USD|1");
        driver.trigger("Show SQL");
        QCOMPARE(driver.rows("Result", {0, 1, 2, 3}), "A|USD|1|7");
    }

    void textHasACountAndNoSum()
    {
        const GridDriver driver(shop, "Data");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, driver.chooseInHeader("shelf", "Sum"));
        driver.chooseInHeader("shelf", "Count");
        QCOMPARE(driver.rows("Totals", {0, 1}), "5|4");
        driver.click("Count of shelf  ×");
        QVERIFY(!driver.find("Totals")->isVisible());
    }

    void aHeaderFiltersByValuesAndOffersThemAllAgain()
    {
        const GridDriver driver(shop, "Data");
        QVERIFY(driver.openHeader("shelf")->isVisible());
        QCOMPARE(driver.rows("Column values", {0, 1}), "(blank)|1\nA|3\nB|1");
        driver.clickRow("Column values", "B");
        driver.click("Keep");
        QCOMPARE(driver.column("id"), "p4");
        QVERIFY(driver.view()
                    ->model()
                    ->headerData(driver.section("shelf"), Qt::Horizontal, GridModel::isFilteredRole)
                    .toBool());

        QVERIFY(driver.openHeader("shelf")->isVisible());
        driver.clickRow("Column values", "(blank)");
        driver.click("Exclude");
        QCOMPARE(driver.column("id"), "p1 p2 p3");
        QCOMPARE(driver.session().snapshot()->filters.size(), 1U);
        driver.trigger("Undo Filter");
        QCOMPARE(driver.column("id"), "p4");
        driver.trigger("Redo Filter");

        QVERIFY(driver.openHeader("sale")->isVisible());
        QCOMPARE(driver.rows("Column values", {0, 1}), "true|2\nfalse|1");
        driver.clickRow("Column values", "false");
        driver.click("Keep");
        QCOMPARE(driver.column("id"), "p2");
        driver.chooseInHeader("shelf", "Remove Filter");
        QCOMPARE(driver.column("id"), "p2 p4 p5");
    }

    void aHeadersFilterAndTotalsFollowARenamedColumn()
    {
        const GridDriver driver(shop, "Data");
        driver.chooseInHeader("shelf", "Group by");
        QVERIFY(driver.openHeader("shelf")->isVisible());
        driver.clickRow("Column values", "B");
        driver.click("Keep");
        driver.goTo("Attributes");
        QVERIFY(driver.find<QAbstractItemView>("Paths")->model()->setData(driver.row("Paths", "shelf"), "Rack"));
        driver.settle();
        driver.goTo("Data");
        QCOMPARE(driver.column("id"), "p4");
        QCOMPARE(driver.session().snapshot()->filters.at(0).label, "Rack = B");
        QCOMPARE(driver.rows("Totals", {0, 1}), "B|1");
        driver.trigger("Undo");
        QCOMPARE(driver.session().snapshot()->filters.at(0).label, "shelf = B");
        driver.trigger("Redo");
        driver.chooseInHeader("Rack", "Remove Filter");
        QCOMPARE(driver.column("id"), "p1 p2 p3 p4 p5");
    }

    void aHeaderFiltersByTextAndRange()
    {
        const GridDriver driver(shop, "Data");
        QVERIFY(driver.openHeader("title")->isVisible());
        type(driver, "Contains", "ÉCLAIR");
        QCOMPARE(driver.text("Filter summary"), "2 values in 2 rows.");
        QTest::keyClick(driver.find("Contains"), Qt::Key_Return);
        driver.settle();
        QCOMPARE(driver.column("id"), "p1 p3");
        driver.trigger("Undo Filter");

        QVERIFY(driver.openHeader("made")->isVisible());
        type(driver, "From", "soon");
        driver.click("Keep");
        QVERIFY(driver.text("Filter summary").contains("is no date"));
        type(driver, "From", "2024-02");
        type(driver, "To", "2024-02");
        driver.click("Keep");
        QCOMPARE(driver.column("id"), "p2 p3");
    }

    void aFilterInAListLeavesOnlyItsItemsToTotal()
    {
        const GridDriver driver(shop, "Data");
        driver.chooseTable("offers");
        QVERIFY(driver.openHeader("shop")->isVisible());
        driver.clickRow("Column values", "x");
        driver.click("Keep");
        driver.chooseInHeader("stock", "Sum");
        QCOMPARE(driver.rows("Rows", {0, 1}), "p1|Éclair\np2|Bun\np4|Tart");
        QCOMPARE(driver.rows("Totals", {0, 1}), "3|7");
        driver.chooseTable("Records");
        QCOMPARE(driver.column("id"), "p1 p2 p4");
        QVERIFY(!driver.find("Totals")->isVisible());
    }

    void theSourceFollowsTheCell()
    {
        const GridDriver driver(shop, "Data");
        auto* source = driver.find<CodeEditor>("Record text");
        QVERIFY(source->text().contains("\"p1\""));
        driver.chooseTable("offers");
        driver.view()->setCurrentIndex(driver.view()->model()->index(1, driver.section("stock")));
        driver.settle();
        int line = 0;
        int column = 0;
        source->getCursorPosition(&line, &column);
        QCOMPARE(source->text(line).trimmed(), "\"stock\": 10");
        driver.click("Source");
        QVERIFY(!source->isVisible());
        driver.pressOnCell(3, "stock", "Return");
        QVERIFY(source->isVisible() && source->text().contains("\"p3\""));
        QCOMPARE(driver.column("id"), "p3");
    }

    void keyAndTitleStayInSightOfAFarColumn()
    {
        const GridDriver driver(
            "<r>" + repeated(3, "<p id='k#'>" + repeated(60, "<c#>v</c#>") + "<name>N#</name><far>#</far></p>") +
                "</r>",
            "Data");
        driver.press(driver.view(), QKeySequence("Alt+G"));
        QVERIFY(driver.find("Go to column")->hasFocus());
        QTest::keyClicks(driver.find("Go to column"), "FAR");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTRY_COMPARE(driver.view()->currentIndex().column(), driver.section("far"));
        QVERIFY(driver.view()->horizontalScrollBar()->value() > 0);
        const auto* pinned = driver.view()->findChild<QTableView*>();
        QVERIFY(pinned->isVisible());
        QCOMPARE(pinned->indexAt({pinned->width() - 5, 5}).data().toString(), "N1");
    }
};

QTEST_MAIN(DataTest)
#include "data_test.moc"
