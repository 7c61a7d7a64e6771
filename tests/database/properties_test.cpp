#include "core/base/text.h"
#include "core/model/row_walker.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/value_walker.h"
#include "tests/support/inline_input.h"
#include "tests/support/query_rows.h"
#include "tests/support/random_document.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <set>

using namespace pathlens;
using namespace pathlens::testing;

namespace {

constexpr std::uint32_t seedCount = 40;

/// The document of the current data row.
struct Trial {
    Trial()
    {
        QFETCH_GLOBAL(Format, format);
        QFETCH_GLOBAL(std::uint32_t, seed);
        document = randomDocument(format, seed);
        settings = {.record = format == Format::Xml ? "/c/p" : "/p", .findsFolds = false};
    }

    [[nodiscard]] std::shared_ptr<const Profile> profile(std::size_t pieceBytes = 0, unsigned threads = 1) const
    {
        const Job job{.threads = threads};
        return buildProfile(tapeOf(document.text, {.notation = Notation::Plain, .pieceBytes = pieceBytes}, job),
                            settings, job);
    }

    /// The same with each list folded by the first of its fields.
    [[nodiscard]] std::shared_ptr<const Profile> foldedProfile() const
    {
        const auto plain = profile();
        Settings folding = settings;
        for (const PathId id : plain->paths().inTreeOrder()) {
            const Path& path = plain->paths()[id];
            if (path.depth == 0 || path.children.empty() || path.text.find('*') != std::string::npos)
                continue;
            const Path& field = plain->paths()[path.children.front()];
            if (path.isList && field.hasValues && field.name != Names::item)
                folding.pairs[std::string(path.text)] = field.step;
        }
        return buildProfile(plain->pathIndex->sharedTape(), folding);
    }

    RandomDocument document;
    Settings settings;
};

QString lineOf(const RandomDocument::Found& found)
{
    const bool isNull = Value{found.kind, found.text}.isSqlNull();
    return toQString(found.path + '|' + std::string(kindName(found.kind)) + '|' + (isNull ? "NULL" : found.text));
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<Format>("format");
        QTest::addColumn<std::uint32_t>("seed");
        for (std::uint32_t seed = 1; seed <= seedCount; ++seed) {
            QTest::addRow("xml %u", seed) << Format::Xml << seed;
            QTest::addRow("json %u", seed) << Format::Json << seed;
        }
    }

    void theTablesHoldWhatARecursiveWalkFinds()
    {
        const Trial trial;
        QStringList expected;
        for (const RandomDocument::Found& found : trial.document.values)
            expected += lineOf(found);
        // The rowid follows the document's order, across both tables.
        const QString query =
            "SELECT path, kind, value FROM ("
            "SELECT rowid AS place, ? || iif(path = '/', '', path) AS path, kind, value FROM path_value "
            "UNION ALL SELECT rowid, path, kind, value FROM envelope_value) ORDER BY place";
        for (const auto& [pieceBytes, threads] : {std::pair{0U, 1U}, {1U, 2U}, {37U, 1U}, {200U, 4U}}) {
            Database database(buildModel(trial.profile(pieceBytes, threads)));
            QCOMPARE(rowsOf(database, query, {toQString(trial.settings.record.value_or(""))}), expected.join("; "));
        }
    }

    void theInventoryIsAGroupBy()
    {
        for (const auto& profile : {Trial().profile(), Trial().foldedProfile()}) {
            Database database(buildModel(profile));
            QCOMPARE(rowsOf(database, "SELECT record_type, path, value_count, null_count, empty_count, distinct_count "
                                      "FROM inventory WHERE value_count > 0 ORDER BY 1, 2"),
                     rowsOf(database,
                            "SELECT record_type, path, count(*), sum(kind = 'null'), sum(kind LIKE 'empty%'), "
                            "count(DISTINCT value) FROM path_value GROUP BY 1, 2"));
            // A group is present without having a row, so presence is compared where a path has nothing below it.
            QJsonArray leaves;
            for (const Path& path : profile->paths()) {
                if (!path.inEnvelope && path.hasValues && path.children.empty())
                    leaves += toQString(path.text);
            }
            const QVariantList leafList{QString(QJsonDocument(leaves).toJson())};
            const QString isLeaf = " WHERE path IN (SELECT value FROM json_each(?))";
            QCOMPARE(rowsOf(database,
                            "SELECT record_type, path, records, max_repeat, coverage FROM inventory AS t" + isLeaf +
                                " ORDER BY 1, 2",
                            leafList),
                     rowsOf(database,
                            "SELECT record_type, path, count(*), max(n), 1.0 * count(*) / "
                            "(SELECT count(*) FROM record WHERE record_type = t.record_type) FROM "
                            "(SELECT record_type, path, count(*) AS n FROM path_value GROUP BY 1, 2, record_id) AS t" +
                                isLeaf + " GROUP BY 1, 2",
                            leafList));
        }
    }

