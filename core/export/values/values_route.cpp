#include "core/export/values/values_route.h"

#include "core/export/checks/view_checks.h"
#include "core/export/values/data.h"
#include "core/export/values/view_shape.h"
#include "core/export/values/views.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// Each subquery takes longer the more of them its statement has.
constexpr std::size_t lookupsPerCheck = 80;

/// A row for each path that holds values in the target which no view of their record's type shows.
std::string uncoveredPathsQuery(const ValuesLayout& layout)
{
    const Sql& sql = *layout.sql;
    return fmt::format(R"(SELECT {} {} COALESCE(p.path, {}) AS subject, 0 AS expected, u.n AS actual
FROM (
    SELECT v.path_id, COUNT(*) AS n FROM {} v
    JOIN {} r ON r.record_id = v.record_id
    LEFT JOIN {} c ON c.type_id = r.type_id AND c.path_id = v.path_id
    WHERE c.path_id IS NULL AND v.kind IN ('text', 'number', 'boolean', 'escaped_text')
    GROUP BY v.path_id
) u
LEFT JOIN {} p ON p.path_id = u.path_id)",
                       sql.text("values in no view at "), sql.dialect().concatenation, sql.text("an unknown path"),
                       layout.name(ValuesTable::PathValue), layout.name(ValuesTable::Record),
                       layout.name(ValuesTable::CoveredPath), layout.name(ValuesTable::Path));
}

/// The numbers of rows come from the profile, never from the code that writes the data files.
std::vector<std::shared_ptr<Tally>> valuesTallies(const ValuesLayout& layout)
{
    const Sql& sql = *layout.sql;
    const Profile& profile = *layout.model->profile;
    IdVector<ValuesTable, std::uint64_t> rows(layout.tables.size());
    rows[ValuesTable::Record] = profile.records().size();
    rows[ValuesTable::CoveredPath] = layout.coveredPaths.size();
    rows[ValuesTable::RecordEnvelope] = profile.records().size() * layout.envelopeColumns.columns.size();
    for (const PathId path : profile.paths().ids()) {
        rows[ValuesTable::Path] += hasPathRow(profile, path) ? 1 : 0;
        if (const PathStats* stats = profile.inventory.find(allTypes, path)) {
            rows[profile.paths()[path].inEnvelope ? ValuesTable::EnvelopeValue : ValuesTable::PathValue] +=
                stats->valueCount;
            rows[ValuesTable::ListItem] += hasListItems(profile.paths()[path]) ? stats->nodeCount : 0;
        }
    }
    rows[ValuesTable::StoredRow] = layout.names.count();
    for (const StoredView& stored : layout.storedViews)
        rows[ValuesTable::StoredRow] += stored.view->rowCount * stored.partCount();

    std::vector<std::shared_ptr<Tally>> tallies;
    for (const ValuesTable table : IdRange<ValuesTable>(rows.size()))
        tallies.push_back(tallyOfTable(sql, layout.tables[indexOf(table)], rows[table]));
    return tallies;
}

/// These name the paths whose values are lost, or are in no view.
void addPathChecks(std::vector<Check>& checks, const ValuesLayout& layout)
{
    const Sql& sql = *layout.sql;
    for (const ValuesTable table : {ValuesTable::PathValue, ValuesTable::EnvelopeValue}) {
        const bool isEnvelope = table == ValuesTable::EnvelopeValue;
        checks.emplace_back(QueryCheck{
            fmt::format("SELECT {} {} p.path AS subject, p.value_count AS expected, COALESCE(c.n, 0) AS actual\n"
                        "FROM {} p\nLEFT JOIN (SELECT path_id, COUNT(*) AS n FROM {} GROUP BY path_id) c "
                        "ON c.path_id = p.path_id\nWHERE p.in_envelope = {}",
                        sql.text(isEnvelope ? "envelope values at " : "values at "), sql.dialect().concatenation,
                        layout.name(ValuesTable::Path), layout.name(table), isEnvelope ? 1 : 0)});
    }
    checks.emplace_back(QueryCheck{uncoveredPathsQuery(layout)});
}

} // namespace

Blueprint valuesBlueprint(const Sql& sql, const Model& model)
{
    const auto layout = std::make_shared<const ValuesLayout>(sql, model);
    const std::vector<std::shared_ptr<Tally>> tallies = valuesTallies(*layout);
    const ViewChecks views(sql, model, {}, [&](const View& view, CheckedRows& rows) {
        if (!isStored(view) && shapeOf(*layout, view) == ViewShape::Lookups)
            rows.mostColumnsPerQuery = lookupsPerCheck;
    });
    std::vector<Check> checks(tallies.begin(), tallies.end());
    addPathChecks(checks, *layout);
    views.addTo(checks);
    Blueprint blueprint{
        layout->tables, valuesViews(*layout), std::move(checks),
        "The view `named_value` joins these into one row for each value, with `path` and `indexed_path` spelled out.",
        [layout, tallies, views](ExportFolder& folder, const Job& job) {
            views.sum(job);
            return writeValuesData(*layout, tallies, folder, job);
        }};
    const std::size_t widest = sql.dialect().quirks.widestPivot;
    if (std::ranges::any_of(model.views, [&](const View& view) { return view.columns.size() > widest; }))
        blueprint.fittingColumns = widest;
    return blueprint;
}

} // namespace pathlens
