#include "core/base/text.h"
#include "core/database/database.h"
#include "core/export/export.h"
#include "core/profile/build_profile.h"
#include "tests/export/fixtures.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// Runs the pipeline on PostgreSQL, and holds what the database found against what Pathlens found.
class PipelineTest : public QObject {
    Q_OBJECT

    PostgresServer m_postgres;
    ScratchFolder m_folder;
    std::unique_ptr<Engine> m_engine;
    std::shared_ptr<const Profile> m_profile;
    static constexpr std::string_view inputName = "it's a \\ `file`";

    QString runScripts()
    {
        const ClientRun run = m_engine->load(m_folder.path("out/pipeline"));
        return run.succeeded ? run.errors : "failed: " + run.errors;
    }

    QString runOn(const std::string& document, const Settings& settings = {})
    {
        m_profile = buildProfile(readTape({{m_folder.write(inputName, document), std::nullopt}}), settings);
        writeExport(m_profile, {"postgres", {}, "raw"}, m_folder.path("out"));
        return runScripts();
    }

    [[nodiscard]] QString verify() const
    {
        const ClientRun run = m_engine->run(QByteArray::fromStdString(m_folder.read("out/pipeline/checks/verify.sql")));
        return run.output + run.errors;
    }

    static QString lineOf(const QVariantList& row)
    {
        QStringList cells;
        for (const QVariant& cell : row)
            cells.append(cell.isNull() ? "NULL" : cell.toString());
        return cells.join('|');
    }

    [[nodiscard]] QStringList theirs(const QString& sql) const
    {
        QStringList lines;
        for (const QVariantList& row : m_engine->rows(sql))
            lines.append(lineOf(row));
        lines.sort();
        return lines;
    }

    /// `sql` gives one column.
    [[nodiscard]] QStringList ours(const QString& sql) const
    {
        Database database(buildModel(m_profile));
        QStringList lines;
        for (QSqlQuery query = database.run(sql); database.next(query);)
            lines.append(query.value(0).toString());
        lines.sort();
        return lines;
    }

private Q_SLOTS:
    void init() { m_engine = m_postgres.newDatabase(); }

    void aPrefixHasViewsOfItsOwn()
    {
        QCOMPARE(runOn("<c><p><a>1</a></p><p><a>2</a></p></c>"), "");
        writeExport(m_profile, {.target = "postgres", .route = "raw", .prefix = "two"}, m_folder.path("out"));
        QCOMPARE(runScripts(), "");
        QCOMPARE(m_engine->value("SELECT SUM(p.a + t.a) FROM pv_p p JOIN two_pv_p t USING (record_id)"), "6");
    }

