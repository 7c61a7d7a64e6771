#include "tests/support/describe.h"
#include "tests/ui/driver.h"

#include <QTabBar>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class ValidationJourneyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTabListsViolationsWhileAnXsdIsLoaded()
    {
        Driver ui;
        ui.checkModels();
        ui.open("<shop>" + repeated(9, "<item id='a#'><size>#</size></item>") +
                "\n<item id='odd'><size>big</size></item></shop>");
        const auto* tabs = ui.find<QTabBar>("Panel tabs");
        const auto hasTab = [tabs] {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                if (tabs->tabText(tab) == "Validation")
                    return tabs->isTabVisible(tab);
            }
            return false;
        };
        QVERIFY(!hasTab());
        ui.session().loadXsd(QString::fromStdString(ui.folder().write(
            "item.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='item'><complexType>"
                        "<all><element name='size' type='int'/></all><attribute name='id'/>"
                        "</complexType></element></schema>")));
        ui.settle();
        QVERIFY(hasTab());
        ui.trigger("Validation");
        QCOMPARE(ui.rows("Violations", {0, 2, 3}).remove(' ').trimmed(), "odd|2|/size");
        QVERIFY(ui.text("Validation panel").contains("9 of 10 records are valid, 1 invalid."));
        QTRY_VERIFY(tabs->width() >= tabs->sizeHint().width());
        ui.click("Show Invalid Records");
        QVERIFY(ui.find("Records panel")->isVisible());
        ui.trigger("Validation");
        ui.session().loadXsd({});
        ui.settle();
        QVERIFY(!hasTab() && !ui.find("Validation panel")->isVisible());
    }
};

QTEST_MAIN(ValidationJourneyTest)
#include "validation_test.moc"
