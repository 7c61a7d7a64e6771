#pragma once

#include "core/export/targets/document_syntax.h"
#include "core/export/targets/sql.h"

#include <set>

// Targets share no function that parses dates, but all can match a layout and cut a text.
namespace pathlens {

/// A trimmed date or time that fits its type, with a mark in place of each digit that is merely copied, and of each
/// letter of a weekday.
[[nodiscard]] std::string layoutOfMoment(std::string_view written, const ColumnType& type);

/// Whether `standardMomentSql` can read those layouts on a target, in an expression of a bearable size.
[[nodiscard]] bool canReadLayouts(const Sql& sql, const ColumnType& type, const std::set<std::string>& layouts);

/// An expression for a trimmed text in one of the layouts, as `Sql::cast` needs it. Any other text stays.
[[nodiscard]] std::string standardMomentSql(const Sql& sql, const TextPatterns& patterns, const std::string& text,
                                            const ColumnType& type, const std::set<std::string>& layouts);

} // namespace pathlens
