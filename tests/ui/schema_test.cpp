#include "core/base/text.h"
#include "core/export/schema/schema.h"
#include "tests/ui/export_steps.h"

#include <QPlainTextEdit>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class SavedSchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void xmlGivesAnXsdThatItFitsAndAJsonSchema()
    {
        const Driver ui;
        ui.open("<all xmlns:x='urn:x'><item><x:size>1</x:size></item><item><x:size>2</x:size></item></all>");
        startOutput(ui, "The Inferred JSON Schema", "");
        QVERIFY(finishOutput(ui).startsWith("Wrote schema.json"));
        QCOMPARE(ui.folder().read("schema.json"), inferJsonSchema(ui.session().profile(), {}).files.front().text);
        startOutput(ui, "The Inferred XSD", "");
        QVERIFY(finishOutput(ui).startsWith("Wrote schema.xsd"));
        QVERIFY(ui.find<QPlainTextEdit>("Export notes")->toPlainText().contains("there are 2 files"));
        ui.session().loadXsd(toQString(ui.folder().path("schema.xsd")));
        ui.settle();
        ui.goTo("Problems");
        QCOMPARE(ui.text("Validation summary"), "2 of 2 records are valid.");
    }

    void jsonHasNoXsdAndAnotherAuthorsFileStays()
    {
        const Driver ui;
        ui.open(R"([{"a":1},{"a":2}])", "schema.json");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, ui.trigger("The Inferred XSD"));
        startOutput(ui, "The Inferred JSON Schema", "");
        QVERIFY(finishOutput(ui).contains("Pathlens did not write it"));
        QCOMPARE(ui.folder().read("schema.json"), R"([{"a":1},{"a":2}])");
    }
};

QTEST_MAIN(SavedSchemaTest)
#include "schema_test.moc"
