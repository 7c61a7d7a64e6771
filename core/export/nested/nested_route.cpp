#include "core/export/nested/nested_route.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/export/folder/folder_notes.h"
#include "core/export/frozen/frozen_nested.h"
#include "core/export/frozen/frozen_views.h"
#include "core/export/frozen/migration_writer.h"
#include "core/export/loads/delivery.h"
#include "core/export/nested/json_lines.h"
#include "core/export/nested/nested_checks.h"
#include "core/export/nested/nested_load.h"
#include "core/model/namer.h"
#include "core/model/view_draft.h"
#include "core/nested/field_captions.h"
#include "core/profile/attribute_settings.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

struct NestedLayout {
    View added;
    NestedTable records;
    NestedTable envelope;
};

void checkAttributePrefix(const Sql& sql, std::string_view prefix)
{
    const bool allowsAtSign = nestedDialectOf(sql.dialect()).allowsAtSign;
    const auto isLegal = [&](char c) {
        return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '_' || (c == '@' && allowsAtSign);
    };
    if (!std::ranges::all_of(prefix, isLegal))
        throw Error(
            fmt::format("a field's name cannot start with '{}' in {}", prefix, sql.dialect().target.title),
            fmt::format("Give an attribute prefix of ASCII letters, digits{} and _", allowsAtSign ? ", @" : ""));
}

/// The columns that identify a record, and those of the envelope that the views show beside it.
View addedColumns(const Model& model)
{
    View added = bareView(*model.profile, ViewKind::Records, allTypes, Paths::record);
    for (const View& view : model.views) {
        for (const Column& column : view.columns) {
            const auto isSame = [&](const Column& other) { return other.path == column.path; };
            if (column.role == ColumnRole::Envelope && std::ranges::none_of(added.columns, isSame))
                added.columns.push_back(column);
        }
    }
    return added;
}

struct Extent {
    std::size_t depth = 0;
    std::size_t fields = 0;
    std::size_t arrayDepth = 0;
};

Extent extentOf(const NestedField& field)
{
    Extent extent;
    for (const NestedField& child : field.fields) {
        const Extent inner = extentOf(child.isBareMap() ? child.fields.front() : child);
        extent = {std::max(extent.depth, inner.depth + 1), extent.fields + inner.fields + 1,
                  std::max(extent.arrayDepth, inner.arrayDepth)};
    }
    extent.arrayDepth += field.isArray ? 1 : 0;
    return extent;
}

void checkExtent(const Sql& sql, const NestedField& row)
{
    const NestedDialect& nested = nestedDialectOf(sql.dialect());
    const auto check = [&](std::string_view subject, std::size_t count, std::string_view unit, std::size_t limit) {
        if (count > limit)
            throw Error(fmt::format("{} has {}, and {} allows {}", subject, formatCount(count, unit),
                                    sql.dialect().target.title, formatCount(limit)),
                        "Leave paths out (--exclude, --min-coverage), or take the route values");
    };
    check("the table", extentOf(row).fields, "field", nested.maxFields);
    for (const NestedField& column : row.fields) {
        const Extent extent = extentOf(column);
        check(column.path, extent.depth, "level", nested.maxDepth);
        check(column.path, extent.arrayDepth, "nested list", nested.maxArrayDepth);
        check(column.path, extent.fields, "field", nested.maxFieldsInColumn);
    }
}

NestedTable nestedTable(const Sql& sql, const Profile& profile, std::string name, std::string purpose, NestedField row)
{
    SqlTable object{{name, sql.markedComment(name, purpose), std::move(purpose)}};
    for (const NestedField& column : row.fields) {
        const std::string description = descriptionOf(profile, column);
        object.columns.push_back(
            {column.name, description.empty() ? column.path : description, nestedTypeName(sql, column, 1)});
    }
    return {std::move(object), std::move(row)};
}

/// Empty for the first version of the model.
Migration nestedMigration(const Sql& sql, const FrozenModel& model, const std::string& table)
{
    if (model.version == 1)
        return {};
    MigrationWriter writer(sql, model.version, "pathlens_nested_version");
    for (const NestedField& field : model.nested.value().fields) {
        for (const EvolvedColumn& column : model.evolved) {
            if (column.table.empty() && column.column == field.name)
                writer.change(
                    {{table}},
                    {.name = field.name, .type = nestedTypeName(sql, field), .expression = refitted(sql, field)},
                    column);
        }
    }
    return writer.finish();
}

