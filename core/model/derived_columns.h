#pragma once

#include "core/model/model.h"
#include "core/model/namer.h"

// A derived column follows the column of a path's values, and shows something that each value tells. It has that
// column's role, path and ordinal, and a `Derivation`.
namespace pathlens {

/// What a derived column adds to the name of the one that it follows: "_unit".
[[nodiscard]] std::string_view suffixOf(Derivation derivation);

/// The type of a path's column in a view of the records that `stats` is about. None if they have no such column.
[[nodiscard]] std::optional<ColumnType> typeOfColumn(const Profile& profile, const PathStats& stats,
                                                     Derivation derivation);

/// The named columns, each followed by those that any record type derives from it. These take their names last.
[[nodiscard]] std::vector<Column> withDerivedColumns(const Profile& profile, std::vector<Column> columns, Namer& namer);

/// What a column shows for a real value at its path, or none for NULL. The result may point into `buffer`.
[[nodiscard]] std::optional<std::string_view> shownText(const Profile& profile, const Column& column,
                                                        const Value& value, std::string& buffer);

} // namespace pathlens
