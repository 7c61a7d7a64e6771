#include "tests/support/describe.h"
#include "tests/ui/driver.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class ValidationJourneyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void problemsListViolationsWhileAnXsdIsLoaded()
    {
        Driver ui;
        ui.checkModels();
        ui.open("<shop>" + repeated(9, "<item id='a#'><size>#</size></item>") +
                "\n<item id='odd'><size>big</size></item></shop>");
        ui.goTo("Problems");
        QVERIFY(!ui.rows("Problems").contains("XSD"));
        ui.session().loadXsd(QString::fromStdString(ui.folder().write(
            "item.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='item'><complexType>"
                        "<all><element name='size' type='int'/></all><attribute name='id'/>"
                        "</complexType></element></schema>")));
        ui.settle();
        const QString problem = ui.rows("Problems").split(u'\n').filter("Against the XSD: /size.").value(0);
        ui.clickRow("Problems", problem);
        QCOMPARE(ui.rows("Cases", {0, 3}), "odd|2");
        QCOMPARE(ui.text("Validation summary"), "9 of 10 records are valid, 1 invalid.");
        ui.click("Show Invalid Records");
        QVERIFY(ui.find("Data panel")->isVisible());
        ui.goTo("Problems");
        ui.session().loadXsd({});
        ui.settle();
        QVERIFY(!ui.rows("Problems").contains("XSD") && !ui.find("Validation summary")->isVisible());
    }
};

QTEST_MAIN(ValidationJourneyTest)
#include "validation_test.moc"
