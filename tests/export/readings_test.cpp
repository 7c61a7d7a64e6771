#include "core/export/export.h"
#include "core/export/plan/frozen_model.h"
#include "tests/support/compare_views.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"
#include "tests/support/pair_documents.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// What Pathlens reads into a file arrives in the database, on each route that has the views.
class ReadingsTest : public QObject {
    Q_OBJECT

    PostgresServer m_postgres;
    std::unique_ptr<Engine> m_engine;
    ExportOptions m_options;

    /// What the client and the check complain of, and how the views differ from Pathlens's own.
    QString load(const std::string& document, const Settings& settings = {})
    {
        const ScratchFolder folder;
        const auto profile = profileOf(document, settings);
        m_options.frozen = writeExport(profile, m_options, folder.path("out")).frozen;
        const ClientRun run = m_engine->load(folder.path("out"));
        if (!run.succeeded)
            return "failed: " + run.output + run.errors;
        const ClientRun check = m_engine->runScript(folder.path("out"), "checks/verify.sql");
        return check.output + check.errors + viewDifferences(*m_engine, buildModel(profile));
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("route");
        for (const char* target : {"sqlite", "postgres"}) {
            for (const char* route : {"values", "raw", "tables"})
                QTest::addRow("%s %s", target, route) << target << route;
        }
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, target);
        QFETCH_GLOBAL(const QString, route);
        m_engine = target == "sqlite" ? newSqliteDatabase() : m_postgres.newDatabase();
        m_options = {.target = target.toStdString(), .route = route.toStdString()};
    }

    void showsNonFiniteNumbersAsNullAndKeepsThem()
    {
        QCOMPARE(load(R"({"id":1,"ratio":0.5,"name":"NaN","l":[1,NaN]}
{"id":2,"ratio":-Infinity,"name":NaN,"l":[2,3]})"),
                 "");
        QCOMPARE(m_engine->value("SELECT count(ratio) + count(name) FROM v_all"), "2");
        const QString kept = m_options.route == "values" ? "path_value WHERE value = '-Infinity'"
                             : m_options.route == "raw"  ? "json_record WHERE original LIKE '%:-Infinity,%'"
                                                         : "overflow WHERE value = '-Infinity'";
        QCOMPARE(m_engine->value("SELECT count(*) FROM " + kept), "1");
    }

    void tellsTheSeriesOfEachObservation()
    {
        QCOMPARE(load(seriesDocument(), {.record = "/data/Series/Obs"}), "");
        QCOMPARE(m_engine->value("SELECT count(*) FROM v_all WHERE series_area = 'BE' AND amount > 10"), "8");
    }

    void keepsBookkeepingInTheLongView()
    {
        QCOMPARE(load(featureDocument()), "");
        QCOMPARE(m_engine->value("SELECT fparent_id FROM v_feature_pairs WHERE value = 'red2'"), "21");
    }
};

QTEST_GUILESS_MAIN(ReadingsTest)
#include "readings_test.moc"
