#include "core/export/values/layout.h"

#include "core/base/text.h"
#include "core/export/folder/shown_paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

bool looksUp(ViewShape shape)
{
    return shape == ViewShape::Lookups || shape == ViewShape::Groups;
}

std::vector<SqlTable> valuesTables(const Sql& sql)
{
    constexpr bool nullable = true;
    const std::string_view integer = sql.dialect().integerType;
    const std::string_view word = sql.dialect().wordType;
    const std::string_view text = sql.dialect().textType;
    const TableColumn recordId{"record_id", integer};
    const TableColumn pathId{"path_id", integer};
    const TableColumn kind{"kind", word, false,
                           "text, number, boolean, null, empty, empty_list, empty_group or escaped_text"};
    const std::optional<LargeText>& large = sql.dialect().quirks.largeText;
    const TableColumn value{"value", large ? large->type : text, nullable, "The text as written"};

    std::vector<TableColumn> stored{{"view_id", integer},
                                    {"record_id", integer, false, "0 in the envelope"},
                                    {"row_id", integer},
                                    {"part", integer, false, "A wide row takes several parts"}};
    for (std::size_t cell = 1; cell <= cellsPerStoredRow; ++cell)
        stored.push_back({fmt::format("cell_{}", cell), text, nullable});

    return {
        makeTable(sql, "record", "One row for each record.",
                  {{"record_id", integer, false, "From 1, in input order"},
                   {"record_key", text, nullable},
                   {"record_type", text},
                   {"type_id", integer, false, "What views select by, since a collation may ignore case"},
                   {"element", text},
                   {"source", text},
                   {"line", integer},
                   {"parent_record_id", integer, nullable, "For a record inside another"}},
                  {.primary = {"record_id"}, .indexed = "record_key"}),
        makeTable(sql, "path", "The dictionary of paths.",
                  {pathId,
                   {"path", text},
                   {"path_in_item", text, false, "The steps after the innermost list"},
                   {"in_envelope", integer, false, "1 or 0"},
                   {"label", text, nullable},
                   {"data_type", word},
                   {"value_count", integer, false, "The values that Pathlens saw"}},
                  {.primary = {"path_id"}}),
        makeTable(sql, "list_item", "One row for each item of a list in a record.",
                  {recordId,
                   {"item_id", integer, false, "From 1 within the record, in document order"},
                   pathId,
                   {"ordinal", integer, false, "From 1 within its list"},
                   {"ordinals", text, false, "The ordinals that lead to it, as a JSON array"},
                   {"indexed_path", text},
                   {"is_empty_list", integer, false, "1 where the row stands for a list without items"}},
                  {.primary = {"record_id", "item_id"}, .unique = {"path_id", "record_id", "item_id"}}),
        makeTable(sql, "path_value", "Every value of every record.",
                  {recordId,
                   {"item_id", integer, false, "The innermost list item that holds it, or 0"},
                   {"value_id", integer, false, "From 1 within the record, in document order"},
                   pathId,
                   {"ordinal", integer, false, "That item's ordinal, or 0"},
                   kind,
                   value,
                   {"view_value", text, nullable, "What the views of its type show, where that is not the value"},
                   {"all_view_value", text, nullable, "The same for the view of all types"}},
                  looksUp(sql.dialect().viewShape)
                      ? SqlKeys{.primary = {"record_id", "path_id", "item_id", "value_id"}, .hasChanged = true}
                      : SqlKeys{.primary = {"record_id", "item_id", "value_id"}}),
        makeTable(sql, "envelope_value", "Every value outside the records, with the records that it encloses or heads.",
                  {{"value_id", integer, false, "From 1, in input order"},
                   {"source", text},
                   pathId,
                   {"path", text},
                   {"indexed_path", text},
                   kind,
                   value,
                   {"first_record_id", integer, nullable},
                   {"last_record_id", integer, nullable}},
                  {.primary = {"value_id"}}),
        makeTable(sql, "record_envelope", "The envelope values that views show as columns of a record.",
                  {recordId, pathId, {"view_value", text, nullable}}, {.primary = {"record_id", "path_id"}}),
        makeTable(sql, "stored_row", "The cells of the long views of folds, and of the views of the envelope.", stored,
                  {.primary = {"view_id", "record_id", "row_id", "part"}}),
        makeTable(sql, "covered_path", "The paths that some view shows, for each type. The check reads it.",
                  {{"type_id", integer}, pathId}, {.primary = {"type_id", "path_id"}}),
    };
}

/// Better now than when the load has run for minutes.
void refuseLongTexts(const Dialect& dialect, const View& view)
{
    for (const Column& column : view.columns) {
        const bool mayBeLarge = dialect.quirks.largeText && !isStored(view) && column.role == ColumnRole::Value;
        if (column.type.maxBytes > dialect.quirks.longestText && !mayBeLarge) {
            throw Error(fmt::format("{}.{} has a value of {} bytes, and {} holds {} there", view.name, column.name,
                                    formatCount(column.type.maxBytes), dialect.target.title,
                                    formatCount(dialect.quirks.longestText)),
                        "Filter out the records with such values, or choose another target");
        }
    }
}

std::set<std::pair<TypeId, PathId>> pathsInViews(const Model& model)
{
    const Profile& profile = *model.profile;
    std::set<std::pair<TypeId, PathId>> covered;
    for (const auto& [type, path] : shownPaths(model)) {
        if (type != allTypes) {
            covered.emplace(type, path);
            continue;
        }
        for (const PathStats& stats : profile.inventory.byType(path))
            covered.emplace(stats.type, path);
    }
    return covered;
}

} // namespace

ValuesLayout::ValuesLayout(const Sql& sql, const Model& model)
    : sql(&sql), model(&model), tables(valuesTables(sql)), coveredPaths(pathsInViews(model)), names(model)
{
    for (const View& view : model.views) {
        refuseLongTexts(sql.dialect(), view);
        if (isStored(view))
            storedViews.push_back({&view, {}});
        for (std::size_t at = 0; at < view.columns.size(); ++at) {
            const Column& column = view.columns[at];
            std::vector<Column>& shown = envelopeColumns.columns;
            if (isStored(view) && recordColumn(column).empty())
                storedViews.back().cells.push_back(at);
            else if (column.role == ColumnRole::Envelope &&
                     std::ranges::find(shown, column.path, &Column::path) == shown.end())
                shown.push_back(column);
        }
    }
}

std::string_view recordColumn(const Column& column)
{
    switch (column.role) {
    case ColumnRole::RecordId:
        return "record_id";
    case ColumnRole::RecordKey:
        return "record_key";
    case ColumnRole::RecordType:
        return "record_type";
    case ColumnRole::ParentRecordId:
        return "parent_record_id";
    default:
        return {};
    }
}

} // namespace pathlens
