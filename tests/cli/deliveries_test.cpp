#include "tests/support/shell.h"

#include <QFile>
#include <QTest>

using namespace pathlens::testing;

/// Takes a project through later deliveries with the real program, and loads each into SQLite.
class DeliveriesTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;
    QString m_messages;

    int status(const QString& line)
    {
        const ShellResult result = runShell(*m_folder, line);
        m_messages = result.out + result.err;
        return result.exitCode;
    }

    int exported(std::string_view document, const QString& options)
    {
        m_folder->write("in", document);
        return status("pathlens-cli export in --out o " + options);
    }

    int load() { return status("cd o && cat [0-9]*.sql | sqlite3 ../db && sqlite3 ../db < checks/verify.sql"); }

    /// What went wrong with export, load or check, or nothing.
    QString deliver(std::string_view document, const QString& options)
    {
        return exported(document, options) == 0 && load() == 0 && m_messages.isEmpty() ? "" : "failed: " + m_messages;
    }

    QString first(std::string_view document, const QString& options)
    {
        return deliver(document, "--target sqlite --save p.pathlens " + options);
    }

    QString next(std::string_view document, const QString& options = {})
    {
        return deliver(document, "--project p.pathlens " + options);
    }

    QString rows(const QString& query)
    {
        m_folder->write("query.sql", query.toStdString());
        status("sqlite3 -nullvalue - -separator ' ' db < query.sql");
        return m_messages.trimmed().replace('\n', '|');
    }

    bool folderHolds(const QString& text) { return status("grep -rqF -- " + text + " o") == 0; }

    static void addRoutes()
    {
        QTest::addColumn<QString>("route");
        QTest::addColumn<QString>("records");
        QTest::newRow("values") << "--record /c/p --key @id --type none --route values "
                                << "v_p";
        QTest::newRow("raw") << "--record /c/p --key @id --type none --route raw "
                             << "v_p";
        QTest::newRow("tables") << "--record /c/p --key @id --type none --route tables --write overwrite "
                                << "p";
    }

    static constexpr std::string_view namesakes =
        R"(<c xmlns:dc="urn:dc"><p id="1"><title>own1</title><dc:title>dc1</dc:title></p>
           <p id="2"><title>own2</title><dc:title>dc2</dc:title></p></c>)";
    static constexpr std::string_view foreignOnly =
        R"(<c xmlns:x="urn:dc"><p id="1"><x:title>dc3</x:title></p><p id="2"><x:title>dc4</x:title></p></c>)";

