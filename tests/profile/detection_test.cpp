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
        addCase("an array of one without an identifier", R"({"v":1,"shapes":[{"n":1,"ring":[[1,2],[3,4]]}]})",
                "/shapes");

        const std::string schema = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:sequence>)" +
                                   repeated(12, R"(<xs:element name="f#" type="xs:int" minOccurs="0"/>)") +
                                   "</xs:sequence></xs:schema>";
        const std::string row = R"(<Table id="t#"><a>#</a><b>2</b></Table>)";
        addCase("not an inline XSD", "<r>" + schema + "<set>" + repeated(3, row) + "</set></r>", "/r/set/Table");
        addCase("nor beside one row", "<r><in>" + schema + "<all><set>" + repeated(1, row) + "</set></all></in></r>",
                "/r/in/all/set/Table");
        addCase("an XSD by itself", schema, "/schema/sequence/element");
        addCase("not a schema in JSON",
                R"({"schema":{"fields":[)" + repeated(9, R"({"name":"f#","type":"int"})", ",") +
                    R"(]},"data":[{"f1":1,"f2":2},{"f1":3,"f2":4}]})",
                "/data");

        const auto level = [](std::string_view number, const std::string& inner) {
            return "<node><to>me</to><good><ids><gtin>" + std::string(number) +
                   "</gtin></ids><a>1</a><b>2</b><c>3</c><d>4</d><e>5</e><f>6</f><g>7</g></good>" +
                   (inner.empty() ? "" : R"(<link count="6">)" + inner + "</link>") + "</node>";
        };
        addCase("the things in a hierarchy of frames",
                "<all>" + repeated(2, "<message><from>you</from>" + level("#1", level("#2", "")) + "</message>") +
                    "</all>",
                "//good");

        const std::string person = "<id>p#</id><name>n#</name><land>NL</land><born>1970</born>";
        const std::string firm = "<id>f#</id><name>m#</name><land>BE</land><vat>#</vat>";
        const std::string people = "<people>" + repeated(9, "<person>" + person + "</person>") + "</people>";
        addCase("similar lists under sibling wrappers",
                "<list>" + people + "<firms>" + repeated(4, "<firm>" + firm + "</firm>") + "</firms></list>",
                "/list/*/person|firm");
        addCase("one of them with a single item",
                "<list><date>1</date>" + people + "<firms><firm>" + firm + "</firm></firms></list>",
                "/list/people|firms/person|firm");
        addCase("not a list that the records refer to",
                "<shop><brands>" + repeated(3, "<brand><id>b#</id><name>m#</name></brand>") + "</brands><goods>" +
                    repeated(9, "<good><id>g#</id><name>n#</name><brandId>b1</brandId></good>") + "</goods></shop>",
                "/shop/goods/good");
        const std::string tests = repeated(9, R"({"id":#,"name":"n#","ms":1})", ",");
        addCase("similar arrays", R"({"cats":[)" + tests + R"(],"dogs":[{"id":1,"name":"rex","ms":2}]})", "/cats|dogs");
        addCase("not an index beside them", R"({"jobs":[)" + tests + R"(],"views":[{"id":0,"name":"all"}]})", "/jobs");
        addCase("not the same things twice", R"({"tests":[)" + tests + R"(],"slow":[{"id":1,"name":"n1","ms":1}]})",
                "/tests");

        const std::string fields = repeated(12, R"("f#":1)", ",");
        addCase("one record with many sections",
                R"({"id":"b1",)" + fields + R"(,"more":{)" + repeated(8, R"("part_#":{"a":1,"b":2,"c":3})", ",") + "}}",
                "/");
        addCase("one record with a long list of details",
                "<set><paper><PMID>1</PMID>" + repeated(30, "<f#>1</f#>") + "<terms>" +
                    repeated(25, "<term><word>w#</word></term>") + "</terms></paper></set>",
                "/set/paper");
        const std::string feed = "<title>t</title><link>l</link>";
        addCase("a feed of one item",
                "<rss><channel>" + feed + "<item>" + feed + repeated(4, R"(<media url="u#" size="1"/>)") +
                    "</item></channel></rss>",
                "/rss/channel/item");
        addCase("a catalog of one product",
                "<c><header><v>1</v></header><new><product><sku>A1</sku><features>" +
                    repeated(6, "<group><groupId>g#</groupId><a>1</a><b>2</b></group>") +
                    "</features></product></new></c>",
                "/c/new/product");
        addCase("a feed that says more than its one item",
                "<rss><channel>" + feed + repeated(9, "<f#>1</f#>") + "<item>" + feed + "</item></channel></rss>",
                "/rss/channel/item");
        addCase("many sections in xmltodict's notation",
                R"({"@id":"b1",)" + fields + R"(,"more":{)" + repeated(8, R"("part_#":{"@a":1,"b":2,"c":3})", ",") +
                    "}}",
                "/");
    }

    void findsTheRecord() { QTEST(toQString(profileOfCase()->record.chosen.setting), "expected"); }

    void similarListsAreTypedByName()
    {
        const auto profile =
            profileOf("<list><people>" + repeated(5, R"(<person id="p#" name="n#" born="1"/>)") + "</people><firms>" +
                      repeated(3, R"(<firm id="f#" name="m#" vat="2"/>)") + "</firms></list>");
        QCOMPARE(statsOf(*profile, "/@born", "person").records, 5U);
        QCOMPARE(statsOf(*profile, "/@vat", "firm").records, 3U);
        QCOMPARE(profile->record.others.at(0).setting, "/list/people/person");
    }

    void theOwnerAndTheDocumentAreOfferedAmongManyLists()
    {
        const auto profile = profileOf("<file><at>1</at><order><no>1</no>" +
                                       repeated(12, R"(<l# a#="1" b#="2"/><l# a#="3" b#="4"/>)") + "</order></file>");
        for (const char* setting : {"/file/order", "/file"})
            QVERIFY2(std::ranges::count(profile->record.others, setting, &Candidate::setting) == 1, setting);
    }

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
        addCase("PMID", jsonLines({{5, R"({"citation":{"PMID":#,"title":"On the # things"}})"}}), "/citation/PMID");
        addCase("pk", jsonLines({{5, R"({"size":#,"pk":"o#"})"}}), "/pk");
        addCase("not a word that ends in id", jsonLines({{5, R"({"size":1,"paid":#})"}}), "none");
        addCase("an id over an address", jsonLines({{5, R"({"guid":"https://example.org/#","post_id":#})"}}),
                "/post_id");
        addCase("a duplicate", jsonLines({{30, R"({"id":#})"}, {1, R"({"id":7})"}}), "none");
    }

    void findsTheKey() { QTEST(toQString(profileOfCase()->key.chosen.setting), "expected"); }

    void aUniqueDateIsOfferedAsTheKey()
    {
        const auto profile = profileOf(jsonLines({{12, R"({"time":"2024-03-01T10:00:00.#","rain":0.5})"}}));
        QCOMPARE(profile->key.chosen.setting, "none");
        QCOMPARE(profile->key.others.at(0).setting, "/time");
    }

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
        const auto twoOfOneMake = [](const std::string& name) {
            return jsonLines({{30, "{\"" + name + R"(":"x","a":1})"}, {30, "{\"" + name + R"(":"y","a":1})"}});
        };
        addCase("a field that names the kind", twoOfOneMake("type"), "/type");
        addCase("the kind of product", twoOfOneMake("product_type"), "/product_type");
        addCase("the kind of the record by its name",
                "<c>" + repeated(8, R"(<bike bikeKind="x" a="#"/><bike bikeKind="y" a="#"/>)") + "</c>", "/@bikeKind");
        addCase("not the kind of something else", twoOfOneMake("payment_type"), "none");
        addCase("not a kind with too few records each", repeated(2, jsonLines({{15, R"({"type":"t#","a":1})"}})),
                "none");
        addCase("not a category that splits paths by chance",
                jsonLines({{4, R"({"category":"a",)" + repeated(120, R"("f#x":1)", ",") + '}'},
                           {4, R"({"category":"b"})"},
                           {12, R"({"category":"c#"})"}}),
                "none");
        addCase("not a status with its few paths",
                jsonLines({{30, R"({"outcome":"x","a":1})"}, {30, R"({"outcome":"y","a":1,"why":1,"when":1})"}}),
                "none");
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

    void aClassWithFewRecordsEachIsOffered()
    {
        const auto profile =
            profileOf(jsonLines({{7, R"({"FEATURE_GROUP_ID":270#})"}, {1, R"({"FEATURE_GROUP_ID":2701})"}}));
        QCOMPARE(profile->type.chosen.setting, "none");
        QCOMPARE(profile->type.others.at(0).setting, "/FEATURE_GROUP_ID");
    }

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

    void siblingsThatExcludeEachOtherInAListAreVariant_data()
    {
        QTest::addColumn<QString>("input");
        const auto add = [](const char* name, std::string_view line) {
            QTest::newRow(name) << toQString(jsonLines({{40, line}}));
        };
        add("by themselves", R"({"id":#,"line":[{"debit":#},{"credit":#}]})");
        add("beside a line number", R"({"id":#,"line":[{"no":1,"debit":#},{"no":2,"credit":#}]})");
        add("beside one in tens", R"({"id":#,"line":[{"q":10,"debit":#},{"q":20,"credit":1},{"q":30,"credit":2}]})");
        add("beside an account",
            R"({"id":#,"line":[{"q":"a","debit":1},{"q":"b","debit":1},{"q":"c","credit":1},{"q":"d","credit":1}]})");
    }

    void siblingsThatExcludeEachOtherInAListAreVariant()
    {
        const auto profile = profileOfCase();
        QCOMPARE(statsOf(*profile, "/line/debit").pathClass, PathClass::Variant);
        QCOMPARE(profile->condition(statsOf(*profile, "/line/debit")), "instead of /line/credit");
        QCOMPARE(profile->condition(statsOf(*profile, "/line/credit")), "instead of /line/debit");
    }

    void findsTheCondition_data()
    {
        addCaseColumns();
        addCase("none in a line number",
                jsonLines({{90, R"({"l":[{"no":1},{"no":2,"x":1},{"no":3}]})"}, {9, R"({"l":[{"no":1}]})"}}), "");
        addCase("none in a count of the items",
                jsonLines({{40, R"({"n":0,"l":{"a":1}})"},
                           {20, R"({"n":1,"l":{"x":1}})"},
                           {200, R"({"n":0,"l":{"b":1,"a":1}})"},
                           {20, R"({"n":2,"l":{"x":[1,2],"a":1}})"}}),
                "");
        addCase("none in a field that takes turns with the items",
                jsonLines({{20, R"({"l":[{"q":"u","x":1},{"q":"v"}]})"}}), "");
        addCase("a tag that does", jsonLines({{20, R"({"l":[{"kind":"u","x":1},{"kind":"v"}]})"}}), "/l/kind = 'u'");
        addCase("none in a description",
                jsonLines({{30, R"({"l":{"description":"By card","x":1}})"}, {30, R"({"l":{"description":"Cash"}})"}}),
                "");
        addCase("the tag, and not what follows it in each item",
                jsonLines({{30, R"({"kind":"a","l":[)" + repeated(6, R"({"q":"u","x":1})", ",") + "]}"},
                           {30, R"({"kind":"b","l":[)" + repeated(6, R"({"q":"v"})", ",") + "]}"}}),
                "/kind = 'a'");
        addCase("the code, and not what follows it",
                jsonLines({{30, R"({"l":{"q":"u","method":"a","x":1}})"}, {30, R"({"l":{"q":"v","method":"b"}})"}}),
                "/l/method = 'a'");
        addCase("none in a tag with a value for nearly each row",
                jsonLines({{3, R"({"l":{"category":"a","x":1}})"}, {9, R"({"l":{"category":"b#"}})"}}), "");
    }

    void findsTheCondition()
    {
        QFETCH(QString, input);
        const auto profile = profileOf(input.toStdString(), {.record = "/", .type = "none", .findsFolds = false});
        QTEST(toQString(profile->condition(statsOf(*profile, "/l/x"))), "expected");
    }

    void aBatchGivesNoConditionWithinAType()
    {
        const std::string others = repeated(5, jsonLines({{15, R"({"type":"a","album":"n#"})"}}));
        const auto profile = profileOf(
            others + jsonLines({{30, R"({"type":"b","album":"u","composer":1})"}, {30, R"({"type":"b","album":"v"})"}}),
            {.type = "type"});
        QCOMPARE(statsOf(*profile, "/composer", "b").pathClass, PathClass::Optional);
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

    void aFieldThatRepeatsTheMemberNameIsTheKey()
    {
        const auto keyWith = [](const std::string& last) {
            return profileOf(R"({"101":{"no":101,"t":"a"},"102":{"no":102,"t":"a"},"103":{"no":)" + last +
                                 R"(,"t":"b"}})",
                             {.record = "/*", .findsFolds = false, .maps = {"/"}})
                ->key.chosen.setting;
        };
        QCOMPARE(keyWith("103"), "/no");
        QCOMPARE(keyWith("104"), "/@#key");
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
