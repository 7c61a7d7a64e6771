#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/outline.h"
#include "tests/support/query_rows.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

/// The rules that were applied, or only offered, as "//rows=header-row".
QString reshapings(const Profile& profile, bool applied = true)
{
    QStringList settings;
    for (const Fold& fold : profile.folds) {
        if (fold.kind == FoldKind::Reshaping && fold.isApplied == applied)
            settings << toQString(fold.setting());
    }
    return settings.join(' ');
}

QString documentOf(const Profile& profile)
{
    return outline(profile.pathIndex->tape());
}

std::string sheetRow(std::initializer_list<std::string_view> texts)
{
    std::string row = "<Row>";
    for (const std::string_view text : texts)
        row += text.starts_with('<') ? std::string(text) : "<Cell><Data>" + std::string(text) + "</Data></Cell>";
    return row + "</Row>";
}

void addTable(const char* name, const std::string& input, const char* record, const char* document)
{
    QTest::newRow(name) << toQString(input) << QString(record) << QString(document);
}

void addTableColumns()
{
    QTest::addColumn<QString>("input");
    QTest::addColumn<QString>("record");
    QTest::addColumn<QString>("document");
}

void compareTable()
{
    QFETCH(QString, input);
    QFETCH(QString, record);
    QFETCH(QString, document);
    const auto profile = profileOf(input.toStdString());
    QCOMPARE(documentOf(*profile), document);
    QCOMPARE(toQString(profile->record.chosen.setting), record);
}

} // namespace

class TableFoldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesCellsByTheHeaderRow_data()
    {
        addTableColumns();
        const char* const towns = "*(town=A people=5) *(town=B people=6) *(town=C people=7)";
        addTable("an array of arrays", R"([["town","people"],["A","5"],["B","6"],["C","7"]])", "/", towns);
        addTable("lines, with the header again", R"(["town","people"]
            ["A",5]
            ["B",6]
            ["town","people"]
            ["C",7])",
                 "/", towns);
        addTable("only text, under common names", R"([["name","email"],["Ann","a@b.example"]])", "/",
                 "*(name=Ann email=a@b.example)");
        addTable("years as names", R"([["land","2019","2020"],["A",1.5,2],["B",3,4]])", "/",
                 "*(land=A 2019=1.5 2020=2) *(land=B 2019=3 2020=4)");
        addTable(
            "ragged rows, and blank and repeated names",
            R"({"range":"A1","values":[["a","","a"],["x","1","2"],[],["y","3"],["z","4","5","more"],["w","","6"]]})",
            "/values",
            "*(range=A1 values(a=x column 2=1 a 2=2) values(a=y column 2=3) "
            "values(a=z column 2=4 a 2=5 column 4=more) values(a=w column 2=<empty> a 2=6))");
        addTable("a title above the header", R"({"values":[["Stock"],[],["a","b"],["x",1],["y",2],["z",3]]})",
                 "/values", "*(header(*=Stock) values(a=x b=1) values(a=y b=2) values(a=z b=3))");
        addTable("a title above rows without a name", R"([["Stock"],["a","b","c"],["x",1,2],["y",3,4]])", "/",
                 "*(a=x b=1 c=2 header=Stock) *(a=y b=3 c=4 header=Stock)");
        addTable("a list and an object in a cell", R"([["id","name","more"],[1,"a",["x","y"]],[2,"b",{"v":1}]])", "/",
                 "*(id=1 name=a more=x more=y) *(id=2 name=b more(v=1))");
        addTable("header cells, a link, and a cell merged downward",
                 R"(<table><tr><th>Land</th><th>Town</th></tr><tr><td rowspan="2">A</td><td><a href="u">B</a></td></tr>
                    <tr><td class="big">C</td></tr></table>)",
                 "/table/tr", "table(tr(Land=A Town=B Town_href=u) tr(Land=A Town=C Town_class=big))");
        addTable("cells with an index, a span, a style and a type",
                 "<Table>" + sheetRow({"No", "Colour", "Price"}) +
                     sheetRow({R"(<Cell><Data Type="String">7</Data></Cell>)",
                               R"(<Cell Index="3" StyleID="s1"><Data Type="Number">1.5</Data></Cell>)"}) +
                     sheetRow({R"(<Cell MergeAcross="1"><Data Type="String">b</Data></Cell>)", "2.5"}) +
                     sheetRow({"c", "red", "3.5"}) + "</Table>",
                 "/Table/Row",
                 "Table(Row(No=7 No_Type=String Price=1.5 Price_StyleID=s1) Row(No=b Price=2.5) "
                 "Row(No=c Colour=red Price=3.5))");
        addTable("cells with an address",
                 R"(<s><row><c r="A1"><v>id</v></c><c r="B1"><v>name</v></c></row><row><c r="B2"><v>x</v></c></row>
                    <row><c r="A3"><v>1</v></c><c r="B3"><v>y</v></c></row></s>)",
                 "/s/row", "s(row(name=x) row(id=1 name=y))");
        addTable("cells with an index, and no header",
                 "<Table>" + sheetRow({"1", "2", "3"}) + sheetRow({"4", R"(<Cell Index="3"><Data>6</Data></Cell>)"}) +
                     "</Table>",
                 "/Table/Row", "Table(Row(column 1=1 column 2=2 column 3=3) Row(column 1=4 column 3=6))");
        addTable("two sheets",
                 R"(<Book><Sheet Name="p">)" + sheetRow({"a", "b"}) + repeated(3, sheetRow({"x", "#"})) +
                     R"(</Sheet><Sheet Name="q">)" + sheetRow({"b", "a"}) + repeated(3, sheetRow({"#", "y"})) +
                     "</Sheet></Book>",
                 "/Book/Sheet/Row",
                 "Book(Sheet(@Name=p Row(a=x b=1) Row(a=x b=2) Row(a=x b=3)) "
                 "Sheet(@Name=q Row(b=1 a=y) Row(b=2 a=y) Row(b=3 a=y)))");
        addTable("a table in each record", repeated(3, R"({"id":#,"sizes":[["size","cm"],["S",#]]})", "\n"), "/",
                 "*(id=1 sizes(size=S cm=1)) *(id=2 sizes(size=S cm=2)) *(id=3 sizes(size=S cm=3))");
    }
    void namesCellsByTheHeaderRow() { compareTable(); }

    void namesCellsByAColumnList_data()
    {
        addTableColumns();
        addTable("names after the rows", R"({"values":[[1,"x"],[2,"y"]],"columns":["n","s"]})", "/values",
                 "*(values(n=1 s=x) values(n=2 s=y) columns=n columns=s)");
        addTable(
            "descriptions in a named table",
            R"({"tables":[{"name":"R","columns":[{"name":"n","type":"long"},{"name":"s"}],"rows":[[1,"x"],[2,"y"]]}]})",
            "/tables/rows", "*(tables(name=R columns(name=n type=long) columns(name=s) rows(n=1 s=x) rows(n=2 s=y)))");
        addTable("descriptions far from the rows, and parts of a cell",
                 R"({"meta":{"view":{"columns":[{"id":1,"name":"n"},{"id":2,"name":"at","subColumnTypes":["x","y"]}]}},
                     "data":[[1,[5,6]]]})",
                 "/data",
                 "*(meta(view(columns(id=1 name=n) columns(id=2 name=at subColumnTypes=x subColumnTypes=y))) "
                 "data(n=1 at(x=5 y=6)))");
        addTable("an index beside the rows", R"({"columns":["a","b"],"index":["p","q"],"data":[[1,2],[3,4]]})", "/data",
                 "*(columns=a columns=b data(index=p a=1 b=2) data(index=q a=3 b=4))");
        addTable("cells that are objects, with a formatted value",
                 R"({"cols":[{"id":"A","label":"Task"},{"id":"B","label":""}],
                     "rows":[{"c":[{"v":"x"},{"v":2,"f":"2 h"}]},{"c":[null,{"v":3}]}]})",
                 "/rows",
                 "*(cols(id=A label=Task) cols(id=B label=<empty>) rows(Task=x B=2 B_f=2 h) rows(Task=<null> B=3))");
        addTable("repeated and nested cells",
                 R"({"schema":{"fields":[{"name":"tags"},{"name":"at","fields":[{"name":"x"},{"name":"y"}]}]},
                     "rows":[{"f":[{"v":[{"v":"a"},{"v":"b"}]},{"v":{"f":[{"v":"1"},{"v":"2"}]}}]}]})",
                 "/rows",
                 "*(schema(fields(name=tags) fields(name=at fields(name=x) fields(name=y))) "
                 "rows(tags=a tags=b at(x=1 y=2)))");
        addTable("a header row as well",
                 R"({"Rows":[{"Data":[{"VarCharValue":"a"},{"VarCharValue":"b"}]},{"Data":[{"VarCharValue":"1"},{}]}],
                     "Metadata":{"ColumnInfo":[{"Name":"a"},{"Name":"b"}]}})",
                 "/Rows", "*(Rows(a=1 b=<null>) Metadata(ColumnInfo(Name=a) ColumnInfo(Name=b)))");
        addTable("two lists of cells",
                 R"({"dimensionHeaders":[{"name":"land"}],"metricHeaders":[{"name":"users"}],
                     "rows":[{"dimensionValues":[{"value":"A"}],"metricValues":[{"value":"5"}]}]})",
                 "/rows", "*(dimensionHeaders(name=land) metricHeaders(name=users) rows(land=A users=5))");
        addTable("a line of names, then lines of cells", "{\"columns\":[\"a\",\"b\"]}\n[1,2]\n[3,4]\n", "/rows",
                 "*(columns=a columns=b rows(a=1 b=2) rows(a=3 b=4))");
        addTable(
            "each series with its own list",
            R"({"series":[{"columns":["a","b"],"values":[[1,2]]},{"columns":["b","c"],"values":[[3,4,5],[6,7],[8,9]]}]})",
            "/series",
            "*(series(columns=a columns=b values(a=1 b=2)) "
            "series(columns=b columns=c values(b=3 c=4 column 3=5) values(b=6 c=7) values(b=8 c=9)))");
        addTable("fields in XML",
                 R"(<T><FIELD name="ra"/><FIELD name="dec"/><DATA><TR><TD>1</TD><TD>2</TD></TR></DATA></T>)",
                 "/T/DATA/TR", "T(FIELD(@name=ra) FIELD(@name=dec) DATA(TR(ra=1 dec=2)))");
        addTable("a head and a body",
                 R"(<table><thead><tr><th>a</th><th colspan="2">b</th></tr></thead>
                    <tbody><tr><th>x</th><td>1</td><td>2</td></tr><tr><th>y</th><td>3</td><td>4</td></tr></tbody></table>)",
                 "/table/tbody/tr",
                 "table(thead(tr(th=a th=b(@colspan=2))) tbody(tr(a=x b=1 b 2=2) tr(a=y b=3 b 2=4)))");
    }
    void namesCellsByAColumnList() { compareTable(); }

    void zipsParallelArrays_data()
    {
        addTableColumns();
        addTable("a group of nothing else", R"({"site":"A","hourly":{"time":[1,2,3],"air":[4,null,6]}})", "/hourly",
                 "*(site=A hourly(time=1 air=4) hourly(time=2 air=<null>) hourly(time=3 air=6))");
        addTable("the document", R"({"s":["a","b","c"],"n":[1,2,3],"m":[4,5,6]})", "/",
                 "*(s=a n=1 m=4) *(s=b n=2 m=5) *(s=c n=3 m=6)");
        addTable(
            "at several depths",
            R"({"id":"X","timestamp":[1,2,3],"indicators":{"quote":[{"low":[4,5,6],"high":[7,8,9]}]}})", "/rows",
            "*(id=X rows(timestamp=1 low=4 high=7) rows(timestamp=2 low=5 high=8) rows(timestamp=3 low=6 high=9))");
        addTable(
            "named series",
            R"({"labels":["a","b","c"],"datasets":[{"label":"in","data":[1,2,3]},{"label":"out","data":[4,5,6]}]})",
            "/rows",
            "*(datasets(label=in) datasets(label=out) rows(labels=a in=1 out=4) rows(labels=b in=2 out=5) "
            "rows(labels=c in=3 out=6))");
        addTable("lists in XML",
                 R"(<w><times><v>1</v><v>2</v><v>3</v></times><air unit="C"><v>4</v><v>5</v><v>6</v></air></w>)",
                 "/w/rows", "w(air(@unit=C) rows(times=1 air=4) rows(times=2 air=5) rows(times=3 air=6))");
    }
    void zipsParallelArrays() { compareTable(); }

    void turnsColumnMaps_data()
    {
        addTableColumns();
        addTable("numbered rows", R"({"s":{"0":"a","1":"b","2":"c"},"n":{"0":5,"2":7,"1":6}})", "/",
                 "*(index=0 s=a n=5) *(index=1 s=b n=6) *(index=2 s=c n=7)");
        addTable(
            "dated rows, with a gap",
            R"({"v":1,"rates":{"a":{"2024-01-01":1,"2024-01-02":2,"2024-01-03":3},"b":{"2024-01-01":4,"2024-01-03":5}}})",
            "/rates",
            "*(v=1 rates(index=2024-01-01 a=1 b=4) rates(index=2024-01-02 a=2) rates(index=2024-01-03 a=3 b=5))");
    }
    void turnsColumnMaps() { compareTable(); }

    void leavesWhatIsNoTable_data()
    {
        QTest::addColumn<QString>("input");
        const auto add = [](const char* name, const std::string& input) { QTest::newRow(name) << toQString(input); };
        add("coordinates beside two fields", R"({"fields":["a","b"],"shape":{"rings":[[1,2],[3,4],[5,6]]}})");
        add("a matrix", "[[1,2,3],[4,5,6],[7,8,9],[1,1,1]]");
        add("tuples", R"([["a",1],["b",2],["c",3],["d",4]])");
        add("tuples of words", R"([["cat","Katze"],["dog","Hund"],["cow","Kuh"],["hen","Huhn"]])");
        add("a missing number in the first tuple", R"([["a","n/a"],["b",2],["c",3],["d",4]])");
        add("tags that are as many as the sizes", R"({"id":1,"tags":["a","b","c"],"sizes":[38,40,42]})");
        add("vectors", repeated(9, R"({"position":[#,2,3],"scale":[1,1,#]})", "\n"));
        add("two matrices", "{\"m\":[" + repeated(16, "#", ",") + "],\"inverse\":[" + repeated(16, "#", ",") + "]}");
        add("lists that differ in a later record", repeated(4, R"({"time":[1,2,3],"n":[4,5,6]})", "\n") +
                                                       R"({"time":[1,2,3],"n":[4]}{"time":[1],"n":[4,5,6]})");
        add("repeated elements",
            "<c><p><tag>name</tag><tag>id</tag></p>" + repeated(5, "<p><tag>#</tag><tag>2</tag></p>") + "</c>");
        add("cells that name themselves",
            "<c>" + repeated(4, R"(<row><field name="a">name</field><field name="b">id</field></row>)") + "</c>");
        add("records under their ids", R"({"1":{"a":"x","b":1},"2":{"a":"y","b":2},"3":{"a":"z","b":3}})");
        add("translations", R"({"name":{"en":"a","de":"b","fr":"c"},"text":{"en":"d","de":"e","fr":"f"}})");
    }
    void leavesWhatIsNoTable()
    {
        QFETCH(QString, input);
        QCOMPARE(reshapings(*profileOf(input.toStdString())), "");
    }

    void offersAHeaderOfPlainWords()
    {
        const std::string input = R"([["en","de"],["dog","Hund"],["cow","Kuh"]])";
        QCOMPARE(reshapings(*profileOf(input), false), "/=header-row");
        QCOMPARE(documentOf(*profileOf(input, {.reshapings = {"/=header-row"}})), "*(en=dog de=Hund) *(en=cow de=Kuh)");
    }

    void foldsOneRowWhereChosenAndNothingWhereSwitchedOff_data()
    {
        QTest::addColumn<QString>("fold");
        QTest::addColumn<QString>("many");
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("document");
        QTest::newRow("header row") << "//t=header-row"
                                    << R"({"t":[["a","b"],[1,2],[3,4]]})"
                                    << R"({"t":[["a","b"],["x",null]]})"
                                    << "*(t(a=x b=<null>))";
        QTest::newRow("column list") << "//rows=column-list"
                                     << R"({"cols":["a","b"],"rows":[[1,2],[3,4]]})"
                                     << R"({"cols":["a","b"],"rows":[[1]]})"
                                     << "*(cols=a cols=b rows(a=1))";
        QTest::newRow("parallel arrays") << "//t=parallel-arrays"
                                         << R"({"t":{"time":[1,2,3],"b":[4,5,6]}})"
                                         << R"({"t":{"time":[1],"b":[4]}})"
                                         << "*(t(time=1 b=4))";
        QTest::newRow("parallel arrays without rows") << "//t=parallel-arrays"
                                                      << R"({"t":{"time":[1,2,3],"b":[4,5,6]}})"
                                                      << R"({"t":{"time":[],"b":[]}})"
                                                      << "*(t=<empty_list>)";
        QTest::newRow("column maps") << "/=column-maps"
                                     << R"({"a":{"0":1,"1":2,"2":3},"b":{"0":4,"1":5,"2":6}})"
                                     << R"({"a":{"0":1},"b":{"0":4}})"
                                     << "*(index=0 a=1 b=4)";
    }
    void foldsOneRowWhereChosenAndNothingWhereSwitchedOff()
    {
        QFETCH(QString, fold);
        QFETCH(QString, many);
        QFETCH(QString, one);
        QFETCH(QString, document);
        QCOMPARE(reshapings(*profileOf(many.toStdString())), fold);
        QCOMPARE(documentOf(*profileOf(one.toStdString(), {.reshapings = {fold.toStdString()}})), document);
        const auto unfolded = profileOf(many.toStdString(), {.unfolded = {fold.section('=', 0, 0).toStdString()}});
        QCOMPARE(documentOf(*unfolded), outline(*tapeOf(many.toStdString())));
        QCOMPARE(reshapings(*unfolded, false), fold);
    }

    void readsEachFileByItsOwnColumns_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::newRow("header rows") << R"([["t","n"],[1,5],[2,6],[3,7]])"
                                     << R"([["m","n","t"],[0,8,4]])";
        QTest::newRow("lines") << "[\"t\",\"n\"]\n[1,5]\n[2,6]\n[3,7]"
                               << "[\"n\",\"t\"]\n[8,4]";
        QTest::newRow("column lists") << R"({"cols":["t","n"],"rows":[[1,5],[2,6],[3,7]]})"
                                      << R"({"cols":["n","t"],"rows":[[8,4]]})";
        QTest::newRow("parallel arrays") << R"({"t":[1,2,3],"n":[5,6,7],"m":[0,0,0]})"
                                         << R"({"n":[8],"t":[4]})";
    }
    void readsEachFileByItsOwnColumns()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        const auto tape = readTape({{"first", first.toStdString()}, {"second", second.toStdString()}}, {}, {});
        QCOMPARE(rowsOf(buildProfile(tape, {}), "SELECT t, n FROM v_all"), "1|5; 2|6; 3|7; 4|8");
    }
};

QTEST_GUILESS_MAIN(TableFoldsTest)
#include "table_folds_test.moc"
