#include "core/database/grid.h"
#include "core/database/query_writer.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>
#include <QXmlStreamReader>
#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

QByteArray memberOf(const std::string& zip, std::string_view name)
{
    const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(reader.get());
    archive_read_open_memory(reader.get(), zip.data(), zip.size());
    for (archive_entry* entry = nullptr; archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK;) {
        if (archive_entry_pathname(entry) == name) {
            QByteArray bytes(archive_entry_size(entry), '\0');
            archive_read_data(reader.get(), bytes.data(), bytes.size());
            return bytes;
        }
    }
    throw std::runtime_error("the workbook lacks " + std::string(name));
}

/// A sheet's cells in order, as "A1=5" for a number and "A1'5" for text.
QStringList cellsOfSheet(const std::string& zip, int number)
{
    QXmlStreamReader xml(memberOf(zip, fmt::format("xl/worksheets/sheet{}.xml", number)));
    QStringList cells;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"c")
            cells << xml.attributes().value("r").toString();
        else if (xml.name() == u"v")
            cells.last() += '=' + xml.readElementText();
        else if (xml.name() == u"t")
            cells.last() += '\'' + xml.readElementText();
    }
    if (xml.hasError())
        throw std::runtime_error(xml.errorString().toStdString());
    return cells;
}

std::string bytesOf(Workbook& book)
{
    std::string zip;
    book.finish([&](std::string_view bytes) { zip += bytes; });
    return zip;
}