    void frequenciesAreAGroupBy()
    {
        Database database(buildModel(Trial().profile()));
        QCOMPARE(rowsOf(database, "SELECT * FROM frequency ORDER BY 1, 2, 3"),
                 rowsOf(database, "SELECT record_type, path, value, count(*) FROM path_value GROUP BY 1, 2, 3"));
    }

    void readingByPathFindsWhatAScanFinds()
    {
        Database database(buildModel(Trial().foldedProfile()));
        for (const QString table : {"path_value", "envelope_value"}) {
            QCOMPARE(rowsOf(database, "SELECT * FROM " + table + " WHERE path IN (SELECT path FROM " + table +
                                          ") ORDER BY rowid"),
                     rowsOf(database, "SELECT * FROM " + table));
        }
    }

    void everyValueIsInSomeView()
    {
        for (const auto& profile : {Trial().profile(), Trial().foldedProfile()}) {
            std::set<NodeId> shown;
            const auto model = buildModel(profile, {.maxColumns = 24});
            for (const View& view : model->views) {
                std::uint64_t rows = 0;
                for (RowWalker walker(*profile, view); walker.next(); ++rows) {
                    for (std::size_t column = 0; column < view.columns.size(); ++column) {
                        if (const std::optional<NodeId> node = walker.nodeOf(column); node && walker.cell(column))
                            shown.insert(*node);
                    }
                }
                QCOMPARE(rows, view.rowCount);
            }
            const PathIndex& pathIndex = *profile->pathIndex;
            for (const PathId path : pathIndex.paths().ids()) {
                for (const NodeId node : pathIndex.nodes(path)) {
                    const bool isReal = !trimmed(pathIndex.value(path, node).text).empty();
                    QVERIFY2(!isReal || pathIndex.paths()[path].namesPair || shown.contains(node),
                             std::string(pathIndex.paths()[path].text).c_str());
                }
            }
        }
    }

    void aCellIsTheValueAtItsIndexedPath()
    {
        const auto model = buildModel(Trial().foldedProfile());
        const Profile& profile = *model->profile;
        std::map<std::pair<RecordIndex, std::string>, NodeId> nodes;
        ValueWalker values(*profile.pathIndex);
        for (const RecordIndex record : profile.records()) {
            for (values.startRecord(record); values.nextNode();)
                nodes[{record, std::string(values.indexedPath())}] = values.node();
        }
        for (const View& view : model->views) {
            if (view.kind != ViewKind::Records && view.kind != ViewKind::List)
                continue;
            for (RowWalker walker(profile, view); walker.next();) {
                std::vector<std::uint32_t> ordinals;
                for (std::size_t at = 0; at < view.columns.size(); ++at) {
                    const Column& column = view.columns[at];
                    if (column.role == ColumnRole::Ordinal)
                        ordinals.push_back(toQString(walker.cell(at).value_or("")).toUInt());
                    if (column.role != ColumnRole::Value)
                        continue;
                    const auto found = nodes.find(
                        {walker.record(), column.ordinal ? column.indexedPath
                                                         : indexedPathText(profile.paths(), column.path, ordinals)});
                    QCOMPARE(walker.nodeOf(at), found == nodes.end() ? std::nullopt : std::optional(found->second));
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(PropertiesTest)
#include "properties_test.moc"
