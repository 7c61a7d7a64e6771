#include "core/database/apply_filters.h"
#include "core/export/export.h"
#include "core/filter/filter_values.h"
#include "core/profile/paths/path_index.h"
#include "core/report/report.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"
#include "tests/support/scratch_folder.h"

#include <QDirIterator>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

using ProfilePtr = std::shared_ptr<const Profile>;

Array<RecordIndex> passing(const ProfilePtr& profile, const Filter& filter)
{
    return recordsPassing(buildModel(profile), {&filter, 1});
}

QString idsPassing(const ProfilePtr& profile, const Filter& filter)
{
    QStringList ids;
    for (const RecordIndex record : passing(profile, filter))
        ids << QString::number(record + 1);
    return ids.join(u' ');
}

ProfilePtr filtered(const ProfilePtr& profile, const Filter& filter)
{
    return applyFilters(buildModel(profile), {&filter, 1});
}

ProfilePtr pets()
{
    return profileOf(R"({"id":"p1","type":"cat","name":"Émile","toys":["Ball","O'Mouse"]}
                        {"id":"p2","type":"dog","name":"Rex","toys":["stick","rope"]}
                        {"id":"p3","type":"cat","name":"Tom 50%"})",
                     {.record = "/", .key = "/id", .type = "/type"});
}

std::string linesWith(const QStringList& values)
{
    std::string lines;
    for (const QString& value : values)
        lines += "{\"v\":" + value.toStdString() + "}\n";
    return lines;
}

} // namespace

class FiltersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void searchesValuesInAnyCase()
    {
        const ProfilePtr profile = pets();
        QCOMPARE(idsPassing(profile, containingText("bALL")), "1");
        QCOMPARE(idsPassing(profile, containingText("éMI")), "1");
        QCOMPARE(idsPassing(profile, containingText("o'm")), "1");
        QCOMPARE(idsPassing(profile, containingText("%")), "3");
        QCOMPARE(idsPassing(profile, containingText("stickrope")), "");
        QCOMPARE(idsPassing(profile, containingText("toys")), "");
    }

    void searchesInnermostRecordsAndMapKeys()
    {
        const ProfilePtr nested = profileOf("<t><n><v>a</v><n><v>H<b>2</b>O</v></n></n></t>", {.record = "//n"});
        QCOMPARE(idsPassing(nested, containingText("h2o")), "2");
        const ProfilePtr maps = profileOf("{\"m\":{\"one\":1}}\n{\"m\":{\"two\":2}}", {.record = "/", .maps = {"/m"}});
        QCOMPARE(idsPassing(maps, containingText("TWO")), "2");
    }

    void picksWhatEachBarCounts_data()
    {
        QTest::addColumn<QString>("values");
        QTest::newRow("tenths") << "0.1|0.3|0.6|0.7|1.2|-0.3";
        QTest::newRow("integers") << "3|7|7|900|-12";
        QTest::newRow("doubles") << "1e-7|3e-7|2.5e-6";
        QTest::newRow("decimal commas") << "1,5|2,25|1.234,5|0,3";
        QTest::newRow("dates") << "1969-12-31|2021-02-03|2021-03-01";
        QTest::newRow("dotted dates") << "31.01.2021|01.02.2021|15.02.2021";
        QTest::newRow("named months") << "Feb 03 2021|Mar 01 2021";
        QTest::newRow("times") << "08:00:00|12:30:00|23:59:59";
        QTest::newRow("zones") << "2021-02-03T00:30:00+02:00|2021-02-03T04:00:00Z";
    }

    void picksWhatEachBarCounts()
    {
        QFETCH(const QString, values);
        const ProfilePtr profile =
            profileOf(("<c><r><v>" + values.split(u'|').join("</v></r><r><v>") + "</v></r></c>").toStdString(),
                      {.record = "/c/r"});
        const PathStats& stats = statsOf(*profile, "/v");
        const std::vector<Bin> bins = summarizeValues(*profile, stats, 10).histogram;
        QVERIFY(bins.size() > 1);
        for (const Bin& bin : bins)
            QCOMPARE(passing(profile, inRange(*profile, stats, bin, "")).size(), bin.count);
    }

    void picksWhatFilledCounts()
    {
        const ProfilePtr profile = profileOf("<c><r><v>1</v><g><x/></g></r><r><v u='m'/><g/></r><r><v/></r>"
                                             "<r><v><w/></v><h a='1'/></r><r><v>N/A </v></r></c>",
                                             {.record = "/c/r", .placeholders = {{"n/a"}}});
        for (const PathId path : profile->paths().inTreeOrder())
            QCOMPARE(passing(profile, filledAt(*profile, path)).size(),
                     profile->inventory.find(allTypes, path)->filled);
        QCOMPARE(idsPassing(profile, emptyAt(*profile, statsOf(*profile, "/v").path)), "3");
    }

    void picksTheExceptionsToAType()
    {
        const std::string lines = linesWith({"\"many\"", "\"7\"", "null"}) + repeated(200, "{\"v\":#}\n");
        for (const bool readsQuotedNumbers : {true, false}) {
            const ProfilePtr profile = profileOf(lines, {.record = "/", .findsMeanings = readsQuotedNumbers});
            QCOMPARE(idsPassing(profile, breakingNearType(*profile, statsOf(*profile, "/v"))),
                     readsQuotedNumbers ? "1" : "1 2");
        }
    }

    void picksTheExceptionsToARule()
    {
        const ProfilePtr profile = profileOf(
            "<c><r><d kind='chain'><cogs>1</cogs><gears>2</gears></d></r>" +
                repeated(200, "<r><d kind='hub'><gears>8</gears></d></r><r><d kind='chain'><cogs>9</cogs></d></r>") +
                "</c>",
            {.record = "/c/r", .type = "none"});
        const VariantRule& rule = profile->rules.at(statsOf(*profile, "/d/gears").rule.value_or(-1));
        QCOMPARE(rule.exceptions, 1);
        QCOMPARE(idsPassing(profile, exceptionsToRule(*profile, rule)), "1");
    }

    void picksByShape()
    {
        const ProfilePtr profile = pets();
        const PathId name = statsOf(*profile, "/name").path;
        QCOMPARE(idsPassing(profile, havingLength(*profile, name, 5)), "1");
        QCOMPARE(idsPassing(profile, havingPattern(*profile, name, "Aa")), "1 2");
    }

    void refusesWhatIsNoFilter()
    {
        for (const char* sql :
             {"SELECT record_key FROM record", "SELECT 4", "SELECT has_text(9, 'x')", "SELECT read_as('1', 'colour')"})
            QVERIFY_THROWS_EXCEPTION(Error, filtered(pets(), {"", sql}));
    }

    void databaseHoldsOnlyTheKeptRecords()
    {
        const ProfilePtr cats = filtered(pets(), containingText("cat"));
        QCOMPARE(rowsOf(cats, "SELECT record_id, name FROM v_all"), "1|Émile; 3|Tom 50%");
        QCOMPARE(rowsOf(cats, "SELECT value FROM path_value WHERE path = '/toys'"), "Ball; O'Mouse");
        QCOMPARE(rowsOf(cats, "SELECT count(*) FROM path_value WHERE record_id = 2"), "0");
        QCOMPARE(rowsOf(cats, "SELECT class, coverage FROM inventory_all WHERE path = '/toys'"), "optional|0.5");
    }

    void exportsOnlyTheKeptRecords()
    {
        const ScratchFolder folder;
        writeExport(filtered(pets(), containingText("cat")), {"sqlite"}, folder.path("out"));
        std::string all;
        for (QDirIterator files(QString::fromStdString(folder.path("out")), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            all +=
                folder.read(QDir(QString::fromStdString(folder.path())).relativeFilePath(files.next()).toStdString());
        QVERIFY(all.find("Tom 50%") != std::string::npos);
        QVERIFY(all.find("Rex") == std::string::npos && all.find("stick") == std::string::npos);
    }

    void reportSaysThatNothingPasses()
    {
        std::string report;
        writeTextReport(*filtered(pets(), containingText("fish")), {},
                        [&](std::string_view piece) { report += piece; });
        QVERIFY(report.find("0 of 3 records (filtered)") != std::string::npos);
        QVERIFY(report.find("No record passes the filter") != std::string::npos);
    }

    void aValueIsFoundWhateverControlCharactersItHas()
    {
        const std::string lines = repeated(2'000, R"(it's\r\n)");
        const ProfilePtr profile = profileOf(R"({"t":")" + lines + R"("} {"t":"a\u0000b"} {"t":"a"} {"t":"a\u0000c"})");
        const PathId path = *profile->paths().find("/t");
        for (const int record : {0, 1, 2, 3}) {
            const Value value = profile->pathIndex->value(path, profile->pathIndex->nodes(path)[record]);
            QCOMPARE(idsPassing(profile, havingValue(*profile, path, value)), QString::number(record + 1));
        }
    }
};

QTEST_GUILESS_MAIN(FiltersTest)
#include "filters_test.moc"
