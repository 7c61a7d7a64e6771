#include "core/export/raw/raw_route.h"

#include "core/base/text.h"
#include "core/export/checks/view_checks.h"
#include "core/export/plan/frozen_model.h"
#include "core/export/raw/data.h"
#include "core/export/raw/path_search.h"
#include "core/export/raw/views.h"

#include <algorithm>
#include <set>

namespace pathlens {
namespace {

constexpr std::size_t mostColumnsInNote = 5;

/// By RawTable. There are none for existing documents.
std::vector<std::shared_ptr<Tally>> rawTallies(const RawLayout& layout)
{
    const Profile& profile = *layout.model->profile;
    std::uint64_t cells = profile.records().size() * layout.envelopeColumns.columns.size() + layout.names.count();
    for (const View* view : layout.storedViews)
        cells += view->rowCount * view->columns.size();
    const std::array<std::uint64_t, 3> rows{profile.records().size(), envelopeDocuments(*profile.pathIndex).size(),
                                            cells};
    std::vector<std::shared_ptr<Tally>> tallies;
    for (const SqlTable& table : layout.tables)
        tallies.push_back(tallyOfTable(*layout.sql, table, rows.at(tallies.size())));
    return tallies;
}

/// Whether a column comes from outside a record, so that a table of nothing but documents cannot give it.
bool needsMoreThanDocument(const RawLayout& layout, const Column& column)
{
    const Profile& profile = *layout.model->profile;
    const std::optional<PathId>& memberName = profile.paths()[Paths::record].keyPath;
    const bool isMemberName = memberName && (column.role == ColumnRole::RecordKey
                                                 ? profile.keyPath == *memberName
                                                 : column.role == ColumnRole::Value && column.path == *memberName);
    return column.role == ColumnRole::Envelope || column.role == ColumnRole::ParentRecordId ||
           column.derivation == Derivation::Name || (!layout.tellsRecordNames() && isMemberName);
}

/// The order of a JSON object's members is no value, so a parser that sorts them raises no alarm. Any other change
/// does.
ViewChecks rawViewChecks(const RawLayout& layout, const RawViews& views)
{
    std::set<std::string_view> altered;
    for (const auto& [loss, columns] : views.altered)
        altered.insert(columns.begin(), columns.end());
    return {*layout.sql, *layout.model, [&](const View& view, const Column& column) {
                using enum ViewChecks::Likeness;
                if (!layout.loads() && (layout.isInEnvelope(view) || needsMoreThanDocument(layout, column)))
                    return Absent;
                if (column.derivation == Derivation::Name && altered.contains(view.name + '.' + column.name))
                    return Absent;
                const bool isForeignId = !layout.loads() && column.role == ColumnRole::RecordId;
                const bool isSorted =
                    column.role == ColumnRole::Ordinal && altered.contains(view.name + '.' + column.name);
                return isForeignId || isSorted ? Renumbered : Same;
            }};
}

/// What a table of nothing but documents cannot give.
std::vector<std::string> existingTableNotes(const RawLayout& layout)
{
    std::vector<std::string> notes{
        fmt::format("Nothing is loaded. The views read {} each row of the existing table, as {}, and "
                    "checks/verify.sql compares their values with those of the input.",
                    layout.recordWay ? "the records in" : "one record from",
                    layout.syntax->format == Format::Xml ? "XML" : "JSON")};
    if (layout.recordWay)
        notes.emplace_back("A row may hold several records, so join the views on both record_id and record_ordinal.");
    std::vector<std::string_view> views;
    std::vector<std::string> columns;
    for (const View& view : layout.model->views) {
        if (layout.isInEnvelope(view))
            views.push_back(view.name);
        for (const Column& column : view.columns) {
            if (needsMoreThanDocument(layout, column))
                columns.push_back(view.name + '.' + column.name);
        }
    }
    if (!views.empty())
        notes.push_back(
            fmt::format("The table has no envelope, so these views are left out: {}.", fmt::join(views, ", ")));
    if (!columns.empty())
        notes.push_back(
            fmt::format("These columns come from outside a record, and are NULL: {}.", fmt::join(columns, ", ")));
    return notes;
}

/// For the README.
std::string queryCostSection(const RawLayout& layout)
{
    std::string text = "\n\n## What a query costs\n\nNo index reaches into a document. A query that filters, groups or "
                       "sorts by a column parses ";
    if (layout.loads()) {
        text += fmt::format("every document of\nthe view's type, up to {} here, even to find one record. A condition "
                            "on `record_id` or `record_key` is tested first,\nso that only the documents that meet it "
                            "are parsed.",
                            formatCount(layout.model->profile->records().size()));
    } else {
        text +=
            "every document of\nthe table, even to find one record. Only a condition on `record_id` spares it that.";
    }
    return text + " A list's view parses them again, and each further column adds to the time,\nso name the columns "
                  "that you need. For frequent queries, export with `--materialize`, or by the route `values` or "
                  "`tables`.";
}

} // namespace

Blueprint rawBlueprint(const Sql& sql, const Model& model, const ExportOptions& options, const Job& job)
{
    const auto layout = std::make_shared<const RawLayout>(sql, model, options.existing);
    RawViews views = rawViews(*layout, job);
    const std::vector<std::shared_ptr<Tally>> tallies = rawTallies(*layout);
    const ViewChecks viewChecks = rawViewChecks(*layout, views);
    Blueprint blueprint{layout->tables,
                        std::move(views.views),
                        {tallies.begin(), tallies.end()},
                        "The views read each document with the target's own functions whenever they are queried.",
                        [layout, tallies, viewChecks](ExportFolder& folder, const Job& writing) {
                            viewChecks.sum(writing);
                            return writeRawData(*layout, tallies, folder, writing);
                        }};
    blueprint.requirement = layout->syntax->requirement;
    blueprint.fittingColumns = views.fittingColumns;
    if (!layout->loads() && !layout->recordWay)
        blueprint.checks.emplace_back(
            CountCheck{"records", model.profile->records().size(), layout->name(RawTable::Record)});
    if (const std::optional<PathSearch> search = searchUnshownPaths(*layout)) {
        blueprint.checks.emplace_back(QueryCheck{search->query, search->with});
        blueprint.guide += " `checks/verify.sql` also walks all documents, and names each path that no view shows.";
    } else {
        blueprint.guide += " Here `checks/verify.sql` does not look for paths that no view shows.";
    }
    // They come last, since a view that cannot read a document ends the script.
    viewChecks.addTo(blueprint.checks);
    if (!layout->loads())
        blueprint.notes = existingTableNotes(*layout);
    if (!layout->whyJson.empty()) {
        blueprint.notes.push_back(layout->whyJson + ", so the documents are JSON in xmltodict's notation: `@name` for "
                                                    "an attribute, and `#text` for text beside attributes.");
    }

    blueprint.guide += queryCostSection(*layout);
    if (!views.altered.empty())
        blueprint.guide +=
            "\n\n## Columns that the target's parser alters\n\nThe route `values` has them as written.\n";
    for (const auto& [loss, columns] : views.altered) {
        const std::size_t named = std::min(columns.size(), mostColumnsInNote);
        blueprint.notes.push_back(fmt::format("{} {}: {}{}.", sql.dialect().target.title, loss,
                                              fmt::join(std::span(columns).first(named), ", "),
                                              named < columns.size() ? " and more, all named in README.md" : ""));
        blueprint.guide += fmt::format("\n- It {}: `{}`.", loss, fmt::join(columns, "`, `"));
    }
    return blueprint;
}

std::vector<PathId> arraysOfOne(const Profile& profile, const ExportOptions& options)
{
    // A frozen model knows its lists, and gets others only when it evolves.
    const bool isFrozen = options.frozen && !options.frozen->views.empty() && !options.evolves;
    if (options.existing.table.empty() || isFrozen)
        return {};
    std::vector<PathId> arrays;
    for (const PathId id : profile.paths().inTreeOrder()) {
        const Path& path = profile.paths()[id];
        // A pair is one item of its array by its name, which stays one value.
        const bool isItem = path.kind == StepKind::Named || path.kind == StepKind::Member;
        if (isItem && path.isInArray && !path.isList && !path.namesPair)
            arrays.push_back(id);
    }
    return arrays;
}

} // namespace pathlens