    void agreesWithPathlens_data()
    {
        QTest::addColumn<std::string>("document");
        QTest::addColumn<Settings>("settings");
        const Settings lines{.record = "/", .key = "none", .type = "none", .findsFolds = false};
        QTest::newRow("sample") << sampleDocument(90) << Settings();
        QTest::newRow("nested lists") << std::string(nestedDocument) << lines;
        QTest::newRow("XML") << std::string(R"(<?xml version="1.0" encoding="ISO-8859-1"?>
            <c xmlns="urn:a" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><h>1</h>
            <p id="1"><a u="mm"> 7 </a><b/><f>H<s>2</s>O</f><n xsi:nil="true"/><d>2023-02-30</d></p>
            <q id="2"><a u="">
                x &amp; )"
                                            "\xe4"
                                            R"(
            </a><b k="1"/><l><v>1</v><v>2.5</v></l><l><v>3</v></l></q></c>)")
                             << Settings{.record = "/c/p|q", .type = "name()", .findsFolds = false};
        std::string records = "<p><m>a &amp; b</m></p><p>only text</p><p/>";
        for (const char* more :
             {"<m>a<b/></m>", "<m><b/>a</m>", "<m><b>a</b>c</m>", "<m><![CDATA[<b>]]></m>", "<!-- <b> -->", "<?b <b>?>",
              R"(<m k="a&#10;b"/>)", R"(<m xmlns:n="urn:a&amp;b">1</m>)"})
            records += std::string("<p>") + more + "</p>";
        QTest::newRow("XML that cannot be cut as text")
            << "<c>" + records + "</c>"
            << Settings{.record = "/c/p", .key = "none", .type = "none", .findsFolds = false};
        QTest::newRow("JSON") << std::string(R"({"n": 2, "items": [
            {"t": "a'$$", "a/b": 1.10, "@x": "007", "": [], "e": {}, "record_id": null, "A B": true, "a_b": ""},
            {"t": "b", "n": [1, "1", 2]},
            {"t": "b", "a/b": 12345678901234567890123, "m": [[1], [2, 3]], "s": "line\nbreak \\"}, {"z": 1}]})")
                              << Settings{.record = "/items", .type = "t", .findsFolds = false, .findsMeanings = false};
        QTest::newRow("xmltodict") << std::string(R"({"@id": "1", "w": {"@u": "g", "#text": "5"}, "e": null}
            {"@id": "2", "w": [{"@u": "kg", "#text": "6"}, "7"]})")
                                   << lines;
        QTest::newRow("rivals") << "<c>" + repeated(40, "<p><i>#</i><a>x#</a></p><p><i>1#</i><b>y#</b></p>") + "</c>"
                                << Settings{.type = "none"};
    }

    void agreesWithPathlens()
    {
        QFETCH(const std::string, document);
        QFETCH(const Settings, settings);
        QCOMPARE(runOn(document, settings), "");
        QCOMPARE(verify(), "");
        const QString inventory =
            "SELECT record_type || ' ' || path || ' ' || class || ' ' || COALESCE(condition, '') || "
            "' ' || records || ' ' || value_count || ' ' || null_count || ' ' || empty_count || ' ' "
            "|| distinct_count || ' ' || data_type FROM %1 WHERE path <> '/'";
        QCOMPARE(theirs(inventory.arg("pipeline_inventory")), ours(inventory.arg("inventory")));

        // Every cell of every view, unpivoted again, is one of Pathlens's values, and none is missing.
        QStringList cells;
        for (const QString& view : theirs("SELECT DISTINCT view_name FROM pipeline_column")) {
            cells +=
                theirs(QString("SELECT v.record_id || ' ' || c.path || ' ' || CASE c.data_type WHEN 'timestamptz' "
                               "THEN replace(j.value, '+00:00', 'Z') ELSE j.value END "
                               "FROM %1 v, json_each_text(to_json(v)) j JOIN pipeline_column c ON c.view_name = '%1' "
                               "AND c.column_name = j.key WHERE c.data_type <> 'ordinal' AND j.value <> ''")
                           .arg(view));
        }
        cells.sort();
        QCOMPARE(cells,
                 ours("SELECT v.record_id || ' ' || v.path || ' ' || iif(i.data_type = 'text', value, trim(value)) "
                      "FROM path_value v JOIN inventory i USING (record_type, path) WHERE value <> ''"));
    }

    void aRecordGivesTheSameNodesWhetherCutOrParsed()
    {
        const std::string content = R"(<n:a xmlns:n="urn:n" n:k="&lt;&quot;'/&gt;" k=" 1 ">x &amp;lt; /&gt;</n:a><a/>
            <l><v>1</v><w xmlns="urn:w"/><v u=""/><l><l><v>
                2
            </v></l></l></l><v> </v><l><w>3</w><v>4</v></l><a>a b</a>)";
        // Only a record without comments is cut as text.
        QCOMPARE(runOn("<c><p>" + content + "</p><p>" + content + "<!-- --></p></c>", {.record = "/c/p"}), "");
        const QString nodes = "SELECT path, depth, ordinals, kind, value FROM pipeline_node WHERE record_id = %1";
        QCOMPARE(theirs(nodes.arg(1)).size(), 18);
        QCOMPARE(theirs(nodes.arg(1)), theirs(nodes.arg(2)));
    }

    void listViewsCountTheirOrdinals()
    {
        QCOMPARE(runOn(R"({"l": [{"v": [1, 2]}, {"v": 3}]})", {.record = "/", .key = "none"}), "");
        QCOMPARE(theirs("SELECT l_ordinal, l_v_ordinal, value FROM pv_record_l_v"),
                 QStringList({"1|1|1", "1|2|2", "2|1|3"}));
    }

    void followsANewDeliveryAndSparesTheUsersObjects()
    {
        const auto delivery = [](const char* hub, const char* chain) {
            return "<c>" +
                   repeated(40,
                            std::string("<p><kind>hub</kind>") + hub + "</p><p><kind>chain</kind>" + chain + "</p>") +
                   "</c>";
        };
        const QString gears = "SELECT class FROM pipeline_inventory WHERE path = '/gears'";
        QCOMPARE(runOn(delivery("<gears>#</gears>", ""), {.type = "none"}), "");
        QCOMPARE(m_engine->value(gears), "variant");

        m_folder.write(inputName, delivery("<bell>1</bell>", "<gears>#</gears>"));
        QCOMPARE(runScripts(), "");
        QCOMPARE(m_engine->value(gears), "optional");
        QCOMPARE(m_engine->value("SELECT SUM(bell) FROM pv_p"), "40");
        QVERIFY(verify().contains("values|120|160"));

        m_engine->execute("DROP VIEW pv_p; CREATE VIEW pv_p AS SELECT 1 AS mine");
        QVERIFY(runScripts().contains("Not made by Pathlens: pv_p"));
        QCOMPARE(m_engine->value("SELECT mine FROM pv_p"), "1");
    }
};

QTEST_GUILESS_MAIN(PipelineTest)
#include "pipeline_test.moc"
