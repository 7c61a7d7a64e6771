#include "core/base/text.h"
#include "core/profile/build_profile.h"
#include "core/relational/table_rows.h"
#include "core/xsd/xsd.h"
#include "tests/support/inline_input.h"
#include "tests/support/random_document.h"
#include "tests/support/rebuild_values.h"
#include "tests/support/scratch_folder.h"

#include <QTest>
#include <fmt/format.h>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::shared_ptr<const Xsd> xsdOf(const std::string& body)
{
    const ScratchFolder folder;
    return readXsd(folder.write("s.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema'>" + body + "</schema>"));
}

/// XSD's own names take no prefix in `body`, and its references to the schema's names take `t:`.
std::shared_ptr<const Xsd> targetXsdOf(const std::string& body)
{
    const ScratchFolder folder;
    return readXsd(folder.write("s.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='u' "
                                         "targetNamespace='u' elementFormDefault='qualified'>" +
                                             body + "</schema>"));
}

/// "part(parent_row_id>p! name!) ...": without row ids, ordinals, record ids, files and the overflow table. `!` is NOT
/// NULL, and `?` undeclared.
QString outlineOf(const RelationalModel& model)
{
    using enum TableColumnRole;
    QStringList tables;
    for (const RelationalTable& table : model.tables) {
        QStringList columns;
        for (const RelationalColumn& column : table.columns) {
            if (column.role == RowId || column.role == Ordinal || column.role == RecordId || column.role == Source)
                continue;
            columns << toQString(column.name + (column.references ? '>' + model.tables[*column.references].name : "") +
                                 (column.isRequired ? "!" : "") + (column.isUndeclared ? "?" : ""));
        }
        tables << toQString(table.name) + u'(' + columns.join(u' ') + u')';
    }
    tables.removeLast();
    return tables.join(u' ');
}

QString faultOf(const RelationalModel& model, const Profile& profile)
{
    return toQString(faultOfTables(model, walkedTables(model, profile), profile));
}

QString overflowOf(const RelationalModel& model, const Profile& profile)
{
    const StoredTables tables = walkedTables(model, profile);
    QStringList lines;
    for (const StoredRow& row : tables[model.overflow()]) {
        const auto cell = [&](OverflowColumn column) { return row[indexOf(column)].value_or(""); };
        lines << toQString(fmt::format("{}{}={} ({})", cell(OverflowColumn::Table), cell(OverflowColumn::Path),
                                       cell(OverflowColumn::Value), cell(OverflowColumn::Reason)));
    }
    return lines.join(u'\n');
}

RelationalModel withoutNotNull(RelationalModel model)
{
    for (RelationalTable& table : model.tables) {
        for (RelationalColumn& column : table.columns)
            column.isRequired &= column.role != TableColumnRole::Value && column.role != TableColumnRole::RecordId;
    }
    return model;
}

const char* const orderXsd = R"(
    <simpleType name='Code'><restriction base='string'><maxLength value='3'/></restriction></simpleType>
    <simpleType name='Money'><restriction base='decimal'><totalDigits value='5'/><fractionDigits value='2'/>
      </restriction></simpleType>
    <complexType name='PartyType'><sequence><element name='code' type='t:Code'/></sequence></complexType>
    <element name='order'><complexType><sequence>
      <element name='buyer' type='t:PartyType'/><element name='seller' type='t:PartyType'/>
      <element name='total' type='t:Money'><annotation><documentation>With tax</documentation></annotation></element>
      <element name='paid' type='boolean' minOccurs='0'/>
      <element name='state' minOccurs='0'><simpleType><restriction base='string'>
        <enumeration value='new'/><enumeration value='old'/></restriction></simpleType></element>
    </sequence></complexType></element>)";

} // namespace

class RelationalModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dataAloneGivesKeysAndNotNull()
    {
        const auto profile =
            profileOf("<c v='1'><p id='1'><f><m>a</m></f><t>x</t><t>y</t></p><p id='2'/></c>", {.record = "/c/p"});
        QCOMPARE(outlineOf(*buildRelationalModel(profile.get(), nullptr)),
                 "c(v!) p(parent_row_id>c! id! f_m) t(parent_row_id>p! t!)");
        QCOMPARE(outlineOf(*buildRelationalModel(profile.get(), nullptr, {.elevates = false})),
                 "c(v!) p(parent_row_id>c! id!) f(parent_row_id>p! m!) t(parent_row_id>p! t!)");
    }

    void pairsAndMapsAreLongTablesAndAnEmptyListIsNoRow()
    {
        const auto profile = profileOf(R"({"f":[{"name":"u","value":1},{"name":"v","value":2}],"m":{"k1":5,"k2":6}}
                                          {"f":[],"m":{"k3":7}})",
                                       {.record = "/", .pairs = {{"/f", "name"}}, .maps = {"/m"}});
        const auto model = buildRelationalModel(profile.get(), nullptr);
        QCOMPARE(outlineOf(*model),
                 "record(f_kind) f(parent_row_id>record! name! value!) m_entry(parent_row_id>record! map_key! value!)");
        QCOMPARE(model->tables[TableId{1}].rowCount, 2U);
        QCOMPARE(faultOf(*model, *profile), "");
    }

    void aTableIsNamedByTheStepsThatTellItApart()
    {
        const auto profile =
            profileOf(R"({"buyer":{"party":{"tag":[1]}},"seller":{"party":{"tag":[2]}}})", {.record = "/"});
        QCOMPARE(outlineOf(*buildRelationalModel(profile.get(), nullptr)),
                 "record() buyer_tag(parent_row_id>record! tag!) seller_tag(parent_row_id>record! tag!)");
    }

    void aBlankAmongDigitsLeavesThemNumbers()
    {
        const auto profile = profileOf("<c><p i='1'/><p i=' '/></c>", {.record = "/c/p"});
        const auto model = buildRelationalModel(profile.get(), nullptr);
        QCOMPARE(model->tables[TableId{1}].columns.back().type.type, DataType::Integer);
        QCOMPARE(overflowOf(*model, *profile), "p/@i=  (does not fit)");
    }

    void recordsInRecordsReferToTheirOwnTable()
    {
        const auto profile = profileOf("<c><n v='1'><n v='2'><n v='3'/></n><n v='4'/></n></c>", {.record = "//n"});
        const auto model = buildRelationalModel(profile.get(), nullptr);
        QCOMPARE(outlineOf(*model), "c() n(c_row_id>c parent_row_id>n source_path! v!)");
        QCOMPARE(faultOf(*model, *profile), "");

        // A record whose parent is filtered out must not point at it.
        const auto some = keepRecords(*profile, std::array<RecordIndex, 2>{1, 2});
        const std::vector<StoredRow> rows = walkedTables(*model, *some)[TableId{1}];
        QCOMPARE(rows.size(), 2U);
        QVERIFY(!rows[0][2]);
        QVERIFY(rows[1][2] == rows[0][0]);
    }

    void aRecursiveXsdEndsAndKeepsNestedData()
    {
        const auto xsd = targetXsdOf("<element name='part'><complexType><sequence>"
                                     "<element ref='t:part' minOccurs='0'/></sequence></complexType></element>");
        const auto profile = profileOf("<part xmlns='u'><part><part><part/></part></part></part>", {.record = "/"});
        for (const ModelSource source : {ModelSource::Xsd, ModelSource::Both}) {
            const auto model = buildRelationalModel(profile.get(), xsd.get(), {source});
            QVERIFY(outlineOf(*model).startsWith(u"part(parent_row_id>part source_path!"));
            QVERIFY(model->tables[TableId{0}].isRecursive);
            QCOMPARE(model->tables[TableId{0}].rowCount, 4U);
            QCOMPARE(faultOf(*model, *profile), "");
        }
    }

    void anXsdAloneGivesAllThatItAllows()
    {
        const auto xsd = targetXsdOf(orderXsd);
        const auto model = buildRelationalModel(nullptr, xsd.get());
        QCOMPARE(outlineOf(*model), "order(buyer_code! seller_code! total! paid state)");
        const auto mapping = mappingOf(*model);
        const auto rowOf = [&](std::string_view column) {
            return *std::ranges::find(mapping, column, [](const auto& row) { return std::string_view(row[1]); });
        };
        QCOMPARE(rowOf("buyer_code")[3], "/order/buyer/code");
        QCOMPARE(rowOf("buyer_code")[5], "3");
        QCOMPARE(rowOf("total")[7], "2");
        QVERIFY(rowOf("total").back().find("With tax") != std::string::npos);
        QCOMPARE(rowOf("state")[11], "new | old");
        QCOMPARE(outlineOf(*buildRelationalModel(nullptr, xsd.get(), {.reuses = true})),
                 "order(total! paid state) party(parent_row_id>order! source_path! code!)");
    }

    void whatBreaksTheXsdIsKept()
    {
        const auto xsd = targetXsdOf(orderXsd);
        const auto profile = profileOf("<order xmlns='u'><buyer><code>long</code></buyer><total>+01.500</total>"
                                       "<paid>1</paid><state>odd</state><extra>e</extra></order>",
                                       {.record = "/"});
        const auto both = buildRelationalModel(profile.get(), xsd.get());
        QCOMPARE(outlineOf(*both), "order(buyer_code total! paid state extra?)");
        const StoredRow row = walkedTables(*both, *profile)[TableId{0}].front();
        QCOMPARE(row[row.size() - 4].value_or(""), "1.50");
        QCOMPARE(row[row.size() - 3].value_or(""), "true");
        QCOMPARE(overflowOf(*both, *profile), "order/buyer/code=long (does not fit)\norder/state=odd (does not fit)");

        const auto alone = buildRelationalModel(profile.get(), xsd.get(), {ModelSource::Xsd});
        QCOMPARE(outlineOf(*alone), "order(buyer_code seller_code total! paid state)");
        QCOMPARE(alone->tables[alone->overflow()].rowCount, 3U);
        QCOMPARE(faultOf(*alone, *profile), "");
    }

    void anXsdMayDescribeOneRecord()
    {
        const auto xsd = xsdOf("<element name='p'><complexType><attribute name='n' type='int' use='required'/>"
                               "<attribute name='m' type='int'/></complexType></element>");
        const auto profile = profileOf("<c><p n='1'/><p n='2'/></c>", {.record = "/c/p"});
        const auto model = buildRelationalModel(profile.get(), xsd.get());
        QCOMPARE(model->tables[TableId{1}].columns.back().declaredType, "int");
        QCOMPARE(faultOf(*model, *profile), "");
    }

    void typesUsedInManyPlacesDoNotExplode()
    {
        std::string body = "<element name='r' type='t:T0'/><complexType name='T60'/>";
        for (int level = 0; level < 60; ++level) {
            body += fmt::format("<complexType name='T{0}'><sequence><element name='a' type='t:T{1}'/>"
                                "<element name='b' type='t:T{1}'/></sequence></complexType>",
                                level, level + 1);
        }
        const auto model = buildRelationalModel(nullptr, targetXsdOf(body).get());
        QVERIFY(model->spots.size() < 11'000);
        QCOMPARE(model->notes.size(), 1U);
    }

    void aLaterDeliveryFitsAnEarlierModel()
    {
        const auto model = buildRelationalModel(profileOf(R"({"a":1,"b":"x"})", {.record = "/"}).get(), nullptr);
        const auto later =
            profileOf(R"({"new":{"k":[1,2]},"b":["y","z"],"a":"n/a"} {"a":null,"b":5})", {.record = "/"});
        QCOMPARE(overflowOf(*model, *later), "record/new/k=1 (no place)\nrecord/new/k[2]=2 (no place)\n"
                                             "record/b[2]=z (repeated)\nrecord/a=n/a (does not fit)\n"
                                             "record/a= (other kind)\nrecord/b=5 (other kind)");
    }

    void rowsDoNotDependOnSlices()
    {
        const auto profile = profileOf(randomDocument(Format::Xml, 5).text, {.record = "/c/p"});
        const auto model = buildRelationalModel(profile.get(), nullptr);
        StoredTables sliced(model->tables.size());
        const TableRowSink keep = [&](TableId table, const RowCells& row) {
            sliced[table].emplace_back(row.cells.begin(), row.cells.end());
        };
        const TableRows rows(*model, *profile);
        rows.walkEnvelope(keep);
        for (const RecordIndex& record : profile->records())
            rows.walk({&record, 1}, keep);
        QVERIFY(std::ranges::equal(sliced, walkedTables(*model, *profile)));
    }

    void rebuildingNoticesAWrongOrder()
    {
        const auto profile = profileOf("<c><t>x</t><t>y</t></c>", {.record = "/"});
        const auto model = buildRelationalModel(profile.get(), nullptr);
        StoredTables tables = walkedTables(*model, *profile);
        std::swap(tables[TableId{1}][0].back(), tables[TableId{1}][1].back());
        QCOMPARE(faultOfTables(*model, tables, *profile), "#1/c/t is the text 'y', and not the text 'x'");
    }

    void randomDocumentsAreRebuilt_data()
    {
        QTest::addColumn<bool>("elevates");
        QTest::addColumn<bool>("reuses");
        for (const bool elevates : {false, true}) {
            for (const bool reuses : {false, true})
                QTest::addRow("elevate %d, reuse %d", static_cast<int>(elevates), static_cast<int>(reuses))
                    << elevates << reuses;
        }
    }

    void randomDocumentsAreRebuilt()
    {
        QFETCH(const bool, elevates);
        QFETCH(const bool, reuses);
        // The documents keep to it only in part, so that every way into the overflow table is taken.
        const ScratchFolder folder;
        const auto xsd = readXsd(folder.write("s.xsd", R"(<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema'>
            <x:complexType name='N' mixed='true'><x:sequence><x:element name='a' type='N' maxOccurs='9'/>
              <x:element name='b' type='L'/><x:element name='d' type='x:decimal'/></x:sequence>
              <x:attribute name='x' type='x:int'/></x:complexType>
            <x:complexType name='L'><x:sequence><x:element name='a' type='x:string'/></x:sequence></x:complexType>
            <x:element name='c'><x:complexType><x:sequence><x:element name='head' type='L'/>
              <x:element name='p' type='N' maxOccurs='unbounded'/></x:sequence></x:complexType></x:element></x:schema>)"));
        for (const Format format : {Format::Xml, Format::Json}) {
            std::shared_ptr<const RelationalModel> earlier;
            for (std::uint32_t seed = 0; seed < 30; ++seed) {
                Settings settings;
                if (seed % 3 != 0)
                    settings.record = seed % 3 == 1 && format == Format::Xml ? "//p"
                                      : format == Format::Xml                ? "/c/p"
                                                                             : "/p";
                const auto profile = profileOf(randomDocument(format, seed).text, settings);
                if (earlier)
                    QCOMPARE(faultOf(withoutNotNull(*earlier), *profile), "");
                for (const ModelSource source : {ModelSource::Xsd, ModelSource::Both, ModelSource::Data}) {
                    earlier = buildRelationalModel(profile.get(), xsd.get(), {source, elevates, reuses});
                    QCOMPARE(faultOf(*earlier, *profile), "");
                }
                QCOMPARE(overflowOf(*earlier, *profile), "");
            }
        }
    }
};

QTEST_GUILESS_MAIN(RelationalModelTest)
#include "model_test.moc"
