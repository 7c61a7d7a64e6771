#pragma once

#include "core/export/folder/blueprint.h"
#include "core/export/folder/stored_names.h"

#include <set>

namespace pathlens {

/// The tables of the values route, in the order of `ValuesLayout::tables`.
enum class ValuesTable : std::uint8_t {
    Record,
    Path,
    ListItem,
    PathValue,
    EnvelopeValue,
    RecordEnvelope,
    StoredRow,
    CoveredPath
};

/// In `view_value`: the views show NULL although there is a value, such as blanks in a column of numbers.
inline constexpr std::string_view shownAsNull = "(null)";

/// How many of a view's cells one row of `stored_row` holds.
inline constexpr std::size_t cellsPerStoredRow = 16;

/// A view whose cells are not simply the values at paths within a record: a long view, or one of the envelope. The row
/// walker computes them, and `stored_row` keeps them.
struct StoredView {
    const View* view;
    std::vector<std::size_t> cells; ///< Its columns, without those that the table `record` has.

    [[nodiscard]] std::size_t partCount() const
    {
        return std::max<std::size_t>(1, (cells.size() + cellsPerStoredRow - 1) / cellsPerStoredRow);
    }
};

/// What the tables, the views and the data of the values route must agree on. The tables are the same for every
/// catalog, so that a later export can load into them and need not drop them.
struct ValuesLayout {
    ValuesLayout(const Sql& sql, const Model& model);

    const Sql* sql;
    const Model* model;
    std::vector<SqlTable> tables;
    std::set<std::pair<TypeId, PathId>> coveredPaths;
    std::vector<StoredView> storedViews;
    StoredNames names;    ///< In `stored_row`, by the item's id and its ordinal.
    View envelopeColumns; ///< Every record, with each envelope value that some view shows.

    /// With its schema, for a query.
    [[nodiscard]] std::string name(ValuesTable table) const { return sql->object(tables[indexOf(table)].name); }
};

/// The column of the table `record` that a column repeats, or nothing.
[[nodiscard]] std::string_view recordColumn(const Column& column);

/// Whether each node of a path is a row of `list_item`.
[[nodiscard]] inline bool hasListItems(const Path& path)
{
    return path.isList && !path.inEnvelope;
}

/// Whether a path is a row of `path`. One that is left out is none, since the name of a pair is data.
[[nodiscard]] inline bool hasPathRow(const Profile& profile, PathId path)
{
    return profile.paths()[path].depth == 0 || profile.inventory.find(allTypes, path) != nullptr;
}

[[nodiscard]] inline bool isStored(const View& view)
{
    return view.kind == ViewKind::Pairs || view.kind == ViewKind::Envelope;
}

} // namespace pathlens
