#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/nested/nested_dialect.h"
#include "core/export/schema/schema.h"
#include "core/profile/paths/value_walker.h"
#include "tests/export/fixtures.h"
#include "tests/support/engine.h"
#include "tests/support/inline_input.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

/// The values of one record, in order, by the path of their field.
using FieldValues = std::map<std::string, QStringList>;

constexpr std::string_view mixedShapes = R"(
{"m": [[1], [2, 3], []], "tags": ["a", null], "v": 1, "one": ["x"], "big": 12345678901234567890.123456789}
{"m": [], "tags": null, "v": {"x": "y"}, "big": 0.10, "long": 9007199254740993}
)";

constexpr std::string_view mapDocument = R"({"at": {"k1": {"n": 1}, "k2": null, "k3": {"n": 3}}}
{"at": {}})";

/// One spelling for what engines print differently. Decimals keep every digit.
QString comparable(std::string_view text, DataType type)
{
    if (type == DataType::Decimal)
        return toQString(text).remove(QRegularExpression(R"(\.0*$|(?<=\.).*[1-9]\K0+$)"));
    if (type == DataType::Text || type == DataType::Integer || type == DataType::Boolean)
        return toQString(text);
    // Spark prints an instant in the session's zone, without it.
    const std::string zoned = std::string(text) + 'Z';
    const std::optional<double> magnitude = magnitudeOf({Kind::Text, text}, {type});
    return QString::number(magnitude ? *magnitude : magnitudeOf({Kind::Text, zoned}, {type}).value(), 'g', 17);
}

void gather(const NestedField& field, const QJsonValue& json, FieldValues& values)
{
    if (field.isBareMap()) {
        gather(field.fields.front(), json, values);
        return;
    }
    for (const QJsonValue item : field.isArray ? json.toArray() : QJsonArray{json}) {
        if (item.isString())
            values[field.path] << comparable(item.toString().toStdString(), field.type.type);
        for (const NestedField& child : field.fields)
            gather(child, item[toQString(child.name)], values);
    }
}

void findLeaves(NestedField& field, std::map<PathId, NestedField*>& leaves)
{
    for (NestedField& child : field.fields)
        findLeaves(child, leaves);
    for (const PathId path : field.fields.empty() ? field.paths : std::vector<PathId>())
        leaves[path] = &field;
}

/// Every value that Pathlens read in a record. One with text and no field is listed as lost.
FieldValues ownValues(const Profile& profile, RecordIndex record, const std::map<PathId, NestedField*>& leaves)
{
    FieldValues values;
    std::string buffer;
    ValueWalker walker(*profile.pathIndex);
    for (walker.startRecord(record); walker.next();) {
        const auto leaf = leaves.find(walker.path());
        const auto text =
            leaf == leaves.end() ? std::nullopt : standardText(walker.value(), leaf->second->type, buffer);
        if (text)
            values[leaf->second->path] << comparable(*text, leaf->second->type.type);
        else if (!trimmed(walker.value().text).empty())
            values["lost"] << toQString(walker.value().text);
    }
    return values;
}

QString listed(const FieldValues& values)
{
    QString text;
    for (const auto& [path, list] : values)
        text += toQString(path) + '=' + list.join('|') + '\n';
    return text;
}

} // namespace

class NestedTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::unique_ptr<Engine> m_spark;

    /// The lines of the records, without the columns that Pathlens adds.
    QString linesOf(std::string_view document, ExportOptions options, const Settings& settings = {.record = "/"})
    {
        options.route = "nested";
        writeExport(profileOf(std::string(document), settings), options, m_folder.path("out"));
        const QRegularExpression added(R"("record_id".*?"record_source":"input",)",
                                       QRegularExpression::CaseInsensitiveOption);
        return toQString(m_folder.read("out/data/nested_record.jsonl")).remove(added).replace('"', '\'').trimmed();
    }

    QString errorOf(std::string_view document, const ExportOptions& options)
    {
        try {
            return linesOf(document, options);
        } catch (const Error& error) {
            return error.what();
        }
    }

    [[nodiscard]] QString verify(const Engine& engine) const
    {
        const ClientRun run = engine.run(QByteArray::fromStdString(m_folder.read("out/checks/verify.sql")));
        return run.output + run.errors;
    }

