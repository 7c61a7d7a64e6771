#pragma once

#include "core/export/raw/layout.h"

namespace pathlens {

/// The shape that a field of a long view lies in, with the way there from the route's depth. None if no record has it.
[[nodiscard]] std::optional<Steps> fieldSteps(const RawShape& from, const FieldRoute& route);

/// What a syntax does to the values of a shape in a column of some type, as a clause, or nothing.
[[nodiscard]] std::string_view lossOfValues(const Sql& sql, const DocumentSyntax& syntax, const RawShape& shape,
                                            const ColumnType& type);

/// What a syntax does to a column of records, as a clause, or nothing if the column is as in Pathlens.
[[nodiscard]] std::string_view lossIn(const RawLayout& layout, const DocumentSyntax& syntax, const View& view,
                                      const Column& column);

} // namespace pathlens
