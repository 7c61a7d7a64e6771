#include "core/base/text.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/interpreter.h"
#include "core/profile/values/distinct_texts.h"
#include "tests/support/describe.h"
#include "tests/support/inline_input.h"
#include "tests/support/random_document.h"

#include <QTest>
#include <fmt/format.h>

#include <map>
#include <random>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

/// Every path with all that is measured of it, and then each node's path.
QString assignmentOf(const PathIndex& pathIndex)
{
    std::string text;
    for (const Path& path : pathIndex.paths()) {
        text += fmt::format(
            "{} '{}' '{}' under {} at {} nodes {} parents {} repeats {}..{} flags {:d}{:d}{:d}{:d}{:d}{:d}{:d}",
            path.text, path.label, path.defaultValue != nullptr ? *path.defaultValue : "none", indexOf(path.parent),
            path.depth, path.nodeCount, path.parentCount, path.minRepeat, path.maxRepeat, path.inEnvelope, path.isList,
            path.isInArray, path.isMixed, path.hasValues, path.repeatsOutsideArray, path.namesPair);
        for (const PathId child : path.children)
            text += fmt::format(" {}", indexOf(child));
        text += '\n';
    }
    for (NodeId node = 0; node < pathIndex.tape().size(); ++node)
        text += fmt::format("{} ", indexOf(pathIndex.pathOf(node)));
    for (const PathId ancestor : pathIndex.recordAncestors())
        text += pathIndex.paths()[ancestor].text;
    return QString::fromStdString(text);
}

} // namespace

class RangesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pathsDoNotDependOnWhereTheTapeIsCut_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("record");
        QTest::newRow("labelled pairs")
            << R"(<c><p><f id="A"><value>1</value></f><f id="B"><name>Mass</name><value>2</value></f></p>
            <p><f id="B"><name>Mass</name><value>3</value></f><f id="A"><name>Size</name><value>4</value></f></p>
            <p><f id="A"><name>Size</name><value>5</value></f><f id="C"><name>Age</name><value>6</value></f><f id="C"><name>Age</name><value>7</value></f></p></c>)"
            << "/c/p";
        QTest::newRow("long runs of pairs, some without a name")
            << toQString("<c><p>" + repeated(70, "<f id='n#'>1</f>") + "<f>2</f><g/>" +
                         repeated(40, "<f id='n#'>3</f>") + "</p><p><f id=' n7 '>4</f><f id=''>5</f></p></c>")
            << "/c/p";
        QTest::newRow("enough paths to be spelled in ranges")
            << toQString("<c><p>" + repeated(700, "<f id='n#'><g xmlns:q='u'><q:v>1</q:v><v>2</v></g></f>") +
                         "</p><p>" + repeated(700, "<f id='n#'><g><late>1</late></g></f>") + "</p></c>")
            << "/c/p";
        QTest::newRow("a map of records with maps") << R"({"a/1": {"n": 1, "on": {"2020-01-01": 1, "2020-01-02": 2}},
            "a/2": {"n": 2, "on": {"2020-01-03": 3}}, "a/3": {"on": {"2020-01-04": 4, "2020-01-05": 5}}})"
                                                    << "/*";
        QTest::newRow("mixed content late") << "<c><p><d>a</d><d>b</d></p><p><d>H<sub>2</sub>O</d></p></c>"
                                            << "/c/p";
        QTest::newRow("several documents") << "<a><x>1</x><x>2</x></a><b><x>3</x></b><a><x>4</x></a>"
                                           << "/";
        QTest::newRow("a repeated member") << R"({"p": [{"a": [1, 2, 3]}, {"b": 1, "c": 2, "b": 3}]})"
                                           << "/p";
        QTest::newRow("records in records") << "<c><n><v>1</v><n><v>2</v><w>1</w></n><u>3</u></n><n><v>4</v></n></c>"
                                            << "//n";
        QTest::newRow("defaults, mixed content and a later envelope")
            << R"(<!DOCTYPE c [<!ATTLIST p on CDATA "yes">]><c><h>1</h><l><p on="no">a<b>x</b></p><p/><q:o xmlns:q="u">1</q:o>
            <o>2</o></l><t>3</t></c>)"
            << "/c/l/p";
        QTest::newRow("a namesake beside the records") << R"(<c xmlns:q="u"><q:p>1</q:p><p><a>2</a></p><p/></c>)"
                                                       << "/c/p";
        QTest::newRow("a root as the record") << "<c><a>1</a><a>2</a></c>"
                                              << "/c";
        QTest::newRow("lists without items") << R"({"p": [{"a": 1}]} {"p": []} {"p": null})"
                                             << "/p";
        QTest::newRow("records of two names") << "<c><a><x>1</x></a><b><y>2</y></b></c>"
                                              << "/c/*";
        for (std::uint32_t seed = 1; seed <= 10; ++seed) {
            QTest::addRow("XML %u", seed) << QString::fromStdString(randomDocument(Format::Xml, seed).text) << "/c/p";
            QTest::addRow("JSON %u", seed) << QString::fromStdString(randomDocument(Format::Json, seed).text) << "/p";
        }
    }

    void pathsDoNotDependOnWhereTheTapeIsCut()
    {
        QFETCH(const QString, input);
        QFETCH(const QString, record);
        const std::shared_ptr<const Tape> tape = tapeOf(input.toStdString());
        Settings settings;
        settings.record = record.toStdString();
        if (input.contains("<f id"))
            settings.pairs["/f"] = "@id";
        const QString whole = assignmentOf(*buildProfile(tape, settings, {.threads = 1})->pathIndex);
        for (const unsigned threads : {2, 3, 4, 5, 7, 11, 40})
            QCOMPARE(assignmentOf(*buildProfile(tape, settings, {.threads = threads})->pathIndex), whole);
    }

    void anEarlierSurveyGivesThePathsOfANewPass_data() { pathsDoNotDependOnWhereTheTapeIsCut_data(); }

    void anEarlierSurveyGivesThePathsOfANewPass()
    {
        QFETCH(const QString, input);
        QFETCH(const QString, record);
        const std::shared_ptr<const Tape> tape = tapeOf(input.toStdString());
        Interpretation interpretation;
        PathScan earlier = scanPaths(*tape, interpretation, {});
        interpretation.record.emplace(record.toStdString());
        QCOMPARE(assignmentOf(*interpret(tape, scanAgain(std::move(earlier), *tape, interpretation, {}), {})),
                 assignmentOf(*interpret(tape, scanPaths(*tape, interpretation, {}), {})));
    }

    void idsFollowTheTreesAndNotTheInput()
    {
        const auto profile =
            profileOf("<c><h/><p><a><x/></a><b/></p><t/><p><a><y/></a></p><h><v/></h></c>", {.record = "/c/p"});
        QStringList texts;
        for (const Path& path : profile->paths())
            texts << toQString(path.text);
        QCOMPARE(texts.join(' '), "/ / /a /a/x /a/y /b /c /c/h /c/h/v /c/t");
    }

    void eachPairHasThePathOfItsOwnName()
    {
        const auto profile = profileOf("<c><p>" + repeated(70, "<f id='n#'>n#</f>") + "<g/>" +
                                           repeated(40, "<f id='n#'>n#</f>") + "</p><p><f id='n7'>n7</f></p></c>",
                                       {.record = "/c/p", .pairs = {{"/f", "@id"}}});
        std::size_t pairs = 0;
        for (const PathId id : profile->paths().ids()) {
            for (const NodeId node : profile->pathIndex->nodes(id)) {
                if (profile->paths()[id].kind != StepKind::Pair)
                    break;
                QCOMPARE(profile->pathIndex->value(id, node).text, profile->paths()[id].pairName);
                ++pairs;
            }
        }
        QCOMPARE(pairs, 111U);
    }

    void eachNodeKnowsItsRecordHoweverUnevenTheyAre()
    {
        const auto profile = profileOf("<c><h/>" + repeated(300, "<p/>") + "<p>" + repeated(40'000, "<v/>") + "</p>" +
                                           repeated(50, "<p><v/></p><h/>") + "</c>",
                                       {.record = "/c/p"});
        const PathIndex& pathIndex = *profile->pathIndex;
        std::vector<RecordIndex> expected(pathIndex.tape().size(), noRecord);
        for (RecordIndex record = 0; record < pathIndex.recordCount(); ++record) {
            const NodeId first = pathIndex.recordNode(record);
            std::fill(expected.begin() + first, expected.begin() + pathIndex.tape()[first].end, record);
        }
        QCOMPARE(pathIndex.recordCount(), 351U);
        for (NodeId node = 0; node < pathIndex.tape().size(); ++node)
            QCOMPARE(pathIndex.recordOf(node), expected[node]);
    }

    void textsDifferByAnyOneByteAndByLength()
    {
        std::vector<std::string> texts;
        for (std::size_t size = 0; size <= 40; ++size) {
            texts.emplace_back(size, '\0');
            for (std::size_t at = 0; at < size; ++at)
                texts.emplace_back(size, '\0')[at] = 'x';
        }
        const std::vector<std::string> copies = texts;
        DistinctTexts distinct;
        for (const std::vector<std::string>* round : {&std::as_const(texts), &copies}) {
            for (std::uint32_t at = 0; at < texts.size(); ++at)
                QCOMPARE(distinct.add((*round)[at]), at);
        }
    }

    void textsAreNumberedByFirstOccurrence()
    {
        std::mt19937 random(1); // NOLINT(cert-msc*): the same texts in every run
        std::vector<std::string> texts(200'000);
        for (std::string& text : texts)
            text = std::string(random() % 9, 'x') + (random() % 50 == 0 ? "" : std::to_string(random() % 20'000));
        DistinctTexts distinct;
        std::map<std::string_view, std::uint32_t> expected;
        for (std::span<const std::string> rest = texts; !rest.empty();) {
            const std::size_t count = std::min<std::size_t>(rest.size(), 1 + random() % DistinctTexts::block);
            const std::vector<std::string_view> block(rest.begin(), rest.begin() + std::ptrdiff_t(count));
            std::vector<std::uint32_t> numbers(count);
            distinct.add(block, numbers.data());
            for (std::size_t at = 0; at < count; ++at) {
                QCOMPARE(numbers[at], expected.try_emplace(block[at], expected.size()).first->second);
                QCOMPARE(distinct[numbers[at]], block[at]);
            }
            rest = rest.subspan(count);
        }
        QCOMPARE(distinct.size(), expected.size());
    }
};

QTEST_GUILESS_MAIN(RangesTest)
#include "ranges_test.moc"