NestedLayout nestedLayout(const ExportInput& input)
{
    const Sql& sql = input.sql;
    const ExportOptions& options = input.options;
    Freezer* const freezer = input.freezer;
    checkAttributePrefix(sql, options.attributePrefix);
    NestedField row = recordShape(*input.profile, {.attributePrefix = options.attributePrefix,
                                                   .allowsNullItems = nestedDialectOf(sql.dialect()).allowsNullItems});
    // Without records, the shape has only the stand-in for a record that has no fields.
    if (input.isLaterDelivery() && input.profile->records().empty())
        row.fields.clear();
    takeAnalystsNames(*input.profile, row);
    // A project knows the added columns by their names alone, so these must not follow the analyst's.
    const std::shared_ptr<const Profile> unnamed =
        input.profile->captions.empty() ? input.profile
                                        : withAttributes(*input.profile, {.casts = input.profile->settings.casts});
    View added = addedColumns(*buildModel(unnamed, {ModelOptions::noLimit}));
    const std::vector<NestedField> first = addedFields(added);
    row.fields.insert(row.fields.begin(), first.begin(), first.end());
    // No field may take the name of the column that the load adds, or one that the target refuses.
    std::vector<NestedField> taken{{.name = std::string(deliveryColumn), .kind = FieldKind::Added}};
    for (const std::string_view name : sql.dialect().quirks.barredFromTables)
        taken.push_back({.name = std::string(name), .kind = FieldKind::Added});
    row.fields.insert(row.fields.begin(), taken.begin(), taken.end());
    const auto isFrozenName = [&](const std::string& name) {
        return freezer->model().nested && hasFieldNamed(*freezer->model().nested, name);
    };
    nameFields(row, freezer != nullptr ? freezer->pendingRenames(isFrozenName) : options.choices.renames,
               options.attributePrefix, nestedDialectOf(sql.dialect()).barredStarts);
    row.fields.erase(row.fields.begin(), row.fields.begin() + std::ssize(taken));
    if (freezer != nullptr) {
        row = fitNested(*freezer, std::move(row));
        freezer->settle(isFrozenName);
        std::set<std::string> kept;
        forNamedFields(*input.profile, row, [&](const NestedField& field, const std::string& name) {
            if (field.name.find(name) == std::string::npos && !options.choices.renames.contains(field.path))
                kept.insert(field.name);
        });
        if (!kept.empty())
            freezer->note(keptNamesNote(kept));
        for (const NestedField& field : row.fields) {
            if (field.cell && *field.cell < added.columns.size())
                added.columns[*field.cell].type = field.type;
        }
    }
    checkExtent(sql, row);
    return {std::move(added),
            nestedTable(sql, *input.profile, "nested_record", "One row for each record.", std::move(row)),
            nestedTable(sql, *input.profile, "nested_envelope", "One row for each value outside the records.",
                        envelopeRow())};
}

/// Adds a line for each field below `parent`, and counts those that the target made text.
void describeFields(const Sql& sql, const NestedTable& table, const NestedField& parent, const std::string& above,
                    std::string& mapping, std::size_t& demotedCount)
{
    for (const NestedField& field : parent.fields) {
        const NestedField& shown = field.isBareMap() ? field.fields.front() : field;
        const std::string name = above + field.name + (shown.isArray ? "[]" : "");
        const bool isDemoted = shown.fields.empty() && sql.demotes(shown.type);
        const std::string_view type = shown.fields.empty() ? dataTypeName(shown.type.type) : "group";
        const std::string note = fmt::format("{} that the target cannot hold exactly", type);
        demotedCount += isDemoted ? 1 : 0;
        appendCsvRow(mapping,
                     {sql.prefixed(table.object.name), name,
                      field.path.empty() ? std::nullopt : std::optional<std::string_view>(field.path),
                      isDemoted ? "text" : type, isDemoted ? std::optional<std::string_view>(note) : std::nullopt},
                     CsvStyle::Spreadsheet);
        describeFields(sql, table, shown, name + '.', mapping, demotedCount);
    }
}

} // namespace

Blueprint drawNestedRoute(const ExportInput& input)
{
    const Sql& sql = input.sql;
    const ExportOptions& options = input.options;
    const Profile& profile = *input.profile;
    const NestedLayout layout = nestedLayout(input);
    Namer namer;
    const Load load(input, makeLedger(sql, namer, "nested_"), shortDigest(sql.layout(layout.records.object)));
    Blueprint blueprint;
    if (input.freezer != nullptr)
        blueprint.migration = nestedMigration(sql, input.freezer->model(), layout.records.object.name);
    const NestedChecks checks(sql, profile, layout.records, layout.envelope, load);
    std::string mapping = "table_name,field,path,data_type,note\n";
    std::size_t demotedCount = 0;
    for (const NestedTable* table : {&layout.records, &layout.envelope})
        describeFields(sql, *table, table->row, {}, mapping, demotedCount);
    addNestedLoad(blueprint, sql, layout.records, layout.envelope, load, options.frozen != nullptr);
    checks.addTo(blueprint.checks);
    blueprint.guard = load.guard(input, {.routeTable = route_tables::nested});
    blueprint.mapping = std::move(mapping);
    if (demotedCount > 0) {
        blueprint.notes.push_back(fmt::format("{} text, since {} has no type that is exact. mapping.csv marks them.",
                                              formatCount(demotedCount, "field is", "fields are"),
                                              sql.dialect().target.title));
    }
    blueprint.guide = fmt::format(
        "`mapping.csv` gives the path and data type of each field. Attributes {}, and a value beside other fields is "
        "`{}`.\nA map is an array of entries with a `key`, and an array in an array is the field `item`. In the data "
        "files,\ndecimals are strings, so that no digit is lost. Join the tables on `delivery_id` too.",
        options.attributePrefix.empty() ? "have no prefix" : fmt::format("start with `{}`", options.attributePrefix),
        ownValueName);
    blueprint.contents = tablesSection(sql, blueprint);
    if (ExportFolder* const folder = input.folder) {
        checks.loaded().writeLedger(*folder, input.job);
        FolderFile records = folder->create(linesFileName(layout.records));
        writeRecordLines(sql, profile, layout.records, layout.added, checks, records, input.job);
        records.close();
        FolderFile envelope = folder->create(linesFileName(layout.envelope));
        writeEnvelopeLines(sql, profile, layout.envelope, checks, envelope, input.job);
        envelope.close();
        checks.finish(input.job);
    }
    return blueprint;
}

} // namespace pathlens
