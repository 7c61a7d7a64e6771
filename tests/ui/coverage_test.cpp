#include "core/base/text.h"
#include "tests/support/describe.h"
#include "tests/support/query_rows.h"
#include "tests/ui/driver.h"
#include "ui/panels/panel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

namespace {

/// 40 bikes, half of them with a hub, and 20 lamps. Bikes with a chain have an empty seat, and lamps have no maker.
std::string makersShop()
{
    return "<shop>" +
           repeated(20, "<item id='c#' type='bike'><maker> A&amp;B </maker><size>#</size><seat/>"
                        "<drive kind='chain'><cogs>9</cogs></drive></item>"
                        "<item id='h#' type='bike'><maker>O'Neil</maker><size>#</size><seat>b</seat>"
                        "<drive kind='hub'><gears>8</gears></drive></item>"
                        "<item id='l#' type='lamp'><lumen>#0</lumen><volt>6</volt><mount>bar</mount></item>") +
           "</shop>";
}

} // namespace

class CoverageTest : public QObject {
    Q_OBJECT
    std::unique_ptr<Driver> m_ui;
    Filter m_requested;

    [[nodiscard]] QTableView* matrix() const { return m_ui->find<QTableView>("Matrix"); }

    [[nodiscard]] QString titles(Qt::Orientation orientation) const
    {
        const QAbstractItemModel& model = *matrix()->model();
        QStringList texts;
        for (int at = 0; at < (orientation == Qt::Vertical ? model.rowCount() : model.columnCount()); ++at)
            texts << model.headerData(at, orientation).toString().replace(u'\n', u':');
        return texts.join(u' ');
    }

    [[nodiscard]] QModelIndex cell(const QString& path, int column) const
    {
        return matrix()->model()->index(static_cast<int>(titles(Qt::Vertical).split(u' ').indexOf(path)), column);
    }

    void enter(QLineEdit* field, const QString& text) const
    {
        field->setText(text);
        QTest::keyClick(field, Qt::Key_Return);
        m_ui->settle();
    }

    [[nodiscard]] QString query(const QString& sql) const { return rowsOf(m_ui->session().snapshot()->profile, sql); }

    /// The number of records that a button leads to, and the first one's id.
    [[nodiscard]] QString follow(const QString& button)
    {
        m_requested = {};
        m_ui->click(button);
        return query("SELECT count(DISTINCT record_id), min(record_id) FROM (" + toQString(m_requested.sql) + ")");
    }

    [[nodiscard]] QString panelSql(const QString& panel) const
    {
        return dynamic_cast<Panel&>(*m_ui->find(panel + " panel")).sql();
    }

    /// The rows under the heading of the variants, without its indentation.
    [[nodiscard]] QString variantRows(const QList<int>& columns) const
    {
        const QString rest = m_ui->rows("Attributes", columns).section(" variant|", 1).section("\n○", 0, 0);
        return rest.section(u'\n', 1).mid(1).replace("\n ", "\n");
    }

private Q_SLOTS:
    void init()
    {
        m_ui = std::make_unique<Driver>();
        connect(&m_ui->session(), &Session::recordsRequested, this,
                [this](const Filter& records) { m_requested = records; });
        m_ui->open(makersShop());
    }

    void cleanup() { m_ui.reset(); }

