#include "core/filter/filter_values.h"
#include "core/tape/serialize.h"
#include "core/tape/tape.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"
#include "tests/support/scratch_folder.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class NearlyJsonTest : public QObject {
    Q_OBJECT

    static QString errorOf(const QByteArray& input)
    {
        try {
            (void)tapeOf(input.toStdString());
        } catch (const Error& error) {
            return error.what();
        }
        return "no error";
    }

private Q_SLOTS:
    void keepsNonFiniteNumbersAsWrittenAndShowsNull()
    {
        const std::string lines = R"({"id":1,"ratio":0.5,"name":"NaN"}
{"id":2,"ratio":NaN,"name":NaN}
{"id":3,"ratio": Infinity ,"name":"Infinity"}
{"id":4,"ratio":-Infinity,"name":null})";
        for (const std::size_t pieceBytes : {0, 1}) {
            const auto tape = tapeOf(lines, {.pieceBytes = pieceBytes});
            const auto profile = buildProfile(tape, {});
            QCOMPARE(rowsOf(profile, "SELECT value FROM path_value WHERE path = '/ratio'"),
                     "0.5; NaN; Infinity; -Infinity");
            QCOMPARE(rowsOf(profile, "SELECT ratio, name FROM v_all"), "0.5|NaN; NULL|NULL; NULL|Infinity; NULL|NULL");
            const PathStats& ratio = statsOf(*profile, "/ratio");
            QCOMPARE(ratio.dataType.type, DataType::Decimal);
            QCOMPARE(ratio.filled, 1U);
            QCOMPARE(rowsOf(profile, QString::fromStdString(filledAt(*profile, ratio.path).sql)), "1");
            QVERIFY(profile->notes.front().starts_with(
                "4 values are NaN or Infinity, which JSON does not allow, first on line 2 of input"));

            std::string asRead;
            std::string standard;
            appendAsRead(asRead, *tape, (*tape)[0].end);
            appendJson(standard, *tape, (*tape)[0].end);
            QCOMPARE(asRead, R"({"id":2,"ratio":NaN,"name":NaN})");
            QCOMPARE(standard, R"({"id":2,"ratio":null,"name":null})");
        }
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& input, const char* place, const char* cause) {
            QTest::newRow(name) << input << place << cause;
        };
        row("banner", "server starting\n{\"a\":1, \"b\":2}\n", "input:1:1",
            "other text and not JSON: \"server starting\"");
        row("banner before a document", "Exported:\n[\n {\n  \"a\":1}]", "input:1:1", "other text and not JSON");
        row("text between", "{\"a\":1}\nrestarted\n{\"a\":2}", "input:2:1", "other text and not JSON");
        row("time", "2024-03-01T08:00:00Z {\"a\":1}\n", "input:1:1", "before the JSON on this line");
        row("time in brackets", "[2024-03-01 08:00] {\"a\":1}\n", "input:1:1", "before the JSON on this line");
        row("dict", "{'a': 1, 'b': True}", "input:1:2", "Python's notation");
        row("list of dicts", "[{'a': '5\" nail'}]", "input:1:3", "Python's notation");
        row("list of strings", "['a', 'b']", "input:1:2", "Python's notation");
        row("None", "{\"a\": None}", "input:1:7", "Python's notation");
        row("a slip of the quotes", "{\"a\": 'x'}", "input:1:7", "no single quotes");
        row("a fault behind NaN", "{\"a\":NaN,\"b\":-Infinity,\n\"c\":01}", "input:2:", "leading zero");
        row("a longer word", "{\"a\":NaNs}", "input:1:6", "no JSON value");
        row("prose", "12 apples\nand pears\n", "input:", "plain text");
        row("quoted names", "\"id\",\"name\"\n1,\"a\"\n", "input:", "a CSV table");
    }

    void namesTheCause()
    {
        QFETCH(const QByteArray, input);
        QFETCH(const QString, place);
        QFETCH(const QString, cause);
        const QString error = errorOf(input);
        QVERIFY2(error.startsWith(place) && error.contains(cause), qPrintable(error));
    }

    void keepsGoingWithTheJsonOfALog_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<int>("rejects");
        QTest::newRow("banners") << QByteArray("starting\n{\"n\":1}\nagain, with {braces\n{\"n\":2}\ndone") << 3;
        QTest::newRow("times") << QByteArray("08:00 {\"n\":1}\r\n08:01 {\"n\":2}\r\n") << 2;
        QTest::newRow("levels") << QByteArray("[INFO] up\n[INFO] {main} {\"n\":1}\n[WARN] {\"n\":2}\n") << 3;
        QTest::newRow("a broken entry") << QByteArray("a {\"n\":1}\nb {\"n\":[\nc {\"n\":2}\n") << 3;
        QTest::newRow("a document") << QByteArray("Result:\n[\n {\"n\":1},\n {\"n\":2}\n]\n") << 1;
    }

    void keepsGoingWithTheJsonOfALog()
    {
        QFETCH(const QByteArray, input);
        QFETCH(const int, rejects);
        for (const std::size_t pieceBytes : {0, 1}) {
            const auto tape = tapeOf(input.toStdString(), {.keepGoing = true, .pieceBytes = pieceBytes});
            QCOMPARE(recordValues(*buildProfile(tape, {})), "1 /n=1; 2 /n=2");
            QCOMPARE(static_cast<int>(tape->rejects().size()), rejects);
        }
    }

    void readsALoneValue_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("values");
        QTest::newRow("number") << "-4.20\n"
                                << "1|number|-4.20";
        QTest::newRow("string") << "\"a, b\""
                                << "1|text|a, b";
        QTest::newRow("true") << " true"
                              << "1|boolean|true";
        QTest::newRow("null") << "null"
                              << "1|null|NULL";
        QTest::newRow("NaN") << "NaN"
                             << "1|null|NaN";
        QTest::newRow("lines") << "1\r\n2\r\n"
                               << "1|number|1; 2|number|2";
    }

    void readsALoneValue()
    {
        QFETCH(const QString, input);
        QFETCH(const QString, values);
        QCOMPARE(rowsOf(profileOf(input.toStdString()), "SELECT record_id, kind, value FROM path_value"), values);
    }

    void skipsANumberOrALogInAFolder()
    {
        const ScratchFolder folder;
        folder.write("a.json", R"({"n":1})");
        folder.write("VERSION", "1.2\n");
        folder.write("run.log", "08:00 {\"n\":2}\n");
        QCOMPARE(recordValues(*buildProfile(readTape({{folder.path(""), {}}}), {})), "1 /n=1");
    }
};

QTEST_GUILESS_MAIN(NearlyJsonTest)
#include "nearly_json_test.moc"
