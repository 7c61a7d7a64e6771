#include "core/base/text.h"
#include "core/nested/shape.h"
#include "core/profile/paths/path_index.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/outline.h"
#include "tests/support/query_rows.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

QString plainDocument(const QString& document, const Settings& settings = {})
{
    return outline(profileOf(document.toStdString(), settings)->pathIndex->tape());
}

QString appliedReshapings(const Profile& profile)
{
    QStringList applied;
    for (const Fold& fold : profile.folds) {
        if (fold.kind == FoldKind::Reshaping && fold.isApplied)
            applied << toQString(fold.setting());
    }
    return applied.join(' ');
}

void addFold(const char* name, const char* document, const char* folds, const char* plain)
{
    QTest::newRow(name) << QString(document) << QString(folds) << QString(plain);
}

void addKeysBeforeValues()
{
    addFold(
        "keys at any depth",
        "<dict><key>Id</key><integer>5</integer><key>On</key><true/><key>Box</key><dict><key>W</key><real>1.5</real>"
        "</dict><key>Tags</key><array><string>a</string><array><false/></array></array><key>No</key><array/>"
        "<key>Void</key><dict/></dict>",
        "//dict=key-then-value",
        "dict(Id=5 On=true Box(W=1.5) Tags=a Tags(*=false) No=<empty_list> Void=<empty_group>)");
    addFold("names and values in turns", "<c><name>a</name> <value u='m'>1</value> <name>b</name><value>2</value></c>",
            "//c=key-then-value", "c(a=1(@u=m) b=2)");
    addFold("a document under a key", R"(<dict><key>a</key><string>{"b":1}</string></dict>)",
            "//dict=key-then-value //a=embedded-document", "dict(a(b=1))");
}

void addTypedWrappers()
{
    const char* const folds = "/=typed-wrappers";
    addFold("letters",
            R"({"a":{"S":"x"},"b":{"NULL":true},"c":{"M":{"S":{"N":"1"},"M":{"BOOL":false}}},"d":{"NS":["1","2"]},)"
            R"("e":{"L":[{"S":"y"},{"L":[{"N":"3"}]},{"M":{}}]},"f":{"L":[]}})",
            folds, "*(a=x b=<null> c(S=1 M=false) d=1 d=2 e=y e(*=3) e=<empty_group> f=<empty_list>)");
    addFold("every tag written", R"({"a":{"B":null,"N":"1","S":null},"b":{"B":null,"SS":["x","y"],"S":null}})", folds,
            "*(a=1 b=x b=y)");
    addFold("a union of number and null", R"({"a":{"long":1}} {"a":null})", folds, "*(a=1) *(a=<null>)");
    addFold("dollars",
            R"({"_id":{"$oid":"5f"},"n":[{"$numberLong":"7"},8],"at":{"$date":{"$numberLong":"-1000"}},)"
            R"("to":{"$date":"2024-03-01T08:00:00Z"},"size":{"S":"small"},"r":{"$ref":"x"}})",
            folds, "*(_id=5f n=7 n=8 at=-1000 to=2024-03-01T08:00:00Z size(S=small) r($ref=x))");
    addFold("fields and values",
            R"({"fields":{"a":{"integerValue":"1"},"b":{"mapValue":{"fields":{"c":{"nullValue":null}}}},)"
            R"("d":{"arrayValue":{"values":[{"stringValue":"x"}]}},"e":{"arrayValue":{}},)"
            R"("f":{"kvlistValue":{"values":[{"key":"g","value":{"boolValue":true}}]}}}})",
            folds, "*(fields(a=1 b(c=<null>) d=x e=<empty_list> f(g=true)))");
    addFold("unions", R"({"a":{"string":"x"},"b":{"shop.Address":{"n":{"long":2}}},"c":{"array":[1]}} {"a":null})",
            folds, "*(a=x b(n=2) c=1) *(a=<null>)");
    addFold("elements as wrappers",
            "<p><value><struct><member><name>a</name><value><i4>1</i4></value></member><member><name>b</name><value>"
            "<array><data><value><boolean>1</boolean></value><value>x</value></data></array></value></member></struct>"
            "</value></p>",
            folds, "p(value(a=1 b=1 b=x))");
    addFold("a document in a wrapper", R"({"a":{"S":"{\"b\":1}"},"c":{"N":"2"}})",
            "/=typed-wrappers //a=embedded-document", "*(a(b=1) c=2)");
}

