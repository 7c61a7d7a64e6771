#include "core/base/text.h"
#include "core/model/model.h"
#include "core/report/dictionary.h"
#include "core/review/dictionary_edits.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/scratch_folder.h"

#include <QStringEncoder>
#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::string shop()
{
    return "<shop id='s'>" +
           repeated(6, "<item id='b#' type='bike'><höhe>#</höhe><price>#.50 EUR</price><frame><size>5#</size></frame>"
                       "<wheel><rim>a</rim></wheel><wheel><rim>b</rim></wheel></item>"
                       "<item id='l#' type='lamp'><price>#.50 EUR</price><volt>=#</volt></item>") +
           "</shop>";
}

std::shared_ptr<const Profile> shopWith(std::vector<PathText> labels, std::vector<Cast> casts = {})
{
    return profileOf(shop(), {.type = "/@type", .casts = std::move(casts), .labels = std::move(labels)});
}

/// The columns of the data, each with its heading if it is the analyst's.
QString columnsOf(const std::shared_ptr<const Profile>& profile, std::string_view view)
{
    const std::shared_ptr<const Model> model = buildModel(profile);
    QStringList columns;
    for (const Column& column : model->find(view) != nullptr ? model->find(view)->columns : std::vector<Column>()) {
        if (column.role == ColumnRole::Value)
            columns << toQString(column.isNamed ? column.name + ':' + column.label : column.name);
    }
    return columns.join(", ");
}

std::string savedDictionary(const std::shared_ptr<const Profile>& profile)
{
    std::string text;
    writeDictionaryCsv(*buildModel(profile), [&text](std::string_view piece) { text += piece; });
    return text;
}

/// What a dictionary changes, its notes, or why it is refused.
QString outcomeOf(std::string_view bytes, const Profile& profile)
try {
    const ScratchFolder folder;
    const DictionaryEdits dictionary = readDictionary(folder.write("d.csv", bytes), profile);
    QStringList lines;
    for (const AttributeEdit& edit : dictionary.edits) {
        lines << toQString(edit.path + '|' + edit.name.value_or("-") + '|' + edit.description.value_or("-") + '|' +
                           std::string(edit.type ? dataTypeName(*edit.type) : "-"));
    }
    for (const std::string& note : dictionary.notes)
        lines << toQString(note);
    return lines.join(u'\n');
} catch (const Error& error) {
    return QString("line %1: %2").arg(error.place.line).arg(toQString(error.cause));
}

} // namespace

class DictionaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNameHeadsAndNamesItsColumns()
    {
        const auto profile =
            shopWith({{"/price", " Net\nprice "}, {"/wheel/rim", "Felge"}, {"/frame", "Rahmen"}, {"/höhe", "€"}});
        QCOMPARE(columnsOf(profile, "v_bike"), "id, type, hoehe:€, net_price:Net price, net_price_unit:Net price unit, "
                                               "rahmen_size, felge_1:Felge 1, felge_2:Felge 2");
        QCOMPARE(columnsOf(profile, "v_all_wheel"), "felge:Felge");
        QCOMPARE(columnsOf(shopWith({{"/wheel", "Räder"}}), "v_all_raeder"), "rim");
    }

    void namesStayUniqueAndTheAnalystsGoFirst()
    {
        QCOMPARE(columnsOf(shopWith({{"/volt", "Price"}, {"/@id", "Record key"}}), "v_lamp"),
                 "record_key_2:Record key, type, price_2, price_2_unit, price:Price");
    }

    void aPairsNameGoesToItsValue()
    {
        const std::string pairs = "<c>" +
                                  repeated(6, "<p id='#'><param><name>EF1</name><value>#</value></param>"
                                              "<param><name>EF2</name><value>x</value></param></p>") +
                                  "</c>";
        const auto profile =
            profileOf(pairs, {.pairs = {{"/param", "name"}}, .labels = {{"/param[name='EF1']", "Width"}}});
        QCOMPARE(columnsOf(profile, "v_all"), "id, width:Width, ef2");
    }

    void aNameStaysWithItsPathWhenANamesakeComes()
    {
        const auto first =
            profileOf("<c xmlns:a='urn:a'><p><a:t>x</a:t></p><p><a:t>y</a:t></p></c>", {.labels = {{"/t", "Title"}}});
        const auto second =
            profileOf("<c xmlns:a='urn:a'><p><t>1</t><a:t>x</a:t></p><p><a:t>y</a:t></p></c>", first->settings);
        QCOMPARE(columnsOf(second, "v_all"), "t, title:Title");
    }

    void itHasARowForEachPath()
    {
        const QStringList lines = toQString(savedDictionary(shopWith({{"/price", "Net price"}}))).split(u'\n');
        QVERIFY(lines.value(0).endsWith(
            "path,name,description,data_type,unit,column,class_bike,class_lamp,filled,examples,found_type"));
        QVERIFY2(lines.filter("/price,Net price,,decimal,EUR,net_price,required,required,100%,").size() == 1,
                 qPrintable(lines.join(u'\n')));
        QCOMPARE(lines.filter("/volt,,,text,,volt,,required,50%,\"'=").size(), 1);
        QCOMPARE(lines.filter("/shop/@id,").size(), 1);
    }

    void anUneditedOneChangesNothing()
    {
        const auto profile = shopWith({{"/price", "=Net"}, {"/volt", "'=V"}}, {{"/höhe", DataType::Text}});
        QCOMPARE(outcomeOf(savedDictionary(profile), *profile), "");
        QCOMPARE(outcomeOf(savedDictionary(profile), *shopWith({})), "/höhe|-|-|text\n/price|=Net|-|-\n/volt|=V|-|-");

        // Nor does it hold another delivery to the data types that it found.
        QCOMPARE(outcomeOf(savedDictionary(profileOf(R"([{"a": 1, "b": 1}, {"a": 2}])")),
                           *profileOf(R"([{"a": "x"}, {"a": "y"}])")),
                 "The dictionary lists 1 path that the catalog lacks: /b.");
    }

    void isReadAsSpreadsheetsSaveIt_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const QString change = "/höhe|Höhe €|-|-";
        QTest::newRow("semicolons and BOM") << QByteArray("\xEF\xBB\xBFPath;Name\r\n/höhe;Höhe €\r\n;\r\n") << change;
        QTest::newRow("Windows-1252") << QByteArray("name;path\nH\xF6he \x80;/h\xF6he\n") << change;
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                                       QString("path\tname\n/höhe\tHöhe €\n")))
                                << change;
        QTest::newRow("title") << QByteArray("Our attributes,,\n\nPATH,x,Name\n höhe ,1,Höhe €\n") << change;
        QTest::newRow("decomposed") << QByteArray("path,name\n/ho\u0308he,Ho\u0308he €\n") << change;
        QTest::newRow("lines") << QByteArray("path,description\n/volt,\"a\r\nb\"\n") << "/volt|-|a\nb|-";
        QTest::newRow("types") << QByteArray("path,Data type\n/höhe,Text\n/volt,text\n") << "/höhe|-|-|text";
        QTest::newRow("cleared") << QByteArray("path,name\n/price,\n") << "/price||-|-";
        QTest::newRow("unknown paths") << QByteArray("path,name\n/volt,V\n/a,A\n/b,B\n")
                                       << "line 3: the catalog has no path /a, /b";
        QTest::newRow("unknown type") << QByteArray("path,data_type\n/volt,varchar\n")
                                      << "line 2: there is no data type named 'varchar'";
        QTest::newRow("lossy type")
            << QByteArray("path,data_type\n/wheel/rim,date\n")
            << "line 2: /wheel/rim cannot be date, since 'a', 'b', of 12 values in all, would be lost";
        QTest::newRow("twice") << QByteArray("path,name\n/volt,A\n/volt,B\n")
                               << "line 3: line 2 says something else of /volt";
        QTest::newRow("no path") << QByteArray("path,name\n,A\n") << "line 2: this row has no path";
        QTest::newRow("no header") << QByteArray("/volt,A\n") << "line 0: the dictionary has no header";
    }

    void isReadAsSpreadsheetsSaveIt()
    {
        QFETCH(QByteArray, bytes);
        QTEST(outcomeOf(bytes.toStdString(), *shopWith({{"/price", "Net"}})), "expected");
    }
};

QTEST_GUILESS_MAIN(DictionaryTest)
#include "dictionary_test.moc"
