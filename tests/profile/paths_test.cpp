#include "core/base/text.h"
#include "core/profile/counts/frequency.h"
#include "core/profile/paths/value_walker.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class PathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void valuesHaveIndexedPaths_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* name, const char* input, const char* values) {
            QTest::newRow(name) << QString(input) << QString(values);
        };
        row("a list of one is a list", "<c><p><pic><u>a</u></pic></p><p><pic><u>b</u></pic><pic><u>c</u></pic></p></c>",
            "1 /pic[1]/u=a; 2 /pic[1]/u=b; 2 /pic[2]/u=c");
        row("repeated leaves", "<c><p><sizes><s>S</s><s>M</s><s>L</s></sizes></p></c>",
            "1 /sizes/s[1]=S; 1 /sizes/s[2]=M; 1 /sizes/s[3]=L");
        row("alternating siblings keep their order", "<c><p><cut>1</cut><bend>2</bend><cut>3</cut></p></c>",
            "1 /cut[1]=1; 1 /bend=2; 1 /cut[2]=3");
        row("self-closing records", R"(<c><p no="1" kind="a"/><p no="2" kind="b"/></c>)",
            "1 /@no=1; 1 /@kind=a; 2 /@no=2; 2 /@kind=b");
        row("attributes of children", R"(<c><p><len>3</len></p><p><len tol="0.1">4</len></p></c>)",
            "1 /len=3; 2 /len=4; 2 /len/@tol=0.1");
        row("an attribute and an element of one name",
            R"(<c><p><kind>pump</kind><maker kind="oem">Acme</maker></p></c>)",
            "1 /kind=pump; 1 /maker=Acme; 1 /maker/@kind=oem");
        row("text beside an attribute", R"(<c><p><opt value="a">Alpha</opt><opt value="b">Beta</opt></p></c>)",
            "1 /opt[1]=Alpha; 1 /opt[1]/@value=a; 1 /opt[2]=Beta; 1 /opt[2]/@value=b");
        row("mixed content", "<c><p><d>H<sub>2</sub>O filter</d></p></c>", "1 /d=H2O filter; 1 /d/sub=2");
        row("the record's own text", R"(<c><p n="1">a</p><p n="2">b</p></c>)", "1 /=a; 1 /@n=1; 2 /=b; 2 /@n=2");
        row("empty and absent", "<c><p><no>1</no><eco/></p><p><no>2</no></p></c>", "1 /no=1; 1 /eco=empty; 2 /no=2");
        row("nil and empty",
            R"(<c xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><p><end xsi:nil="true"/></p><p><end/></p></c>)",
            "1 /end=null; 2 /end=empty");
        row("one namespace under two prefixes",
            R"(<c xmlns:a="urn:shop" xmlns:b="urn:shop"><a:p no="1"/><b:p no="2"/></c>)", "1 /@no=1; 2 /@no=2");
        row("prefixes show only where names look the same",
            R"(<c xmlns:a="urn:a" xmlns:b="urn:b"><p><a:n>1</a:n><b:n>2</b:n><n>3</n><b:m>4</b:m></p></c>)",
            "1 /a:n=1; 1 /b:n=2; 1 /n=3; 1 /m=4");
        row("two default namespaces", R"(<c><p><n xmlns="urn:a">1</n><n xmlns="urn:b">2</n></p></c>)",
            "1 /n=1; 1 /ns2:n=2");
        row("arrays in arrays", R"([{"m":[[1],[2,3]]}])", "1 /m[1]/*[1]=1; 1 /m[2]/*[1]=2; 1 /m[2]/*[2]=3");
        row("a lone object and a one-item array agree", R"([{"a":{"b":1}},{"a":[{"b":2}]}])", "1 /a/b=1; 2 /a/b=2");
        row("an empty list is not a missing one", R"([{"no":1,"parts":[]},{"no":2,"parts":[{"n":"bolt"}]}])",
            "1 /no=1; 1 /parts=empty_list; 2 /no=2; 2 /parts/n=bolt");
        row("a repeated key", R"([{"no":1,"col":"red","col":"blue"}])", "1 /no=1; 1 /col[1]=red; 1 /col[2]=blue");
        row("path syntax in names", R"([{"a/b":1,"c[1]":2,"*":3,"":4,"@x":5,"\\":6}])",
            R"(1 /a\/b=1; 1 /c\[1\]=2; 1 /\*=3; 1 /''=4; 1 /\@x=5; 1 /\\=6)");
    }

    void valuesHaveIndexedPaths()
    {
        QFETCH(QString, input);
        QTEST(recordValues(*profileOf(input.toStdString())), "values");
    }

    void envelopeValuesKnowTheirRecords()
    {
        const auto profile = profileOf(R"(<c v="7"><head><by>me</by></head><g n="a"><p>1</p><p>2</p></g><g n="b"/>)"
                                       R"(<g n="c"><p>3</p><sum>3</sum></g></c>)",
                                       {.record = "/c/g/p"});
        QCOMPARE(recordValues(*profile), "1 /=1; 2 /=2; 3 /=3");
        QCOMPARE(envelopeValues(*profile),
                 "/c/@v=7 1-3; /c/head/by=me 1-3; /c/g[1]/@n=a 1-2; /c/g[2]/@n=b; /c/g[3]/@n=c 3-3; /c/g[3]/sum=3 3-3");
    }

    void anEmptyPageHasNoRecord()
    {
        const auto profile =
            profileOf(R"({"page":1,"items":[{"a":1},{"a":2}]} {"page":2,"items":[]})", {.record = "/items"});
        QCOMPARE(recordValues(*profile), "1 /a=1; 2 /a=2");
        QCOMPARE(envelopeValues(*profile), "/page=1 1-2; /page=2; /items=empty_list");
    }

    void aValueBelongsToItsInnermostRecord()
    {
        const auto profile = profileOf("<t><n><v>a</v><n><v>b</v><n><v>c</v></n></n><v>d</v><n><v>e</v></n></n></t>");
        QCOMPARE(profile->record.chosen.setting, "/t//n");
        QCOMPARE(recordValues(*profile), "1 /v[1]=a; 1 /v[2]=d; 2 /v[1]=b; 3 /v[1]=c; 4 /v[1]=e");
        QCOMPARE(profile->pathIndex->parentRecord(0), noRecord);
        QCOMPARE(profile->pathIndex->parentRecord(2), 1U);
        QCOMPARE(profile->pathIndex->parentRecord(3), 0U);
        QCOMPARE(statsOf(*profile, "/v").holders, 4U);
        QCOMPARE(statsOf(*profile, "/v").maxRepeat, 2U);
    }

    void theWalkerFindsTheOrdinalsOfAnyNode()
    {
        const auto profile = profileOf(R"([{"a":[{"b":[1,2]},{"b":[3]}]},{"a":[{"c":0},{"b":[4,5]}]}])");
        const PathId path = statsOf(*profile, "/a/b").path;
        ValueWalker walker(*profile->pathIndex);
        QStringList found;
        for (const std::size_t place : {4, 0, 1, 1, 2, 3}) {
            walker.moveTo(path, profile->pathIndex->nodes(path)[place]);
            found << toQString(walker.indexedPath());
        }
        QCOMPARE(found.join(' '), "/a[2]/b[2] /a[1]/b[1] /a[1]/b[2] /a[1]/b[2] /a[2]/b[1] /a[2]/b[1]");
    }

    void presentIsNotFilled()
    {
        const auto profile = profileOf(R"([{"tags":null},{"tags":["red","red","blue"]},{"tags":""},{"other":1}])");
        const PathStats& tags = statsOf(*profile, "/tags");
        QCOMPARE(tags.dataType.type, DataType::Text);
        QCOMPARE(QList({tags.records, tags.holders, tags.filled, tags.valueCount, tags.nullCount, tags.emptyCount,
                        tags.distinctCount, tags.minRepeat, tags.maxRepeat}),
                 QList({4U, 3U, 1U, 5U, 1U, 1U, 3U, 1U, 3U}));
        QCOMPARE(tags.samples[0], "red");
        const std::vector<Frequency> counts = frequencies(*profile, allTypes, tags.path);
        QCOMPARE(counts.size(), 4U);
        QCOMPARE(counts[0].value.text, "red");
        QCOMPARE(counts[0].count, 2U);
    }

    void quotedDigitsAmongNumbersMakeTextOnlyWithoutMeanings()
    {
        for (const char* input : {R"([{"n":7},{"n":"7"}])", R"([{"n":"7"},{"n":7}])"}) {
            QCOMPARE(statsOf(*profileOf(input), "/n").dataType.type, DataType::Integer);
            QCOMPARE(statsOf(*profileOf(input, {.findsMeanings = false}), "/n").dataType.type, DataType::Text);
        }
    }

    void aFloodOfNamesBecomesAMap()
    {
        const auto profile =
            profileOf(R"([{"no":1,"m":{)" + repeated(60'000, R"("k#":#)", ",") + R"(}},{"no":2}])", {.record = "/"});
        QCOMPARE(statsOf(*profile, "/m/*").valueCount, 60'000U);
        QCOMPARE(statsOf(*profile, "/m/*/@#key").distinctCount, 60'000U);
    }

    void tooManyPathsFoldTheGroupThatCausesThem()
    {
        const std::string fields = repeated(1'100, R"("e#":1)", ",");
        const auto profile =
            profileOf(R"({"m":{)" + repeated(1'000, R"("g#":{)" + fields + '}', ",") + "}}", {.record = "/"});
        QCOMPARE(statsOf(*profile, "/m/*/e7").valueCount, 1'000U);
    }

    void tooManyPathsThatNoMapSavesAreRefused()
    {
        std::string tree = "1";
        for (int level = 0; level < 20; ++level)
            tree = R"({"a":)" + tree + R"(,"b":)" + tree + '}';
        std::string message;
        try {
            (void)profileOf(tree);
        } catch (const Error& error) {
            message = error.what();
        }
        QVERIFY2(message.starts_with("the input has more than 1,000,000 different paths"), message.c_str());
    }

    void anInventedPrefixIsExplained()
    {
        const auto profile = profileOf(R"(<c><p><n>1</n></p><p><n xmlns="urn:x">2</n></p></c>)");
        QCOMPARE(profile->notes.size(), 1U);
        QVERIFY(profile->notes.front().ends_with("in /ns2:n, ns2 stands for urn:x."));
        QVERIFY(profileOf(R"(<c xmlns="urn:x"><p><n>1</n></p><p><n>2</n></p></c>)")->notes.empty());
    }
};

QTEST_GUILESS_MAIN(PathsTest)
#include "paths_test.moc"
