#include "core/export/export.h"
#include "core/export/plan/frozen_model.h"
#include "tests/support/compare_views.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"

#include <QTest>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace pathlens;
using namespace pathlens::testing;

/// The names of references' targets in the exported views, on each engine with its own client.
class ReferenceExportTest : public QObject {
    Q_OBJECT

    /// References in a record, in a short list, in a list within a list, and in the envelope. Two ids differ in case.
    static constexpr std::string_view catalog = R"(<c><category id="1">Kid's bikes</category>
        <category id="2" parentId="1">Дорога</category><brand id="a">Acme</brand><brand id="A">Apex</brand>
        <p id="1"><name>One</name><categoryId>2</categoryId><brandId>a</brandId><brandId>A</brandId>
            <kit><part brandId="A"/><part brandId="x"/><part brandId="a"/></kit><kit><part brandId="a"/></kit></p>
        <p id="2"><name>Two</name><categoryId> 1 </categoryId><parentId>1</parentId><brandId>A</brandId></p>
        <p id="3"><name>Three</name><categoryId>7</categoryId><parentId>0</parentId></p></c>)";

    LocalEngines m_engines;
    ExportOptions m_options;
    Settings m_settings;
    std::unique_ptr<Engine> m_engine;
    std::unique_ptr<ScratchFolder> m_folder;
    std::shared_ptr<const Profile> m_profile;

    [[nodiscard]] QString complaintsOfCheck() const
    {
        const ClientRun check = m_engine->runScript(m_folder->path("out"), "checks/verify.sql");
        return check.output + check.errors;
    }

    /// The client's complaints and the check's, or nothing.
    QString deliver(std::string document)
    {
        m_profile = profileOf(std::move(document), m_settings);
        if (const auto grown = writeExport(m_profile, m_options, m_folder->path("out")).frozen)
            m_options.frozen = std::make_shared<FrozenModel>(frozenModelFromJson(toJson(*grown)));
        const ClientRun run = m_engine->load(m_folder->path("out"));
        return (run.succeeded ? run.errors : "failed: " + run.output + run.errors) + complaintsOfCheck();
    }

    QString deliverOne(int id, std::string_view categories)
    {
        return deliver(fmt::format(R"(<c><categories>{}</categories><p id="{}"><categoryId>5</categoryId></p></c>)",
                                   categories, id));
    }

    [[nodiscard]] QString column(const QString& query) const
    {
        QStringList cells;
        for (const QVariantList& row : m_engine->rows(query))
            cells << (row.front().isNull() ? "-" : row.front().toString());
        return cells.join(", ");
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("route");
        for (const char* engine : {"sqlite", "postgres", "duckdb", "mariadb"}) {
            for (const char* route : {"values", "raw", "tables"})
                QTest::addRow("%s %s", engine, route) << engine << route;
        }
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, engine);
        QFETCH_GLOBAL(const QString, route);
        if (!LocalEngines::isInstalled(engine))
            QSKIP("The engine is not installed");
        m_engine = m_engines.newDatabase(engine);
        m_folder = std::make_unique<ScratchFolder>();
        m_options = {.target = LocalEngines::targetOf(engine)};
        m_options.route = route.toStdString();
        m_settings = {.record = "/c/p", .key = "/@id", .type = "none", .findsFolds = false};
    }

    void theViewsShowTheNames()
    {
        m_settings.type = "/categoryId";
        QCOMPARE(deliver(std::string(catalog)), "");
        QCOMPARE(viewDifferences(*m_engine, buildModel(m_profile)), "");
        QCOMPARE(column("SELECT categoryid_name FROM v_all ORDER BY id"), "Дорога, Kid's bikes, -");
        QCOMPARE(column("SELECT record_type FROM v_all ORDER BY id"), "Дорога, Kid's bikes, 7");
        QCOMPARE(column("SELECT parentid_name FROM v_all ORDER BY id"), "-, One, -");
        QCOMPARE(column("SELECT brandid_2_name FROM v_all ORDER BY id"), "Apex, -, -");
        QCOMPARE(column("SELECT brandid_name FROM v_all_kit_part ORDER BY kit_ordinal, part_ordinal"),
                 "Apex, -, Acme, Acme");
        QCOMPARE(column("SELECT parentid_name FROM v_envelope_category ORDER BY id"), "-, Kid's bikes");
    }

    void eachDeliveryBringsItsOwnNames()
    {
        const bool keepsEarlier = m_options.route == "tables";
        m_options.frozen = std::make_shared<FrozenModel>();
        if (keepsEarlier)
            m_options.write.strategy = WriteStrategy::Append;
        const QString query = "SELECT categoryid_name FROM v_all ORDER BY id";
        QCOMPARE(deliverOne(1, R"(<category id="5">Road</category>)"), "");
        QCOMPARE(deliverOne(2, R"(<category id="5">Road and gravel</category>)"), "");
        QCOMPARE(column(query), keepsEarlier ? "Road, Road and gravel" : "Road and gravel");
        QCOMPARE(deliver(R"(<c><p id="3"><categoryId>5</categoryId></p></c>)"), "");
        QCOMPARE(column(query), keepsEarlier ? "Road, Road and gravel, -" : "-");
    }

    void anExistingTableNamesOnlyTheTypes()
    {
        if (m_options.route != "raw")
            QSKIP("Only the route raw reads an existing table");
        const std::string first = R"({"id": 1, "name": "One", "parent_id": 0})";
        const std::string second = R"({"id": 2, "name": "Two", "parent_id": 1})";
        m_engine->execute(QString::fromStdString(fmt::format(
            "CREATE TABLE landing (no INTEGER, body TEXT); INSERT INTO landing VALUES (1, '{}'), (2, '{}');", first,
            second)));
        m_settings = {.record = "/", .key = "/id", .type = "/parent_id"};
        m_options.existing = {"landing", "body", "no"};
        QCOMPARE(deliver(first + second), "");
        QCOMPARE(column("SELECT record_type FROM v_all ORDER BY id"), "0, One");
        QCOMPARE(column("SELECT name FROM v_one"), "Two");
        QCOMPARE(column("SELECT parent_id_name FROM v_all ORDER BY id"), "-, -");
        QVERIFY(m_folder->read("out/README.md").find("v_all.parent_id_name") != std::string::npos);
    }

    void theCheckSeesAnotherName()
    {
        QCOMPARE(deliverOne(1, R"(<category id="5">Road</category>)"), "");
        m_engine->execute(m_options.route == "values" ? "UPDATE stored_row SET cell_1 = 'Dirt' WHERE cell_1 = 'Road';"
                          : m_options.route == "raw"
                              ? "UPDATE envelope_cell SET value = 'Dirt' WHERE value = 'Road';"
                              : "UPDATE view_cell SET cell_value = 'Dirt' WHERE cell_value = 'Road';");
        QVERIFY(complaintsOfCheck().contains("categoryid_name"));
    }
};

QTEST_GUILESS_MAIN(ReferenceExportTest)
#include "references_test.moc"
