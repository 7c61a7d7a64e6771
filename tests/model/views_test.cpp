#include "core/base/text.h"
#include "core/model/row_walker.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"

#include <QRegularExpression>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

/// In XML the records are the `p` in `c`, and in JSON the top-level objects. There is no key, and one type.
Settings plainSettings(std::string_view input)
{
    return {.record = input.starts_with('<') ? "/c/p" : "/", .key = "none", .type = "none", .findsFolds = false};
}

std::shared_ptr<const Profile> plainProfile(const std::string& input)
{
    return profileOf(input, plainSettings(input));
}

std::shared_ptr<const Profile> foldedProfile(const std::string& input, std::map<std::string, std::string> pairs)
{
    Settings settings = plainSettings(input);
    settings.pairs = std::move(pairs);
    return profileOf(input, settings);
}

std::shared_ptr<const Profile> typedProfile(const std::string& json)
{
    return profileOf(json, {.record = "/", .key = "none", .type = "/t", .findsFolds = false});
}

/// "name=/Name": the columns of `v_all` that come from the data.
QString namesOf(const std::shared_ptr<const Profile>& profile)
{
    return rowsOf(profile, "SELECT column_name || '=' || indexed_path FROM mapping "
                           "WHERE view_name = 'v_all' AND indexed_path IS NOT NULL");
}

QString viewsOf(const std::shared_ptr<const Profile>& profile)
{
    return rowsOf(profile, "SELECT name FROM sqlite_master WHERE name GLOB 'v_*'");
}

const char* const statements =
    "<c><Hdr><Day>2021-02-03</Day></Hdr>"
    "<Stmt><Id>A</Id><Acct><IBAN>X1</IBAN></Acct><Bal><Amt>1</Amt></Bal><Bal><Amt>2</Amt></Bal>"
    "<p><n>1</n></p><p><n>2</n></p></Stmt>"
    "<Stmt><Id>B</Id><Bal><Amt>3</Amt></Bal><p><n>3</n></p></Stmt></c>";

} // namespace

class ViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void columnsAreNamed_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("names");
        const auto row = [](const char* name, const char* input, const char* names) {
            QTest::newRow(name) << QString(input) << QString(names);
        };
        row("steps are joined", R"(<c><p id="1"><Drivetrain kind="hub"><Gears>3</Gears></Drivetrain></p></c>)",
            "id=/@id; drivetrain_kind=/Drivetrain/@kind; drivetrain_gears=/Drivetrain/Gears");
        row("a suffix never takes a real name", R"([{"Size":1,"size":2,"size_1":3,"size_2":4}])",
            "size_3=/Size; size=/size; size_1=/size_1; size_2=/size_2");
        row("names that differ in case", "<c><p><Ean>1</Ean></p><p><EAN>2</EAN></p></c>", "ean_2=/Ean; ean=/EAN");
        row("the same in the other order", "<c><p><EAN>2</EAN></p><p><Ean>1</Ean></p></c>", "ean=/EAN; ean_2=/Ean");
        row("an attribute of a child", R"(<c><p><kind>pump</kind><maker kind="oem">Acme</maker></p></c>)",
            "kind=/kind; maker=/maker; maker_kind=/maker/@kind");
        row("an attribute beside an element", R"(<c><p Id="1"><Id>2</Id></p></c>)", "id_attr=/@Id; id=/Id");
        row("the record's own text", R"(<c><p value="a">b</p></c>)", "text=/; value=/@value");
        row("data named like a fixed column", R"([{"record_id":7}])", "record_id_2=/record_id");
        row("other alphabets", R"j([{"Größe (mm)":1,"Цвет":2,"café":3,"2020":4,"%":5}])j",
            "groesse_mm=/Größe (mm); cvet=/Цвет; cafe=/café; c_2020=/2020; field=/%");
        row("a long name keeps its leaf and what that is of",
            "<c><p><TransportPackagingSpecification><MaximumPermittedStackingLoadInKilograms><Static>9</Static>"
            "</MaximumPermittedStackingLoadInKilograms></TransportPackagingSpecification></p></c>",
            "maximumpermittedstackingloadinkilograms_static="
            "/TransportPackagingSpecification/MaximumPermittedStackingLoadInKilograms/Static");
        row("a short list is numbered",
            "<c><p><Wheels><Wheel><Rim>a</Rim></Wheel><Wheel><Rim>b</Rim></Wheel></Wheels></p></c>",
            "wheels_wheel_1_rim=/Wheels/Wheel[1]/Rim; wheels_wheel_2_rim=/Wheels/Wheel[2]/Rim");
        row("a list of six is not", R"([{"no":1,"a":[1,2,3,4,5,6]}])", "no=/no");
    }

    void columnsAreNamed()
    {
        QFETCH(QString, input);
        QTEST(namesOf(plainProfile(input.toStdString())), "names");
    }

    void longNamesKeepTheAncestorThatTellsThemApart()
    {
        const std::string middle = R"({")" + std::string(60, 'm') + R"(":{"load":1}})";
        const auto profile = plainProfile(R"([{"front":)" + middle + R"(,"rear":)" + middle + "}]");
        QCOMPARE(rowsOf(profile, "SELECT front_load, rear_load FROM v_all"), "1|1");
    }

    void aNameKeepsThePairsThatGiveItsMeaning()
    {
        const auto profile = foldedProfile(
            R"(<c><p><address><city>a</city></address>)"
            R"(<extension url="http://example.org/fhir/StructureDefinition/patient-birthPlace">)"
            R"(<valueAddress><city>b</city></valueAddress></extension>)"
            R"(<extension url="http://example.org/fhir/us/core/StructureDefinition/us-core-race">)"
            R"(<extension url="ombCategory"><valueCoding><code>c</code></valueCoding></extension>)"
            R"(<extension url="detailedCategoryOfTheOfficeOfManagement"><valueCoding><code>d</code></valueCoding>)"
            R"(</extension></extension></p></c>)",
            {{"/extension", "@url"}, {"/extension/extension", "@url"}});
        QCOMPARE(
            rowsOf(profile, "SELECT column_name FROM mapping WHERE view_name = 'v_p' AND indexed_path IS NOT NULL"),
            "address_city; extension_patient_birthplace_city; extension_us_core_race_extension_ombcategory_code; "
            "extens_us_core_race_extens_detailcategooftheofficeofmanage_code");
    }

    void namesThatNoOneAncestorTellsApartKeepSeveral()
    {
        const std::string rest = R"({"unadjustedCalculationPeriodDatesAndAdjustments":{"businessCenter":1}})";
        const std::string dates = R"({"start":)" + rest + R"(,"finish":)" + rest + "}";
        const auto profile = plainProfile(R"([{"swap":)" + dates + R"(,"option":)" + dates + "}]");
        QCOMPARE(rowsOf(profile, "SELECT column_name FROM mapping WHERE view_name = 'v_all' AND data_type = 'integer'"),
                 "record_id; swap_start_businesscenter; swap_finish_businesscenter; option_start_businesscenter; "
                 "option_finish_businesscenter");
    }

    void aLongWordIsAbbreviatedAndKeepsItsEnd()
    {
        const std::string start = "nutritionScoreWarningFruitsVegetablesNutsEstimateFromIngredientsList";
        const auto profile = plainProfile(R"([{")" + start + R"(Value":1,")" + start + R"(Unit":2}])");
        QCOMPARE(rowsOf(profile, "SELECT substr(column_name, 1, 6), substr(column_name, -5) FROM mapping "
                                 "WHERE view_name = 'v_all' AND indexed_path IS NOT NULL"),
                 "nutrit|value; nutrit|tunit");
    }

    void namesThatNothingTellsApartGetAHash()
    {
        const std::string start(80, 'x');
        const auto model = buildModel(plainProfile(R"([{")" + start + R"(a":1,")" + start + R"(b":2}])"));
        const std::vector<Column>& columns = model->find("v_record")->columns;
        QCOMPARE(columns.size(), 4U);
        QVERIFY(columns[2].name != columns[3].name);
        QVERIFY(QRegularExpression("^x+_[0-9a-f]{8}$").match(toQString(columns[3].name)).hasMatch());
    }

    void viewsHoldTheValues_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("rows");
        const auto row = [](const char* name, const char* input, const char* query, const char* rows) {
            QTest::newRow(name) << QString(input) << QString(query) << QString(rows);
        };
        row("a list of one shares the first column",
            "<c><p><pic><u>a</u></pic></p><p><pic><u>b</u></pic><pic><u>c</u></pic></p></c>",
            "SELECT pic_1_u, pic_2_u FROM v_p", "a|NULL; b|c");
        row("repeated leaves", "<c><p><sizes><s>S</s><s>M</s><s>L</s></sizes></p></c>",
            "SELECT record_id, s_ordinal, s FROM v_p_sizes_s", "1|1|S; 1|2|M; 1|3|L");
        row("an attribute in one record", R"(<c><p><len>3</len></p><p><len tol="0.1">4</len></p></c>)",
            "SELECT len, len_tol FROM v_p", "3|NULL; 4|0.1");
        row("mixed content", "<c><p><d>H<sub>2</sub>O filter</d></p></c>", "SELECT d, d_sub FROM v_p", "H2O filter|2");
        row("alternating siblings", "<c><p><cut>1</cut><bend>2</bend><cut>3</cut></p></c>",
            "SELECT value FROM path_value", "1; 2; 3");
        row("self-closing records", R"(<c><p no="1" kind="a"/><p no="2" kind="b"/></c>)", "SELECT no, kind FROM v_p",
            "1|a; 2|b");
        const char* emptyList = R"([{"no":1,"parts":[]},{"no":2,"parts":[{"n":"bolt"},{"n":"nut"}]},{"no":3}])";
        row("an empty list keeps its record", emptyList, "SELECT no, parts_1_n FROM v_record",
            "1|NULL; 2|bolt; 3|NULL");
        row("an empty list has no row", emptyList, "SELECT record_id, n FROM v_record_parts", "2|bolt; 2|nut");
        row("an empty list is not a missing one", emptyList,
            "SELECT record_id, kind FROM path_value WHERE path = '/parts'", "1|empty_list");
        row("lists in lists", R"([{"m":[[1],[2,3]]}])", "SELECT m_ordinal, item_ordinal, value FROM v_record_m_item",
            "1|1|1; 2|1|2; 2|2|3");
        row("empty is not absent", "<c><p><no>1</no><eco/></p><p><no>2</no></p></c>", "SELECT no, eco FROM v_p",
            "1|; 2|NULL");
        row("an empty number", R"(<c><p kg="1.5"/><p kg=""/></c>)",
            "SELECT kg, value FROM v_p JOIN path_value USING (record_id)", "1.5|1.5; NULL|");
        row("nil is not empty",
            R"(<c xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><p><end xsi:nil="true"/></p><p><end/></p></c>)",
            "SELECT * FROM v_p", "1|NULL|NULL; 2|NULL|");
        row("text beside @value", R"(<c><p><opt value="a">Alpha</opt><opt value="b">Beta</opt></p></c>)",
            "SELECT opt, value FROM v_p_opt", "Alpha|a; Beta|b");
        row("a repeated member", R"([{"no":1,"col":"red","col":"blue"}])", "SELECT col_1, col_2 FROM v_record",
            "red|blue");
        row("a column named like a keyword", R"([{"order":1}])", R"(SELECT "order" FROM v_record)", "1");
        row("leading zeros", "<c><p><zip>00420</zip></p></c>", "SELECT zip, typeof(zip) FROM v_p", "00420|text");
        row("a decimal comma", "<c><p><net>12,50</net></p><p><net>8,05</net></p></c>",
            "SELECT net, value, number FROM v_p JOIN path_value USING (record_id)", "12.5|12,50|12.5; 8.05|8,05|8.05");
        row("numbers stay exact",
            R"([{"a":123456789012345678901234567890.123,"b":9007199254740995,"c":9300000000000000001}])",
            "SELECT a, b, typeof(b), c FROM v_record",
            "123456789012345678901234567890.123|9007199254740995|integer|9300000000000000001");
        row("booleans", R"([{"on":true},{"on":false}])", R"(SELECT record_id FROM v_record WHERE "on")", "1");
    }

    void viewsHoldTheValues()
    {
        QFETCH(QString, input);
        QFETCH(QString, query);
        QTEST(rowsOf(plainProfile(input.toStdString()), query), "rows");
    }

    void eachTypeHasItsColumnsAndAllHasThoseOfEach()
    {
        const auto profile = profileOf(R"([{"t":"Road Bike","id":"a","x":1},{"t":"all","id":"b","y":2},{"id":"c"}])",
                                       {.record = "/", .key = "/id", .type = "/t"});
        QCOMPARE(viewsOf(profile), "v_none; v_road_bike; v_all_2; v_all");
        QCOMPARE(rowsOf(profile, "SELECT * FROM v_road_bike"), "1|a|Road Bike|a|1");
        QCOMPARE(rowsOf(profile, "SELECT * FROM v_all"),
                 "1|a|Road Bike|Road Bike|a|1|NULL; 2|b|all|all|b|NULL|2; 3|c|(none)|NULL|c|NULL|NULL");
    }

    void aListHasAViewOverAllTypes()
    {
        const auto profile = typedProfile(R"([{"t":"a","l":[{"x":1},{"x":2}],"history":[7,8]},{"t":"all","l":[]},)"
                                          R"({"t":"all","l":[{"x":"L","y":true}]}])");
        QCOMPARE(rowsOf(profile, "SELECT * FROM v_all_l"), "1|NULL|a|1|1|NULL; 1|NULL|a|2|2|NULL; 3|NULL|all|1|L|1");
        QCOMPARE(rowsOf(profile, "SELECT l_1_x, l_2_x, l_1_y FROM v_all"), "1|2|NULL; NULL|NULL|NULL; L|NULL|1");
        QCOMPARE(rowsOf(profile, "SELECT typeof(x) FROM v_a_l UNION ALL SELECT DISTINCT typeof(x) FROM v_all_l"),
                 "integer; integer; text");
        const auto model = buildModel(profile);
        QCOMPARE(model->find("v_all_l")->rowCount, 3U);
        QCOMPARE(model->find("v_all_l_2")->rowCount, 1U);
        QVERIFY(model->find(historyViewName) == nullptr);
    }

    void typesAgreeWhereOnlyChanceWouldPartThem()
    {
        const auto profile = typedProfile(R"([{"t":"a","gln":12,"kg":1,"size":56},)"
                                          R"({"t":"b","gln":"012","kg":2.5,"size":"L"}])");
        QCOMPARE(rowsOf(profile, "SELECT typeof(gln), typeof(kg), typeof(size) FROM v_a"), "text|real|integer");
    }

    void pastTwelveTypesAListHasOnlyItsViewOverAll()
    {
        const auto withTypes = [](int count) {
            return typedProfile("[" + repeated(count, R"({"t":"t#","l":[#,0]})", ",") + "]");
        };
        QCOMPARE(rowsOf(withTypes(12), "SELECT l FROM v_t12_l"), "12; 0");
        QCOMPARE(rowsOf(withTypes(13), "SELECT name FROM sqlite_master WHERE name GLOB 'v_*_l'"), "v_all_l");
        QCOMPARE(rowsOf(withTypes(13), "SELECT l FROM v_all_l WHERE record_type = 't13'"), "13; 0");
    }

    void sparseTypesSplitOnlyTheViewOfAll()
    {
        const auto profile = typedProfile("[" + repeated(2100, R"({"t":"t#","f#":#})", ",") + "]");
        QCOMPARE(rowsOf(profile, "SELECT name FROM sqlite_master WHERE name GLOB '*part*'"), "v_all_part2");
        QCOMPARE(rowsOf(profile, "SELECT sum(f1), sum(f2100) FROM v_all JOIN v_all_part2 USING (record_id)"), "1|2100");
    }

    void aWideViewComesInPartsWithTheSameColumns()
    {
        const auto profile = plainProfile("[{" + repeated(2500, R"("f#":#)", ",") + "}]");
        QCOMPARE(viewsOf(profile), "v_record; v_record_part2; v_all; v_all_part2");
        QCOMPARE(rowsOf(profile, "SELECT f1, f2500 FROM v_record JOIN v_record_part2 USING (record_id)"), "1|2500");
        Database narrow(buildModel(profile, {.maxColumns = 1000}));
        QCOMPARE(rowsOf(narrow, "SELECT record_id, f2500 FROM v_record_part3"), "1|2500");
    }

    void aRecordInsideARecordKeepsItsOwnValues()
    {
        const auto profile = profileOf("<c><p><p><n>inner</n><t>1</t><t>2</t><p><n>deep</n></p></p><t>3</t></p></c>",
                                       {.record = "//p", .key = "none", .type = "none"});
        QCOMPARE(rowsOf(profile, "SELECT record_id, parent_record_id, n, t_1, t_2 FROM v_p"),
                 "1|NULL|NULL|3|NULL; 2|1|inner|1|2; 3|2|deep|NULL|NULL");
        QCOMPARE(rowsOf(profile, "SELECT record_id, t FROM v_p_t"), "1|3; 2|1; 2|2");
    }

    void aWalkerPagesByRecord()
    {
        const auto model = buildModel(plainProfile("[" + repeated(100, R"({"n":#})", ",") + "]"));
        RowWalker walker(*model->profile, *model->find("v_record"));
        const std::vector<RecordIndex> page{90, 3, 4, 99, 0};
        QStringList cells;
        for (walker.start(page); walker.next();)
            cells += toQString(walker.cell(2).value_or("NULL"));
        QCOMPARE(cells.join(' '), "91 4 5 100 1");
    }

    void pairsAreColumnsAndALongView()
    {
        const auto profile =
            foldedProfile(R"(<c><p><param name="Colour">red</param><param name="Weight" unit="kg">2,5</param>)"
                          R"(</p><p><param name="Weight" unit="g">70,25</param></p></c>)",
                          {{"/param", "@name"}});
        QCOMPARE(rowsOf(profile, "SELECT colour, weight, weight_unit FROM v_p"), "red|2.5|kg; NULL|70.25|g");
        QCOMPARE(rowsOf(profile, "SELECT record_id, param_ordinal, name, value, number, unit FROM v_param_pairs"),
                 "1|1|Colour|red|NULL|NULL; 1|2|Weight|2,5|2.5|kg; 2|1|Weight|70,25|70.25|g");
    }

    void aLabelNamesTheColumnAndEachValueIsARow()
    {
        const auto feature = [](const std::string& id, const std::string& label, const std::string& rest) {
            return "<FEATURE><T><FT_ID>" + id + "</FT_ID><FT_NAME>" + label + "</FT_NAME></T>" + rest + "</FEATURE>";
        };
        const auto profile =
            foldedProfile("<c><p><F>" + feature("A1", "Nettogewicht", "<FVALUE>1.5</FVALUE><FORDER>7</FORDER>") +
                              feature("A2", "Farbe", "<FVALUE>rot</FVALUE><FVALUE>blau</FVALUE>") +
                              feature("A3", "Norm", "<NOTE>x</NOTE><NOTE>y</NOTE>") + "</F></p></c>",
                          {{"/F/FEATURE", "T/FT_ID"}});
        QCOMPARE(rowsOf(profile, "SELECT nettogewicht, farbe_2 FROM v_p"), "1.5|blau");
        QCOMPARE(rowsOf(profile, "SELECT name, label, fvalue_ordinal, value, forder FROM v_feature_pairs"),
                 "A1|Nettogewicht|1|1.5|7; A2|Farbe|1|rot|NULL; A2|Farbe|2|blau|NULL; A3|Norm|NULL|NULL|NULL");
        QCOMPARE(rowsOf(profile, "SELECT name, note FROM v_feature_pairs_note"), "A3|x; A3|y");
    }

    void nestedPairsNameTheirOuterPair()
    {
        const auto profile =
            foldedProfile(R"(<c><p><df tag="245"><sf code="a">Title</sf><sf code="c">By</sf></df>)"
                          R"(<df tag="650"><sf code="a">X</sf></df><df tag="650"><sf code="a">Y</sf></df></p></c>)",
                          {{"/df", "@tag"}, {"/df/sf", "@code"}});
        QCOMPARE(rowsOf(profile, "SELECT df_245_sf_a FROM v_p"), "Title");
        QCOMPARE(rowsOf(profile, "SELECT sf_a FROM v_p_df_650"), "X; Y");
        QCOMPARE(rowsOf(profile, "SELECT df_ordinal, df_name, name, value FROM v_sf_pairs"),
                 "1|245|a|Title; 1|245|c|By; 2|650|a|X; 3|650|a|Y");
    }

    void thousandsOfRepeatingNamesGiveFewViews()
    {
        const std::string pairs = repeated(3000, R"(<param name="n#">v</param>)");
        const auto profile = foldedProfile("<c><p>" + pairs + pairs + "</p></c>", {{"/param", "@name"}});
        QCOMPARE(buildModel(profile)->views.size(), 203U);
        QCOMPARE(rowsOf(profile, "SELECT count(*), count(DISTINCT name) FROM v_param_pairs"), "6000|3000");
    }

    void aMapIsAListWithKeys()
    {
        const auto profile =
            profileOf(R"([{"price":{"de":1,"fr":2}},{"price":{"it":[]}}])", {.record = "/", .maps = {"/price"}});
        QCOMPARE(rowsOf(profile, "SELECT record_id, key, value FROM v_record_price"), "1|de|1; 1|fr|2; 2|it|NULL");
    }

    void recordsShowTheIdsOfTheirAncestors()
    {
        const auto profile = profileOf(statements, {.record = "/c/Stmt/p", .key = "none"});
        QCOMPARE(rowsOf(profile, "SELECT * FROM v_p"), "1|NULL|A|1; 2|NULL|A|2; 3|NULL|B|3");
    }

    void furtherEnvelopeValuesCanBeAskedFor()
    {
        Settings settings{.record = "/c/Stmt/p", .envelopeColumns = {"/c/Hdr/Day", "/c/Stmt/Acct/IBAN"}};
        QCOMPARE(rowsOf(profileOf(statements, settings), "SELECT stmt_id, hdr_day, acct_iban FROM v_all"),
                 "A|2021-02-03|X1; A|2021-02-03|X1; B|2021-02-03|NULL");
        for (const char* path : {"/c/Stmt/Bal/Amt", "/c/Stmt", "/nowhere"}) {
            settings.envelopeColumns = {path};
            QVERIFY_THROWS_EXCEPTION(Error, (void)buildModel(profileOf(statements, settings)));
        }
    }

    void theEnvelopesListsJoinToRecords()
    {
        const auto profile = profileOf(statements, {.record = "/c/Stmt/p"});
        QCOMPARE(viewsOf(profile), "v_p; v_all; v_envelope; v_envelope_stmt; v_envelope_stmt_bal");
        QCOMPARE(rowsOf(profile, "SELECT * FROM v_envelope"), "input|1|3|2021-02-03");
        QCOMPARE(rowsOf(profile, "SELECT n, sum(amt) FROM v_p JOIN v_envelope_stmt_bal "
                                 "ON record_id BETWEEN first_record_id AND last_record_id GROUP BY n"),
                 "1|3; 2|3; 3|3");
    }
};

QTEST_GUILESS_MAIN(ViewsTest)
#include "views_test.moc"