    void matrixComparesTypes()
    {
        m_ui->checkModels();
        m_ui->trigger("Matrix");
        QCOMPARE(titles(Qt::Horizontal), "All:60 bike:40 lamp:20");
        QCOMPARE(cell("/drive/gears", 1).data().toString(), "◆ 50%");
        QCOMPARE(cell("/drive/gears", 2).data().toString(), "·");
        QCOMPARE(cell("/seat", 1).data(Qt::AccessibleTextRole).toString(),
                 "/seat in bike. Required. In 40 of 40 records (100%); 50% filled.");

        QVERIFY(titles(Qt::Vertical).startsWith("/@id /@type /maker"));
        m_ui->find<QAbstractButton>("Differences only")->click();
        m_ui->settle();
        QVERIFY(titles(Qt::Vertical).startsWith("/maker"));
        QCOMPARE(m_ui->text("Matrix count"), "10 of 12 attributes by 2 types");
        QCOMPARE(query("SELECT count(DISTINCT path) FROM (" + panelSql("Matrix") + ")"), "10");
        enter(m_ui->find<QLineEdit>("Find path in matrix"), "DRIVE/");
        QCOMPARE(titles(Qt::Vertical), "/drive/@kind /drive/cogs /drive/gears");

        matrix()->setCurrentIndex(cell("/drive/gears", 1));
        QCOMPARE(m_ui->session().path(), m_ui->session().profile().paths().find("/drive/gears"));
        QCOMPARE(follow("20 records without it"), "20|1");

        m_ui->trigger("Matrix");
        enter(m_ui->find<QLineEdit>("Find path in matrix"), "seat");
        matrix()->setCurrentIndex(cell("/seat", 0));
        QCOMPARE(follow("20 records not filled"), "20|1");
        m_ui->trigger("Matrix");
        QCOMPARE(follow("20 records filled"), "20|2");
    }

    void matrixFindsTheColumnsOfARarePath()
    {
        m_ui->trigger("Matrix");
        QCOMPARE(cell("/volt", 1).data(Qt::AccessibleTextRole).toString(), "/volt in bike. Absent. Only in lamp.");
        QHeaderView* paths = matrix()->verticalHeader();
        QTest::mouseClick(paths->viewport(), Qt::LeftButton, {},
                          {10, paths->sectionViewportPosition(cell("/volt", 0).row()) + 8});
        QCOMPARE(matrix()->currentIndex(), cell("/volt", 2));
        enter(m_ui->find<QLineEdit>("Find path in matrix"), "volt");
        QCOMPARE(titles(Qt::Horizontal), "All:60 lamp:20 bike:40");
    }

