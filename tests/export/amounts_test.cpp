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

/// Amounts in the exported views, on each engine with its own client.
class AmountExportTest : public QObject {
    Q_OBJECT

    /// Each way to write an amount: in a record, in lists, in pairs, in the envelope, and where types disagree.
    static constexpr std::string_view catalog = R"(<c><total>3.50 EUR</total>
        <p id="1" t="a"><usd>$1,249.95</usd><eur>1.299,00 €</eur><any>
            -2.5 m2 </any><size>5 cm</size><w>500 g</w><w>1.25 kg</w><f n="Load">12,5 kg</f><f n="Tag">x</f></p>
        <p id="2" t="a"><usd>-$5</usd><eur>12&#160;345,50&#8239;€</eur><any>Fr. 1'200.50</any><size>7 cm</size>
            <w>.5 lbs.</w><f n="Load">3 t</f><f n="Tag">5 m</f></p>
        <p id="3" t="b"><usd>US$ -0.50</usd><eur>n/a</eur><any>12 %</any><size>XL</size><w>0</w></p>
        <p id="4" t="b"><usd/><eur>7 руб.</eur><any>27.5"</any><size>L</size><w>3 fl. oz.</w></p></c>)";

    LocalEngines m_engines;
    ExportOptions m_options;
    Settings m_settings;
    std::unique_ptr<Engine> m_engine;
    std::unique_ptr<ScratchFolder> m_folder;
    std::shared_ptr<const Profile> m_profile;

    /// The client's complaints and the check's, or nothing. A frozen model goes through JSON, as in a project.
    QString load(std::string_view document)
    {
        m_profile = profileOf(std::string(document), m_settings);
        if (const auto frozen = writeExport(m_profile, m_options, m_folder->path("out")).frozen)
            m_options.frozen = std::make_shared<FrozenModel>(frozenModelFromJson(toJson(*frozen)));
        const ClientRun run = m_engine->load(m_folder->path("out"));
        const ClientRun check = m_engine->runScript(m_folder->path("out"), "checks/verify.sql");
        return (run.succeeded ? "" : "failed: " + run.output) + run.errors + check.output + check.errors;
    }

    QString loadPrice(int id, std::string_view price)
    {
        return load(fmt::format(R"(<c><p id="{}" t="a"><price>{}</price></p></c>)", id, price));
    }

    /// Numbers lose the zeros that an engine pads them with.
    [[nodiscard]] QString table(const QString& query) const
    {
        QStringList lines;
        for (const QVariantList& row : m_engine->rows(query)) {
            QStringList cells;
            for (const QVariant& cell : row) {
                bool isNumber = false;
                const double number = cell.toString().toDouble(&isNumber);
                cells.append(cell.isNull() ? "-" : isNumber ? QString::number(number, 'g', 12) : cell.toString());
            }
            lines.append(cells.join('|'));
        }
        return lines.join(", ");
    }

    [[nodiscard]] QString prices() const { return table("SELECT price, price_unit FROM v_all ORDER BY id"); }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        for (const char* engine : {"sqlite", "postgres", "duckdb", "mariadb"})
            QTest::newRow(engine) << engine;
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, engine);
        if (!LocalEngines::isInstalled(engine))
            QSKIP("The engine is not installed");
        m_options = {.target = LocalEngines::targetOf(engine)};
        m_settings = {.record = "/c/p", .key = "/@id", .type = "/@t"};
        m_folder = std::make_unique<ScratchFolder>();
        m_engine = m_engines.newDatabase(engine);
    }

    void viewsAreTheSameOnEveryRoute_data()
    {
        QTest::addColumn<QString>("route");
        for (const char* route : {"values", "raw", "tables"})
            QTest::newRow(route) << route;
    }

    void viewsAreTheSameOnEveryRoute()
    {
        QFETCH(const QString, route);
        m_options.route = route.toStdString();
        m_settings.pairs = {{"/f", "@n"}};
        m_settings.placeholders = {{"n/a"}};
        QCOMPARE(load(catalog), "");
        QCOMPARE(viewDifferences(*m_engine, buildModel(m_profile)), "");
        QCOMPARE(table("SELECT usd, usd_unit, eur, eur_unit, any_unit FROM v_all ORDER BY id"),
                 "1249.95|$|1299|€|m2, -5|$|12345.5|€|Fr, -0.5|US$|-|-|%, -|-|7|руб|\"");
        QCOMPARE(table("SELECT w, w_unit FROM v_all_w ORDER BY record_id, w_ordinal"),
                 "500|g, 1.25|kg, 0.5|lbs, 0|-, 3|fl. oz");
        QCOMPARE(table("SELECT size, size_unit FROM v_a ORDER BY id"), "5|cm, 7|cm");
        QCOMPARE(table("SELECT size FROM v_all ORDER BY id"), "5 cm, 7 cm, XL, L");
        QCOMPARE(table("SELECT value, number, number_unit FROM v_f_pairs ORDER BY record_id, f_ordinal"),
                 "12,5 kg|12.5|kg, x|-|-, 3 t|3|t, 5 m|-|-");
        QCOMPARE(table("SELECT total, total_unit FROM v_envelope"), "3.5|EUR");
        if (route == "tables")
            QCOMPARE(table("SELECT usd FROM p WHERE id = 1"), "$1,249.95");
    }

    void theCheckSeesAnotherUnit()
    {
        m_options.route = "tables";
        QCOMPARE(loadPrice(1, "5.50 EUR"), "");
        m_engine->execute("UPDATE p SET price = '5.50 USD';");
        QVERIFY(m_engine->runScript(m_folder->path("out"), "checks/verify.sql").output.contains("price_unit"));
    }

    void numbersGainAndLoseAUnit_data() { viewsAreTheSameOnEveryRoute_data(); }

    void numbersGainAndLoseAUnit()
    {
        QFETCH(const QString, route);
        const bool keepsEarlier = route == "tables";
        m_options.route = route.toStdString();
        m_options.frozen = std::make_shared<FrozenModel>();
        if (keepsEarlier)
            m_options.write.strategy = WriteStrategy::Append;
        QCOMPARE(loadPrice(1, "1.5"), "");
        QVERIFY_THROWS_EXCEPTION(ModelDrift, loadPrice(2, "2.25 EUR"));
        m_options.evolves = true;
        QCOMPARE(loadPrice(2, "2.25 EUR"), "");
        QCOMPARE(prices(), keepsEarlier ? "1.5|-, 2.25|EUR" : "2.25|EUR");

        m_options.evolves = false;
        QCOMPARE(loadPrice(3, "4"), "");
        QCOMPARE(prices(), keepsEarlier ? "1.5|-, 2.25|EUR, 4|-" : "4|-");

        m_options.evolves = true;
        QCOMPARE(loadPrice(4, "5 at most"), "");
        QCOMPARE(prices(), keepsEarlier ? "1.5|-, 2.25 EUR|-, 4|-, 5 at most|-" : "5 at most|-");
    }
};

QTEST_GUILESS_MAIN(AmountExportTest)
#include "amounts_test.moc"
