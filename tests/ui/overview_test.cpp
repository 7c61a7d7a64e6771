#include "core/base/text.h"
#include "tests/support/describe.h"
#include "tests/support/query_rows.h"
#include "tests/ui/driver.h"
#include "ui/panels/panel.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTest>
#include <QTextDocumentFragment>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

/// 40 bikes, of which one lacks its size and 20 have a bell, and 20 lamps whose type looks like markup.
std::string overviewShop()
{
    return "<shop>" +
           repeated(20,
                    "<article id='a#' type='bike'><name>Tour #</name><size>#</size><gears>#</gears>"
                    "<bell>b#</bell></article>"
                    "<article id='l#' type='&lt;b>lamp'><name>Beam #</name><lumen>#0</lumen><volt>#</volt></article>") +
           repeated(19, "<article id='b#' type='bike'><name>Race #</name><size>#</size><gears>#</gears></article>") +
           "<article id='odd' type='bike'><name>Odd</name><gears>1</gears></article></shop>";
}

} // namespace

class OverviewTest : public QObject {
    Q_OBJECT
    std::unique_ptr<Driver> m_ui;
    std::optional<Filter> m_requested;

    [[nodiscard]] QString prose(const QString& label) const
    {
        return QTextDocumentFragment::fromHtml(m_ui->find<QLabel>(label)->text()).toPlainText();
    }

    /// How many records the last click has asked for. It then returns to the overview.
    QString requestedCount()
    {
        const std::optional<Filter> requested = std::exchange(m_requested, std::nullopt);
        if (!requested || m_ui->find("Overview panel")->isVisible())
            return "no records are shown";
        m_ui->goTo("Overview");
        return rowsOf(m_ui->session().snapshot()->profile,
                      "SELECT count(*) FROM record WHERE record_id IN (" + toQString(requested->sql) + ")");
    }

    void followLink(const QString& label, const QString& text) const
    {
        auto* widget = m_ui->find<QLabel>(label);
        const QRegularExpression link(R"re(href="(\d+)"[^>]*>)re" + QRegularExpression::escape(text) + "</a>");
        const QRegularExpressionMatch match = link.match(widget->text());
        QVERIFY2(match.hasMatch(), qPrintable(widget->text()));
        Q_EMIT widget->linkActivated(match.captured(1));
        m_ui->settle();
    }

    void clickCell(const QString& table, const QString& row, int column) const
    {
        auto* view = m_ui->find<QAbstractItemView>(table);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(m_ui->row(table, row).siblingAtColumn(column)).center());
        m_ui->settle();
    }

