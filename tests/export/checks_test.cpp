#include "core/export/export.h"
#include "core/profile/build_profile.h"
#include "tests/export/fixtures.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"

#include <QDir>
#include <QTest>
#include <absl/strings/str_replace.h>

using namespace pathlens;
using namespace pathlens::testing;

/// What checks/verify.sql notices and what it lets pass, on each engine and route.
class ChecksTest : public QObject {
    Q_OBJECT

    using Changes = std::vector<std::pair<std::string, std::string>>;

    static constexpr std::string_view first = R"(<c by="Miller">
<p id="a"><price>12.50</price><name>apple</name><n>7654321</n><e>1.25e10</e><day>2021-02-03</day><net>3,75</net>
  <at>2021-02-03T04:05:06Z</at><sold>true</sold><tag>red</tag><tag>ripe</tag></p>
<p id="b"><price>7.25</price><name>pear</name><n>0</n><e>2.5e-3</e><day>2020-01-01</day><net>1,5</net>
  <at>2021-02-04T00:00:00Z</at><sold>false</sold><tag>green</tag><tag>hard</tag></p></c>)";
    static constexpr std::string_view second =
        R"(<c by="Smith"><p id="c"><price>1.00</price><name>plum</name><tag>blue</tag></p>
<p id="d"><price>2.00</price><name>fig</name><tag>sweet</tag><tag>soft</tag></p></c>)";

    const Settings m_settings{.record = "/c/p", .key = "/@id", .type = "none"};
    LocalEngines m_engines;
    std::unique_ptr<Engine> m_engine;
    std::unique_ptr<ScratchFolder> m_folder;
    ExportOptions m_options;

    [[nodiscard]] bool keepsDeliveries() const { return m_options.route == "tables" || m_options.route == "nested"; }

    void write(std::string_view document) { write(profileOf(std::string(document), m_settings)); }
    void write(const std::shared_ptr<const Profile>& profile)
    {
        writeExport(profile, m_options, m_folder->path("out"));
    }

    /// Returns whether any file had something to change.
    [[nodiscard]] bool change(const QString& folder, const Changes& changes) const
    {
        bool isChanged = false;
        for (const QString& file :
             QDir(QString::fromStdString(m_folder->path()) + '/' + folder).entryList(QDir::Files)) {
            const std::string name = (folder + '/' + file).toStdString();
            std::string text = m_folder->read(name);
            isChanged |= absl::StrReplaceAll(changes, &text) > 0;
            m_folder->write(name, text);
        }
        return isChanged;
    }

    /// The client's complaints, or nothing.
    [[nodiscard]] QString load() const
    {
        const ClientRun run = m_engine->load(m_folder->path("out"));
        return run.succeeded ? QString() : "failed: " + run.output + run.errors;
    }

    /// Nothing if the check passes in silence. What it lists, if it then fails as it should. Anything else is "broken".
    [[nodiscard]] QString verify(const QByteArray& session = {}) const
    {
        const ClientRun run = m_engine->run(session + m_folder->read("out/checks/verify.sql").c_str());
        const bool isQuiet = run.succeeded && run.output.isEmpty() && run.errors.isEmpty();
        const bool isAlarm = !run.succeeded && !run.output.isEmpty() && run.errors.contains("differs from this export");
        return isQuiet || isAlarm ? QString(run.output).replace('\t', '|') : "broken: " + run.errors;
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("route");
        for (const QString engine : LocalEngines::names) {
            for (const QString route : {"values", "raw", "tables", "nested", "materialized"}) {
                if (engine == "duckdb" || (route != "nested" && (route != "materialized" || engine == "sqlite")))
                    QTest::newRow(qPrintable(engine + ' ' + route)) << engine << route;
            }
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
        m_options.materializes = route == "materialized";
        m_options.route = m_options.materializes ? "values" : route.toStdString();
    }

    void extremeValuesRaiseNoAlarmInAnySession()
    {
        write(R"(<c><p id="a"><n>9223372036854775807</n><d>-0.000000000000000000000000001</d><s>-99999999.9999999</s>
            <e>1.7976931348623157e308</e><f>-1e-99</f><day>0001-01-01</day><at>23:59:59.999999</at>
            <made>1969-12-31T23:59:59.999999</made><zoned>9999-12-31T23:59:59Z</zoned><t>Größe 🚲 </t></p>
            <p id="A"><n>-9223372036854775807</n><d>12345678.5</d><s>0.1</s>
            <e>-2.2250738585072014e-308</e><f>4.096e3</f><day>9999-12-31</day><at>00:00:00</at>
            <made>2021-03-28T02:30:00</made><zoned>1900-01-01T00:00:00-03:30</zoned><t/></p>
            <p id="b"><n>2147483647</n><s>-0.0</s><e>0.30000000000000004</e><f>-0e0</f><true>x</true><false>1</false></p></c>)");
        QCOMPARE(load(), "");
        const std::map<std::string, QByteArray> sessions{
            {"postgres", "SET timezone = 'Europe/Berlin'; SET datestyle = 'German'; SET extra_float_digits = -5;\n"},
            {"duckdb", "SET default_collation = 'nocase';\n"},
            {"mysql", "SET time_zone = '+05:30'; SET sql_mode = 'ANSI'; SET NAMES latin1;\n"},
            {"sqlite", ".headers on\n"}};
        QCOMPARE(verify(sessions.at(m_options.target)), "");
    }

    void aChangedDataFileIsNoticed_data()
    {
        QTest::addColumn<Changes>("changes");
        QTest::addColumn<QString>("column");
        QTest::newRow("a decimal") << Changes{{"12.50", "12.51"}} << "price";
        QTest::newRow("a letter's case") << Changes{{"apple", "appLe"}} << "name";
        QTest::newRow("an integer") << Changes{{"7654321", "7654381"}} << "n";
        QTest::newRow("a double") << Changes{{"1.25e10", "1.26e10"}, {"12500000000", "12600000000"}} << "e";
        QTest::newRow("a date") << Changes{{"2020-01-01", "2020-01-02"}} << "day";
        QTest::newRow("a second") << Changes{{"04:05:06", "04:05:07"}} << "at";
        QTest::newRow("the envelope") << Changes{{"Miller", "Muller"}} << "(by|value|document)";
        QTest::newRow("a swap of records") << Changes{{"apple", "pear"}, {"pear", "apple"}} << "name";
        QTest::newRow("a swap of items") << Changes{{"ripe", "hard"}, {"hard", "ripe"}} << "tag";
        QTest::newRow("a swap within a list") << Changes{{"green", "hard"}, {"hard", "green"}} << "tag";
    }

    void aChangedDataFileIsNoticed()
    {
        QFETCH(const Changes, changes);
        QFETCH(const QString, column);
        write(first);
        QVERIFY(change("out/data", changes));
        QCOMPARE(load(), "");
        const QString found = verify();
        QVERIFY2(found.contains(QRegularExpression("checksum of \\w+\\." + column + "(\\[\\])?\\|")),
                 qPrintable(found));
        QVERIFY2(!found.contains(".sold"), qPrintable(found));
    }

    void aChangeThatNoViewShowsIsNoticed()
    {
        if (keepsDeliveries())
            QSKIP("The route keeps no value as written");
        write(first);
        QVERIFY(change("out/data", {{"3,75", "3,76"}}));
        QCOMPARE(load(), "");
        QVERIFY2(verify().contains(QRegularExpression("checksum of (path_value.value|\\w+_record.document)")),
                 qPrintable(verify()));
    }

    void aViewThatMisreadsWholeDataIsNoticed()
    {
        if (keepsDeliveries())
            QSKIP("The route has no views");
        write(first);
        const Changes toWholeNumbers{{"AS REAL)", "AS INTEGER)"},
                                     {"AS numeric)", "AS numeric(9))"},
                                     {"AS decimal(4, 2))", "AS decimal(4, 0))"},
                                     {"AS DECIMAL(5, 2))", "AS DECIMAL(5, 0))"}};
        QVERIFY(change("out", toWholeNumbers));
        QCOMPARE(load(), "");
        const QString found = verify();
        QVERIFY2(found.contains("checksum of v_p.price|") && !found.contains("path_value"), qPrintable(found));
    }

    /// Where the load or the view does not fail by itself.
    void aCastThatFailsInSilenceIsNoticed()
    {
        if (m_options.target != "sqlite" && (m_options.target != "mysql" || keepsDeliveries()))
            QSKIP("The engine refuses the value");
        write(first);
        QVERIFY(change("out/data", {{"7654321", "x654321"}, {"12.50", "12.5o"}}));
        QCOMPARE(load(), "");
        const QString found = verify();
        QVERIFY2(found.contains("p.n|") && found.contains(keepsDeliveries() ? "p.price|" : "checksum of "),
                 qPrintable(found));
    }

    void lastWeeksDataIsNoticed()
    {
        write(first);
        QCOMPARE(load(), "");
        QCOMPARE(verify(), "");
        write(absl::StrReplaceAll(std::string(first), {{"12.50", "12.60"}}));
        const QString found = verify();
        QVERIFY2(found.contains(keepsDeliveries() ? "delivery|1|0" : "as the latest load|1|0"), qPrintable(found));
    }

    void aDeliveryIsTheSameInAnotherOrderOfFiles()
    {
        if (!keepsDeliveries())
            QSKIP("The route loads it anew");
        const auto inOrder = [&](std::string_view one, std::string_view other) {
            return buildProfile(readTape({{"one", std::string(one)}, {"other", std::string(other)}}), m_settings);
        };
        write(inOrder(first, second));
        QCOMPARE(load(), "");
        write(inOrder(second, first));
        QCOMPARE(load(), "");
        QCOMPARE(m_engine->value(m_options.route == "nested" ? "SELECT COUNT(*) FROM nested_record"
                                                             : "SELECT COUNT(*) FROM p"),
                 "4");
        QCOMPARE(verify(), "");

        m_options.write.strategy = WriteStrategy::Overwrite;
        write(inOrder(second, first));
        QVERIFY(change("out/data", {{"ripe", "soft"}, {"soft", "ripe"}}));
        QCOMPARE(load(), "");
        QVERIFY2(verify().contains(QRegularExpression("checksum of \\w+\\.tag")), qPrintable(verify()));
    }

    void aSwapBetweenRecordsWithoutAKeyIsNoticed()
    {
        write(profileOf(std::string(first), {.record = "/c/p", .key = "none", .type = "none"}));
        QVERIFY(change("out/data", {{"ripe", "hard"}, {"hard", "ripe"}}));
        QCOMPARE(load(), "");
        QVERIFY2(verify().contains("checksum of "), qPrintable(verify()));
    }

    void theRecordsThatWereNotTurnedAwayAreChecked()
    {
        if (!keepsDeliveries())
            QSKIP("The route has no write strategies");
        m_options.write = {.strategy = WriteStrategy::UpsertByKeyAndTimestamp, .timestamp = "/at"};
        write(first);
        QCOMPARE(load(), "");
        write(absl::StrReplaceAll(std::string(first), {{"04:05:06", "05:00:00"}, {"ripe", "rotten"}}));
        QCOMPARE(load(), "");
        QCOMPARE(verify(), "");
        write(absl::StrReplaceAll(std::string(first), {{"04:05:06", "06:00:00"}, {"ripe", "dried"}}));
        QVERIFY(change("out/data", {{"dried", "fried"}}));
        QCOMPARE(load(), "");
        QVERIFY2(verify().contains(QRegularExpression("tag\\S* in the record a\\|")), qPrintable(verify()));
    }

    void aValueThatTheTargetsParserChangesIsNoticed()
    {
        if (m_options.route != "raw" || m_options.target != "duckdb")
            QSKIP("The value arrives as written");
        write(profileOf(R"({"id": "a", "v": 1.10} {"id": "b", "v": "n.a."} {"id": "c", "v": "text"})",
                        {.record = "/", .key = "/id", .type = "none"}));
        QCOMPARE(load(), "");
        QCOMPARE(m_engine->value("SELECT v FROM v_all WHERE id = 'a'"), "1.1");
        const QString found = verify();
        QVERIFY2(found.contains("checksum of v_all.v|") && !found.contains("document"), qPrintable(found));
    }

    void anExistingTableMayHaveAnyIds()
    {
        if (m_options.route != "raw")
            QSKIP("Only the route raw reads one");
        m_engine->execute(R"(CREATE TABLE docs (code varchar(9), doc varchar(99));
            INSERT INTO docs VALUES ('y', '{"id": "b", "n": 2, "l": [5, 6]}'), ('x', '{"id": "a", "n": 1, "l": [3, 4]}'))");
        m_options.existing = {"docs", "doc", "code"};
        write(profileOf(R"({"id": "a", "n": 1, "l": [3, 4]} {"id": "b", "n": 2, "l": [5, 6]})",
                        {.record = "/", .key = "/id", .type = "none"}));
        QCOMPARE(load(), "");
        QCOMPARE(verify(), "");
        m_engine->execute("UPDATE docs SET doc = REPLACE(doc, '6', '7')");
        QVERIFY2(verify().contains("checksum of v_record_l.l|"), qPrintable(verify()));
    }

    void aWideRowIsCheckedToItsLastColumn()
    {
        write(profileOf(absl::StrReplaceAll(wideDocument(950), {{"\"f949\": 949", "\"f949\": 7654321"}})));
        QVERIFY(change("out/data", {{"7654321", "7654322"}}));
        QCOMPARE(load(), "");
        const QString found = verify();
        QVERIFY2(found.contains(".f949|") && !found.contains(".f948|"), qPrintable(found.left(500)));
    }

    void thePreviewHasNoChecksums()
    {
        const ExportPlan plan = planExport(profileOf(std::string(first), m_settings), m_options);
        const auto check = std::ranges::find(plan.files, "checks/verify.sql", &TextFile::name);
        QVERIFY(check->text.find("'rows in ") != std::string::npos);
        QVERIFY(check->text.find("'checksum of ") == std::string::npos);
    }
};

QTEST_GUILESS_MAIN(ChecksTest)
#include "checks_test.moc"
