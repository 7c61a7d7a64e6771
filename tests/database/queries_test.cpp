#include "core/base/text.h"
#include "core/database/query_writer.h"
#include "core/profile/build_profile.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"
#include "tests/support/scratch_folder.h"

#include <QFile>
#include <QTest>

#include <thread>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::shared_ptr<const Model> shopModel()
{
    return buildModel(profileOf("<c day=\"mon\">\n"
                                "<p id=\"007\" t=\"bike\"><s>S</s><s>M</s><kg>9.50</kg></p>\n"
                                "<p id=\"b\" t=\"tool\"><kg/></p>\n"
                                "<p id=\"c\" t=\"bike\"><s>M</s></p></c>",
                                {.record = "/c/p", .key = "/@id", .type = "/@t"}));
}

QString errorOf(const QString& sql)
{
    Database database(shopModel());
    try {
        return "no error: " + rowsOf(database, sql);
    } catch (const Error& error) {
        return error.what();
    }
}

const char* const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tablesAnswer_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* query, const char* rows) {
            QTest::newRow(query) << QString(query) << QString(rows);
        };
        row("SELECT * FROM record", "1|007|bike|p|input|2|NULL; 2|b|tool|p|input|3|NULL; 3|c|bike|p|input|4|NULL");
        row("SELECT * FROM path_value WHERE path = '/kg'",
            "1|007|bike|/kg|/kg|text|9.50|9.5; 2|b|tool|/kg|/kg|empty||NULL");
        row("SELECT record_id, indexed_path FROM path_value WHERE path = '/s'", "1|/s[1]; 1|/s[2]; 3|/s[1]");
        row("SELECT * FROM envelope_value", "input|/c/@day|/c/@day|text|mon|1|3");
        row("SELECT * FROM inventory WHERE path = '/kg' AND record_type = 'bike'",
            "bike|/kg|optional|NULL|1|0.5|0.5|1|0|0|1|1|decimal|9.50|9.50|2|1|2|NULL");
        row("SELECT records, filled_records, type_records FROM inventory_all WHERE path = '/kg'", "2|1|3");
        row("SELECT * FROM frequency WHERE path = '/s'", "bike|/s|M|2; bike|/s|S|1");
        row("SELECT * FROM mapping WHERE column_name = 's'", "v_bike_s|s|/s[*]|text|NULL; v_all_s|s|/s[*]|text|NULL");
        row("SELECT count(*) FROM rejected", "0");
        row("SELECT name, type FROM pragma_table_info('v_bike_s')",
            "record_id|INTEGER; record_key|TEXT; s_ordinal|INTEGER; s|TEXT");
        row(R"(SELECT name FROM sqlite_master WHERE sql LIKE '%"kg" REAL%')", "v_bike; v_tool; v_all");
        row("SELECT record_key FROM record WHERE record_key REGEXP '^[0-9]+$'", "007");
        row("SELECT value FROM json_each('[1,2]'); ", "1; 2");
    }

    void tablesAnswer()
    {
        QFETCH(QString, query);
        Database database(shopModel());
        QTEST(rowsOf(database, query), "rows");
    }

    void damageThatWasPassedOverIsListed()
    {
        const auto profile = buildProfile(tapeOf("{\"a\":1}\n{\"a\":01}\n{\"a\":3}\n", {.keepGoing = true}));
        QCOMPARE(rowsOf(profile, "SELECT source, line, reason <> '' FROM rejected"), "input|2|1");
        QCOMPARE(rowsOf(profile, "SELECT a FROM v_all"), "1; 3");
    }

    void pushingDownNeverChangesAResult_data()
    {
        QTest::addColumn<QString>("condition");
        for (const char* condition : {"record_id = 2",
                                      "record_id = '2'",
                                      "record_id = 1.5",
                                      "record_id > 1.5",
                                      "record_id < 3",
                                      "record_id = 0",
                                      "record_id >= -9e99",
                                      "record_id <= 9e99",
                                      "record_id < 'x'",
                                      "record_id = NULL",
                                      "record_id IN (3, 1)",
                                      "record_id BETWEEN 3 AND 1",
                                      "record_key = 'c'",
                                      "record_key = 'C' COLLATE NOCASE",
                                      "record_key = 7",
                                      "record_key = CAST(7 AS INTEGER)",
                                      "record_type = 'bike'",
                                      "record_type = 'none'",
                                      "record_type = 'bike' AND record_type = 'tool'",
                                      "record_type = 'bike' AND record_id > 1",
                                      "record_id = 1 OR record_type = 'bike'",
                                      "record_id = 3 OR record_key = 'c'"})
            QTest::newRow(condition) << QString(condition);
    }

    void pushingDownNeverChangesAResult()
    {
        QFETCH(QString, condition);
        Database database(shopModel());
        for (const QString table : {"record", "path_value", "v_all"}) {
            const QString rest = " WHERE " + condition + " ORDER BY record_id";
            QCOMPARE(rowsOf(database, "SELECT * FROM " + table + rest),
                     rowsOf(database, "WITH t AS MATERIALIZED (SELECT * FROM " + table + ") SELECT * FROM t" + rest));
        }
    }

    void conditionsReachTheTables()
    {
        Database database(shopModel());
        const QString plan =
            rowsOf(database, "EXPLAIN QUERY PLAN SELECT * FROM v_bike JOIN v_bike_s USING (record_id)");
        QVERIFY2(plan.endsWith("INDEX 0:i"), qPrintable(plan));
        QVERIFY(rowsOf(database, "EXPLAIN QUERY PLAN SELECT * FROM path_value WHERE path = '/s'").endsWith(":p"));
        QCOMPARE(rowsOf(database, "SELECT kg FROM v_bike WHERE record_key = ?", {"007"}), "9.5");
    }

    void nothingCanBeWritten_data()
    {
        QTest::addColumn<QString>("statement");
        for (const char* statement :
             {"DELETE FROM record", "UPDATE v_bike SET kg = 1", "DROP TABLE v_bike", "CREATE TABLE t(a)",
              "CREATE TEMP VIEW t AS SELECT 1", "ALTER TABLE record RENAME TO r", "PRAGMA writable_schema = ON",
              "UPDATE sqlite_master SET sql = ''", "ATTACH 'FILE' AS other", "VACUUM INTO 'FILE'"})
            QTest::newRow(statement) << QString(statement);
    }

    void nothingCanBeWritten()
    {
        QFETCH(QString, statement);
        const ScratchFolder folder;
        const QString file = toQString(folder.path("made.db"));
        const QString error = errorOf(statement.replace("FILE", file));
        QVERIFY2(error.contains("read-only"), qPrintable(error));
        QVERIFY(!QFile::exists(file));
    }

    void aMistakeIsExplained_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("message");
        QTest::newRow("a column") << "SELECT 'é',\n  weight FROM v_bike"
                                  << "query:2:3: no such column: weight. The table";
        QTest::newRow("a quoted column") << R"(SELECT "weight" FROM v_bike)"
                                         << "no such column: weight";
        QTest::newRow("a table") << "SELECT * FROM bikes"
                                 << "no such table: bikes. SELECT name FROM sqlite_master";
        QTest::newRow("two statements") << "SELECT 1; SELECT 2"
                                        << "one statement at a time";
        QTest::newRow("nothing") << " "
                                 << "the query is empty";
        QTest::newRow("only a comment") << "-- later"
                                        << "the query is empty";
        QTest::newRow("a later row") << "SELECT json(iif(record_id = 3, '{', '1')) FROM record"
                                     << "malformed JSON";
    }

    void aMistakeIsExplained()
    {
        QFETCH(QString, query);
        QFETCH(QString, message);
        const QString error = errorOf(query);
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void cancellingStopsOneStatementAndLeavesTheOthers()
    {
        Database database(shopModel());
        QSqlQuery other = database.run("SELECT record_id FROM record");
        QVERIFY(database.next(other));

        std::stop_source source;
        QSqlQuery query = database.run(QString(endless) + "SELECT i FROM n WHERE i = 1", {}, {source.get_token()});
        QVERIFY(database.next(query));
        // The outcome is the same at any moment. The pause lets the request arrive while SQLite is at work.
        const std::jthread canceller([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            source.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, database.next(query));

        QVERIFY(database.next(other));
        QCOMPARE(other.value(0).toInt(), 2);
    }

    void connectionsWorkSideBySide()
    {
        const auto model = shopModel();
        std::array<QString, 4> results;
        parallelFor({.threads = 4}, results.size(), [&](std::size_t item, unsigned) {
            Database database(model);
            results[item] = rowsOf(database, "SELECT sum(count) FROM frequency");
        });
        QCOMPARE(std::ranges::count(results, "11"), 4);
    }

    void resultsAreWritten_data()
    {
        QTest::addColumn<QueryFormat>("format");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("text");
        const QString query = R"(SELECT 1 AS n, 0.1 AS n, 'a,"b' AS n_2, '' AS e, NULL AS z)";
        QTest::newRow("csv") << QueryFormat::Csv << query << "n,n,n_2,e,z\n1,0.1,\"a,\"\"b\",\"\",\n";
        QTest::newRow("json") << QueryFormat::Json << query
                              << "[\n  {\"n\": 1, \"n_3\": 0.1, \"n_2\": \"a,\\\"b\", \"e\": \"\", \"z\": null}\n]\n";
        QTest::newRow("json without rows") << QueryFormat::Json << "SELECT * FROM rejected"
                                           << "[]\n";
        QTest::newRow("csv without rows") << QueryFormat::Csv << "SELECT * FROM rejected"
                                          << "source,line,reason\n";
        QTest::newRow("table") << QueryFormat::Table << "SELECT id, kg FROM v_bike"
                               << "id     kg\n--     --\n007   9.5\nc    NULL\n";
    }

    void resultsAreWritten()
    {
        QFETCH(QueryFormat, format);
        QFETCH(QString, query);
        Database database(shopModel());
        std::string text;
        writeQuery(database, query, format, [&](std::string_view piece) { text += piece; });
        QTEST(toQString(text), "text");
    }
};

QTEST_GUILESS_MAIN(QueriesTest)
#include "queries_test.moc"
