#include "core/base/text.h"
#include "tests/support/describe.h"
#include "tests/ui/driver.h"
#include "ui/grid/grid_view.h"
#include "ui/query/console_panel.h"
#include "ui/widgets/sql_editor.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QTableView>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

constexpr std::string_view parts = R"([{"id": "a", "size": 10, "note": "=1+1", "tags": ["x", "y"]},
                                       {"id": "b", "size": 9, "tags": ["z"]},
                                       {"id": "c", "size": 100, "note": "ok", "tags": ["w", "x"]}])";

/// The window on a catalog, with one panel in front and hands on its grid.
struct GridDriver : Driver {
    QString table;

    GridDriver(std::string_view document, const QString& panel) : table(panel == "SQL" ? "Result" : "Rows")
    {
        window().activateWindow();
        open(document, "input.json");
        trigger(panel);
    }

    [[nodiscard]] QTableView* view() const { return find<QTableView>(table); }
    [[nodiscard]] GridView* grid() const { return static_cast<GridView*>(view()->parentWidget()); }
    [[nodiscard]] SqlEditor* editor() const { return static_cast<SqlEditor*>(find("Query")); }
    [[nodiscard]] ConsolePanel* console() const { return static_cast<ConsolePanel*>(find("SQL panel")); }

    [[nodiscard]] int section(const QString& name) const
    {
        for (int at = 0; at < view()->model()->columnCount(); ++at) {
            if (view()->model()->headerData(at, Qt::Horizontal) == name)
                return at;
        }
        throw std::runtime_error("no column is named " + name.toStdString());
    }

    [[nodiscard]] QString column(const QString& name) const
    {
        QStringList cells;
        for (int at = 0; at < view()->model()->rowCount(); ++at)
            cells << view()->model()->index(at, section(name)).data().toString();
        return cells.join(u' ');
    }

    void clickHeader(const QString& name) const
    {
        view()->scrollTo(view()->model()->index(0, section(name)));
        QHeaderView* header = view()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(section(name)) + 15, 5});
        settle();
    }

    void press(QWidget* widget, const QKeySequence& keys) const
    {
        widget->window()->activateWindow();
        widget->setFocus();
        waitFor([widget] { return widget->hasFocus(); });
        QTest::keySequence(widget, keys);
    }

    void pressOnCell(int at, const QString& name, const QString& keys) const
    {
        view()->setCurrentIndex(view()->model()->index(at, section(name)));
        press(view(), keys);
        settle();
    }

    void run(const QString& sql) const
    {
        editor()->replaceAll(sql);
        press(editor(), QKeySequence("Ctrl+Return"));
        settle();
    }
};

} // namespace

class RowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sortsBothWaysWithNullLastAndBack()
    {
        GridDriver driver(parts, "Rows");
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
        const GridDriver driver("<r>" + repeated(5000, "<p id='k#'><n>#</n></p>") + "</r>", "Rows");
        const QModelIndex last = driver.view()->model()->index(4999, driver.section("record_id"));
        QVERIFY(!last.data().isValid());
        driver.view()->scrollTo(last);
        driver.settle();
        QCOMPARE(last.data().toString(), "5000");
    }

    void aRowOfAListLeadsToItsRecord()
    {
        const GridDriver driver(parts, "Rows");
        auto* views = driver.find<QComboBox>("View");
        while (!views->currentText().contains("tags") && views->currentIndex() + 1 < views->count())
            QTest::keyClick(views, Qt::Key_Down);
        driver.settle();
        QCOMPARE(driver.column("record_id"), "1 1 2 3 3");
        std::string asked;
        connect(&driver.session(), &Session::recordsRequested, [&](const Filter& records) { asked = records.sql; });
        driver.pressOnCell(3, "record_id", "Return");
        QCOMPARE(asked, withRecords("", std::array{RecordIndex{2}}).sql);
    }

    void aCellFiltersAndTheSortStays()
    {
        const GridDriver driver(parts, "Rows");
        driver.clickHeader("size");
        driver.pressOnCell(2, "note", "-");
        QCOMPARE(driver.column("size"), "9 10");
        driver.pressOnCell(0, "note", "+");
        QCOMPARE(driver.column("size"), "9");
    }

    void copiesSavesAndShowsTheSqlOfWhatIsShown()
    {
        GridDriver driver(parts, "Rows");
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
        const GridDriver driver(parts, "Rows");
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
        const GridDriver driver(parts, "Rows");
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
