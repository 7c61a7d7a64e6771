#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

void addCase(const char* name, const std::string& input, const char* expected)
{
    QTest::newRow(name) << toQString(input) << QString(expected);
}

void addCaseColumns()
{
    QTest::addColumn<QString>("input");
    QTest::addColumn<QString>("expected");
}

std::shared_ptr<const Profile> profileOfCase()
{
    QFETCH(QString, input);
    return profileOf(input.toStdString());
}

/// JSON Lines, with each line given the number of times that stands before it.
std::string jsonLines(std::initializer_list<std::pair<int, std::string_view>> lines)
{
    std::string text;
    for (const auto& [count, line] : lines)
        text += repeated(count, line, "\n") + "\n";
    return text;
}

} // namespace

class DetectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheRecord_data()
    {
        addCaseColumns();
        const std::string item = R"(<item id="i#"><name>n#</name><price>#.5</price></item>)";
        const std::string points = repeated(60, R"(<pt x="#" y="2"/>)");
        addCase("a list under a header", "<c><head><by>me</by></head><all>" + repeated(9, item) + "</all></c>",
                "/c/all/item");
        addCase("by share of values, not by count",
                "<c>" + repeated(9, item) + repeated(12, R"(<tag n="#"/>)") + "</c>", "/c/item");
        addCase("the outer of two lists",
                "<c>" + repeated(12, R"(<order no="#">)" + repeated(6, item) + "</order>") + "</c>", "/c/order");
        addCase("a few wrappers around a large list",
                "<g>" + repeated(3, "<trk><name>t#</name>" + points + "</trk>") + "</g>", "/g/trk/pt");
        addCase("siblings of one make",
                "<lib>" + repeated(4, "<book><title>b#</title><year>1</year></book>") +
                    repeated(3, "<paper><title>p#</title><year>2</year><pages>3</pages></paper>") + "</lib>",
                "/lib/*");
        addCase("siblings in mixed order", "<s>" + repeated(4, R"(<circle r="#"/><rect w="#" h="2"/>)") + "</s>",
                "/s/*");
        addCase("siblings behind a header",
                "<s><header><v>1</v></header>" + repeated(4, R"(<circle r="#"/><rect w="#" h="2"/>)") + "</s>",
                "/s/circle|rect");
        addCase("bare values", "<c><s>1</s><s>2</s></c>", "/c/s");
        addCase("one lone record", "<c><p><a><b>1</b></a></p></c>", "/c/p");
        const std::string bike =
            R"(<bike id="b1"><a>1</a><b>2</b><c>3</c><d>4</d><wheel size="1"/><wheel size="2"/></bike>)";
        addCase("a lone record with a small list", "<c>" + bike + "</c>", "/c/bike");
        addCase("the same under a header", "<c><head><by>me</by></head><all>" + bike + "</all></c>", "/c/all/bike");
        addCase("the same in JSON", R"({"bike":{"id":"b1","a":1,"b":2,"c":3,"wheels":[{"size":1},{"size":2}]}})", "/");
        addCase("an array of one", R"({"count":1,"rows":[{"id":1,"a":2,"b":3}]})", "/rows");
        addCase("an array of one, with a list", R"({"rows":[{"id":1,"parts":[{"id":1,"n":1},{"id":2,"n":1}]}]})",
                "/rows");
        addCase("an array of one, around a large list",
                R"({"rows":[{"id":1,"parts":[)" + repeated(30, R"({"id":#})", ",") + "]}]}", "/rows/parts");
        addCase("an array of one beside a record's fields", R"({"id":1,"a":2,"b":3,"tags":[{"name":"x"}]})", "/");
        addCase("arrays around everything", R"({"shop":[{"name":["s"],"item":[{"a":[1]},{"a":[2]}]}]})", "/shop/item");
        addCase("a document that is the record", "<order><no>1</no><to><city>x</city></to></order>", "/order");
        addCase("a JSON array", R"([{"a":1},{"a":2}])", "/");
        addCase("JSON Lines with lists", jsonLines({{3, R"({"no":#,"parts":[{"n":1},{"n":2},{"n":3},{"n":4}]})"}}),
                "/");
        addCase("a JSON envelope", R"({"count":2,"data":{"rows":[{"a":1,"b":2},{"a":2,"b":2}]}})", "/data/rows");
        addCase("pages of results", jsonLines({{3, R"({"page":#,"rows":[{"id":1},{"id":2},{"id":3},{"id":4}]})"}}),
                "/rows");
        addCase("coordinates are no records",
                R"({"shapes":[)" + repeated(2, R"({"n":1,"ring":[)" + repeated(90, "[1,2]", ",") + "]}", ",") + "]}",
                "/shapes");
        addCase("an array of scalars", "[1,2,3]", "/*");
    }

    void findsTheRecord() { QTEST(toQString(profileOfCase()->record.chosen.setting), "expected"); }

    void anEmptyArrayIsNotCountedAsARecord()
    {
        const auto profile =
            profileOf(jsonLines({{1, R"({"rows":[{"x":1},{"x":2}]})"}, {2, R"({"rows":[]})"}, {1, R"({"rows":null})"}}),
                      {.record = "/rows"});
        QCOMPARE(profile->pathIndex->recordCount(), 2U);
        QVERIFY2(profile->record.chosen.reason.starts_with("as you chose; 2 records"),
                 profile->record.chosen.reason.c_str());
    }

    void findsTheKey_data()
    {
        addCaseColumns();
        addCase("an identifier over a unique price", jsonLines({{40, R"({"price":#.5,"rank":#,"sku":"A#"})"}}), "/sku");
        addCase("the shallow identifier", jsonLines({{40, R"({"maker":{"id":#},"id":#})"}}), "/id");
        addCase("an id with a point", jsonLines({{3, R"({"id":#.0,"name":"n#"})"}}), "/id");
        addCase("no decimal", jsonLines({{40, R"({"price":#.5,"colour":"red"})"}}), "none");
        addCase("chance in a few records", jsonLines({{3, R"({"size":#,"colour":"red"})"}}), "none");
        addCase("a unique field named type", jsonLines({{60, R"({"type":"text/x-#","rank":1})"}}), "/type");
        addCase("a duplicate", jsonLines({{30, R"({"id":#})"}, {1, R"({"id":7})"}}), "none");
    }

    void findsTheKey() { QTEST(toQString(profileOfCase()->key.chosen.setting), "expected"); }

    void aNearMissIsNamedWithItsDuplicate()
    {
        const auto profile = profileOf(jsonLines({{30, R"({"id":#})"}, {1, R"({"id":7})"}}));
        QCOMPARE(profile->key.chosen.reason, "the nearest, /id, has 1 duplicate, '7'");
        QCOMPARE(profile->key.others.at(0).setting, "/id");
    }

    void findsTheType_data()
    {
        addCaseColumns();
        addCase("whatever its name", jsonLines({{30, R"({"q":"x","a":1,"b":1})"}, {30, R"({"q":"y","c":1,"d":1})"}}),
                "/q");
        addCase("not a tag that explains nothing",
                jsonLines({{30, R"({"type":"x","a":1})"}, {30, R"({"type":"y","a":1})"}}), "none");
        addCase("not the selector of one small group",
                jsonLines({{30, R"({"a":1,"b":1,"c":1,"g":{"kind":"x","p":1}})"},
                           {30, R"({"a":1,"b":1,"c":1,"g":{"kind":"y","q":1}})"}}),
                "none");
        addCase("inside the group that is the body",
                jsonLines({{30, R"({"url":#,"g":{"kind":"x","a":1,"p":1}})"},
                           {30, R"({"url":#,"g":{"kind":"y","a":1,"q":1}})"}}),
                "/g/kind");
        addCase("a tag in a few records", jsonLines({{2, R"({"kind":"x","a":1})"}, {2, R"({"kind":"y","b":1})"}}),
                "/kind");
        addCase("no chance split in a few records", jsonLines({{2, R"({"q":"x","a":1})"}, {2, R"({"q":"y","b":1})"}}),
                "none");
        addCase("hundreds of classes", repeated(8, jsonLines({{300, R"({"q":"c#","a#":1,"b#":2})"}})), "/q");
        addCase("not a field with ever new values",
                jsonLines({{40, R"({"author":"x","a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"j":1})"},
                           {40, R"({"author":"y","k":1,"l":1,"m":1,"n":1,"o":1,"p":1,"q":1,"r":1,"s":1,"t":1})"},
                           {15, R"({"author":"z#"})"}}),
                "none");
        addCase("the element's name", "<s>" + repeated(4, R"(<circle r="#"/><rect w="#" h="2"/>)") + "</s>", "name()");
        addCase(
            "the name of the body",
            jsonLines({{20, R"({"no":#,"swap":{"a":1,"b":2,"c":3}})"}, {20, R"({"no":#,"cap":{"d":1,"e":2,"f":3}})"}}),
            "name(/*)");
    }

    void findsTheType() { QTEST(toQString(profileOfCase()->type.chosen.setting), "expected"); }

    void theNameOfAListOutranksATagThatExplainsLess()
    {
        const auto list = [](std::string_view name, std::string_view item) {
            return '"' + std::string(name) + R"(":[)" + repeated(40, item, ",") + ']';
        };
        const auto profile = profileOf('{' + list("639-1", R"({"type":"x","a":1,"b":1})") + ',' +
                                           list("639-2", R"({"type":"x","a":1,"c":1})") + ',' +
                                           list("639-3", R"({"type":"y","d":1,"e":1})") + '}',
                                       {.record = "/*"});
        QCOMPARE(profile->type.chosen.setting, "/@#key");
    }

    void recordsWithoutATypeValueHaveTheirOwnType()
    {
        const auto profile = profileOf(R"([{"t":"a"},{"t":" a "},{"t":null},{"u":1}])", {.type = "t"});
        QCOMPARE(profile->types.size(), 2U);
        QCOMPARE(statsOf(*profile, "/", "(none)").records, 2U);
        QCOMPARE(statsOf(*profile, "/", "a").records, 2U);
    }

    void xsiTypeSelectsWhateverItsPrefix()
    {
        const auto profile = profileOf(
            R"(<c xmlns:i="http://www.w3.org/2001/XMLSchema-instance" xmlns:a="urn:v" xmlns:b="urn:v">)" +
            repeated(
                9,
                R"(<p i:type="a:Car"><doors>#</doors></p><p i:type="b:Car"><doors>#</doors></p><p i:type="a:Boat"><masts>#</masts></p>)") +
            "</c>");
        QCOMPARE(statsOf(*profile, "/doors", "Car").holders, 18U);
        QCOMPARE(statsOf(*profile, "/masts", "Boat").holders, 9U);
    }

    void theOneTypeIsNamedAfterTheRecord()
    {
        QVERIFY(profileOf("<c><p><a>1</a></p><p><a>2</a></p></c>")->findType("p"));
        QVERIFY(profileOf(R"([{"a":1}])")->findType("record"));
    }

    void aVariantStatesItsConditionAndExceptions()
    {
        const auto profile = profileOf(jsonLines({{100, R"({"g":{"q":"hub","gears":{"n":#}}})"},
                                                  {99, R"({"g":{"q":"chain"}})"},
                                                  {1, R"({"g":{"q":"chain","gears":{"n":1}}})"}}),
                                       {.type = "none"});
        const PathStats& gears = statsOf(*profile, "/g/gears", "record");
        QCOMPARE(gears.pathClass, PathClass::Variant);
        QCOMPARE(profile->condition(gears), "/g/q = 'hub'");
        QCOMPARE(profile->rules.at(gears.rule.value_or(99)).exceptions, 1U);
        QCOMPARE(profile->condition(statsOf(*profile, "/g/gears/n", "record")), "/g/q = 'hub'");
    }

    void theItemsOfAListHaveVariantsOfTheirOwn()
    {
        const auto profile =
            profileOf(jsonLines({{30, R"({"pay":[{"by":"card","pan":#,"sum":1},{"by":"cash","sum":2}]})"},
                                 {30, R"({"pay":[{"by":"cash","sum":#},{"by":"cash","sum":3}]})"}}));
        QCOMPARE(profile->condition(statsOf(*profile, "/pay/pan")), "/pay/by = 'card'");
    }

    void siblingsThatExcludeEachOtherAreVariant()
    {
        const auto profile =
            profileOf(jsonLines({{30, R"({"no":#,"iban":"x","bic":"y"})"}, {30, R"({"no":#,"card":"z"})"}}));
        QCOMPARE(profile->condition(statsOf(*profile, "/bic")), "instead of /card");
        QCOMPARE(profile->condition(statsOf(*profile, "/card")), "instead of /iban");
    }

    void pathsThatMerelyComeTogetherAreOptional()
    {
        const auto profile = profileOf(jsonLines({{40, R"({"no":#,"colour":"red","shade":1})"},
                                                  {40, R"({"no":#,"colour":"blue","shade":1})"},
                                                  {40, R"({"no":#})"}}));
        QCOMPARE(statsOf(*profile, "/shade").pathClass, PathClass::Optional);
    }

    void aRareAnnotationDoesNotMakeThingsPairs()
    {
        const auto profile =
            profileOf("<node>" + repeated(20, R"(<signal name="s#"><arg type="u"/><doc>d#</doc></signal>)") +
                          R"(<signal name="t"><arg type="u"/><doc>d</doc><annotation value="x"/></signal></node>)",
                      {.record = "/node"});
        QCOMPARE(statsOf(*profile, "/signal/@name").valueCount, 21U);
    }

    void aBadOverrideSaysWhatToDo_data()
    {
        QTest::addColumn<QString>("record");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("message");
        QTest::newRow("record") << "/c/prodct"
                                << "none"
                                << "nothing in the input is at the record path /c/prodct. Try /c/product.";
        QTest::newRow("key") << "/c/product"
                             << "/id"
                             << "no record has the key path /id. The nearest real path is /@id.";
        QTest::newRow("key in a list")
            << "/c/product"
            << "/tag"
            << "/tag cannot be the key, since a record can hold /tag more than once. Choose a path outside all lists.";
    }

    void aBadOverrideSaysWhatToDo()
    {
        QFETCH(QString, record);
        QFETCH(QString, key);
        QString message;
        try {
            (void)profileOf(R"(<c><product id="1"><tag>a</tag><tag>b</tag></product></c>)",
                            {.record = record.toStdString(), .key = key.toStdString()});
        } catch (const Error& error) {
            message = error.what();
        }
        QTEST(message, "message");
    }
};

QTEST_GUILESS_MAIN(DetectionTest)
#include "detection_test.moc"
