#pragma once

#include "core/profile/counts/profile.h"

struct sqlite3;

namespace pathlens {

/// Gives a connection the SQL functions that filters are written with: `has_text`, `contains_text`, `read_as`,
/// `unit_of` and `pattern`. The catalog must outlive the connection.
void installFilterFunctions(sqlite3* connection, const PathIndex& pathIndex);

/// The call of `read_as` that reads the column `value` as a type, in that type's spelling.
[[nodiscard]] std::string readAsSql(const ColumnType& type);

} // namespace pathlens
