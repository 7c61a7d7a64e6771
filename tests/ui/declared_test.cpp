#include "tests/ui/driver.h"
#include "ui/attributes/path_model.h"

#include <QTest>
#include <QTreeView>

using namespace pathlens;
using namespace pathlens::testing;

class DeclaredTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsDeclaredAgainstObservedInTheTree()
    {
        Driver driver;
        driver.checkModels();
        driver.window().resize(1366, 768);
        driver.open("<all><item><size>1</size><odd>x</odd></item><item><size>2</size></item></all>");
        const QString file = QString::fromStdString(driver.folder().write("item.xsd", R"(
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="item"><complexType><sequence>
            <element name="size" minOccurs="0"><annotation><documentation>In mm</documentation></annotation></element>
            <element name="note" minOccurs="0"/></sequence></complexType></element></schema>)"));
        const auto* tree = driver.find<QTreeView>("Paths");
        const int classWidth = tree->columnWidth(ui::PathModel::ClassColumn);
        const auto showsCoverage = [tree] {
            constexpr int column = ui::PathModel::CoverageColumn;
            return tree->columnViewportPosition(column) + tree->columnWidth(column) <= tree->viewport()->width();
        };
        QTRY_VERIFY(showsCoverage());
        driver.session().loadXsd(file);
        driver.settle();
        QVERIFY(showsCoverage());
        const QString rows =
            driver.rows("Paths", {0, ui::PathModel::DeclaredColumn, ui::PathModel::DocumentationColumn});
        for (const char* text : {"optional, always present", "In mm", "undeclared", "note", "allowed, never used"})
            QVERIFY2(rows.contains(text), qPrintable(rows));

        driver.session().loadXsd(file + ".gone");
        driver.settle();
        QVERIFY(driver.text("Load error").contains("cannot read the XSD", Qt::CaseInsensitive));
        QVERIFY(driver.session().snapshot()->xsd);

        driver.trigger("Unload XSD");
        driver.settle();
        QCOMPARE(tree->model()->columnCount(), int{ui::PathModel::DeclaredColumn});
        QCOMPARE(tree->columnWidth(ui::PathModel::ClassColumn), classWidth);
    }
};

QTEST_MAIN(DeclaredTest)
#include "declared_test.moc"
