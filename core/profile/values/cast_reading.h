#pragma once

#include "core/profile/values/column_values.h"
#include "core/profile/values/datatype.h"

namespace pathlens {

/// The spelling and the sizes with which a column is of the data type that the analyst wants. Every spelling is tried,
/// whatever the column is called. Throws Error, with examples, if a value would be lost. `path` is for that.
[[nodiscard]] ColumnType readingOfCast(ColumnValues values, DataType wanted, std::string_view path);

/// The least and the greatest of values that fit a type, as written.
[[nodiscard]] std::pair<std::string_view, std::string_view> rangeAs(ColumnValues values, const ColumnType& type);

} // namespace pathlens
