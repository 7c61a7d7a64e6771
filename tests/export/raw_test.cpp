#include "core/export/export.h"
#include "core/export/targets/dialect.h"
#include "core/profile/build_profile.h"
#include "tests/export/raw_fixtures.h"
#include "tests/support/compare_views.h"
#include "tests/support/inline_input.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

/// The route `raw` on each engine, with the engine's own client.
class RawTest : public QObject {
    Q_OBJECT

    LocalEngines m_engines;
    std::string m_target;
    std::unique_ptr<Engine> m_engine;
    std::unique_ptr<ScratchFolder> m_folder;
    std::shared_ptr<const Model> m_model;

    /// Exports a document and runs the scripts. Returns the client's complaints, or nothing.
    QString load(std::string_view document, const Settings& settings = {}, const ExistingDocuments& existing = {})
    {
        return load(profileOf(std::string(document), settings), existing);
    }

    QString load(const std::shared_ptr<const Profile>& profile, const ExistingDocuments& existing)
    {
        m_model = buildModel(profile, {.maxColumns = findDialect(m_target).maxColumns});
        writeExport(profile, {.target = m_target, .route = "raw", .existing = existing}, m_folder->path("out"));
        const ClientRun run = m_engine->load(m_folder->path("out"));
        return run.succeeded ? run.errors : "failed: " + run.output + run.errors;
    }

    [[nodiscard]] QString verify() const
    {
        const ClientRun run = m_engine->run(QByteArray::fromStdString(m_folder->read("out/checks/verify.sql")));
        return run.output + run.errors;
    }

    /// The paths that the check finds in no view, as `PATH COUNT`.
    [[nodiscard]] QString unshownPaths() const
    {
        QStringList lines = verify().split('\n').filter("values in no view");
        lines.replaceInStrings(QRegularExpression(R"(^values in no view at (.*)\W0\W(\d+)$)"), R"(\1 \2)");
        lines.sort();
        return lines.join(", ");
    }

    /// The rows of a query, as `1 a, 2 b`.
    [[nodiscard]] QString cells(const QString& query) const
    {
        QStringList rows;
        for (const QVariantList& row : m_engine->rows(query))
            rows.append(QVariant(row).toStringList().join(' '));
        return rows.join(", ");
    }

    [[nodiscard]] QString readme() const { return QString::fromStdString(m_folder->read("out/README.md")); }