void addValueSlots()
{
    addFold("slots",
            R"({"value":{"string_value":null,"int_value":"9"}} {"value":{"string_value":"x","int_value":null}})"
            R"( {"value":{"string_value":null,"int_value":null}})",
            "//value=value-slots", "*(value=9) *(value=x) *(value=<null>)");
    addFold("slots beside a name",
            "<c><a><name>w</name><StringValue/><IntValue>2</IntValue></a>"
            "<a><name>t</name><StringValue>x</StringValue><IntValue/></a></c>",
            "//a=value-slots", "c(a(name=w value=2) a(name=t value=x))");
}

void addEmbeddedDocuments()
{
    const char* const folds = "//d=embedded-document";
    addFold("a few texts that do not parse", R"({"d":"{\"a\":1}"} {"d":" {\"a\":[2,3]} "} {"d":"{\"a\":}"} {"d":"{}"})",
            folds, R"(*(d(a=1)) *(d(a=2 a=3)) *(d={"a":}) *(d=<empty_group>))");
    addFold("arrays", R"({"d":"[\"a\",\"b\"]"} {"d":"[]"} {"d":["[1,2]"]})", folds,
            "*(d=a d=b) *(d=<empty_list>) *(d(*=1 *=2))");
    addFold("JSON encoded twice", R"({"d":"\"{\\\"a\\\":1}\""})", folds, "*(d(a=1))");
    addFold("XML encoded twice", "<r><d>&amp;lt;x&amp;gt;1&amp;lt;/x&amp;gt;</d></r>", folds, "r(d(x=1))");
    addFold("XML in JSON",
            R"({"d":"<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE x SYSTEM 'x.dtd'><x n='1'>é</x>"})", folds,
            "*(d(x=é(@n=1)))");
    addFold("a name that HTML has too", R"({"d":"<article><sku>1</sku></article>"})", folds, "*(d(article(sku=1)))");
    addFold("several elements", R"({"d":"<x>1</x><y>2</y>"})", folds, "*(d(x=1 y=2))");
    addFold("JSON beside attributes", R"(<r><d t="j">{"a":1}</d></r>)", folds, "r(d(@t=j a=1))");
    addFold("JSON in an attribute", R"(<r><e d='{"a":1}' n="2">x</e></r>)", "//@d=embedded-document",
            "r(e=x(@n=2 d(a=1)))");
}

void addActionLines()
{
    addFold("headers", R"({"meta":{"id":1}} {"n":1} {"meta":{"id":2}} {"n":2})", "/=action-lines",
            "*(_id=1 n=1) *(_id=2 n=2)");
    addFold("actions",
            R"({"index":{"_id":"1","routing":"r"}} {"n":1} {"delete":{"_id":"2"}} {"create":{}} {"n":3})"
            R"( {"index":{"_id":"4"}} {"_id":"own"})",
            "/=action-lines",
            "*(_action=index _id=1 _routing=r n=1) *(_action=delete _id=2) *(_action=create n=3) "
            "*(_action=index _line_id=4 _id=own)");
}

} // namespace

class WrapperFoldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesThePlainDocument_data()
    {
        QTest::addColumn<QString>("document");
        QTest::addColumn<QString>("folds");
        QTest::addColumn<QString>("plain");
        addKeysBeforeValues();
        addTypedWrappers();
        addValueSlots();
        addEmbeddedDocuments();
        addActionLines();
    }

    void writesThePlainDocument()
    {
        QFETCH(QString, document);
        QFETCH(QString, folds);
        QFETCH(QString, plain);
        QCOMPARE(plainDocument(document), plain);
        QCOMPARE(appliedReshapings(*profileOf(document.toStdString())), folds);
    }

    void canBeSwitchedOff_data() { writesThePlainDocument_data(); }

    void canBeSwitchedOff()
    {
        QFETCH(QString, document);
        QFETCH(QString, folds);
        Settings settings;
        for (const QString& fold : folds.split(' '))
            settings.unfold(fold.section('=', 0, 0).toStdString());
        settings.unfold("//string");
        settings.unfold("//S");
        QCOMPARE(plainDocument(document, settings), outline(*tapeOf(document.toStdString())));
    }

    void leavesWhatOnlyLooksAlike_data()
    {
        QTest::addColumn<QString>("document");
        QTest::newRow("pairs") << "<c><p><key>a</key><value>1</value></p><p><key>b</key><value>2</value></p></c>";
        QTest::newRow("birthdays") << "<c><name>A</name><date>2001</date><name>B</name><date>2002</date></c>";
        QTest::newRow("things in turns") << "<c><name>A</name><age>1</age><name>B</name><age>2</age></c>";
        QTest::newRow("sizes") << R"({"stock":{"S":"3"},"sold":{"S":"1","L":"2"}} {"stock":{"S":"1","M":"4"}})";
        QTest::newRow("one letter") << R"({"id":1,"size":{"S":"small"}})";
        QTest::newRow("counts") << R"({"treated":{"N":30},"control":{"N":28}})";
        QTest::newRow("a file's header") << R"({"header":{"v":1}} {"id":1})";
        QTest::newRow("words") << R"({"id":1,"room":{"double":80},"place":{"long":12.5}})";
        QTest::newRow("elements named for types") << "<c><title><string>a</string></title></c>";
        QTest::newRow("both slots") << R"({"value":{"text_value":"two","num_value":2}})";
        QTest::newRow("one slot") << R"({"p":[{"name":"a","valueString":"x"}]})";
        QTest::newRow("HTML") << R"({"d":"<p>One</p>"} {"d":"<ul><li>a</li></ul>"} {"d":"<DIV>x</DIV>"})";
        QTest::newRow("a table and a link") << R"({"d":"<table><tr><td>1</td></tr></table>","e":"<a href='x'>y</a>"})";
        QTest::newRow("running text") << R"({"d":"<para>One <em>word</em></para>","e":"<x>a</x> and <x>b</x>"})";
        QTest::newRow("brackets") << R"({"d":"[2019]","e":"[draft]","f":"{name}","g":"<none/>","h":"[]"})";
        QTest::newRow("a rare document") << R"({"d":"a"} {"d":"b"} {"d":"{\"a\":1}"})";
        QTest::newRow("entities") << R"({"d":"<!DOCTYPE x [<!ENTITY e SYSTEM 'beside.txt'>]><x>&e;</x>"})";
        QTest::newRow("deep JSON") << R"({"d":")" + QString(50'000, '[') + "1,2" + QString(50'000, ']') + "\"}";
        QTest::newRow("deep XML") << R"({"d":")" + QString("<x>").repeated(200) + QString("</x>").repeated(200) + "\"}";
        QTest::newRow("events") << R"({"create":{"id":1}} {"update":{"id":1}} {"delete":{"id":1}})";
        QTest::newRow("deletes among records") << R"({"delete":{"id":1}} {"id":2} {"id":3})";
    }

    void leavesWhatOnlyLooksAlike()
    {
        QFETCH(QString, document);
        QCOMPARE(plainDocument(document), outline(*tapeOf(document.toStdString())));
    }

    void aChosenFoldNeedsOnlyTheShape_data()
    {
        writesThePlainDocument_data();
        addFold("one wrapper", R"({"a":{"S":"x"}})", "/=typed-wrappers", "*(a=x)");
        addFold("one slot", R"({"value":{"int_value":"1"}})", "//value=value-slots", "*(value=1)");
        addFold("two slots filled", R"({"value":{"int_value":1,"text_value":"x"}} {"value":{"int_value":2}})",
                "//value=value-slots", "*(value(int_value=1 text_value=x)) *(value=2)");
        addFold("one key", "<c><name>a</name><value>1</value></c>", "//c=key-then-value", "c(a=1)");
        addFold("a key without a value", "<dict><key>a</key><key>b</key><true/></dict>", "//dict=key-then-value",
                "dict(key=a b=true)");
        addFold("only deletes", R"({"delete":{"_id":"1"}})", "/=action-lines", "*(_action=delete _id=1)");
        addFold("a late document", R"({"d":"a"} {"d":"b"} {"d":"c"} {"d":"[1]"})", "//d=embedded-document",
                "*(d=a) *(d=b) *(d=c) *(d=1)");
    }

    void aChosenFoldNeedsOnlyTheShape()
    {
        QFETCH(QString, document);
        QFETCH(QString, folds);
        QFETCH(QString, plain);
        Settings settings;
        settings.findsFolds = false;
        for (const QString& fold : folds.split(' '))
            settings.reshapings.push_back(fold.toStdString());
        QCOMPARE(plainDocument(document, settings), plain);
    }

    void givesTheViewsThatAnAnalystWouldBuild_data()
    {
        QTest::addColumn<QString>("document");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const std::string& document, const char* query, const char* rows) {
            QTest::newRow(name) << toQString(document) << QString(query) << QString(rows);
        };
        add("a map of dictionaries",
            "<plist><dict><key>Tracks</key><dict>" +
                repeated(12, "<key>70#</key><dict><key>Track ID</key><integer>70#</integer><key>Maker</key>"
                             "<string>m#</string><key>Loved</key><true/></dict>") +
                "</dict></dict></plist>",
            "SELECT count(*), max(track_id), min(maker), sum(loved) FROM v_all", "12|7012|m1|12");
        add("typed wrappers", repeated(12, R"({"Item":{"pk":{"S":"o#"},"total":{"N":"#.5"}}})"),
            "SELECT count(*), max(item_total) FROM v_all", "12|12.5");
        add("value slots",
            repeated(12, R"({"id":#,"params":[{"key":"session","value":{"string_value":null,"int_value":"#"}},)"
                         R"({"key":"page","value":{"string_value":"p#","int_value":null}}]})"),
            "SELECT max(session), min(page) FROM v_all", "12|p1");
        add("attributes with tags",
            repeated(12, R"({"id":#,"attributes":[{"key":"status","value":{"intValue":"#"}},)"
                         R"({"key":"host","value":{"stringValue":"h#"}}]})"),
            "SELECT max(status), min(host) FROM v_all", "12|h1");
        add("JSON in a string", repeated(12, R"({"id":#,"details":"{\"qty\":#}"})"),
            "SELECT sum(details_qty) FROM v_all", "78");
        add("records in CDATA",
            "<reply><state>OK</state><payload><![CDATA[<Stock>" +
                repeated(12, "<Line><Sku>K#</Sku><Qty>#</Qty></Line>") + "</Stock>]]></payload></reply>",
            "SELECT count(*), sum(qty) FROM v_all", "12|78");
        add("actions", repeated(12, R"({"index":{"_id":"k#"}} {"qty":#})"),
            "SELECT count(*), sum(id = 'k' || qty) FROM v_all", "12|12");
    }

    void givesTheViewsThatAnAnalystWouldBuild()
    {
        QFETCH(QString, document);
        QFETCH(QString, query);
        QFETCH(QString, rows);
        QCOMPARE(rowsOf(profileOf(document.toStdString()), query), rows);
    }

    void anArrayOfOneItemIsAnArrayInAStruct()
    {
        const auto profile = profileOf(
            "<c>" + repeated(3, "<dict><key>id</key><integer>#</integer><key>tags</key><array><true/></array></dict>") +
            "</c>");
        const NestedField shape = recordShape(*profile, {});
        QCOMPARE(shape.fields.back().name, "tags");
        QVERIFY(shape.fields.back().isArray);
    }

    void repeatedInnerElementsAreNoDuplicateMembers()
    {
        QVERIFY(profileOf(repeated(3, R"({"id":#,"d":"<o><n>1</n><n>2</n></o>"})"))->notes.empty());
    }

    void keepsEachOfManyDocumentsInItsPlace()
    {
        const std::string filling(300, 'x');
        const std::string lines = repeated(3000, R"({"id":#,"d":"{\"n\":#,\"t\":\")" + filling + R"(\"}"})");
        QCOMPARE(rowsOf(profileOf(lines), "SELECT sum(id = d_n) FROM v_all"), "3000");
    }
};

QTEST_GUILESS_MAIN(WrapperFoldsTest)
#include "wrapper_folds_test.moc"
