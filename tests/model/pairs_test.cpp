#include "core/base/escaped_name.h"
#include "core/base/text.h"
#include "core/model/model.h"
#include "core/profile/paths/pair_value.h"
#include "core/profile/settled_settings.h"
#include "core/report/report.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/pair_documents.h"
#include "tests/support/query_rows.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

class PairsTest : public QObject {
    Q_OBJECT

    /// Those of `v_all` behind the three that every record has.
    static QString columnsOf(const std::shared_ptr<const Profile>& profile)
    {
        const auto model = buildModel(profile);
        QStringList names;
        for (const Column& column : model->find("v_all")->columns)
            names << QString::fromStdString(column.name);
        return names.mid(3).join(' ');
    }

    static QString foldsOf(const Profile& profile)
    {
        QStringList settings;
        for (const Fold& fold : profile.folds) {
            if (fold.isApplied)
                settings << QString::fromStdString(fold.setting());
        }
        return settings.join(' ');
    }

private Q_SLOTS:
    void tellsTheSeriesOfEachObservation()
    {
        const auto profile = profileOf(seriesDocument(), {.record = "/data/Series/Obs"});
        QCOMPARE(foldsOf(*profile), "/data/Series/SeriesKey/Value=@id /data/Series/Attributes/Value=@id");
        QCOMPARE(columnsOf(profile), "series_freq series_area period amount");
        QCOMPARE(rowsOf(profile, "SELECT series_area, count(*), min(amount) FROM v_all GROUP BY 1"),
                 "AT|8|1.5; BE|8|11.5");
        QCOMPARE(columnsOf(profileOf(seriesDocument(1), {.record = "/data/Series/Obs"})),
                 "series_freq series_area period amount");
    }

    void tellsAnAncestorWithoutAKeyByItsOnlyList()
    {
        const std::string series = R"({"labels":[{"name":"host","value":"h#"},{"name":"zone","value":"z"}],)"
                                   R"("points":[{"t":1},{"t":2}]})";
        const auto profile =
            profileOf(R"({"series":[)" + repeated(2, series, ",") + "]}", {.record = "/series/points"});
        QCOMPARE(rowsOf(profile, "SELECT series_host, series_zone, t FROM v_all"), "h1|z|1; h1|z|2; h2|z|1; h2|z|2");
    }

    void switchesAndSettlesPairsOfTheEnvelope()
    {
        const auto tape = tapeOf(seriesDocument());
        const std::string record = "/data/Series/Obs";
        const auto profile = buildProfile(tape, {.record = record});
        const auto off = buildProfile(tape, withFoldSwitched(profile->settings, profile->folds.front()));
        QCOMPARE(foldsOf(*off), "/data/Series/Attributes/Value=@id");
        QCOMPARE(foldsOf(*buildProfile(tape, withFoldSwitched(off->settings, off->folds.front()))), foldsOf(*profile));
        QCOMPARE(foldsOf(*buildProfile(tape, {.record = record, .findsFolds = false})), "");
        QCOMPARE(foldsOf(*profileWithWhatFits(tape, settledSettings(*profile), {})), foldsOf(*profile));
        QVERIFY_THROWS_EXCEPTION(
            Error, (void)buildProfile(tape, {.record = record, .pairs = {{"/data/Series", "SeriesKey/Value/@id"}}}));
    }

    void leavesTheEnvelopesTablesAsLists()
    {
        const std::string tables = R"(<country code="DE">Germany</country><country code="FR">France</country>)"
                                   R"(<brand name="a">Alpha</brand><brand name="b">Beta</brand>)";
        const std::string document = "<c><head>" + tables + "</head>" + repeated(9, "<p><n>#</n></p>") + "</c>";
        QCOMPARE(foldsOf(*profileOf(document, {.record = "/c/p"})), "");
    }

    void foldsByTheVocabularyAndNeverByTheValue()
    {
        std::string items;
        for (int at = 0; at < 12; ++at) {
            items +=
                fmt::format(R"(<item><id>{0}</id><category domain="colour" nicename="shade-{1}">Shade {1}</category>)"
                            R"(<category domain="kind" nicename="sort-{2}">Sort {2}</category></item>)",
                            at, at % 3, at % 2);
        }
        const std::string document = "<c>" + items + "</c>";
        QCOMPARE(foldsOf(*profileOf(document)), "/category=@domain");
        QCOMPARE(rowsOf(profileOf(document), "SELECT category_colour, category_kind FROM v_all LIMIT 1"),
                 "Shade 0|Sort 0");
        const QString withoutDomains =
            QString::fromStdString(document).remove(R"( domain="colour")").remove(R"( domain="kind")");
        QCOMPARE(foldsOf(*profileOf(withoutDomains.toStdString())), "");
    }

