#include "tests/support/describe.h"
#include "tests/ui/driver.h"
#include "ui/problems/gaps_panel.h"
#include "ui/problems/review_commands.h"

#include <QTabBar>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

class ReviewJourneyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_ui;

    [[nodiscard]] ReviewCommands& commands() const
    {
        return dynamic_cast<GapsPanel&>(*m_ui->find("Gaps panel")).commands();
    }

    void finishFileWork() const
    {
        Driver::waitFor([this] { return !commands().lane().isBusy(); });
        m_ui->settle();
    }

    void selectFinding(int row) const
    {
        m_ui->trigger("Findings");
        auto* view = m_ui->find<QAbstractItemView>("Findings");
        view->setCurrentIndex(view->model()->index(row, 0));
    }

private Q_SLOTS:
    void init()
    {
        m_ui = std::make_unique<Driver>();
        m_ui->checkModels();
        m_ui->open(
            "<shop>" + repeated(40, "<item id='a#'><size>#</size><colour>c#</colour></item>") +
            "<item id='odd'><size>n/a</size><colour>red</colour></item><item id='bare'><size>1</size></item></shop>");
    }

    void cleanup() { m_ui.reset(); }

    void theTabCountsFindingsBeforeItIsShown()
    {
        const auto* tabs = m_ui->find<QTabBar>("Panel tabs");
        QVERIFY(tabs->isVisible());
        QTRY_COMPARE(tabs->tabText(2), "Findings (3)");
    }

    void aFindingLeadsToItsPathAndRecords()
    {
        selectFinding(1);
        QCOMPARE(m_ui->session().path(), m_ui->session().profile().paths().find("/colour"));
        m_ui->click("Show Records");
        QCOMPARE(m_ui->text("Listed records"), "1 record: nearly required: colour");
    }

    void aConfirmedPlaceholderBecomesAGap()
    {
        selectFinding(2);
        m_ui->click("Confirm Placeholder");
        QVERIFY(m_ui->rows("Paths", {0, 2}).contains("size|integer"));
        m_ui->trigger("Gaps");
        QCOMPARE(m_ui->rows("Gaps", {0, 2, 3}), "odd|/size|“n/a”\nbare|/colour|absent");
    }

    void meaningsCanBeSwitchedOff()
    {
        m_ui->open("<shop>" + repeated(5, "<item id='a#'><zip>1011#</zip></item>") + "</shop>");
        QVERIFY(m_ui->rows("Paths", {0, 2}).contains("zip|text"));
        m_ui->trigger("Read Values by Their Meaning");
        QVERIFY(m_ui->rows("Paths", {0, 2}).contains("zip|integer"));
        m_ui->trigger("Read Values by Their Meaning");
        QVERIFY(m_ui->rows("Paths", {0, 2}).contains("zip|text"));
    }

    void marksImportsAndSaves()
    {
        m_ui->trigger("Gaps");
        m_ui->session().selectPath(m_ui->session().profile().paths().find("/size"));
        m_ui->click("Expect Path");
        QCOMPARE(m_ui->text("Gap summary"), "No gaps in 42 records, against 1 expected path.");

        commands().importList(QString::fromStdString(m_ui->folder().write("list.csv", "Path;Type\ncolour;\n/ean;\n")));
        finishFileWork();
        QCOMPARE(m_ui->rows("Expected paths", {0, 2}), "/size|0\n/colour|1\n/ean|42, never occurs");

        commands().saveGaps(QString::fromStdString(m_ui->folder().path("gaps.csv")));
        finishFileWork();
        QCOMPARE(std::ranges::count(m_ui->folder().read("gaps.csv"), '\n'), 44);

        commands().saveGaps(QString::fromStdString(m_ui->folder().path("list.csv")));
        finishFileWork();
        QVERIFY(m_ui->find("Gap file error")->isVisible());
        QVERIFY(m_ui->folder().read("list.csv").starts_with("Path;Type"));

        m_ui->trigger("Clear the Expected Paths");
        QCOMPARE(m_ui->rows("Expected paths"), "/colour");
    }

    void aFilterMayLeaveNoRecords()
    {
        m_ui->trigger("Gaps");
        m_ui->session().addFilter(withRecords("none", {}));
        m_ui->settle();
        QCOMPARE(m_ui->rows("Gaps"), "");
        m_ui->trigger("Findings");
        QCOMPARE(m_ui->rows("Findings"), "");
    }
};

QTEST_MAIN(ReviewJourneyTest)
#include "review_test.moc"
