#include "core/base/text.h"
#include "tests/support/describe.h"
#include "tests/ui/grid_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

constexpr std::string_view parts = R"([{"id": "a", "size": 10, "note": "=1+1", "tags": ["x", "y"]},
                                       {"id": "b", "size": 9, "tags": ["z"]},
                                       {"id": "c", "size": 100, "note": "ok", "tags": ["w", "x"]}])";

} // namespace

class RowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sortsBothWaysWithNullLastAndBack()
    {
        GridDriver driver(parts, "Data");
        driver.checkModels();
        driver.clickHeader("size");
        QCOMPARE(driver.column("size"), "9 10 100");
        driver.clickHeader("note");
        QCOMPARE(driver.column("note"), "=1+1 ok NULL");
        driver.clickHeader("note");
        QCOMPARE(driver.column("note"), "ok =1+1 NULL");
        driver.clickHeader("note");
        QCOMPARE(driver.column("size"), "10 9 100");
    }

    void fetchesTheRowsThatAreScrolledTo()
    {
        const GridDriver driver("<r>" + repeated(5000, "<p id='k#'><n>#</n></p>") + "</r>", "Data");
        const QModelIndex last = driver.view()->model()->index(4999, driver.section("record_id"));
        QVERIFY(!last.data().isValid());
        driver.view()->scrollTo(last);
        driver.settle();
        QCOMPARE(last.data().toString(), "5000");
    }

    void aRowOfAListLeadsToItsRecord()
    {
        const GridDriver driver(parts, "Data");
        driver.chooseTable("tags");
        QCOMPARE(driver.column("record_id"), "1 1 2 3 3");
        std::string asked;
        connect(&driver.session(), &Session::recordsRequested, [&](const Filter& records) { asked = records.sql; });
        driver.pressOnCell(3, "record_id", "Return");
        QCOMPARE(asked, withRecords("", std::array{RecordIndex{2}}).sql);
    }

    void aCellFiltersAndTheSortStays()
    {
        const GridDriver driver(parts, "Data");
        driver.clickHeader("size");
        driver.pressOnCell(2, "note", "-");
        QCOMPARE(driver.column("size"), "9 10");
        driver.pressOnCell(0, "note", "+");
        QCOMPARE(driver.column("size"), "9");
    }

    void copiesSavesAndShowsTheSqlOfWhatIsShown()
    {
        GridDriver driver(parts, "Data");
        driver.clickHeader("size");
        driver.click("Columns…");
        driver.find<QLineEdit>("Find column")->setText("NOTE");
        driver.click("Only These");
        driver.find("Column chooser")->close();
        driver.settle();
        QCOMPARE(driver.view()->model()->columnCount(), 1);

        driver.pressOnCell(1, "note", "Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "=1+1");
        driver.view()->selectAll();
        driver.press(driver.view(), QKeySequence("Ctrl+Alt+C"));
        driver.settle();
        QCOMPARE(QApplication::clipboard()->text(), "note\n\n\"'=1+1\"\nok\n");

        driver.click("Save…");
        QFile file(toQString(driver.folder().path("notes.csv")));
        auto* dialog = driver.window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file.fileName());
        static_cast<QDialog*>(dialog)->accept();
        driver.settle();
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "\xEF\xBB\xBFnote\n\n\"'=1+1\"\nok\n");

        driver.trigger("Show SQL");
        driver.table = "Result";
        driver.settle();
        QVERIFY(driver.console()->isVisible());
        QCOMPARE(driver.column("note"), "NULL =1+1 ok");
    }

    void neverSavesOverTheInput()
    {
        const GridDriver driver(parts, "Data");
        driver.grid()->save(toQString(driver.folder().path("input.json")), GridFormat::ExactCsv);
        driver.settle();
        QVERIFY(driver.text("Rows output error").contains("would replace an input"));
    }

    void runsAQueryAndAgainUnderAFilter()
    {
        const GridDriver driver(parts, "SQL");
        driver.run("SELECT record_id, record_key FROM record WHERE record_key <> 'b'");
        QCOMPARE(driver.column("record_key"), "a c");
        QVERIFY(driver.text("Result status").contains(QRegularExpression("^2 rows · 2 columns · [0-9.]+ m?s$")));
        driver.click("Use as Filter");
        driver.run("SELECT count(*) AS n FROM record");
        QCOMPARE(driver.column("n"), "2");
        driver.session().addFilter({"one", "SELECT 1"});
        driver.settle();
        QCOMPARE(driver.column("n"), "1");
    }

    void runsWhatIsTypedOverASelection()
    {
        const GridDriver driver(parts, "SQL");
        driver.press(driver.editor(), QKeySequence("Ctrl+A"));
        QTest::keyClicks(driver.editor(), "SELECT 7");
        driver.click("Run");
        QCOMPARE(driver.text("Statement error"), "");
        QCOMPARE(driver.column("7"), "7");
        driver.editor()->replaceAll("SELECT 1;\nSELECT 2");
        driver.editor()->setSelection(1, 0, 1, 8);
        driver.click("Run");
        QCOMPARE(driver.column("2"), "2");
    }

    void aQueryIsClickedTogetherFromTheNamesBesideIt()
    {
        GridDriver driver(R"([{"id": "a", "order": 2, "Net Size": 1.5}, {"id": "b", "order": 1, "Net Size": 3}])",
                          "SQL");
        driver.checkModels();
        QVERIFY(driver.rows("SQL tables", {0, 1}).startsWith("v_all|2"));
        QTest::keyClicks(driver.find("Find a table or column"), "/id");
        driver.clickRow("SQL tables", "id");
        for (const char* search : {"/order", "net size"}) {
            driver.find<QLineEdit>("Find a table or column")->setText(search);
            QTest::keyClick(driver.find("Find a table or column"), Qt::Key_Return);
        }
        driver.click("Run");
        QCOMPARE(driver.rows("Result", {0, 1, 2}), "a|2|1.5\nb|1|3");
    }

    void theEditorAcceptsEveryListedName()
    {
        const GridDriver driver(parts, "SQL");
        const QAbstractItemModel* tables = driver.find<QAbstractItemView>("SQL tables")->model();
        QVERIFY(tables->rowCount() > 10);
        for (int at = 0; at < tables->rowCount(); ++at) {
            const QModelIndex table = tables->index(at, 0);
            QStringList names;
            for (int column = 0; column < tables->rowCount(table); ++column)
                names << tables->index(column, 0, table).data().toString();
            driver.run(QString("SELECT %1 FROM %2").arg(names.join(", "), table.data().toString()));
            QCOMPARE(driver.text("Statement error"), "");
            QCOMPARE(driver.view()->model()->columnCount(), names.size());
        }
    }

    void showsAnErrorAtItsPlaceAndRefusesToWrite()
    {
        const GridDriver driver(parts, "SQL");
        driver.run("SELECT 1,\n 'é', nothing_here\nFROM record");
        QCOMPARE(driver.editor()->annotation(1), "no such column: nothing_here");
        int line = 0;
        int column = 0;
        driver.editor()->getCursorPosition(&line, &column);
        QCOMPARE(QPoint(column, line), QPoint(6, 1));
        driver.run("DROP TABLE record");
        QVERIFY(driver.text("Statement error").contains("read-only"));
        QCOMPARE(driver.editor()->annotation(1), "");
    }

    void stopEndsAnEndlessQuery()
    {
        const GridDriver driver(parts, "SQL");
        driver.editor()->replaceAll(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
        driver.press(driver.editor(), QKeySequence("Ctrl+Return"));
        QVERIFY(driver.console()->isRunning());
        driver.click("Stop");
        QVERIFY(waitForBackground(std::chrono::minutes(1)));
        QVERIFY(driver.view()->accessibleDescription().startsWith("Stopped"));
    }

    void completesTablesAndColumns()
    {
        const GridDriver driver(parts, "SQL");
        driver.editor()->replaceAll("");
        for (const char* typed : {"SELECT 1 FROM h_val", " WHERE ord_ke"}) {
            QTest::keyClicks(driver.editor(), typed);
            QTest::keyClick(driver.editor(), Qt::Key_Tab);
        }
        QCOMPARE(driver.editor()->text(), "SELECT 1 FROM path_value WHERE record_key");
    }

    void remembersQueries()
    {
        GridDriver driver(parts, "SQL");
        driver.run("SELECT 'one & two'");
        driver.trigger("Close");
        driver.restart();
        driver.open(parts);
        driver.trigger("SQL");
        driver.click("History");
        driver.find<QMenu>("History")->actions().first()->trigger();
        QCOMPARE(driver.editor()->text(), "SELECT 'one & two'");
    }

    void theKeyboardLeavesTheEditorAndListsItsKeys()
    {
        const GridDriver driver(parts, "SQL");
        driver.press(driver.editor(), QKeySequence("F6"));
        QVERIFY(!driver.console()->isAncestorOf(QApplication::focusWidget()));
        driver.trigger("Keyboard Shortcuts");
        QVERIFY(driver.rows("Shortcuts", {0, 1}).contains("Show SQL|Ctrl+L"));
    }

    void noTwoCommandsOfTheMenusShareAKey()
    {
        const GridDriver driver(parts, "Data");
        QHash<QKeySequence, const QAction*> owners;
        for (const QMenu* menu : driver.window().menuBar()->findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                for (const QKeySequence& keys : action->shortcuts()) {
                    QVERIFY2(owners.value(keys, action) == action, qPrintable(keys.toString()));
                    owners[keys] = action;
                }
            }
        }
        QVERIFY(owners.contains(QKeySequence("Ctrl+L")));
    }
};

QTEST_MAIN(RowsTest)
#include "rows_test.moc"
