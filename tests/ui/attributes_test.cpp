#include "core/base/text.h"
#include "core/filter/filter_values.h"
#include "core/report/dictionary.h"
#include "tests/support/describe.h"
#include "tests/ui/driver.h"
#include "ui/attributes/path_model.h"
#include "ui/session/project_state.h"
#include "ui/widgets/name_delegate.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QScrollBar>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

/// Names, descriptions and data types, edited in the tree.
class AttributeJourneyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Driver> m_ui;

    void typeIntoEditor(const QString& text)
    {
        auto* editor = m_ui->find("Paths")->findChild<QLineEdit*>();
        QVERIFY(editor);
        editor->setText(text);
        QTest::keyClick(editor, Qt::Key_Return);
        m_ui->settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void type(const QString& command, const QString& text)
    {
        m_ui->trigger(command);
        typeIntoEditor(text);
    }

    void chooseType(const QString& name)
    {
        m_ui->trigger("Change Data Type");
        auto* menu = m_ui->find<QMenu>("Data types");
        for (QAction* choice : menu->actions()) {
            if (choice->text() == name)
                menu->setActiveAction(choice);
        }
        QTest::keyClick(menu, Qt::Key_Return);
        m_ui->settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    void loadDictionary(const QString& text)
    {
        const std::string file = m_ui->folder().write("d.csv", text.toStdString());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        m_ui->trigger("Load Dictionary");
        auto* dialog = m_ui->window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(toQString(file));
        static_cast<QDialog*>(dialog)->accept();
    }

    [[nodiscard]] QString lastRow() const
    {
        return m_ui->rows("Paths", {0, PathModel::DataTypeColumn, PathModel::DescriptionColumn}).section(u'\n', -1);
    }

private Q_SLOTS:
    void init()
    {
        m_ui = std::make_unique<Driver>();
        m_ui->checkModels();
        m_ui->open("<c>" + repeated(10, "<p id='a#'><c>red</c><w>#</w></p><p id='b#'><c>blue</c><w>1#</w></p>") +
                   "</c>");
        m_ui->clickRow("Paths", "w");
    }

    void cleanup() { m_ui.reset(); }

    void editsAndFiltersShareOneHistory()
    {
        type("Rename", "Net weight");
        m_ui->session().addFilter(containingText("red"));
        m_ui->settle();
        type("Describe", "Without the box");
        chooseType("text");
        QCOMPARE(lastRow(), "Net weight (w)|text|Without the box");
        QCOMPARE(m_ui->session().profile().records().size(), 10U);
        QCOMPARE(m_ui->session().snapshot()->model->find("v_all")->columns.back().name, "net_weight");
        QVERIFY(m_ui->session().project().isModified());
        QVERIFY(m_ui->text("Attributes place").contains("Net weight (/w)\nWithout the box\n"));
        QCOMPARE(havingPath(m_ui->session().profile(), m_ui->session().path().value_or(Paths::record)).label,
                 "has Net weight");

        m_ui->trigger("Undo");
        m_ui->trigger("Undo");
        QCOMPARE(lastRow(), "Net weight (w)|integer|");
        m_ui->trigger("Undo");
        QCOMPARE(m_ui->session().profile().records().size(), 20U);
        m_ui->trigger("Undo");
        QCOMPARE(lastRow(), "w|integer|");
        QVERIFY(!m_ui->session().project().isModified());
        for (int step = 0; step < 4; ++step)
            m_ui->trigger("Redo");
        QCOMPARE(lastRow(), "Net weight (w)|text|Without the box");

        chooseType("as found");
        type("Rename", "");
        QCOMPARE(lastRow(), "w|integer|Without the box");
    }

    void anEditShowsAtOnceAndLeavesTheTreeWhereItIs()
    {
        m_ui->open("[{" + repeated(120, R"("a#x": 1, )") + R"("z": 1}, {"z": 2}])", "wide");
        m_ui->clickRow("Paths", "a80x");
        auto* tree = m_ui->find<QAbstractItemView>("Paths");
        tree->scrollTo(tree->currentIndex(), QAbstractItemView::PositionAtCenter);
        const int place = tree->verticalScrollBar()->value();
        const QPersistentModelIndex row = m_ui->row("Paths", "a80x");
        QVERIFY(tree->model()->setData(row, "Eighty"));
        QCOMPARE(row.data(), "Eighty (a80x)");
        m_ui->settle();
        QCOMPARE(row.data(), "Eighty (a80x)");
        QCOMPARE(tree->verticalScrollBar()->value(), place);
    }

    void aCutNameKeepsWhatTellsItFromItsNeighbours()
    {
        const QStringList names{"Connection cross-section, stranded, with a ferrule, at most",
                                "Connection cross-section, solid, with a ferrule, at most",
                                "Connection cross-section, solid, with a ferrule, at least"};
        const QFontMetrics metrics = m_ui->window().fontMetrics();
        const int width = charactersWide(&m_ui->window(), 24);
        const QStringList differences{"stranded", "most", "least"};
        for (qsizetype at = 0; at < names.size(); ++at) {
            const QString cut = elidedAmong(names[at], names, metrics, width);
            QVERIFY2(cut.startsWith("Conn") && cut.contains(differences[at]), qPrintable(cut));
            QVERIFY(metrics.horizontalAdvance(cut) <= width + 1);
        }
        QCOMPARE(elidedAmong("Connection", names, metrics, width), "Connection");
    }

    void theTreeFitsASmallScreen()
    {
        m_ui->window().resize(1280, 720);
        m_ui->open("[{" + repeated(120, R"("a#x": 1, )") + R"("z": 1}, {"z": 2}])", "wide");
        const auto* tree = m_ui->find<QAbstractItemView>("Paths");
        QTRY_VERIFY(tree->verticalScrollBar()->isVisible());
        QTRY_COMPARE(tree->horizontalScrollBar()->maximum(), 0);
    }

    void aDoubleClickEditsAName()
    {
        auto* tree = m_ui->find<QAbstractItemView>("Paths");
        QTest::mouseDClick(tree->viewport(), Qt::LeftButton, {}, tree->visualRect(m_ui->row("Paths", "w")).center());
        typeIntoEditor("Weight");
        QVERIFY(tree->isVisible());
        QCOMPARE(lastRow(), "Weight (w)|integer|");
    }

    void aProjectBringsThemBack()
    {
        type("Rename", "Weight");
        chooseType("decimal");
        Project project = m_ui->session().project().current();
        const std::string file = m_ui->folder().path("p.pathlens");
        settleProject(project, *m_ui->session().snapshot()->model, OtherReading::CountAnew);
        writeProject(project, file);
        m_ui->trigger("Undo");
        m_ui->trigger("Undo");
        m_ui->session().openProject(toQString(file));
        m_ui->settle();
        QCOMPARE(lastRow(), "Weight (w)|decimal|");
        m_ui->session().addFilter(containingText("red"));
        m_ui->settle();
        QCOMPARE(lastRow(), "Weight (w)|decimal|");
        QVERIFY(!m_ui->session().project().isModified());
    }

    void aRefusedDataTypeSaysWhy()
    {
        m_ui->clickRow("Paths", "c");
        chooseType("integer");
        const QString why = m_ui->text("Load error");
        QVERIFY2(why.contains("'red', 'blue'") && !why.contains("--"), qPrintable(why));
        QVERIFY(m_ui->rows("Paths", {0, PathModel::DataTypeColumn}).contains("c|text"));
        QVERIFY(!m_ui->session().history().canUndo());
    }

    void aFilterThatNamesTheOldColumnGoesAndComesBack()
    {
        m_ui->session().addFilter({"heavy", "SELECT record_id FROM v_all WHERE w > 5"});
        m_ui->settle();
        type("Rename", "Weight");
        QVERIFY(m_ui->text("Filter notice").contains("heavy"));
        m_ui->trigger("Undo");
        QCOMPARE(m_ui->session().snapshot()->filters.size(), 1U);
    }

    void anEditedDictionaryIsOneStep()
    {
        type("Rename", "Weight");
        QString text;
        writeDictionaryCsv(*m_ui->session().snapshot()->model,
                           [&text](std::string_view piece) { text += toQString(piece); });
        loadDictionary(text.replace("/w,Weight,,integer", "/w,Mass,In kg,decimal"));
        Driver::waitFor([&] { return m_ui->text("Dictionary outcome").contains("changes 1 attribute"); });
        m_ui->settle();
        QCOMPARE(lastRow(), "Mass (w)|decimal|In kg");
        m_ui->trigger("Undo");
        QCOMPARE(lastRow(), "Weight (w)|integer|");

        loadDictionary("path,name\n/ww,Mass\n");
        Driver::waitFor([&] { return m_ui->text("Dictionary error").contains("no path /ww"); });
    }
};

QTEST_MAIN(AttributeJourneyTest)
#include "attributes_test.moc"
