#include "core/base/text.h"
#include "core/model/export_selection.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class ChoicesTest : public QObject {
    Q_OBJECT

    static QString rowsWith(const ExportSelection& choices, const QString& sql)
    {
        const auto profile = profileOf(R"({"by":"me","p":[
            {"id":1,"t":"a","n":"12","g":{"x":1.5,"mail":"m@x"},"rare":1,"f":[{"name":"u","value":"1"},{"name":"v","value":"2"}]},
            {"id":2,"t":"a","n":"7","g":{"x":2,"mail":"n@x"}},
            {"id":3,"t":"b","n":"8","g":{"x":3}}]})",
                                       {.record = "/p", .key = "id", .type = "t", .pairs = {{"/f", "name"}}});
        try {
            Database database(withRenames(buildModel(applyChoices(profile, choices).profile), choices));
            return rowsOf(database, sql);
        } catch (const Error& error) {
            return toQString(error.cause);
        }
    }

private Q_SLOTS:
    void whatIsLeftOutIsInNoTable()
    {
        const QString values = "SELECT group_concat(value, ' ') FROM (SELECT value FROM path_value UNION ALL SELECT "
                               "value FROM envelope_value)";
        QCOMPARE(rowsWith({.types = {"b"}}, values), "3 b 8 3 me");
        QCOMPARE(rowsWith({.paths = {"/g"}, .excludedPaths = {"/g/mail", "/by"}}, values), "1 a 1.5 2 a 2 3 b 3");
        QCOMPARE(rowsWith({.minCoverage = 0.6}, values), "1 a 12 1.5 m@x 2 a 7 2 n@x 3 b 8 3 me");
        QCOMPARE(rowsWith({.excludedPaths = {"/f[name='u']"}}, "SELECT name, value FROM v_f_pairs"), "v|2");
    }

    void columnsTakeTheChosenNamesAndTypes()
    {
        QCOMPARE(rowsWith({.renames = {{"/g/x", "size"}, {"n", "number"}},
                           .dataTypes = {{"/n", DataType::Integer}, {"/g/x", DataType::Text}}},
                          "SELECT typeof(number), typeof(size), size FROM v_a"),
                 "integer|text|1.5; integer|text|2");
    }

    void aLaterDeliveryMayLackWhatTheChoicesName()
    {
        const ExportSelection stored{.paths = {"record:/g", "record:/gone"},
                                     .excludedPaths = {"record:/g/mail", "record:/gone"},
                                     .dataTypes = {{"record:/gone", DataType::Text}}};
        QCOMPARE(rowsWith(stored, "SELECT group_concat(value, ' ') FROM path_value"), "1 a 1.5 2 a 2 3 b 3");
        QCOMPARE(rowsWith({.excludedPaths = {"/gone"}}, {}), "no record has the excluded path /gone");
    }

    void aChoiceThatWouldLoseOrClashIsRefused()
    {
        QCOMPARE(rowsWith({.dataTypes = {{"/g/x", DataType::Integer}}}, {}),
                 "/g/x cannot be integer, since '1.5' would be lost");
        QCOMPARE(rowsWith({.renames = {{"n", "id"}}}, {}), "v_a would have two columns named id");
        QCOMPARE(rowsWith({.renames = {{"n", "a b"}}}, {}), "'a b' cannot name a column");
        QCOMPARE(rowsWith({.renames = {{"gone", "x"}}}, {}), "no column of the data is named or comes from gone");
        QVERIFY(rowsWith({.excludedPaths = {"/id"}}, {}).startsWith("/id cannot be left out"));
    }
};

QTEST_GUILESS_MAIN(ChoicesTest)
#include "choices_test.moc"
