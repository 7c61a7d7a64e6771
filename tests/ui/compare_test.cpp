#include "core/base/text.h"
#include "tests/support/describe.h"
#include "tests/ui/driver.h"
#include "ui/changes/compare_panel.h"

#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>
#include <QTreeView>

using namespace pathlens;
using namespace pathlens::testing;
using namespace pathlens::ui;

class CompareTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChangeNamesItsColumnsAndLeadsToItsRecords()
    {
        using From = ComparePanel::Side::From;
        Driver ui;
        const std::string earlier = repeated(30, R"({"id":#,"size":#})", "\n");
        ui.open(earlier + R"({"id":99,"size":"large"})");
        ui.goTo("Changes");
        auto* panel = dynamic_cast<ComparePanel*>(ui.find("Compare panel"));
        panel->compare({From::Files, {toQString(ui.folder().write("earlier.jsonl", earlier))}}, {From::PathIndex});
        QTRY_VERIFY(ui.find<QLabel>("Drift summary")->text().contains("1 breaking"));

        auto* changes = ui.find<QTreeView>("Changes");
        changes->setCurrentIndex(changes->model()->index(0, 0));
        const QString detail = ui.find<QPlainTextEdit>("Change detail")->toPlainText();
        QVERIFY2(detail.contains("v_record.size") && detail.contains("New record 99"), qPrintable(detail));
        bool isRequested = false;
        connect(&ui.session(), &Session::recordsRequested, this, [&] { isRequested = true; });
        ui.click("Show Records");
        QVERIFY(isRequested);
    }

    void itsButtonFillsItWithTheChosenAndSelectedType()
    {
        Driver ui;
        const std::string earlier =
            repeated(30, R"({"id":1#,"shop":"north","size":#} {"id":2#,"shop":"south","size":#})", "\n");
        ui.open(earlier + repeated(30, R"({"id":3#,"shop":"north","size":#,"colour":"red"})", "\n"));
        ui.session().applySettings({.type = "/shop"});
        ui.goTo("Changes");
        ui.click("Choose the Earlier Delivery…");
        auto* dialog = ui.window().findChild<QFileDialog*>();
        dialog->findChild<QLineEdit*>()->setText(toQString(ui.folder().write("earlier.jsonl", earlier)));
        static_cast<QDialog*>(dialog)->accept();
        ui.settle();
        QCOMPARE(ui.rows("Changes", {2, 3}), "/colour|north");

        auto* changes = ui.find<QTreeView>("Changes");
        ui.clickRow("Record types", "south");
        QVERIFY(changes->isRowHidden(0, {}));
        ui.clickRow("Record types", "north");
        QVERIFY(!changes->isRowHidden(0, {}));
    }
};

QTEST_MAIN(CompareTest)
#include "compare_test.moc"