    void tellsNamesakesApartByTheirPrefixes()
    {
        const std::string item = "<item><content:encoded>a</content:encoded><excerpt:encoded>b</excerpt:encoded>"
                                 "<link>c</link><atom:link>d</atom:link><atom:id>#</atom:id></item>";
        QCOMPARE(columnsOf(profileOf("<c xmlns:content='urn:c' xmlns:excerpt='urn:e' xmlns:atom='urn:a'>" +
                                     repeated(3, item) + "</c>")),
                 "content_encoded excerpt_encoded link atom_link id");
    }

    void keepsBookkeepingOutOfTheWideViews()
    {
        const auto profile = profileOf(featureDocument());
        QCOMPARE(columnsOf(profile), "pid weight colour");
        QCOMPARE(rowsOf(profile, "SELECT name, value, fid, fparent_id FROM v_feature_pairs WHERE record_id = 2"),
                 "Weight|2.5|21|-1; Colour|red2|22|21");
        QCOMPARE(rowsOf(profile, "SELECT count(*) FROM path_value WHERE path LIKE '%/FID'"), "12");
        QVERIFY(
            columnsOf(profileOf(featureDocument(), {.findsMeanings = false})).contains("weight_fid weight_fparent_id"));
    }

    void reportsAPairAndItsValueOnOneLine()
    {
        QString report;
        writeTextReport(*profileOf(featureDocument()), {}, [&](std::string_view text) { report += toQString(text); });
        const QStringList lines = report.section("\nType PRODUCT", 1).split('\n').filter("Weight");
        QCOMPARE(lines.size(), 1);
        QVERIFY2(lines[0].simplified().startsWith("/FEATURE[FNAME='Weight']/FVALUE decimal"), qPrintable(report));
    }

    void keepsAnIdThatTellsOfTheValue()
    {
        const std::string record =
            R"({"n":#,"params":[{"name":"Colour","value":"c#","swatch_id":#,"paid":true,"position":1},)"
            R"({"name":"Size","value":#,"position":2}]})";
        QCOMPARE(columnsOf(profileOf(repeated(8, record, "\n"), {.pairs = {{"/params", "name"}}})),
                 "n colour colour_swatch_id colour_paid size");
    }

    void showsTheWordingOfACodedValue()
    {
        const std::string record =
            "<p><F><N>Form</N><VALUE_IDREF>c#</VALUE_IDREF><FVALUE_DETAILS>w#</FVALUE_DETAILS></F></p>";
        const auto profile =
            profileOf("<c>" + repeated(3, record) + "</c>", {.record = "/c/p", .pairs = {{"/F", "N"}}});
        QVERIFY(isValueChild(*profile->pathIndex, statsOf(*profile, "/F[N='Form']/FVALUE_DETAILS").path));
        QCOMPARE(rowsOf(profile, "SELECT f_form, f_form_value_idref FROM v_all LIMIT 1"), "w1|c1");
    }

    void readsEscapedCharactersInNames()
    {
        const std::string row = "<r><Order_x0020_ID>#</Order_x0020_ID><Gr_x00F6__x00DF_e>a</Gr_x00F6__x00DF_e>"
                                "<thumb_x1200_url>u</thumb_x1200_url></r>";
        const auto profile = profileOf("<c>" + repeated(3, row) + "</c>");
        QCOMPARE(columnsOf(profile), "order_id groesse thumb_x1200_url");
        QCOMPARE(rowsOf(profile, "SELECT DISTINCT label FROM inventory WHERE path = '/Order_x0020_ID'"), "Order ID");
        QCOMPARE(unescapedName("a_x005F_x0020_b").value_or(""), "a_x0020_b");
        QCOMPARE(unescapedName("_xD83D__xDE00__x0001F600_").value_or(""), "😀😀");
        QVERIFY(!unescapedName("half_xD83D_"));
    }
};

QTEST_GUILESS_MAIN(PairsTest)
#include "pairs_test.moc"