    /// The format in which XML input arrives.
    [[nodiscard]] QString format() const { return m_target == "postgres" ? "xml" : "json"; }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        for (const char* engine : LocalEngines::names)
            QTest::newRow(engine) << engine;
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, engine);
        m_target = LocalEngines::targetOf(engine);
        if (!LocalEngines::isInstalled(engine))
            QSKIP("The engine is not installed");
        m_engine = m_engines.newDatabase(engine);
        m_folder = std::make_unique<ScratchFolder>();
    }

    void everyCellArrives_data()
    {
        QTest::addColumn<std::string>("document");
        QTest::addColumn<Settings>("settings");
        std::string jsonSample;
        writeSample({.format = Format::Json, .records = 30}, [&](std::string_view piece) { jsonSample += piece; });
        QTest::newRow("sample as XML") << sampleDocument(30) << Settings();
        QTest::newRow("sample as JSON") << jsonSample << Settings();
        QTest::newRow("awkward texts") << awkwardDocument(2)
                                       << Settings{.record = "/", .key = "id", .type = "none", .findsFolds = false};
        QTest::newRow("data types") << std::string(typedDocument)
                                    << Settings{.type = "none", .envelopeColumns = {"/c/@version"}};
        QTest::newRow("mixed content")
            << std::string("<c><p><d>const <t>a</t> <n>b</n></d></p><p><d><t>c</t> <n>d</n></d></p></c>")
            << Settings{.record = "/c/p", .type = "none"};
        QTest::newRow("moments") << std::string(momentsDocument) << Settings{.type = "none"};
        QTest::newRow("two readings") << twoReadingsDocument() << Settings{.type = "@type"};
        QTest::newRow("namespaces") << std::string(namespacedDocument)
                                    << Settings{.record = "/c/p", .type = "none", .findsFolds = false};
        QTest::newRow("nested lists") << std::string(nestedDocument) << Settings{.record = "/"};
        QTest::newRow("placeholders") << "<c>" + repeated(9, "<p><n>#</n><t>a#</t></p>") +
                                             "<p><n>N/A</n><t>-</t></p></c>"
                                      << Settings{.placeholders = {{"n/a", ""}, {"-", "/t"}}};
        QTest::newRow("no values") << std::string("<c/>") << Settings();
        QTest::newRow("pairs in XML") << foldedDocument()
                                      << Settings{.record = "/c/shelf/p",
                                                  .pairs = {{"/param", "@name"}},
                                                  .unfolded = {"/c/header"}};
        QTest::newRow("pairs with several values or none")
            << "<c>" + repeated(9, R"(<p><f n="A"><v>#</v><v>x</v></f><f n="B"><v>y</v></f><f n="C"/></p>)") + "</c>"
            << Settings{.record = "/c/p", .pairs = {{"/f", "@n"}}};
        QTest::newRow("a space is a pair's value, or a placeholder")
            << "<c>" + repeated(9, R"(<p s=" "><f n="A" v=" " value="#"/><f n="B" v="" value="x"/></p><p s=""/>)") +
                   "</c>"
            << Settings{.record = "/c/p", .pairs = {{"/f", "@n"}}, .placeholders = {{"", "/@s"}}};
        QTest::newRow("long lists in pairs")
            << "<c>" + repeated(2, "<p><g n='A'>" + repeated(50, "<f n='f#'>#</f>") + "</g></p>") + "</c>"
            << Settings{.record = "/c/p", .pairs = {{"/g", "@n"}, {"/g/f", "@n"}}};
        QTest::newRow("pairs in JSON") << pairsDocument()
                                       << Settings{.record = "/", .type = "none", .pairs = {{"/f", "id/n"}}};
        QTest::newRow("map in JSON")
            << repeated(9, R"({"no": #, "m": {"k#": {"v": [#, 2]}, "j\"#": {"v": 3}, "i#": []}, "o": {"x#": "y"}})",
                        "\n")
            << Settings{.record = "/", .maps = {"/m", "/o"}};
        QTest::newRow("map in XML") << "<c>" + repeated(9, R"(<p><m a="#"><k#>1</k#><j#>#</j#></m></p>)") + "</c>"
                                    << Settings{.record = "/c/p", .maps = {"/m"}};
        QTest::newRow("a map in the order of its keys")
            << repeated(9, R"({"no": #, "m": {"i#": [], "k#": {"v": [#, 2]}, "j\"#": {"v": 3}}, "o": {"x#": "y"}})",
                        "\n")
            << Settings{.record = "/", .maps = {"/m", "/o"}};
        QTest::newRow("pairs in many pairs, and odd names in odd names")
            << repeated(2, R"({"a*": {"b*": {"c*": #}}, "g": [)" +
                               repeated(80, R"({"n*": "g#", "p": [{"n": "x", "value": #.5}, {"n": "y", "value": 1}]})",
                                        ",") +
                               "]}\n")
            << Settings{.record = "/", .type = "none", .pairs = {{"/g", "n\\*"}, {"/g/p", "n"}}};
        QTest::newRow("items without a name among pairs")
            << repeated(
                   9,
                   R"({"f": [{"v": "first#"}, {"n": "A", "v": #}, {"n": " ", "v": "second"}, {"n": null, "v": "third"}]})"
                   "\n") +
                   R"({"f": [{"n": "A", "v": 1}, {"n": "", "v": "only"}]})"
            << Settings{.record = "/", .type = "none", .pairs = {{"/f", "n"}}};
        QTest::newRow("elements without a name among pairs")
            << "<c>" + repeated(9, R"(<p><f v="first#"/><f n="A" v="#"/><f n=" " v="second"/></p>)") +
                   R"(<p><f v="only"/></p></c>)"
            << Settings{.record = "/c/p", .type = "none", .pairs = {{"/f", "@n"}}};
        QTest::newRow("pairs named by numbers")
            << repeated(
                   3,
                   R"({"f": [{"n": 1e2, "v": "a#"}, {"n": 2.50, "v": "b"}, {"n": 7, "v": "c"}, {"n": "x", "v": "d"}]})"
                   "\n")
            << Settings{.record = "/", .type = "none", .pairs = {{"/f", "n"}}};
        QTest::newRow("a map's key comes twice")
            << repeated(3, R"({"m": {"a#": 1, "a#": 2, "b#": 3}})", "\n") << Settings{.record = "/", .maps = {"/m"}};
        QTest::newRow("layout around mixed content")
            << std::string(
                   "<c><p><m>\n a <e>1</e>\n b\n</m><k xml:space='preserve'>\n<e/>a\n</k></p><p><m> x<e/> </m></p>"
                   "<p xml:space='preserve'><m>\n a <e>1</e>\n</m></p></c>")
            << Settings{.record = "/c/p", .type = "none"};
        for (const auto& [name, document] : deepLists(24))
            QTest::newRow(name) << document << Settings{.record = "/", .type = "none", .findsFolds = false};
        QTest::newRow("records of a map")
            << std::string(R"({"a": {"v": 1}, "b c": {"v": 2}})") << Settings{.record = "/*"};
        QTest::newRow("records in records")
            << std::string("<t><n><v>1</v><g><n><v>2</v><v>3</v></n></g><g><n/><n><v>4</v></n></g></n></t>")
            << Settings{.record = "//n"};
    }

    void everyCellArrives()
    {
        QFETCH(const std::string, document);
        QFETCH(const Settings, settings);
        QCOMPARE(load(document, settings), "");
        QFETCH_GLOBAL(const QString, engine);
        if (engine == "mysql" && QString(QTest::currentDataTag()).startsWith("map in"))
            QVERIFY(readme().contains("may number a map's members in another order"));
        else
            QCOMPARE(viewDifferences(*m_engine, m_model), "");
        QCOMPARE(verify(), "");
    }

    void theEnvelopeStaysADocument()
    {
        QCOMPARE(load(R"(<c n="x"><h>y</h><p><a>1</a></p><p><a>2</a></p></c>)", {.record = "/c/p"}), "");
        QCOMPARE(m_engine->value("SELECT document FROM " + format() + "_envelope"),
                 format() == "xml" ? R"(<c n="x"><h>y</h></c>)" : R"({"@n":"x","h":"y"})");
        QCOMPARE(readme().contains("xmltodict"), format() == "json");
        m_engine->execute("DELETE FROM " + format() + "_record WHERE record_id = 2");
        QVERIFY(verify().contains("rows in v_p"));
    }

    void theCheckNamesPathsThatNoViewShows()
    {
        QCOMPARE(load(R"({"t": "a", "x": 1, "l": [{"v": 1}], "m": {"k": {"v": 1}, "j": {"v": 2}}}
                         {"t": "b", "y": 2, "l": [{"v": 2}, {"v": 3}]})",
                      {.record = "/", .type = "t", .maps = {"/m"}}),
                 "");
        // Another member of the map, a lone item, what `v_all` shows and what holds no value are no news.
        m_engine->execute(R"(UPDATE json_record SET document = '{"t": "a", "y": 1, "X": true, "l/v": 0, "no": null,
            "none": [{}, ""], "l": {"v": 1, "w": [[1], {"z": "deep"}, 2]}, "m": {"new": {"v": 1, "u": 2}, "j": {"u": 3}}}'
            WHERE record_id = 1)");
        QCOMPARE(unshownPaths(), "/X 1, /l//v 1, /l/w 2, /l/w/z 1, /m/*/u 2");
    }

    void theCheckNamesNewElementsAndAttributes()
    {
        QCOMPARE(load(R"(<c><p><a>1</a><g k="1"><b>x</b></g></p><p><a>2</a></p></c>)", {.record = "/c/p"}), "");
        m_engine->execute(format() == "xml" ? R"(UPDATE xml_record SET document = '<p n="1" xmlns:z="urn:z">
            <a u="m">1</a> <z:a>2</z:a> <e/> <g k="1">text<b>x</b><d><f>1</f><f>2</f></d></g></p>' WHERE record_id = 1)"
                                            : R"(UPDATE json_record SET document = '{"@n": "1", "@xmlns:z": "urn:z",
            "a": {"@u": "m", "#text": "1"}, "z:a": "2", "e": null,
            "g": {"@k": "1", "#text": "text", "b": "x", "d": {"f": ["1", "2"]}}}' WHERE record_id = 1)");
        QCOMPARE(unshownPaths(),
                 QString("/@n 1, /a/@u 1, /g 1, /g/d/f 2, ") + (format() == "xml" ? "/{urn:z}a 1" : "/z:a 1"));
    }

    void aNulCanBeHadBack()
    {
        QCOMPARE(load(R"([{"a": "x\u0000\\u0000"}, {"a": "z"}])"), "");
        QCOMPARE(m_engine->value("SELECT a FROM v_record WHERE record_id = 1"), "x\u2400\\u0000");
        QCOMPARE(m_engine->value("SELECT original FROM json_record WHERE record_id = 1"), R"({"a":"x\u0000\\u0000"})");
    }

    void aNumberInATextColumnIsExactOrNamed()
    {
        QCOMPARE(load(R"([{"a": 1.10, "b": 1e2}, {"a": "x", "b": "y"}])", {.type = "none"}), "");
        const bool mayAlter = m_target == "duckdb" || m_target == "mysql";
        QCOMPARE(readme().contains("`v_record.a`, `v_record.b`"), mayAlter);
        QFETCH_GLOBAL(const QString, engine);
        QCOMPARE(viewDifferences(*m_engine, m_model).isEmpty(), engine != "duckdb" && engine != "mysql");
    }

    void viewsReadAnExistingTable()
    {
        m_engine->execute(R"(CREATE TABLE landing (no INTEGER, body TEXT); INSERT INTO landing VALUES
            (1, '{"k": "a", "t": "x", "l": [{"v": 1}, {"v": 2}]}'), (2, '{ "k": "b", "t": "X ", "l": {"v": 3} }'))");
        QCOMPARE(load(R"({"k": "a", "t": "x", "l": [{"v": 1}, {"v": 2}]} {"k": "b", "t": "X ", "l": [{"v": 3}]})",
                      {.record = "/", .key = "k", .type = "t"}, {"landing", "body", "no"}),
                 "");
        QCOMPARE(viewDifferences(*m_engine, m_model), "");
        QCOMPARE(verify(), "");
        const QDir data(QString::fromStdString(m_folder->path("out/data")));
        QCOMPARE(data.entryList({"*record*", "*envelope*"}), QStringList());
        QCOMPARE(m_engine->value("SELECT COUNT(*) FROM landing"), "2");
        m_engine->execute(R"(UPDATE landing SET body = '{"k": "b", "t": "X ", "l": {"v": 3, "w": 4}}' WHERE no = 2)");
        QCOMPARE(unshownPaths(), "/l/w 1");
    }

    void viewsFollowTheRecordPathThroughARow_data()
    {
        QTest::addColumn<QStringList>("extract");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<std::string>("record");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const QStringList& extract, const QStringList& rows, const char* record,
                            const char* expected) {
            QTest::newRow(name) << extract << (rows.isEmpty() ? extract : rows) << std::string(record) << expected;
        };
        const QString a = R"({"k": "a", "l": [{"v": 1}, {"v": 2}]})";
        const QString b = R"({"k": "b", "l": [{"v": 3}]})";
        const QString c = R"({"k": "c", "l": [{"v": 4}]})";
        const char* inTwoRows = "1 1 a 1, 1 1 a 2, 1 2 b 3, 2 1 c 4";
        const char* inThreeRows = "1 1 a 1, 1 1 a 2, 2 1 b 3, 3 1 c 4";
        add("an array in an object",
            {R"({"r": {"os": [)" + a + ',' + b + "]}}", R"({"r": {"os": )" + c + "}}", R"({"r": {"os": null}})",
             R"({"e": 1})"},
            {}, "/r/os", inTwoRows);
        add("lists in lists",
            {R"({"g": [{"os": [)" + a + R"(]}, {"os": [)" + b + "]}]}", R"({"g": [{"os": [)" + c + "]}]}"}, {}, "//os",
            inTwoRows);
        add("members", {R"({"m": {"x": )" + a + R"(, "y": )" + b + "}}", R"({"m": {"z": )" + c + "}}"}, {}, "/m/*",
            inTwoRows);
        add("some members", {R"({"x": )" + a + R"(, "y": )" + b + R"(, "z": 1})", R"({"y": )" + c + "}"}, {}, "/x|y",
            inTwoRows);
        add("arrays", {'[' + a + ',' + b + ']', '[' + c + ']'}, {}, "/", inTwoRows);
        add("the extract wraps the rows", {R"({"os": [)" + a + ',' + b + ',' + c + "]}"}, {a, b, c}, "/os",
            inThreeRows);

        const QString x = "<os><k>\n a\n</k><l><v>1</v></l><l><v>2</v></l></os>";
        const QString y = "<os><k>b</k><l><v>3</v></l></os>";
        const QString z = "<os><k>c</k><l><v>4</v></l></os>";
        add("XML", {"<r><h/><g>" + x + "</g><g>" + y + "</g></r>", "<r><g>" + z + "</g></r>", "<r/>"}, {}, "/r/g/os",
            inTwoRows);
        add("XML at any depth", {"<r>" + x + "<g>" + y + "</g></r>", z}, {}, "//os", inTwoRows);
        add("XML that wraps the rows", {"<r>" + x + y + z + "</r>"}, {x, y, z}, "/r/os", inThreeRows);
    }

    void viewsFollowTheRecordPathThroughARow()
    {
        QFETCH(const QStringList, extract);
        QFETCH(const QStringList, rows);
        QFETCH(const std::string, record);
        QFETCH(const QString, expected);
        if (rows.front().startsWith('<') && format() != "xml")
            QSKIP("The engine reads no XML");
        std::vector<Input> inputs;
        for (const QString& document : extract)
            inputs.push_back({"row " + std::to_string(inputs.size() + 1), document.toStdString()});
        QString statements = "CREATE TABLE landing (no INTEGER, body TEXT);";
        for (qsizetype at = 0; at < rows.size(); ++at)
            statements += QString("INSERT INTO landing VALUES (%1, '%2');").arg(at + 1).arg(rows[at]);
        m_engine->execute(statements);
        QCOMPARE(
            load(buildProfile(readTape(inputs), {.record = record, .key = "k", .type = "none", .findsFolds = false}),
                 {"landing", "body", "no"}),
            "");
        const auto list = std::ranges::find(m_model->views, ViewKind::List, &View::kind);
        QCOMPARE(cells("SELECT record_id, record_ordinal, k, v FROM v_all JOIN " + QString::fromStdString(list->name) +
                       " USING (record_id, record_ordinal) ORDER BY v"),
                 expected);
        QCOMPARE(verify(), "");
    }

    void everyArrayOfAnExistingTableIsAList()
    {
        const QString first = R"({"k": "a", "coding": [{"code": "X"}]})";
        m_engine->execute("CREATE TABLE landing (no INTEGER, body TEXT); INSERT INTO landing VALUES (1, '" + first +
                          "')");
        QCOMPARE(load(first.toStdString(), {.record = "/", .type = "none"}, {"landing", "body", "no"}), "");
        m_engine->execute(R"(INSERT INTO landing VALUES (2, '{"k": "b", "coding": [{"code": "Y"}, {"code": "Z"}]}'))");
        QCOMPARE(cells("SELECT record_id, coding_ordinal, code FROM v_record_coding ORDER BY code"),
                 "1 1 X, 2 1 Y, 2 2 Z");
    }

    void theWidestViewsCanBeQueried_data()
    {
        QTest::addColumn<std::string>("document");
        QTest::addColumn<Settings>("settings");
        QTest::newRow("members") << wideDocument(2100) << Settings{.record = "/", .type = "none", .findsFolds = false};
        QTest::newRow("pairs, each of which needs a column on the way")
            << "{\"f\": [" + repeated(1100, R"({"n": "n#", "v*": #})", ",") + "]}"
            << Settings{.record = "/", .type = "none", .pairs = {{"/f", "n"}}};
    }

    void theWidestViewsCanBeQueried()
    {
        QFETCH(const std::string, document);
        QFETCH(const Settings, settings);
        if (m_target != "sqlite" && m_target != "postgres")
            QSKIP("The engine does not limit the columns of a subquery");
        QCOMPARE(load(document, settings), "");
        QCOMPARE(
            viewDifferences(*m_engine, buildModel(m_model->profile, {widestView(m_folder->read("out/mapping.csv"))})),
            "");
    }

    void viewsReadExistingXmlWhateverItsPrefixes()
    {
        if (format() != "xml")
            return;
        m_engine->execute(R"(CREATE TABLE landing (record_id int, document xml); INSERT INTO landing VALUES
            (1, '<z:p xmlns:z="urn:c"> <z:a>1</z:a> </z:p>'), (2, '<q xmlns="urn:c"><b>2</b></q>'))");
        QCOMPARE(load(R"(<c xmlns="urn:c" n="x"><p><a>1</a></p><q><b>2</b></q></c>)",
                      {.record = "/c/*", .type = std::string(Settings::elementName)}, {"public.landing"}),
                 "");
        QCOMPARE(m_engine->value("SELECT a + (SELECT b FROM v_q) FROM v_p"), "3");
        QCOMPARE(verify(), "");
        QVERIFY(readme().contains("left out: v_envelope"));
    }

    void anExistingTableNeedsTheRouteAndASafeName()
    {
        const auto profile = profileOf("<c><p/><p/></c>");
        QVERIFY_THROWS_EXCEPTION(Error, (void)planExport(profile, {.target = m_target, .existing = {"t"}}));
        QVERIFY_THROWS_EXCEPTION(
            Error, (void)planExport(profile, {.target = m_target, .route = "raw", .existing = {"t\n.quit"}}));
    }
};

QTEST_GUILESS_MAIN(RawTest)
#include "raw_test.moc"
