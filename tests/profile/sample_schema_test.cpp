#include "core/base/text.h"
#include "core/sample/sample.h"
#include "tests/support/inline_input.h"

#include <QTest>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

std::string sampleText(const SampleOptions& options)
{
    std::string text;
    writeSample(options, [&](std::string_view piece) { text += piece; });
    return text;
}

/// Shifts every letter of a name by 13, so that no name means anything.
std::string scrambled(std::string name)
{
    bool inEntity = false;
    for (char& c : name) {
        inEntity = c == '&' || (inEntity && c != ';');
        const char base = c >= 'a' ? 'a' : 'A';
        if (!inEntity && std::isalpha(static_cast<unsigned char>(c)) != 0)
            c = static_cast<char>(base + (c - base + 13) % 26);
    }
    return name;
}

/// One line for each type and path, in an order that does not depend on the format.
QStringList inventoryLines(const Profile& profile)
{
    QStringList lines;
    for (const PathId id : profile.paths().inTreeOrder()) {
        for (const PathStats& stats : profile.inventory.byType(id)) {
            QStringList line;
            for (const std::string_view text :
                 {std::string_view(profile.types[stats.type].name), std::string_view(profile.paths()[id].text),
                  className(stats.pathClass), profile.condition(stats), dataTypeName(stats.dataType.type), stats.min,
                  stats.max})
                line << toQString(text);
            for (const std::uint32_t count : {stats.holders, stats.filled, stats.valueCount, stats.nullCount,
                                              stats.emptyCount, stats.distinctCount, stats.maxRepeat})
                line << QString::number(count);
            lines << line.join('|');
        }
    }
    lines.sort();
    return lines;
}

} // namespace

class SampleSchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exactlyThePlantedVariantsAreFound_data()
    {
        QTest::addColumn<int>("records");
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("renames");
        QTest::newRow("default") << 3000 << 1 << false;
        QTest::newRow("all names replaced") << 3000 << 2 << true;
        for (int seed = 3; seed < 9; ++seed)
            QTest::addRow("small, seed %d", seed) << 50 * (seed - 1) << seed << (seed % 2 == 0);
    }

    void exactlyThePlantedVariantsAreFound()
    {
        QFETCH(int, records);
        QFETCH(int, seed);
        QFETCH(bool, renames);
        const auto spelled = [&](const std::string& text) { return renames ? scrambled(text) : text; };
        const std::string text =
            sampleText({Format::Xml, static_cast<std::uint32_t>(records), static_cast<std::uint64_t>(seed)});
        const auto profile = profileOf(spelled(text.substr(text.find("<Catalog"))));

        QCOMPARE(profile->record.chosen.setting, spelled("/Catalog/Configuration"));
        QCOMPARE(profile->key.chosen.setting, spelled("/@id"));
        QCOMPARE(profile->type.chosen.setting, spelled("/@type"));
        QCOMPARE(profile->types.size(), 3U);
        for (const TypeId type : profile->typeIds()) {
            std::map<std::string, int> variants;
            for (const PathId id : profile->paths().inTreeOrder()) {
                const PathStats* stats = profile->inventory.find(type, id);
                if (stats != nullptr && stats->pathClass == PathClass::Variant)
                    ++variants[std::string(profile->paths()[profile->paths()[id].parent].text) + " " +
                               std::string(profile->condition(*stats))];
            }
            const std::map<std::string, int> planted{{spelled("/Drivetrain /Drivetrain/@kind = 'chain'"), 6},
                                                     {spelled("/Drivetrain /Drivetrain/@kind = 'hub'"), 5}};
            QCOMPARE(variants, planted);
        }
    }

    void xmlAndJsonGiveTheSameInventory()
    {
        for (const std::uint64_t seed : {1, 2}) {
            const QStringList xml = inventoryLines(*profileOf(sampleText({Format::Xml, 600, seed})));
            QVERIFY(xml.size() > 1800);
            QCOMPARE(inventoryLines(*profileOf(sampleText({Format::Json, 600, seed}))), xml);
        }
    }
};

QTEST_GUILESS_MAIN(SampleSchemaTest)
#include "sample_schema_test.moc"
