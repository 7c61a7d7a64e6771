#pragma once

#include "core/model/model.h"

namespace pathlens {

inline constexpr std::string_view recordsTableName = "records";
inline constexpr std::string_view envelopeTableName = "envelope";

/// The views that between them hold every value, under the names of their files: `records`, one for each list,
/// `envelope` and one for each of its lists.
[[nodiscard]] std::shared_ptr<const Model> convertedTables(std::shared_ptr<const Profile> profile,
                                                           std::size_t maxColumns);

/// What heads a table's columns where any text may: the analyst's names and the data's labels. No two are the same.
[[nodiscard]] std::vector<std::string> convertedHeadings(const View& table, const Profile& profile);

/// Sentences on what of the input these tables lack, or hold in another way than a reader expects.
[[nodiscard]] std::vector<std::string> notesOnTables(const Model& tables);

/// "/a, /b, /c and 2 more".
[[nodiscard]] std::string someOf(std::span<const std::string> names);

/// The note on the columns that have a data type and are text in a format, since `holds` denies that it has room for
/// all their digits. None if there are none.
[[nodiscard]] std::optional<std::string> noteOnTextColumns(std::span<const View> tables, std::string_view format,
                                                           const std::function<bool(const ColumnType&)>& holds);

} // namespace pathlens
