#include "core/export/export.h"
#include "tests/support/compare_views.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// Values that are read by their meaning, in the exported views, on each engine with its own client.
class MeaningExportTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view catalog = R"json(
        {"id": 1, "price": "48.00", "sale": "yes", "ean": 4006381333931, "version": 1.10, "day": 20190601,
         "sent": "Wed, 16 Jan 2019 13:01:52 +0000", "seen": "2014-09-13 10:27:54 +0100", "local": "1/16/2019 1:01:52 PM",
         "due": "2015-03-27-04:00", "named": "4. März 2019", "time": 1372701600123, "created": 1372701600,
         "wrapped": "/Date(1709280000000+0100)/", "stamp": "20190601T120000Z",
         "f": [{"n": "Sale", "value": "Y"}, {"n": "Sent", "value": "2014-09-13 10:27:54 +0100"}]}
        {"id": 2, "price": 9.5, "sale": " N ", "ean": 96385074, "version": 1.2, "day": "19991231",
         "sent": "6 Feb 2019 8:01 EST", "seen": "2014-12-01T00:00:00.25Z", "local": "12/3/2019 12:00:00 AM",
         "due": "2015-03-28", "named": "Monday, August 12th, 2019", "time": 999999999000, "created": 999999999,
         "wrapped": "/Date(-1500)/", "stamp": "20080715003000 -0600",
         "f": [{"n": "Sale", "value": "N"}, {"n": "Sent", "value": "2014-09-14 01:00:00 UTC"}]})json";

    LocalEngines m_engines;

private Q_SLOTS:
    void everyRouteReadsThem_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("route");
        for (const char* engine : {"sqlite", "postgres", "duckdb", "mariadb"}) {
            for (const char* route : {"values", "raw", "tables"})
                QTest::addRow("%s %s", engine, route) << engine << route;
        }
        QTest::newRow("duckdb nested") << "duckdb"
                                       << "nested";
    }

    void everyRouteReadsThem()
    {
        QFETCH(const QString, engine);
        QFETCH(const QString, route);
        if (!LocalEngines::isInstalled(engine))
            QSKIP("The engine is not installed");
        const ScratchFolder folder;
        const std::unique_ptr<Engine> database = m_engines.newDatabase(engine);
        const auto profile =
            profileOf(std::string(catalog), {.record = "/", .key = "/id", .type = "none", .pairs = {{"/f", "n"}}});
        writeExport(profile, {.target = LocalEngines::targetOf(engine), .route = route.toStdString()},
                    folder.path("out"));
        const ClientRun run = database->load(folder.path("out"));
        QVERIFY2(run.succeeded, qPrintable(run.output + run.errors));
        const ClientRun check = database->runScript(folder.path("out"), "checks/verify.sql");
        if (engine == "duckdb" && route == "raw") {
            // Its parser makes 1.1 of the version 1.10. The export warns of that, and the check finds nothing else.
            QVERIFY(folder.read("out/README.md").find("may respell numbers") != std::string::npos);
            QCOMPARE(check.output.count("checksum of"), 2);
            QCOMPARE(check.output.count(".version|"), 2);
            return;
        }
        QCOMPARE(check.output + check.errors, "");

        const bool leavesEpochs = engine == "mariadb" && route == "raw";
        QCOMPARE(folder.read("out/README.md").find("/created is text") != std::string::npos, leavesEpochs);
        if (leavesEpochs)
            QCOMPARE(database->rows("SELECT created FROM v_all WHERE id = 1").at(0).at(0).toString(), "1372701600");
        else if (route != "nested")
            QCOMPARE(viewDifferences(*database, buildModel(profile)), "");
    }
};

QTEST_GUILESS_MAIN(MeaningExportTest)
#include "meanings_test.moc"
