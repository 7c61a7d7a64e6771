#include "ui/data/data_rows.h"

#include "core/database/apply_filters.h"
#include "core/database/readable_view.h"
#include "core/profile/references/record_title.h"
#include "ui/grid/grid_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <map>

namespace pathlens::ui {
namespace {

using TitledView = std::pair<QString, const View*>;

/// A view's name without what all tabs would share.
QString tabTitleOf(const View& view)
{
    if (view.kind == ViewKind::Records)
        return "Records";
    if (view.kind == ViewKind::Envelope) {
        const QString list = toQString(view.name).section(u'_', 2);
        return list.isEmpty() ? QString("Header data") : "Header data: " + list;
    }
    return toQString(view.name).sliced(QLatin1String(view.spansTypes() ? "v_all_" : "v_").size());
}

/// The records, the lists that a type has, the name/value lists and the envelope. A type's own view goes before that
/// of all types, under the same title.
std::vector<TitledView> tablesOfType(const Model& model, TypeId type)
{
    std::map<PathId, const View*> own;
    for (const View& view : model.views) {
        if (type != allTypes && view.type == type && view.part == 1 && view.kind <= ViewKind::List)
            own[view.rowPath] = &view;
    }
    std::vector<TitledView> tables;
    for (const View& view : model.views) {
        const bool isLacking =
            view.kind == ViewKind::List && model.profile->inventory.find(type, view.rowPath) == nullptr;
        if (view.type != allTypes || view.part != 1 || isLacking)
            continue;
        const auto ofType = view.spansTypes() ? own.extract(view.rowPath) : decltype(own)::node_type();
        tables.emplace_back(tabTitleOf(view), ofType ? ofType.mapped() : &view);
    }
    for (const auto& entry : own)
        tables.emplace_back(tabTitleOf(*entry.second), entry.second);
    // The lists of single names can be a hundred, and their name/value list has them all.
    const Paths& paths = model.profile->paths();
    const auto isPair = [&paths](PathId step) { return paths[step].kind == StepKind::Pair; };
    std::ranges::stable_sort(tables, {}, [&](const TitledView& table) {
        const View& view = *table.second;
        return std::pair(view.kind == ViewKind::List && std::ranges::any_of(paths.steps(view.rowPath), isPair),
                         view.kind);
    });
    return tables;
}

std::vector<RecordIndex> recordsOf(const DataChoice& choice, const Job& job)
{
    const Profile& profile = *choice.snapshot->profile;
    if (!choice.request) {
        const std::span<const RecordIndex> ofType = profile.records(choice.type);
        return {ofType.begin(), ofType.end()};
    }
    std::vector<RecordIndex> records;
    for (const RecordIndex record :
         recordsPassing(unfiltered(choice.snapshot)->model, {&choice.request->filter, 1}, job)) {
        if (profile.includes(record))
            records.push_back(record);
    }
    return records;
}

/// The type that all the records have, whose view has none of the other types' columns.
TypeId sharedTypeOf(const Profile& profile, std::span<const RecordIndex> records)
{
    const auto isLikeFirst = [&](RecordIndex record) {
        return profile.typeOfRecord[record] == profile.typeOfRecord[records.front()];
    };
    return !records.empty() && std::ranges::all_of(records, isLikeFirst) ? profile.typeOfRecord[records.front()]
                                                                         : allTypes;
}

std::vector<ColumnFilter> filtersOn(const View& view, const DataChoice& choice)
{
    std::vector<ColumnFilter> filters;
    for (const Filter& filter : choice.snapshot->filters) {
        const auto made = std::ranges::find(choice.made, filter, &ColumnFilter::filter);
        const View* on = made == choice.made.end() ? nullptr : unfiltered(choice.snapshot)->model->find(made->viewName);
        if (on != nullptr && haveSameRows(*on, view))
            filters.push_back(*made);
    }
    return filters;
}

/// Puts it behind the pinned columns.
Spotlight addSpotlight(ReadableView& readable, const Profile& profile, PathId path, const QString& heading)
{
    readable.view.columns.insert(readable.view.columns.begin() + readable.pinnedColumns,
                                 {.name = std::string(profile.paths()[path].text),
                                  .path = path,
                                  .type = {DataType::Text},
                                  .label = heading.toStdString(),
                                  .isNamed = true});
    return {readable.pinnedColumns, {}};
}

} // namespace

QString DataRows::sourceSql() const
{
    QStringList conditions;
    if (scope)
        conditions << "record_id IN (\n" + toQString(scope->sql) + "\n)";
    for (const ColumnFilter& filter : filters) {
        if (view.kind != ViewKind::Records)
            conditions << u'(' + toQString(filter.condition) + u')';
    }
    const QString parts = view.partCount > 1 ? QString(" -- the first of %1 parts").arg(view.partCount) : QString();
    return "FROM " + toQString(view.name) + parts + (conditions.isEmpty() ? "" : "\nWHERE ") +
           conditions.join("\n  AND ");
}

DataRows findDataRows(const DataChoice& choice, const Job& job)
{
    const SnapshotPtr& snapshot = choice.snapshot;
    const Profile& profile = *snapshot->profile;
    std::vector<RecordIndex> records = recordsOf(choice, job);
    const TypeId type = sharedTypeOf(profile, records);
    const std::vector<TitledView> tables = tablesOfType(*snapshot->model, type);
    DataRows rows{.snapshot = snapshot, .records = records.size()};
    if (tables.empty())
        return rows;
    for (const TitledView& table : tables)
        rows.tables << table.first;
    const TitledView& chosen = tables[std::max(rows.tables.indexOf(choice.table), qsizetype{0})];
    const View& view = *chosen.second;
    rows.table = chosen.first;
    rows.filters = filtersOn(view, choice);

    ReadableView readable = readableView(*snapshot->model, view);
    ViewGridOptions options{.pinnedColumns = readable.pinnedColumns};
    if (view.kind != ViewKind::Envelope) {
        options.records = std::move(records);
        if (choice.request)
            rows.scope = choice.request->filter;
        else if (choice.type != allTypes)
            rows.scope = ofType(profile, choice.type);
    }
    if (view.kind != ViewKind::Records && !rows.filters.empty())
        options.nodes = rowsPassing(unfiltered(snapshot)->model, rows.filters, job);
    if (view.kind == ViewKind::Records && choice.request) {
        const std::optional<PathId> path = choice.request->path;
        if (path && *path != Paths::record && !profile.paths()[*path].inEnvelope) {
            Spotlight spotlight = addSpotlight(readable, profile, *path, stepTitle(profile, *path) + " as written");
            if (profile.paths().innermostList(*path))
                spotlight.matches = nodesMatching(unfiltered(snapshot)->model, choice.request->filter, job);
            options.spotlight = std::move(spotlight);
        }
    } else if (view.kind == ViewKind::List || view.kind == ViewKind::Pairs) {
        if (const std::optional<PathId> title = findTitlePath(profile)) {
            options.spotlight = addSpotlight(readable, profile, *title, "record title");
            ++options.pinnedColumns;
        }
    }
    if (options.spotlight)
        rows.spotlight = options.spotlight->column;
    rows.view = std::move(readable.view);
    rows.grid = viewGrid(modelOf(snapshot), rows.view, std::move(options), job);
    return rows;
}

} // namespace pathlens::ui