    void matrixSortsByAColumn()
    {
        m_ui->trigger("Matrix");
        const auto clickBikes = [this] {
            QHeaderView* header = matrix()->horizontalHeader();
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 20, 10});
            m_ui->settle();
            return titles(Qt::Vertical);
        };
        const QString inTreeOrder = titles(Qt::Vertical);
        QVERIFY(clickBikes().endsWith("/seat /drive/cogs /drive/gears /lumen /volt /mount"));
        QVERIFY(clickBikes().startsWith("/drive/cogs /drive/gears /seat /@id"));
        QCOMPARE(clickBikes(), inTreeOrder);
    }

    void anyPathMakesTheColumns_data()
    {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("records");
        QTest::newRow("no value") << 1 << "20|3";
        QTest::newRow("outer spaces") << 2 << "20|1";
        QTest::newRow("a quotation mark") << 3 << "20|2";
    }

    void anyPathMakesTheColumns()
    {
        QFETCH(int, column);
        m_ui->trigger("Matrix");
        enter(m_ui->find<QComboBox>("Matrix columns")->lineEdit(), "/maker");
        QCOMPARE(titles(Qt::Horizontal), "All:60 (none):20 A&B:20 O'Neil:20");
        QCOMPARE(m_ui->session().profile().types.size(), 2);
        QCOMPARE(query("SELECT value, records FROM (" + panelSql("Matrix") + ") WHERE path = '/size'"),
                 "A&B|20; O'Neil|20");
        matrix()->setCurrentIndex(cell("/@id", column));
        QTEST(follow("20 records with it"), "records");
    }

    void anUnknownPathIsExplainedAndForgottenWithItsCatalog()
    {
        m_ui->trigger("Matrix");
        enter(m_ui->find<QComboBox>("Matrix columns")->lineEdit(), "/nowhere");
        QVERIFY(m_ui->text("Matrix error").contains("/nowhere"));
        QCOMPARE(matrix()->model()->rowCount(), 0);
        m_ui->open("[{\"a\": 1}, {\"a\": 2}]", "other");
        QCOMPARE(titles(Qt::Vertical), "/a");
    }

    void variantsLeadToTheirRecords()
    {
        m_ui->checkModels();
        m_ui->session().selectType(*m_ui->session().profile().findType("bike"));
        m_ui->trigger("Types");
        QCOMPARE(variantRows({0, 1, 2}),
                 "/drive/@kind · 2 values||\n chain|20|50%\n  ◆ cogs|20|100%\n hub|20|50%\n  ◆ gears|20|100%");
        m_ui->clickRow("Attributes", "hub");
        QCOMPARE(query(panelSql("Types")).count("/drive/@kind ="), 2);
        QCOMPARE(follow("20 records"), "20|2");
    }

    void variantsInAListCountRecordsAndExceptions()
    {
        const std::string pump = "<part kind='pump'><bar>8</bar></part>";
        m_ui->open(
            "<c>" + repeated(60, "<r id='a#'>" + pump + pump + "<part kind='bell'><db>9</db></part></r>") +
                "<r id='x'><part kind='bell'><db>9</db><bar>1</bar></part><part kind='pump'/></r><r id='y'/></c>",
            "parts");
        m_ui->session().applySettings({.findsFolds = false});
        m_ui->trigger("Types");
        QCOMPARE(variantRows({0, 1}),
                 "/part/@kind · 2 values|\n pump|61\n  ◆ bar|60\n bell|61\n  ◆ db|61\n Exceptions: ◆ bar|1");
        m_ui->clickRow("Attributes", "◆ bar");
        QCOMPARE(follow("1 record without it"), "1|61");
        m_ui->trigger("Types");
        m_ui->clickRow("Attributes", "Exceptions: ◆ bar");
        QCOMPARE(follow("1 record against the rule"), "1|61");
    }

    void alternativesKeepTheirSidesApart()
    {
        m_ui->open("<c>" +
                       repeated(30, "<r id='a#'><n>#</n><m>#</m><pay><iban>#</iban><bic>#</bic></pay></r>"
                                    "<r id='b#'><n>#</n><m>#</m><pay><card>#</card></pay></r>"
                                    "<r id='c#'><n>#</n><m>#</m><pay><card>#</card></pay></r>") +
                       "</c>",
                   "payments");
        m_ui->trigger("Types");
        QCOMPARE(variantRows({0, 1}), "Alternatives in /pay|\n either ◆ card|60\n or ◆ iban|30\n     with ◆ bic|30");
    }

    void theColumnsOutlastAFilterThatLeavesNoRecords()
    {
        m_ui->trigger("Matrix");
        enter(m_ui->find<QComboBox>("Matrix columns")->lineEdit(), "/maker");
        m_ui->session().addFilter(ofType(m_ui->session().profile(), TypeId{}));
        m_ui->settle();
        m_ui->session().addFilter(withRecords("none", {}));
        for (const QString panel : {"Types", "Overview", "Matrix"}) {
            m_ui->reveal(panel + " panel");
            QVERIFY(m_ui->text(panel + " panel").contains("No record passes the filters."));
        }
        m_ui->click("Undo the Last Change");
        QCOMPARE(titles(Qt::Horizontal), "All:40 A&B:20 O'Neil:20");
    }

    void theMatrixReplacesTheTreeOnASmallScreen()
    {
        m_ui->window().resize(1366, 768);
        m_ui->trigger("Matrix");
        QCOMPARE(m_ui->window().width(), 1366);
        QVERIFY(!m_ui->find("Paths")->isVisible());
        QTRY_VERIFY(matrix()->width() > 1000);
        m_ui->restart();
        m_ui->open(makersShop());
        QTRY_VERIFY(matrix()->isVisible() && matrix()->width() > 1000);
        m_ui->trigger("Values");
        QTRY_VERIFY(m_ui->find("Values panel")->width() < 700);
    }
};

QTEST_MAIN(CoverageTest)
#include "coverage_test.moc"
