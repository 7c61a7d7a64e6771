#include "core/base/text.h"
#include "core/filter/filter_values.h"
#include "tests/support/describe.h"
#include "tests/ui/driver.h"
#include "ui/export/command_line.h"
#include "ui/widgets/code_editor.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPointer>
#include <QTabWidget>
#include <QTest>
#include <QToolBar>

#include <thread>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

/// 20 bikes and 20 lamps, and on line 2 a bike without a frame.
std::string bikesAndLamps()
{
    return "<shop>\n<item id='odd' type='bike'><size>1</size><seat>a</seat></item>\n" +
           repeated(20, "<item id='b#' type='bike'><frame>steel</frame><size>#</size><seat>a</seat></item>\n"
                        "<item id='l#' type='lamp'><lumen>#0</lumen><volt>6</volt><mount>Bar</mount></item>\n") +
           "</shop>";
}

} // namespace

class FilterJourneyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_ui = std::make_unique<Driver>();
        m_ui->checkModels();
        m_ui->open(bikesAndLamps());
    }

    void cleanup() { m_ui.reset(); }

    void amountsHaveRangesAndFiltersForEachUnit()
    {
        m_ui->open("<c><p><w>1 kg</w></p><p><w>2 kg</w></p><p><w>3 kg</w></p><p><w>2 lb</w></p><p><w>3 lb</w></p></c>",
                   "weights");
        m_ui->session().selectPath(m_ui->session().profile().paths().find("/w"));
        m_ui->settle();
        QCOMPARE(m_ui->rows("Units", {0, 1}), "kg: 1 kg to 3 kg|3\nlb: 2 lb to 3 lb|2");
        m_ui->find<QComboBox>("Unit of the histogram")->setCurrentIndex(1);
        QCOMPARE(m_ui->rows("Ranges", {0, 1}), "2 lb|1\n3 lb|1");
        auto* tables = qobject_cast<QTabWidget*>(m_ui->find("Ranges")->parent()->parent());
        tables->setCurrentWidget(m_ui->find("Ranges"));
        m_ui->clickRow("Ranges", "2 lb");
        m_ui->click("Keep");
        QCOMPARE(m_ui->text("Filtered records"), "1 of 5");
    }

    void keepsAValueThenUndoesAndRedoes()
    {
        m_ui->clickRow("Top values", "lamp");
        m_ui->click("Keep");
        QCOMPARE(m_ui->text("Filtered records"), "20 of 41");
        QVERIFY(m_ui->rows("Paths", {0, 1}).contains("lumen|● required"));
        m_ui->trigger("Undo Filter");
        QCOMPARE(chips(), "");
        QVERIFY(m_ui->rows("Paths").contains("frame"));
        m_ui->trigger("Redo Filter");
        m_ui->trigger("Copy Filters as SQL");
        QCOMPARE(QApplication::clipboard()->text(),
                 "SELECT record_id FROM path_value WHERE path = '/@type' AND value = 'lamp'");
        QVERIFY(
            exportCommand(*m_ui->session().snapshot(), {}, {"sqlite"}, "out").contains("--where 'SELECT record_id"));
        m_ui->click("@type = lamp  ×");
        QCOMPARE(records(), 41);
    }

    void excludesAValue()
    {
        m_ui->clickRow("Top values", "lamp");
        m_ui->click("Exclude");
        QCOMPARE(records(), 21);
    }

    void dragsARange()
    {
        m_ui->clickRow("Paths", "size");
        auto* plot = m_ui->find("Histogram")->findChild<QWidget*>();
        plot->grab();
        QTest::mousePress(plot, Qt::LeftButton, {}, plot->rect().center());
        QTest::mouseRelease(plot, Qt::LeftButton, {}, {plot->width() - 1, plot->height() / 2});
        m_ui->settle();
        const PathStats& sizes = statsOf(m_ui->session().profile(), "/size");
        QCOMPARE(chips(), "size is " + toQString(sizes.min) + " to 20  ×");
        QCOMPARE(records(), 21 - toQString(sizes.min).toInt());
    }

    void searchesAndRecoversFromNothing()
    {
        search("BAR");
        QCOMPARE(records(), 20);
        search("steel");
        auto* panels = m_ui->find<QTabWidget>("Panels");
        for (int tab = panels->count() - 1; tab >= 0; --tab) {
            panels->setCurrentIndex(tab);
            m_ui->settle();
        }
        QVERIFY(m_ui->text("Values panel").contains("No record passes the filters."));
        m_ui->click("Undo the Last Change");
        QCOMPARE(records(), 20);
        QVERIFY(!m_ui->text("Values panel").contains("No record passes"));
    }

    void addsUpFiltersThatComeDuringARecount()
    {
        m_ui->session().addFilter(containingText("bike"));
        m_ui->session().addFilter(containingText("odd"));
        m_ui->settle();
        QCOMPARE(chips(), "contains “bike”  ×|contains “odd”  ×");
    }

    void failingSqlChangesNothing()
    {
        search("bike");
        const SnapshotPtr before = m_ui->session().snapshot();
        m_ui->trigger("Filter by SQL");
        m_ui->find<CodeEditor>("Filter query")->setText("SELECT nothing_such FROM record");
        m_ui->click("Filter");
        QVERIFY(m_ui->text("Load error").contains("nothing_such"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, m_ui->click("Go On Without the Damaged Records"));
        QCOMPARE(m_ui->session().snapshot(), before);
        m_ui->trigger("Undo Filter");
        QCOMPARE(records(), 41);
    }

    void escapeClosesTheSqlDialog()
    {
        m_ui->trigger("Filter by SQL");
        auto* editor = m_ui->find<CodeEditor>("Filter query");
        QVERIFY(editor->isVisible());
        const QPointer<QWidget> dialog = editor->window();
        QTest::keyClick(editor, Qt::Key_Escape);
        QVERIFY(!dialog || !dialog->isVisible());
    }

    void aReloadDropsListsOfRecordsAndNoOtherFilter()
    {
        m_ui->open(R"({"url":"?record_id=5"} {"url":"?record_id=6"} {"url":"none"})", "links");
        m_ui->session().addFilter(containingText("record_id=5"));
        m_ui->session().addFilter(negated(withRecords("", std::array{RecordIndex{2}}), "not the last"));
        m_ui->settle();
        m_ui->trigger("Reload");
        QCOMPARE(chips(), "contains “record_id=5”  ×");
    }

    void keepsTheFiltersThatStillMakeSense()
    {
        Session& session = m_ui->session();
        session.addFilter(containingText("steel"));
        session.addFilter(ofType(session.profile(), TypeId{}));
        session.addFilter(withRecords("two", std::array<RecordIndex, 2>{1, 3}));
        m_ui->settle();
        session.applySettings({.type = "none"});
        m_ui->settle();
        QCOMPARE(chips(), "contains “steel”  ×|two  ×");
        QVERIFY(m_ui->text("Filter notice").endsWith("type bike"));
        m_ui->trigger("Reload");
        QCOMPARE(chips(), "contains “steel”  ×");
        QCOMPARE(records(), 20);
        m_ui->open(bikesAndLamps(), "other");
        QCOMPARE(chips(), "");
    }

    void leadsFromAbsentToTheRecord()
    {
        m_ui->clickRow("Record types", "bike");
        m_ui->clickRow("Paths", "frame");
        m_ui->click("1 absent");
        QCOMPARE(m_ui->rows("Rows", {0, 1}), "odd|(absent)");
        QVERIFY(m_ui->text("Record place").endsWith("input, line 2"));
        QCOMPARE(m_ui->text("Record remark"), "It has no /frame.");
        QVERIFY(viewer()->text().startsWith("<item id=\"odd\""));
        m_ui->clickRow("Paths", "seat");
        QCOMPARE(lineAtCursor(), "<seat>a</seat>");
        QCOMPARE(records(), 41);
        m_ui->click("Exclude");
        QCOMPARE(records(), 40);
    }

    void goesToTheItemThatHasTheValue()
    {
        m_ui->open(repeated(5, "{\"id\":#,\"tags\":[\"red\",\"tag #\"]}\n"));
        m_ui->clickRow("Paths", "tags");
        m_ui->clickRow("Top values", "tag 4");
        m_ui->click("Show Records");
        QCOMPARE(m_ui->rows("Rows", {0, 1}), "4|tag 4");
        QVERIFY(m_ui->text("Record place").endsWith("line 4"));
        QCOMPARE(lineAtCursor(), "\"tag 4\"");
    }

    void showsTheEndOfAHugeRecord()
    {
        m_ui->open("<c><r><text>" + std::string(3'000'000, 'x') + "</text>" + repeated(50'000, "<i>#</i>") +
                   "<last>z</last></r></c>");
        m_ui->session().applySettings({.record = "/c/r"});
        m_ui->settle();
        m_ui->clickRow("Paths", "last");
        m_ui->trigger("Data");
        QCOMPARE(lineAtCursor(), "<last>z</last>");
        QVERIFY(viewer()->length() < 100'000);
        QVERIFY(m_ui->text("Record remark").contains("shortened"));
    }

    void showsAPartialTreeUntilALongReadIsCancelled()
    {
        search("bike");
        const SnapshotPtr before = m_ui->session().snapshot();
        m_ui->session().openFiles(
            {toQString(m_ui->folder().write("long", "<c>" + repeated(200'000, "<r><first>#</first></r>") + "</c>"))});
        // In place of the read, a job that lasts until it is cancelled.
        m_ui->session().loader().start(
            [](const Job& job) {
                while (!job.stop.stop_requested())
                    std::this_thread::sleep_for(std::chrono::milliseconds(1));
                return true;
            },
            [](bool) {});
        Driver::waitFor([this] { return m_ui->text("Filter notice").startsWith("Partial"); });
        QVERIFY(m_ui->rows("Paths").startsWith("first"));
        QVERIFY(records() < 200'000);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, m_ui->trigger("SQL Scripts"));
        m_ui->session().loader().cancel();
        m_ui->settle();
        QCOMPARE(m_ui->session().snapshot(), before);
        QCOMPARE(chips(), "contains “bike”  ×");
    }

private:
    [[nodiscard]] int records() const { return static_cast<int>(m_ui->session().profile().records().size()); }
    [[nodiscard]] CodeEditor* viewer() const { return m_ui->find<CodeEditor>("Record text"); }

    [[nodiscard]] QString lineAtCursor() const
    {
        int line = 0;
        int column = 0;
        viewer()->getCursorPosition(&line, &column);
        return viewer()->text(line).trimmed();
    }

    [[nodiscard]] QString chips() const
    {
        QStringList texts;
        for (const QAction* chip : m_ui->find<QToolBar>("Filters")->actions())
            texts << chip->text();
        return texts.join(u'|');
    }

    void search(const QString& text) const
    {
        QTest::keyClicks(m_ui->find("Search values"), text + "\r");
        m_ui->settle();
    }

    std::unique_ptr<Driver> m_ui;
};

QTEST_MAIN(FilterJourneyTest)
#include "filters_test.moc"
