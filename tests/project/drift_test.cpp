#include "core/base/text.h"
#include "core/database/apply_filters.h"
#include "core/profile/build_profile.h"
#include "core/project/comparison.h"
#include "core/sample/sample.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"

#include <QTest>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::string sampleOf(std::uint32_t records, std::uint64_t seed)
{
    std::string text;
    writeSample({Format::Xml, records, seed}, [&](std::string_view piece) { text += piece; });
    return text;
}

/// Forty books, or as many of each body as `count` says. `#` is a running number.
std::string books(const std::string& body, const std::string& more = {}, int count = 40)
{
    return "<shop>" + repeated(count, "<item id='b#' type='book'>" + body + "</item>") + more + "</shop>";
}

Settings shopReading()
{
    return {.record = "/shop/item", .key = "/@id", .type = "/@type", .findsFolds = false};
}

Statistics reloaded(const Statistics& statistics)
{
    return statisticsFromJson(nlohmann::json::parse(toJson(statistics).dump()));
}

/// One delivery at a time, through JSON.
Statistics merged(const std::vector<std::string>& documents, const Settings& settings)
{
    Statistics statistics;
    for (const std::string& document : documents) {
        addDelivery(statistics, *buildModel(profileAsSettled(tapeOf(document),
                                                             statistics.isEmpty() ? settings : statistics.reading)));
        statistics = reloaded(statistics);
    }
    return statistics;
}

/// The entries on which the statistics differ from one run over all the documents.
QStringList differencesFromOneRun(const Statistics& statistics, const std::vector<std::string>& documents)
{
    std::vector<Input> inputs;
    inputs.reserve(documents.size());
    for (const std::string& document : documents)
        inputs.push_back({"input", document});
    const Statistics whole = statisticsOf(*buildModel(buildProfile(readTape(inputs), statistics.reading)));
    const auto spell = [](const StoredEntry* entry) {
        return entry == nullptr
                   ? "none"
                   : fmt::format("{} [{}] {} {} {} {} {} {} {} {}-{} {} {} {} {}", className(entry->pathClass),
                                 entry->rule ? entry->rule->condition : "", entry->holders, entry->filled,
                                 entry->nodeCount, entry->valueCount, entry->nullCount, entry->emptyCount,
                                 dataTypeName(entry->dataType.type), entry->minRepeat, entry->maxRepeat,
                                 indexOf(entry->dataType.spelling), entry->dataType.integerDigits,
                                 entry->dataType.fractionDigits, entry->dataType.maxBytes);
    };
    std::vector<std::optional<std::string>> types(1);
    for (const auto& type : whole.types)
        types.emplace_back(type.first);
    QStringList differences;
    const auto same = whole.pathsIn(statistics);
    for (const PathId id : whole.inTreeOrder()) {
        for (const auto& type : types) {
            const StoredEntry* wanted = whole.paths[id].find(type);
            const StoredEntry* got = same[id] ? statistics.paths[*same[id]].find(type) : nullptr;
            if (spell(wanted) != spell(got) || (got != nullptr && (got->leastDistinct > wanted->leastDistinct ||
                                                                   got->mostDistinct < wanted->mostDistinct)))
                differences << toQString(fmt::format("{} {}: {}, not {}", type.value_or("all"), whole.paths[id].text,
                                                     spell(got), spell(wanted)));
        }
    }
    return differences;
}

struct Compared {
    std::shared_ptr<const Model> newer;
    Drift drift;
};

Compared compared(const std::string& older, const std::string& newer, const Settings& settings = shopReading())
{
    const Statistics before = merged({older}, settings);
    const auto model = buildModel(profileAsSettled(tapeOf(newer), before.reading));
    const Statistics after = statisticsForDrift(*model);
    return {model, findDrift({"old", &before}, {"new", &after, model->profile.get()})};
}

QString changesOf(const Drift& drift)
{
    QStringList changes;
    for (const Change& change : drift.changes)
        changes << toQString(
                       fmt::format("{}{} {}", change.isBreaking ? "!" : "", changeKindName(change.kind), change.path))
                       .trimmed();
    return changes.join("; ");
}

} // namespace

class DriftTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unitsAreComparedAndMerged_data()
    {
        QTest::addColumn<std::string>("older");
        QTest::addColumn<std::string>("newer");
        const auto row = [](const char* detail, const std::string& older, const std::string& newer) {
            QTest::newRow(detail) << books("<w>" + older + "</w>") << books("<w>" + newer + "</w>");
        };
        row("!numbers became amounts in kg", "#.5", "#.25 kg");
        row("amounts in € became numbers", "#,25 €", "#,5");
        row("!the unit kg became lb", "# kg", "#0 lb");
        row("!integer became text", "# kg", "about # kg");
    }

    void unitsAreComparedAndMerged()
    {
        QFETCH(const std::string, older);
        QFETCH(const std::string, newer);
        QStringList details;
        for (const Change& change : compared(older, newer).drift.changes) {
            if (change.kind == ChangeKind::DataType)
                details << (change.isBreaking ? "!" : "") + toQString(change.detail);
        }
        QCOMPARE(details.join("; "), QTest::currentDataTag());
        QCOMPARE(differencesFromOneRun(merged({older, newer}, shopReading()), {older, newer}).join('\n'), "");
    }

    void mergedSamplesEqualOneRun()
    {
        const std::vector documents{sampleOf(600, 1), sampleOf(300, 2), sampleOf(30, 3)};
        const Statistics statistics = merged(documents, {});
        QCOMPARE(statistics.records(), 930U);
        const QStringList differences = differencesFromOneRun(statistics, documents);
        QVERIFY2(differences.isEmpty(), qPrintable(differences.join('\n')));
        QVERIFY(toJson(reloaded(statistics)) == toJson(statistics));
    }

    void mergedDataTypesEqualOneRun()
    {
        const std::vector<std::string> values{
            "7",          "-120",       "1.5",        "1.250",      "1,250", "12,5", "1.234,5",
            "1,234.5",    "1e5",        "1.5e3",      "007",        "true",  "True", "2021-02-03",
            "03/02/2021", "13/02/2021", "02/13/2021", "02/02/2021", "x",     "",     "99999999999999999999"};
        const auto holding = [](const std::string& first, const std::string& second) {
            return books("<v>" + first + "</v>", "<item id='z' type='book'><v>" + second + "</v></item>", 1);
        };
        for (std::size_t first = 0; first < values.size(); ++first) {
            for (std::size_t second = 0; second < values.size(); ++second) {
                const std::vector documents{holding(values[first], values[second]),
                                            books("<v>" + values[(second + 1) % values.size()] + "</v>", "", 3)};
                QCOMPARE(differencesFromOneRun(merged(documents, shopReading()), documents).join('\n'), "");
            }
        }
    }

    void mergedConditionGainsAValueOrEnds()
    {
        const auto kind = [](const std::string& name, const std::string& more) {
            return repeated(30, "<item id='" + name + "#' type='book'><d kind='" + name + "'>" + more + "</d></item>");
        };
        const std::string first = "<shop>" + kind("a", "<g>1</g>") + kind("b", "") + "</shop>";
        for (const std::string& later : {kind("c", "<g>1</g>"), kind("b", "<g>1</g>")}) {
            const std::vector documents{first, "<shop>" + later + "</shop>"};
            QCOMPARE(differencesFromOneRun(merged(documents, shopReading()), documents).join('\n'), "");
        }
    }

    void countsADeliveryOnce()
    {
        const std::string first = books("<n>#</n>", "", 70);
        Statistics statistics = merged({first, books("<n>1#</n>"), first}, shopReading());
        QCOMPARE(statistics.records(), 110U);
        QVERIFY(toQString(storedInventory(statistics, "text")).contains("70 to 110"));
        QVERIFY(toQString(storedInventory(statistics, "csv")).contains("book,/n,"));
        QCOMPARE(nlohmann::json::parse(storedInventory(statistics, "json")).at("inventory").size(), 3U);
        const auto overlapping = buildProfile(readTape({{"a", first}, {"b", books("<m/>")}}), statistics.reading);
        QVERIFY_THROWS_EXCEPTION(Error, addDelivery(statistics, *buildModel(overlapping)));
        QCOMPARE(statistics.records(), 110U);
    }

    void refusesDamagedStatistics()
    {
        for (const char* member : {"step", "all"}) {
            nlohmann::json json = toJson(merged({books("<n>#</n>")}, shopReading()));
            json["paths"][1][member] = "9 named child single";
            QVERIFY_THROWS_EXCEPTION(Error, (void)statisticsFromJson(json));
        }
    }

    void findsEachKindOfChange_data()
    {
        QTest::addColumn<QString>("older");
        QTest::addColumn<QString>("newer");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<int>("examples");
        const auto row = [](const char* name, const std::string& older, const std::string& newer, const char* changes,
                            int examples) {
            QTest::newRow(name) << toQString(older) << toQString(newer) << QString(changes) << examples;
        };
        const auto others = [](int count, const std::string& body, const std::string& type = "book") {
            return repeated(count, "<item id='o#' type='" + type + "'>" + body + "</item>");
        };
        const std::string pages = "<pages>#</pages>";
        row("same", books(pages), books(pages), "", 0);
        row("type came", books(pages), books(pages, others(20, pages, "lamp")), "type_added", 20);
        row("type went", books(pages, others(20, pages, "lamp")), books(pages), "!type_removed", 0);
        row("path came", books(pages), books(pages, others(2, pages + "<x><y>1</y></x>")), "path_added /x", 2);
        row("path went", books(pages + "<x><y>1</y></x>"), books(pages), "!path_removed /x", 40);
        row("rename", books(pages), books("<page_count>#</page_count>"), "!renamed /pages", 40);
        row("namespace", books(pages), books("<pages xmlns='urn:b'>#</pages>"), "!renamed /pages", 40);
        row("prefix", books("<a:p xmlns:a='urn:a'>#</a:p>"), books("<b:p xmlns:b='urn:a'>#</b:p>"), "", 0);
        row("list", books(pages), books(pages, others(2, pages + pages)), "!became_list /pages", 2);
        row("wider", books(pages), books(pages, others(1, "<pages>many</pages>")), "!data_type /pages", 1);
        row("narrower", books("<pages>#.5</pages>"), books(pages), "data_type /pages", 40);
        row("optional", books(pages), books(pages, others(20, "")), "!class /pages", 20);
        row("value", books("<c>red</c>"), books("<c>red</c>", others(2, "<c>it's</c>")), "new_values /c", 2);
        row("coverage", books(pages, others(10, ""), 90), books(pages, others(80, ""), 20), "coverage /pages", 80);
        row("key", books(pages), books(pages, "<item id='b2' type='book'><pages>1</pages></item>"), "!key_repeats /@id",
            2);
        const std::string hub = "<d kind='hub'><g>1</g></d>";
        const auto drives = [&](const std::string& belt) {
            return books(hub, others(40, "<d kind='chain'/>") +
                                  repeated(40, "<item id='t#' type='book'><d kind='belt'>" + belt + "</d></item>"));
        };
        row("condition", drives(""), drives("<g>1</g>"), "condition /d/g; coverage /d/g", 80);
    }

    void findsEachKindOfChange()
    {
        QFETCH(QString, older);
        QFETCH(QString, newer);
        QFETCH(int, examples);
        const Compared result = compared(older.toStdString(), newer.toStdString());
        QTEST(changesOf(result.drift), "changes");
        for (const Change& change : result.drift.changes) {
            QVERIFY(!change.columns.empty());
            QCOMPARE(change.newExamples
                         ? static_cast<int>(recordsPassing(result.newer, std::array{change.newExamples->filter}).size())
                         : 0,
                     examples);
        }
    }

    void reportsAReadingThatNoLongerFits()
    {
        const std::string newer = "<shop>" + repeated(40, "<item sku='b#' type='book'><n>#</n></item>") + "</shop>";
        QCOMPARE(changesOf(compared(books("<n>#</n>"), newer).drift), "!reading; !renamed /@id");
        QVERIFY(changesOf(compared(books("<n>#</n>"), "<a><b>1</b><b>2</b></a>").drift).startsWith("!reading"));
    }

    void anOlderInputIsReadWithTheProjectsEnvelopeColumns()
    {
        const auto shop = [](const std::string& note) { return books("<n>#</n>", "<note>" + note + "</note>"); };
        Project project{.settings = shopReading(),
                        .statistics = std::make_shared<Statistics>(merged({shop("soon")}, shopReading()))};
        const Comparand older{.name = "old",
                              .read = [&](const ReadOptions& options) { return tapeOf(shop("7"), options); }};
        QCOMPARE(compareSides(older, comparandOfProject("new", project)).breakingCount(), 0);
        project.settings.envelopeColumns = {"/shop/note"};
        QCOMPARE(compareSides(older, comparandOfProject("new", project)).breakingCount(), 1);
    }

    void reportsKeepDataAsText()
    {
        const Drift drift = compared(books("<c>red</c>"), books("<c>&lt;script>\"</c>")).drift;
        QVERIFY(toQString(driftAsText(drift)).contains("v_book.c"));
        QVERIFY(toQString(driftAsHtml(drift)).contains("&lt;script&gt;"));
        QVERIFY(!toQString(driftAsHtml(drift)).contains("<script"));
        QCOMPARE(nlohmann::json::parse(driftAsJson(drift))["changes"][0]["new_examples"]["records"][0]["file"]
                     .get<std::string>(),
                 "input");
    }

    void samplesOfOtherSeedsDoNotDrift()
    {
        const std::string first = sampleOf(3000, 1);
        for (const std::uint64_t seed : {2, 3}) {
            const Drift drift = compared(first, sampleOf(3000, seed), {}).drift;
            QVERIFY2(drift.breakingCount() == 0 && drift.changes.size() <= 3, driftAsText(drift).c_str());
        }
    }
};

QTEST_GUILESS_MAIN(DriftTest)
#include "drift_test.moc"