private Q_SLOTS:
    void keepsEveryShape()
    {
        QCOMPARE(linesOf(mixedShapes, {"duckdb"}),
                 "{'m':[{'item':[1]},{'item':[2,3]},{'item':[]}],'tags':['a',null],'v':{'_VALUE':1},'one':['x'],"
                 "'big':'12345678901234567890.123456789'}\n"
                 "{'m':[],'tags':null,'v':{'x':'y'},'big':'0.10','long':9007199254740993}");
        QCOMPARE(linesOf(mapDocument, {"duckdb"}, {.record = "/", .maps = {"/at"}}),
                 "{'at':[{'key':'k1','n':1},{'key':'k2'},{'key':'k3','n':3}]}\n{'at':[]}");
        QCOMPARE(linesOf(R"(<p><f n="a">1</f><x/><f n="b">red</f></p>)", {"duckdb"},
                         {.record = "/", .pairs = {{"/f", "@n"}}}),
                 "{'f':[{'_n':'a','_VALUE':'1'},{'_n':'b','_VALUE':'red'}],'x':''}");
    }

    void meetsTheWarehousesRules()
    {
        const QString bigQuery = linesOf(mixedShapes, {"bigquery"});
        QVERIFY(bigQuery.contains("'tags':[{'_VALUE':'a'},{'_VALUE':null}]"));
        QVERIFY(bigQuery.contains("'long':'9007199254740993'"));
        QVERIFY(linesOf(mixedShapes, {"snowflake"}).contains("'V':{'X':'y','_VALUE':null},'ONE':null"));
        const std::string deep = repeated(17, R"({"a":)") + "1" + repeated(17, "}");
        QVERIFY(errorOf(deep, {"bigquery"}).contains("/a has 16 levels, and BigQuery allows 15"));
        const std::string deeper = repeated(190, R"({"a":)") + "1" + repeated(190, "}");
        QVERIFY(errorOf(deeper, {"duckdb"}).contains("levels, and DuckDB allows 140"));
        const std::string lists = repeated(40, R"({"v": 1, "c": [)") + "1" + repeated(40, "]}");
        QVERIFY(errorOf(lists, {"duckdb"}).contains("nested lists, and DuckDB allows 20"));
        QVERIFY(errorOf(mixedShapes, {"postgres"}).contains("PostgreSQL has no nested STRUCT and ARRAY types"));
    }

    void namesAreLegalAndUnique()
    {
        QCOMPARE(
            linesOf(R"({"size":1,"Size":2,"size_2":3,"a b":4,"a_b":5,"1":6,"Größe":7,"":8,"record_id":9,"_file_x":0})",
                    {"duckdb"}),
            "{'size_3':1,'Size':2,'size_2':3,'a_b_2':4,'a_b':5,'_1':6,'groesse':7,'unnamed':8,'record_id_2':9,"
            "'x_file_x':0}");
        const std::string_view xml = R"(<p id="a"><w unit="g">5</w></p>)";
        QCOMPARE(
            linesOf(xml, {.target = "duckdb", .choices = {.renames = {{"/w", "weight"}}}, .attributePrefix = "at_"}),
            "{'at_id':'a','weight':{'at_unit':'g','_VALUE':5}}");
        QVERIFY(errorOf(xml, {.target = "duckdb", .choices = {.renames = {{"/x", "y"}}}}).contains("comes from /x"));
        QVERIFY(errorOf(xml, {.target = "duckdb", .attributePrefix = "'"}).contains("cannot start with"));
        QCOMPARE(linesOf(xml, {.target = "duckdb", .choices = {.excludedPaths = {"/w/@unit"}}}), "{'_id':'a','w':5}");
    }

    void everyValueArrives_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("document");
        const auto add = [](const char* target, const char* name, std::string_view document) {
            QTest::addRow("%s %s", target, name) << target << QByteArray(document.data(), std::ssize(document));
        };
        for (const char* target : {"duckdb", "spark"}) {
            add(target, "awkward", awkwardDocument(0) + std::string(mixedShapes) + std::string(nestedDocument));
            add(target, "typed", typedDocument);
            add(target, "folded", foldedDocument());
        }
        add("duckdb", "sample", sampleDocument(30));
        add("duckdb", "two readings", twoReadingsDocument());
        add("duckdb", "map", repeated(40, R"({"n": #, "at": {"10#": {"n": #}, "20#": null, "30#": {"n": 3}}})", "\n"));
    }

    /// Spark's rows share one database, so each also replaces a table with other columns.
    void everyValueArrives()
    {
        QFETCH(const QString, target);
        QFETCH(const QByteArray, document);
        const bool isSpark = target == "spark";
        if (!hasCondaProgram(isSpark ? "spark-sql" : "duckdb"))
            QSKIP("The engine is not installed");
        if (isSpark && !m_spark)
            m_spark = newSparkSession();
        const std::unique_ptr<Engine> duckDb = isSpark ? nullptr : newDuckDbDatabase();
        const Engine& engine = isSpark ? *m_spark : *duckDb;

        const auto profile = profileOf(document.toStdString());
        writeExport(profile,
                    {.target = target.toStdString(),
                     .schema = "shop",
                     .route = "nested",
                     .write = {isSpark ? WriteStrategy::Overwrite : WriteStrategy::Append},
                     .replaces = isSpark},
                    m_folder.path("out"));
        const ClientRun run = engine.load(m_folder.path("out"));
        QVERIFY2(run.succeeded, qPrintable(run.errors));
        QCOMPARE(verify(engine), "");

        // The engine casts each value to text, so that no JSON reader rounds it.
        NestedField row = recordShape(*profile, {});
        row.fields.insert(row.fields.begin(), {.name = "record_id", .kind = FieldKind::Added});
        nameFields(row, {}, "_");
        row.fields.erase(row.fields.begin());
        NestedField asText = row;
        std::map<PathId, NestedField*> leaves;
        findLeaves(asText, leaves);
        for (const auto& [path, leaf] : leaves)
            leaf->type = {DataType::Text};
        findLeaves(row, leaves);
        const Sql sql(findDialect(target.toStdString()), {});
        QStringList columns;
        for (const NestedField& column : row.fields)
            columns << toQString(sql.name(column.name));
        const QList<QVariantList> rows = engine.rows(
            QString("SELECT %1to_json(CAST(%2(%3) AS %4))%5 AS j FROM shop.nested_record ORDER BY record_id")
                .arg(isSpark ? "hex(" : "hex(encode(CAST(", isSpark ? "struct" : "row", columns.join(", "),
                     toQString(nestedTypeName(sql, asText)), isSpark ? ")" : " AS varchar)))"));
        QCOMPARE(rows.size(), std::ssize(profile->records()));
        for (const RecordIndex record : profile->records()) {
            FieldValues arrived;
            gather(row, QJsonDocument::fromJson(QByteArray::fromHex(rows[record][0].toByteArray())).object(), arrived);
            QCOMPARE(listed(arrived), listed(ownValues(*profile, record, leaves)));
        }

        QStringList envelope;
        for (const QVariantList& cells :
             engine.rows("SELECT indexed_path || '=' || value || ' ' || first_record_id || '-' || last_record_id AS v "
                         "FROM shop.nested_envelope"))
            envelope << cells[0].toString();
        QCOMPARE(envelope.join("; "), envelopeValues(*profile));
    }

    void verifyFindsALostValueAndAnIndexStopsTheLoad()
    {
        if (!hasCondaProgram("duckdb"))
            QSKIP("DuckDB is not installed");
        const std::unique_ptr<Engine> engine = newDuckDbDatabase();
        linesOf(mixedShapes, {.target = "duckdb", .write = {WriteStrategy::Overwrite}});
        QVERIFY(engine->load(m_folder.path("out")).succeeded);
        engine->execute("UPDATE nested_record SET m = m[:1]; CREATE INDEX mine ON nested_record (record_id);");
        QVERIFY2(verify(*engine).contains("values of nested_record.m[].item[]|3|1\n"), qPrintable(verify(*engine)));
        QVERIFY(engine->load(m_folder.path("out")).errors.contains("your index mine"));
        engine->execute("DROP INDEX mine;");
        QVERIFY(engine->load(m_folder.path("out")).succeeded);
        QCOMPARE(verify(*engine), "");
    }

    void describesTheInputToStarlake()
    {
        const ScratchFolder folder;
        const auto profile = profileOf(R"(<c><p no="1"><a-b u="g">1.5</a-b><t>2021-02-03T04:05:06Z</t></p>
                                             <p no="2"><a-b>2</a-b><a-b>3</a-b></p></c>)",
                                       {.record = "/c/p"});
        const SchemaFiles schema = describeForStarlake(*profile, {"shop"});
        writeSchemaFiles(schemaFormats.back(), schema.files, folder.path());
        QCOMPARE(toQString(folder.read("metadata/load/shop/p_.sl.yml")), toQString(starlakeFirstLine) + R"(version: 1
table:
  name: "p_"
  pattern: ".*\\.xml"
  metadata:
    format: "XML"
    options:
      rowTag: "p"
      attributePrefix: "_"
      valueTag: "_VALUE"
    writeStrategy:
      type: "APPEND"
  attributes:
    - name: "_no"
      type: "long"
      array: false
      required: true
    - name: "a-b"
      rename: "a_b"
      type: "struct"
      array: true
      required: true
      attributes:
        - name: "_u"
          type: "string"
          array: false
          required: false
        - name: "_VALUE"
          type: "decimal"
          array: false
          required: false
    - name: "t"
      type: "iso_offset_date_time"
      array: false
      required: false
)");
        writeSchemaFiles(schemaFormats.back(), schema.files, folder.path());
        folder.write("metadata/load/shop/p_.sl.yml", "mine\n");
        QVERIFY_THROWS_EXCEPTION(Error, writeSchemaFiles(schemaFormats.back(), schema.files, folder.path()));
        QCOMPARE(folder.read("metadata/load/shop/p_.sl.yml"), "mine\n");
        QVERIFY_THROWS_EXCEPTION(Error, (void)describeForStarlake(*profile, {"../up"}));
    }

    void starlakeCanLoadWhatItIsTold_data()
    {
        QTest::addColumn<std::string>("document");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, std::string document, const char* expected) {
            QTest::newRow(name) << document << QString(expected);
        };
        row("in an optional group", R"({"box": {"w": 1}} {"n": 2})",
            R"("w" type: "long" array: false required: false)");
        row("in a required group", R"({"box": {"w": 1}} {"box": {"w": 2}})",
            R"("w" type: "long" array: false required: true)");
        row("in an optional list", R"({"l": [{"w": 1}]} {"n": 2})", R"("w" type: "long" array: false required: true)");
        row("a long decimal", R"({"d": 12345678901234567.89} {"d": 1})", R"(options: primitivesAsString: "true")");
        row("numbers in a variant", R"({"m": [[1]]} {"m": [[2]]})", "multiline: false writeStrategy:");
        row("sometimes an array", R"({"l": [{"w": 1}]} {"l": {"w": 2}})", R"("l" type: "variant" array: false)");
        row("an array or null", R"({"l": [1]} {"l": null} {"l": []})", R"("l" type: "long" array: true)");
        row("Jinja's braces", R"({"{{ x }}": 1} {"{{ x }}": 2})", R"(name: "\x7B\x7B x }}")");
        row("a short new name", R"({"é": 1, "e_": 1} {"é": 2})", R"(rename: "e__")");
        row("a dot", R"({"a.b": 1} {"a.b": 2})", "for a step, and fails");
        row("two cases", R"({"Size": 1, "size": 1} {"size": 2})", "only in case");
    }

    void starlakeCanLoadWhatItIsTold()
    {
        QFETCH(const std::string, document);
        QFETCH(const QString, expected);
        const SchemaFiles schema = describeForStarlake(*profileOf(document, {.record = "/"}), {});
        QString said = toQString(schema.files.at(0).text).simplified();
        for (const std::string& note : schema.notes)
            said += toQString(note);
        QVERIFY2(said.contains(expected), qPrintable(said));
    }

    void starlakeGetsOnlyAnXsdThatStartsWithTheRow()
    {
        const auto profile = profileOf("<c><p>1</p><p>2</p></c>", {.record = "/c/p"});
        const auto describe = [&](const std::string& elements) {
            const std::string xsd = m_folder.write("rows.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema'>" +
                                                                   elements + "</schema>");
            return describeForStarlake(*profile, {"shop", xsd});
        };
        const auto namesIt = [](const SchemaFiles& schema) {
            return toQString(schema.files.at(0).text).contains("rowValidationXSDPath");
        };
        QVERIFY(namesIt(describe("<element name='p'/><element name='c'/>")));
        const SchemaFiles whole = describe("<element name='c'/><element name='p'/>");
        QVERIFY(!namesIt(whole));
        QCOMPARE(whole.notes.size(), 1);
    }
};

QTEST_GUILESS_MAIN(NestedTest)
#include "nested_test.moc"