private Q_SLOTS:
    void init()
    {
        m_ui = std::make_unique<Driver>();
        m_ui->checkModels();
        m_ui->open(overviewShop(), "shop.xml");
        m_ui->goTo("Overview");
        connect(&m_ui->session(), &Session::recordsRequested, this,
                [this](const Filter& filter) { m_requested = filter; });
    }

    void cleanup() { m_ui.reset(); }

    void itSaysWhatTheCatalogIs()
    {
        QCOMPARE(prose("Summary").section(u'\n', 0, 0),
                 "There are 60 “article” records in shop.xml, of 2 types: bike (40) and <b>lamp (20). "
                 "A record is identified by @id, named by name and given its type by @type.");
        QVERIFY2(prose("Worst problems").contains("bike: size is absent in 1 of 40 records."),
                 qPrintable(prose("Worst problems")));
        QCOMPARE(m_ui->rows("Records by type", {0, 1, 2, 3}), "bike|40|67%|91%\n<b>lamp|20|33%|100%");
        QCOMPARE(m_ui->rows("First records", {0, 1, 2}).section(u'\n', 0, 0), "a1|Tour 1|bike");
    }

    void everyNumberIsOneClickFromItsRecords()
    {
        followLink("Summary", "40");
        QCOMPARE(requestedCount(), "40");
        followLink("Worst problems", "absent in 1 of 40 records");
        QCOMPARE(requestedCount(), "1");
        followLink("Worst problems", "1 record");
        QCOMPARE(requestedCount(), "1");
        clickCell("Records by type", "<b>lamp", 1);
        QCOMPARE(requestedCount(), "20");
        m_ui->session().selectType(m_ui->session().profile().findType("bike").value_or(allTypes));
        m_ui->settle();
        clickCell("Worst filled", "size", 1);
        QCOMPARE(requestedCount(), "39");
        clickCell("Worst filled", "size", 2);
        QCOMPARE(requestedCount(), "1");
        clickCell("First records", "a1", 1);
        QCOMPARE(requestedCount(), "1");
    }

    void aNameLeadsToItsAttribute()
    {
        followLink("Worst problems", "size");
        QVERIFY(m_ui->find("Attributes place")->isVisible());
        QCOMPARE(m_ui->session().path(), m_ui->session().profile().paths().find("/size"));
    }

    void theGapsLeadToTheProblemsWhereARecordHasItsTitle()
    {
        followLink("Worst problems", "1 gap");
        auto* problems = m_ui->find<QAbstractItemView>("Problems");
        QVERIFY(problems->isVisible());
        problems->setCurrentIndex(problems->model()->index(0, 0));
        QCOMPARE(m_ui->rows("Cases"), "odd · Odd");
    }

    void itCountsTheProblemsAsTheirPlaceDoes()
    {
        Settings settings;
        settings.expected = {{"bike", "/bell"}, {"bike", "/horn"}};
        m_ui->session().applySettings(settings);
        m_ui->settle();
        QVERIFY2(prose("Worst problems").startsWith("3 problems deserve a look."), qPrintable(prose("Worst problems")));
        followLink("Worst problems", "3 problems");
        QCOMPARE(m_ui->text("Problem count"), "3 problems in 60 records");
    }

    void itFollowsTheTypeAndTheFilters()
    {
        const TypeId lamp = m_ui->session().profile().findType("<b>lamp").value_or(allTypes);
        m_ui->session().selectType(lamp);
        m_ui->settle();
        QVERIFY(prose("Summary").contains("about the 20 records of type <b>lamp.\nThe records have 5 attributes"));
        QVERIFY(prose("Worst problems").startsWith("Nothing stands out"));
        m_ui->session().selectType(allTypes);
        m_ui->session().addFilter(ofType(m_ui->session().profile(), lamp));
        m_ui->settle();
        QVERIFY(prose("Summary").startsWith("The filters leave 20 “article” records of the 60 in shop.xml."));
    }

    void theChartHasATable()
    {
        const auto query = [this] {
            return rowsOf(m_ui->session().snapshot()->profile,
                          dynamic_cast<Panel&>(*m_ui->find("Overview panel")).sql());
        };
        QCOMPARE(query(), "bike|6|219|219; <b>lamp|5|100|100");
        QWidget* chart = m_ui->find("Filling chart")->findChild<QWidget*>();
        QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->width() * 7 / 22, 20});
        m_ui->settle();
        QCOMPARE(m_ui->text("Attributes by filling selection"),
                 "3 attributes are filled in 30 to under 40% of the records.");
        QVERIFY(m_ui->rows("Attributes by filling", {0, 1}).endsWith("100%|3\n /@id|60\n /@type|60\n /name|60"));
        QCOMPARE(query(), "30|3; 60|2; 100|3");
        m_ui->clickRow("Attributes by filling", "/bell");
        m_ui->click("40 records without one");
        QCOMPARE(requestedCount(), "40");
        const QWidget* button = m_ui->find("As a table");
        QVERIFY(button->height() >= button->fontMetrics().height());
        m_ui->click("As a Table");
        QVERIFY(!m_ui->find("Attributes by filling")->isVisible());
    }

    void theNextStepsOpenTheirExports_data()
    {
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("title");
        QTest::newRow("workbook") << "Open in Excel…"
                                  << "Excel";
        QTest::newRow("database") << "Make a Database…"
                                  << "SQLite";
        QTest::newRow("gaps") << "Send the Gaps to the Supplier…"
                              << "Gap";
        QTest::newRow("scripts") << "Export SQL Views…"
                                 << "SQL";
        QTest::newRow("report") << "Save as a Report…"
                                << "Report";
    }

    void theNextStepsOpenTheirExports()
    {
        QFETCH(const QString, button);
        QFETCH(const QString, title);
        m_ui->click(button);
        const auto* dialog = m_ui->window().findChild<QDialog*>();
        QVERIFY(dialog != nullptr && dialog->isVisible());
        const QString heading = dialog->windowTitle() + m_ui->text(dialog->objectName()).section(u'\n', 0, 0);
        QVERIFY2(heading.contains(title, Qt::CaseInsensitive), qPrintable(heading));
    }

    void longNamesDoNotWidenIt()
    {
        m_ui->window().resize(1280, 720);
        const std::string name(300, 'w');
        m_ui->open(repeated(30, R"({"id":"k#",")" + name + R"(":"n/a","title":")" + name + R"(#"})"), "wide.json");
        m_ui->goTo("Overview");
        const auto* page = m_ui->find<QScrollArea>("Overview page");
        QTRY_COMPARE(page->widget()->width(), page->viewport()->width());
        QCOMPARE(m_ui->window().width(), 1280);
    }
};

QTEST_MAIN(OverviewTest)
#include "overview_test.moc"