private Q_SLOTS:
    void init() { m_folder.emplace(); }

    void aColumnKeepsItsNamespace_data() { addRoutes(); }
    void aColumnKeepsItsNamespace()
    {
        QFETCH(QString, route);
        QFETCH(QString, records);
        QCOMPARE(first(namesakes, route), "");
        QCOMPARE(next(foreignOnly), "");
        QCOMPARE(rows("SELECT title, dc_title FROM v_all"), "- dc3|- dc4");
        // A table outlasts its deliveries, so no name in it depends on a prefix.
        if (records == "p")
            QCOMPARE(rows("SELECT title, title_2 FROM p"), "- dc3|- dc4");
        QVERIFY(m_folder->read("o/mapping.csv").find("dc:title") != std::string::npos);
        QCOMPARE(exported(R"(<c xmlns:x="urn:new"><p id="1"><x:title>new</x:title></p></c>)", "--project p.pathlens"),
                 1);
    }

    void anExcludedPathStaysOut_data() { addRoutes(); }
    void anExcludedPathStaysOut()
    {
        QFETCH(QString, route);
        QFETCH(QString, records);
        QCOMPARE(first(namesakes, route + "--exclude /dc:title"), "");
        QCOMPARE(next(foreignOnly), "");
        QVERIFY(!folderHolds("dc3"));
        QCOMPARE(next(R"(<c><p id="1"><title>own3</title></p><p id="2"/></c>)", "--evolve"), "");
        QCOMPARE(rows("SELECT title FROM " + records), "own3|-");
        QCOMPARE(next(R"(<c xmlns:dc="urn:dc:2"><p id="1"><dc:title>dc5</dc:title></p><p id="2"/></c>)", "--evolve"),
                 "");
        QVERIFY(!folderHolds("dc5"));
        QCOMPARE(exported(namesakes, "--project p.pathlens --exclude /titel"), 2);
    }

    void theNamesOfExcludedPairsAreInNoFile()
    {
        QCOMPARE(first(R"(<c><p id="1"><v>1</v><note by="Secret1">a</note><note by="Secret2">b</note></p></c>)",
                       "--record /c/p --pair /note=@by --path /v"),
                 "");
        QCOMPARE(status("grep -rq Secret o/data"), 1);
    }

    void aDataTypeIsTheSameOnEveryRoute_data() { addRoutes(); }
    void aDataTypeIsTheSameOnEveryRoute()
    {
        QFETCH(QString, route);
        QFETCH(QString, records);
        QCOMPARE(first(R"(<c><p id="1"><zip>10115</zip><n>1</n><day>31/01/2021</day></p>
                          <p id="2"><zip>80331</zip><n> </n></p></c>)",
                       route + "--cast /zip=text --cast /day=date"),
                 "");
        QCOMPARE(rows("SELECT typeof(zip), typeof(n) FROM " + records), "text integer|text null");
        QCOMPARE(next(R"(<c><p id="1"><day>03/04/2021</day></p><p id="2"><n>7</n></p></c>)"), "");
        QCOMPARE(rows("SELECT day FROM " + records), "2021-04-03|-");

        const std::string_view later = R"(<c><p id="1"><n>1</n><zip>1</zip></p><p id="2"><n>2</n></p></c>)";
        QCOMPARE(exported(later, "--project p.pathlens --cast /zip=integer"), 2);
        QCOMPARE(exported(later, "--project p.pathlens --cast /n=text"), 1);
        QCOMPARE(next(later, "--cast /n=text --evolve"), "");
        QCOMPARE(rows("SELECT typeof(n) FROM " + records), "text|text");
    }

    void recordTypesShareADataTypeUnlessTheyDisagree()
    {
        QCOMPARE(first(R"([{"id":1,"t":"bike","size":56,"kg":9,"n":1},{"id":2,"t":"shirt","size":"L","kg":0.2,"n":2}])",
                       "--key id --type t"),
                 "");
        QCOMPARE(rows("SELECT typeof(size), typeof(kg) FROM v_bike"), "integer real");
        QCOMPARE(rows("SELECT DISTINCT typeof(size), typeof(kg) FROM v_all"), "text real");
        QCOMPARE(next(R"([{"id":1,"t":"bike","n":1},{"id":2,"t":"shirt","n":"few"}])", "--evolve"), "");
        QCOMPARE(rows("SELECT typeof(n) FROM v_bike UNION ALL SELECT typeof(n) FROM v_shirt"), "integer|text");
    }

    void theScriptsChangeOnlyWithTheModel_data() { addRoutes(); }
    void theScriptsChangeOnlyWithTheModel()
    {
        QFETCH(QString, route);
        const std::string one = R"(<p id="1"><a>1</a><b>x</b><l>1</l><l>2</l></p>)";
        const std::string two = R"(<p id="2"><c>y</c><a>2</a></p>)";
        const auto changedLines = [&] {
            status("cat o/[0-9]*.sql > new.sql; diff old.sql new.sql | grep -c '^>'; mv new.sql old.sql");
            return m_messages.trimmed().toInt();
        };
        QCOMPARE(first("<c>" + one + two + "</c>", route), "");
        QCOMPARE(status("cat o/[0-9]*.sql > old.sql"), 0);
        QCOMPARE(next("<c>" + two + one + "</c>"), "");
        QCOMPARE(changedLines(), 0);
        QCOMPARE(next("<c>" + two + one + R"(<p id="3"><a>3</a></p></c>)"), "");
        QCOMPARE(changedLines(), 0);
        QCOMPARE(next(R"(<c><p id="3"><new>z</new></p>)" + one + two + "</c>", "--evolve"), "");
        const int lines = changedLines();
        // Two views, and on `tables` the migration.
        QVERIFY2(lines > 0 && lines <= (route.contains("tables") ? 60 : 12), qPrintable(m_messages));
    }

    void aPathHasOneNameInTheViewsOfAllTypes()
    {
        QCOMPARE(first(R"([{"id":1,"t":"a","Size":1},{"id":2,"t":"b"}])", "--key id --type t"), "");
        QCOMPARE(next(R"([{"id":1,"t":"a","Size":1},{"id":2,"t":"b","size":2},{"id":3,"t":"c","Size":3}])", "--evolve"),
                 "");
        QCOMPARE(rows("SELECT size, size_2 FROM v_all ORDER BY id"), "1 -|- 2|3 -");
        QCOMPARE(rows("SELECT size_2 FROM v_b UNION ALL SELECT size FROM v_c"), "2|3");
    }

    void theProjectsTypesDecideOnViewsOfLists()
    {
        const auto types = [](int count) {
            std::string json;
            for (int type = 1; type <= count; ++type)
                json += QString(R"({"id":%1,"t":"t%1","l":[%1,0]})").arg(type).toStdString() + '\n';
            return json;
        };
        const QString lists = "SELECT count(*) FROM sqlite_master WHERE name GLOB 'v_t*_l'";
        QCOMPARE(first(types(13), "--key id --type t"), "");
        QCOMPARE(next(types(8)), "");
        QCOMPARE(rows(lists), "0");
        QCOMPARE(status("rm db p.pathlens"), 0);
        QCOMPARE(first(types(12), "--key id --type t"), "");
        QCOMPARE(next(types(13), "--evolve"), "");
        QCOMPARE(rows(lists), "12");
        QCOMPARE(rows("SELECT l FROM v_t12_l UNION ALL SELECT l FROM v_all_l WHERE record_type = 't13'"), "12|0|13|0");
        QCOMPARE(status("rm db"), 0);
        QStringList only;
        for (int type = 1; type <= 13; ++type)
            only << QString("--only t%1").arg(type);
        QCOMPARE(deliver(types(14), "--target sqlite --key id --type t " + only.join(' ')), "");
        QCOMPARE(rows(lists), "13");
    }

    void theSparkJobShowsAListThatNoTypeHasAViewOf()
    {
        QString json;
        for (int type = 1; type <= 13; ++type)
            json += QString(R"({"id":%1,"t":"t%1","l":[1,2,3,4,5,6]})").arg(type) + '\n';
        QCOMPARE(exported(json.toStdString(), "--target spark --key id --type t"), 0);
        QCOMPARE(status("pathlens-cli shred in --reading o/job/reading.json"), 0);
        QVERIFY(m_messages.contains("/l[6]") && !m_messages.contains("no column"));
    }

    void anEarlierProjectGainsTheViewsOverAllTypesWhenItEvolves()
    {
        constexpr std::string_view both = R"([{"id":1,"t":"a","x":5,"l":[1,2]},{"id":2,"t":"b","y":"v","m":[3,4]}])";
        QVERIFY(QFile::copy(QFINDTESTDATA("version1_types.pathlens"),
                            QString::fromStdString(m_folder->path("p.pathlens"))));
        const QString columns = "SELECT name FROM pragma_table_info('v_all')";
        QCOMPARE(exported(both, "--project p.pathlens"), 0);
        QVERIFY(m_messages.contains("--evolve"));
        QCOMPARE(load(), 0);
        QCOMPARE(rows(columns), "record_id|record_key|record_type|id|t");
        QCOMPARE(rows("SELECT name FROM sqlite_master WHERE name GLOB 'v_all*'"), "v_all");

        // It gains what this delivery lacks too, so that the next one fits.
        QCOMPARE(next(R"([{"id":1,"t":"a","x":5,"l":[1,2]}])", "--evolve"), "");
        QCOMPARE(next(both), "");
        QCOMPARE(rows(columns), "record_id|record_key|record_type|id|t|x|l_1|l_2|y|m_1|m_2");
        QCOMPARE(rows("SELECT x, y FROM v_all"), "5 -|- v");
        QCOMPARE(rows("SELECT * FROM v_all_m"), "2 2 b 1 3|2 2 b 2 4");
    }

    void anAmbiguousDayReplacesItsPartition()
    {
        constexpr std::string_view one =
            R"(<c><p id="1"><day>03/04/2024</day><v>old</v></p><p id="2"><day>31/03/2024</day><v>old</v></p></c>)";
        constexpr std::string_view two =
            R"(<c><p id="1"><day>03/04/2024</day><v>new</v></p><p id="3"><day>03/04/2024</day><v>new</v></p></c>)";
        const QString options = "--route tables --key @id --type none --write overwrite-by-partition --partition /day";
        QCOMPARE(first(one, options), "");
        QCOMPARE(next(two), "");
        QCOMPARE(rows("SELECT id, day, v FROM p ORDER BY id"), "1 2024-04-03 new|2 2024-03-31 old|3 2024-04-03 new");
    }

    void aKeyThatIsNowSpelledOtherwiseStopsTheLoad()
    {
        QCOMPARE(first(R"(<c><p id="7   "/><p id="8   "/></c>)", "--route tables --key @id --write upsert-by-key"), "");
        QCOMPARE(exported(R"(<c><p id="7   "/><p id="A9  "/></c>)", "--project p.pathlens --evolve"), 0);
        QVERIFY(load() != 0);
        QVERIFY2(m_messages.contains("another key"), qPrintable(m_messages));
        QCOMPARE(rows("SELECT COUNT(*) FROM p"), "2");
    }

    void aLaterDeliveryIsConvertedInTheProvedSpellings()
    {
        m_folder->write("1.xml", R"(<c><p id="1" n="3,5" w="2,5 kg" y="Y" d="13/02/2024" x="3,5"/>
                                       <p id="2" n="4" w="3 kg" y="N" d="14/02/2024" x="4"/></c>)");
        m_folder->write("2.xml", R"(<c><p id="1" n="1.200" w="1.250 kg" y="Y" d="03/02/2024" x="3.5"/>
                                       <p id="2" n="4" w="3 kg" y="Y" d="04/02/2024" x="4"/></c>)");
        QCOMPARE(status("pathlens-cli profile 1.xml --save p.pathlens"), 0);
        QCOMPARE(status("pathlens-cli convert 2.xml --project p.pathlens --format sqlite --prefix c --out db"), 0);
        QCOMPARE(rows("SELECT n, w, w_unit, y, d, x FROM c_records WHERE id = 1"), "1200.0 1250.0 kg 1 2024-02-03 3.5");
    }

    void aKeyOfDatesThatTurnsToTextStopsTheLoad()
    {
        QCOMPARE(first(R"(<c><p day="20240101"/><p day="20240102"/></c>)",
                       "--route tables --key @day --write upsert-by-key"),
                 "");
        QCOMPARE(exported(R"(<c><p day="20240101"/><p day="later"/></c>)", "--project p.pathlens --evolve"), 0);
        QVERIFY(load() != 0);
        QVERIFY2(m_messages.contains("another key"), qPrintable(m_messages));
        QCOMPARE(rows("SELECT COUNT(*) FROM p"), "2");
    }

    void filesInAnotherOrderAreTheSameDelivery()
    {
        m_folder->write("1.xml", R"(<c v="1"><p id="1"/><p id="2"/></c>)");
        m_folder->write("2.xml", R"(<c v="2"><p id="3"/><p id="4"/></c>)");
        QCOMPARE(status("pathlens-cli export 1.xml 2.xml --target sqlite --route tables --save p.pathlens --out o"), 0);
        QCOMPARE(load(), 0);
        QCOMPARE(status("pathlens-cli export 2.xml 1.xml --project p.pathlens --save p.pathlens --out o"), 0);
        QVERIFY(m_messages.contains("already counted"));
        QCOMPARE(load(), 0);
        QCOMPARE(rows("SELECT COUNT(*) FROM p"), "4");
    }

    void anErrorPageIsNoDelivery_data()
    {
        QTest::addColumn<QByteArray>("catalog");
        QTest::addColumn<QByteArray>("page");
        const QByteArray xml = R"(<c><p id="1"/><p id="2"/></c>)";
        QTest::newRow("another root") << xml << QByteArray("<Error><Code>AccessDenied</Code></Error>");
        QTest::newRow("the same root") << xml << QByteArray("<c><error>Try later</error></c>");
        QTest::newRow("lines") << QByteArray(R"([{"id":1,"status":"new","a":1},{"id":2,"status":"new"}])")
                               << QByteArray(R"({"status":403,"message":"Forbidden"})");
    }

    void anErrorPageIsNoDelivery()
    {
        QFETCH(QByteArray, catalog);
        QFETCH(QByteArray, page);
        QCOMPARE(first(catalog.toStdString(), {}), "");
        const std::string project = m_folder->read("p.pathlens");
        QCOMPARE(exported(page.toStdString(), "--project p.pathlens --evolve --save p.pathlens"), 2);
        QVERIFY2(m_messages.contains("none of the project's records"), qPrintable(m_messages));
        QCOMPARE(m_folder->read("p.pathlens"), project);
    }

    void anEmptyDeliveryChangesNoRecord_data()
    {
        QTest::addColumn<QByteArray>("catalog");
        QTest::addColumn<QByteArray>("empty");
        QTest::newRow("XML") << QByteArray(R"(<c><p id="1"/><p id="2"/></c>)") << QByteArray("<c/>");
        QTest::newRow("array") << QByteArray(R"([{"id":1},{"id":2}])") << QByteArray("[]");
        QTest::newRow("member") << QByteArray(R"({"n":2,"p":[{"id":1},{"id":2}]})") << QByteArray(R"({"n":0,"p":[]})");
    }

    void anEmptyDeliveryChangesNoRecord()
    {
        QFETCH(QByteArray, catalog);
        QFETCH(QByteArray, empty);
        QCOMPARE(first(catalog.toStdString(), "--route tables --write upsert-by-key"), "");
        QCOMPARE(next(empty.toStdString(), "--save p.pathlens"), "");
        QCOMPARE(rows("SELECT COUNT(*) FROM delivery_record"), "2");
        QVERIFY(next(empty.toStdString(), "--write overwrite") != "");
        QCOMPARE(rows("SELECT COUNT(*) FROM delivery_record"), "2");
        QCOMPARE(next(catalog.toStdString(), "--save p.pathlens"), "");
        QCOMPARE(rows("SELECT key_path <> 'none' FROM delivery WHERE record_count > 0"), "1");
    }

    void aColumnThatBecomesAListShowsItsFirstItem()
    {
        QCOMPARE(
            first("<c><p><id>a</id><vendor>X</vendor><box><w>1</w></box></p><p><id>b</id><vendor>Y</vendor></p></c>",
                  "--key id --route tables --write upsert-by-key"),
            "");
        QCOMPARE(next("<c><p><id>a</id><vendor>X</vendor><vendor>Z</vendor><box><w>2.5</w></box><box><w>3</w></box></p>"
                      "<p><id>b</id><vendor>Y</vendor></p></c>",
                      "--evolve"),
                 "");
        QCOMPARE(rows("SELECT id, vendor, box_w FROM p ORDER BY id"), "a X 2.5|b Y -");
        QCOMPARE(rows("SELECT vendor FROM vendor ORDER BY vendor"), "X|Y|Z");
    }

    void pairsStayInTheirLongView()
    {
        QCOMPARE(first(R"([{"id":"a","options":[{"name":"Colour","values":["red","blue"]}]},
                           {"id":"b","options":[{"name":"Title","values":["x"]}]}])",
                       "--key id --type none --pair /options=name"),
                 "");
        QCOMPARE(next(R"([{"id":"b","options":[{"name":"Title","values":["x"]}]}])"), "");
        QCOMPARE(rows("SELECT name, values_ordinal, value FROM v_options_pairs"), "Title 1 x");
    }

    void aPathKeepsItsId()
    {
        QCOMPARE(first(R"(<c><p id="1" t="b"><price>5</price></p><p id="2" t="b"><price>6</price></p></c>)",
                       "--key @id --type @t"),
                 "");
        const QString ids = "SELECT path_id FROM path WHERE path = '/price'; SELECT type_id FROM record WHERE "
                            "record_type = 'b' LIMIT 1";
        const QString before = rows(ids);
        QCOMPARE(next(R"(<c><p id="1" t="a"><ean>X</ean><price>7</price></p><p id="2" t="b"><price>8</price></p></c>)",
                      "--evolve"),
                 "");
        QCOMPARE(rows(ids), before);
        QCOMPARE(rows("SELECT price FROM v_b"), "8");
    }

    void aRenameByPathTakesOneColumn()
    {
        QCOMPARE(first("<c><p><name>a</name><l><name>b</name></l><l><name>c</name></l></p><p><name>d</name></p></c>",
                       "--record /c/p --route tables --rename /name=title"),
                 "");
        QCOMPARE(rows("SELECT p.title, l.name FROM p JOIN l ON l.parent_row_id = p.row_id"), "a b|a c");
    }

    void anOptionThatTheRouteIgnoresIsRefused()
    {
        QCOMPARE(exported(namesakes, "--target sqlite --route tables --materialize"), 2);
        QVERIFY2(m_messages.contains("only the routes values and raw have views"), qPrintable(m_messages));
    }

    /// The first release saved it after exports on `values`, `nested` and `tables`, with `--exclude /dc:mail`.
    void aProjectOfVersionOneGoesOnAsItWasSaved()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("version1_namespaces.pathlens"),
                            QString::fromStdString(m_folder->path("p.pathlens"))));
        // Alone, it would have no prefixes, no date, no decimal and no list of values.
        constexpr std::string_view later =
            R"(<c xmlns:x="urn:dc"><p id="3" t="a"><x:title>dc3</x:title><x:mail>secret</x:mail><day>03/04/2021</day>
               <n>7</n><option name="Size"><value>M</value></option></p><p id="4" t="b"><n>0.5</n></p></c>)";
        QCOMPARE(exported(later, "--project p.pathlens --route nested --target duckdb"), 0);
        QVERIFY(folderHolds("2021-04-03") && !folderHolds("secret"));
        QCOMPARE(next(later, "--route tables --write upsert-by-key"), "");
        QCOMPARE(rows("SELECT title, title_2, mail, day FROM p WHERE id = 3"), "- dc3 - 2021-04-03");
        QVERIFY(m_folder->read("o/README.md").find("catalog.db") != std::string::npos);
        QCOMPARE(status("rm db"), 0);
        QCOMPARE(next(R"(<c xmlns:x="urn:dc"><p id="3" t="a"><x:title>dc3</x:title><day>03/04/2021</day><n>7</n>
                         <option name="Colour"><value>M</value></option></p><p id="4" t="b"><n>0.5</n></p></c>)"),
                 "");
        QCOMPARE(rows("SELECT title, title_2, day, typeof(n) FROM v_a"), "- dc3 2021-04-03 integer");
        QCOMPARE(rows("SELECT name, value FROM v_option_pairs"), "Colour M");
    }
};

QTEST_GUILESS_MAIN(DeliveriesTest)
#include "deliveries_test.moc"