std::string csvOf(const Grid& grid, std::optional<GridSort> sort = {})
{
    GridIndexes columns(grid.columns.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::string csv;
    writeGrid(grid, orderRows(grid, sort), columns, GridFormat::ExactCsv,
              [&](std::string_view bytes) { csv += bytes; });
    return csv;
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyViewSortsAsSqliteDoes()
    {
        const auto model = buildModel(
            profileOf("<r><head><by>A</by><by>B</by></head>" +
                      repeated(12, "<p id='a#'><n>#</n><w><s>x#</s><s>é</s></w><w><s>b</s></w><param name='c'>#</param>"
                                   "<param name='d'>y</param></p><p id='b#'><t/><param name='e#'>1.5</param></p>") +
                      "</r>"));
        QVERIFY(model->views.size() >= 4);
        Database database(model);
        for (const View& view : model->views) {
            const GridPtr grid = viewGrid(model, view);
            for (std::uint32_t column = 0; column < view.columns.size(); ++column) {
                std::string expected;
                const std::string sql =
                    fmt::format("SELECT * FROM {} ORDER BY {} DESC NULLS LAST", view.name, column + 1);
                writeQuery(database, QString::fromStdString(sql), QueryFormat::Csv,
                           [&](std::string_view bytes) { expected += bytes; });
                QCOMPARE(csvOf(*grid, GridSort{column, true}).c_str(), expected.c_str());
            }
        }
    }

    void numbersTooLongForSqliteSortByValue()
    {
        const auto model = buildModel(profileOf(R"([{"n": 10.1234567890123456}, {"n": 9.1234567890123456}])"));
        const GridPtr grid = viewGrid(model, model->views.front());
        QCOMPARE(orderRows(*grid, GridSort{static_cast<std::uint32_t>(grid->columns.size() - 1)}), (GridIndexes{1, 0}));
    }

    void aCutResultIsSavedWhole()
    {
        const GridPtr grid = queryGrid(buildModel(profileOf("[{}]")), "VALUES (1), (2), (3)", {}, 1);
        QVERIFY(grid->isCut);
        QCOMPARE(grid->rowCount, 1U);
        QCOMPARE(csvOf(*grid), "column1\n1\n2\n3\n");
    }

    void aWorkbookKeepsTextAsTextAndEveryDigit()
    {
        Workbook book;
        book.addSheet("a/b", {"h"});
        for (const Workbook::Cell& cell : std::vector<Workbook::Cell>{
                 "=1+1", "007", "<r>&</r>", std::string("a\0\r_x0041_", 10), std::int64_t{999'999'999'999'999},
                 std::int64_t{1'000'000'000'000'001}, 12.5, 0.1 + 0.2, Workbook::Share{1, 4}})
            book.addRow({cell});
        const std::string zip = bytesOf(book);
        QCOMPARE(cellsOfSheet(zip, 1),
                 (QStringList{"A1'h", "A2'=1+1", "A3'007", "A4'<r>&</r>", "A5'a_x0000__x000D__x005F_x0041_",
                              "A6=999999999999999", "A7'1000000000000001", "A8=12.5", "A9'0.30000000000000004",
                              "A10=0.25"}));
        QVERIFY(memberOf(zip, "xl/worksheets/sheet1.xml").contains(R"(<autoFilter ref="A1:A10"/>)"));
        QVERIFY(memberOf(zip, "xl/workbook.xml").contains(R"(name="a_b")"));
    }

    void rowsAndColumnsBeyondTheLimitsGoOnInFurtherSheets()
    {
        Workbook book({.rows = 2, .columns = 2});
        book.addSheet("s", {"a", "b", "c"});
        book.addRow({"1", "2", "3"});
        book.addRow({"4", "5", "6"});
        const std::string zip = bytesOf(book);
        QStringList sheets;
        for (const int number : {1, 2, 3, 4})
            sheets << cellsOfSheet(zip, number).join(u' ');
        QCOMPARE(sheets, (QStringList{"A1'a B1'b A2'1 B2'2", "A1'c A2'3", "A1'a B1'b A2'4 B2'5", "A1'c A2'6"}));
    }

    void aTextTooLongForACellIsGivenInFull()
    {
        const std::string text = "x" + repeated(20'000, "😀");
        Workbook book;
        book.addSheet("s", {"h"});
        book.addRow({text});
        const std::string zip = bytesOf(book);
        QVERIFY(cellsOfSheet(zip, 1).last().endsWith("[in full in the sheet Long texts]"));
        QString joined;
        for (const QString& cell : cellsOfSheet(zip, 2).mid(4))
            joined += cell.startsWith(u'D') ? cell.section(u'\'', 1) : QString();
        QCOMPARE(joined.toStdString(), text);
    }

    void aViewsWorkbookHasRealDatesAndBooleans()
    {
        const auto model = buildModel(profileOf(R"([{"day": "2024-01-31", "sale": true, "code": "007", "n": 1.5},
                                                    {"day": "2024-02-01", "sale": false, "code": "008"}])"));
        const GridPtr grid = viewGrid(model, *model->find("v_all"));
        GridIndexes columns;
        for (const std::string_view name : {"sale", "day", "code", "n"})
            columns.push_back(static_cast<std::uint32_t>(std::ranges::find(grid->columns, name, &GridColumn::name) -
                                                         grid->columns.begin()));
        std::string zip;
        writeGrid(*grid, orderRows(*grid, {}), columns, GridFormat::Xlsx,
                  [&](std::string_view bytes) { zip += bytes; });
        QCOMPARE(cellsOfSheet(zip, 1).mid(4).join(u' '), "A2=1 B2=45322 C2'007 D2=1.5 A3=0 B3=45323 C3'008");
        QCOMPARE(memberOf(zip, "xl/worksheets/sheet1.xml").count(R"(t="b")"), 2);
    }

    void aQueryBecomesAWorkbook()
    {
        Database database(buildModel(profileOf("[{}]")));
        std::string zip;
        writeQuery(database, "SELECT 1 AS a, NULL AS b, '1' AS c", QueryFormat::Xlsx,
                   [&](std::string_view bytes) { zip += bytes; });
        QCOMPARE(cellsOfSheet(zip, 1).join(u' '), "A1'a B1'b C1'c A2=1 C2'1");
    }
};

QTEST_GUILESS_MAIN(GridTest)
#include "grid_test.moc"
